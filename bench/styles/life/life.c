// Conway's Life on a torus.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIZE = 256 };
static long offsets[8][2], offset_count;

static bool *step(const bool *cells) {
    bool *next = malloc(SIZE * SIZE);
    for (long i = 0; i < SIZE * SIZE; i++) {
        long neighbours = 0;
        for (long k = 0; k < offset_count; k++)
            neighbours += cells[(i / SIZE + offsets[k][1] + SIZE) % SIZE * SIZE + (i % SIZE + offsets[k][0] + SIZE) % SIZE];
        next[i] = neighbours == 3 || (cells[i] && neighbours == 2);
    }
    return next;
}

int main(void) {
    long generations, alive = 0;
    if (scanf("%ld", &generations) != 1) return 1;
    for (long dy = -1; dy <= 1; dy++)
        for (long dx = -1; dx <= 1; dx++)
            if (dx || dy) offsets[offset_count][0] = dx, offsets[offset_count++][1] = dy;
    bool *cells = malloc(SIZE * SIZE);
    for (long i = 0; i < SIZE * SIZE; i++) cells[i] = (i * i / 7 + i / 3) % 3 == 0;
    while (generations-- > 0) {
        bool *next = step(cells);
        free(cells);
        cells = next;
    }
    for (long i = 0; i < SIZE * SIZE; i++) alive += cells[i];
    printf("%ld\n", alive);
}
