// Dijkstra's algorithm over a grid, with a binary heap.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { long distance, cell; } Entry;
static Entry *heap;
static long count, capacity;

static bool is_less(long i, long j) {
    return heap[i].distance != heap[j].distance ? heap[i].distance < heap[j].distance : heap[i].cell < heap[j].cell;
}

static void swap(long i, long j) { Entry e = heap[i]; heap[i] = heap[j]; heap[j] = e; }

static void add(Entry entry) {
    if (count == capacity) heap = realloc(heap, (capacity = 2 * capacity + 4) * sizeof *heap);
    heap[count++] = entry;
    for (long i = count - 1; i > 0 && is_less(i, (i - 1) / 2); i = (i - 1) / 2) swap(i, (i - 1) / 2);
}

static Entry take_least(void) {
    Entry least = heap[0];
    heap[0] = heap[--count];
    for (long i = 0;;) {
        long left = 2 * i + 1, child = left + 1 < count && is_less(left + 1, left) ? left + 1 : left;
        if (child >= count || !is_less(child, i)) return least;
        swap(i, child);
        i = child;
    }
}

int main(void) {
    static const long steps[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    long n, sum = 0;
    if (scanf("%ld", &n) != 1) return 1;
    long *cost = malloc(n * n * sizeof *cost), *best = malloc(n * n * sizeof *best);
    for (long i = 0; i < n * n; i++) cost[i] = 1 + (i * 7919 + i / n * 104729) % 9973 % 9, best[i] = 1000000000;
    best[0] = 0;
    add((Entry){0, 0});
    while (count > 0) {
        Entry e = take_least();
        for (int s = 0; s < 4 && e.distance == best[e.cell]; s++) {
            long x = e.cell % n + steps[s][0], y = e.cell / n + steps[s][1];
            if (x < 0 || x >= n || y < 0 || y >= n) continue;
            long further = e.distance + cost[y * n + x];
            if (further < best[y * n + x]) add((Entry){best[y * n + x] = further, y * n + x});
        }
    }
    for (long i = 0; i < n * n; i++) sum += best[i];
    printf("%ld %ld\n", best[n * n - 1], sum);
}
