// Merge sort of linked lists, in place.
#include <stdio.h>
#include <stdlib.h>

typedef struct Cell { long value; struct Cell *next; } Cell;

static Cell *merge(Cell *left, Cell *right) {
    Cell *first, **end = &first;
    while (left && right) {
        Cell **least = left->value <= right->value ? &left : &right;
        *end = *least;
        end = &(*least)->next;
        *least = *end;
    }
    *end = left ? left : right;
    return first;
}

static Cell *sort(Cell *items) {
    if (!items || !items->next) return items;
    long length = 0;
    for (Cell *c = items; c; c = c->next) length++;
    Cell *last = items;
    for (long i = 1; i < length / 2; i++) last = last->next;
    Cell *back = last->next;
    last->next = NULL;
    Cell *front = sort(items);
    return merge(front, sort(back));
}

int main(void) {
    long rounds, total = 0;
    if (scanf("%ld", &rounds) != 1) return 1;
    for (long seed = 1; seed <= rounds; seed++) {
        Cell *items, **end = &items;
        for (long s = seed, n = 20000; n > 0; s = s * 48271 % 2147483647, n--) {
            *end = malloc(sizeof(Cell));
            (*end)->value = s % 100000;
            end = &(*end)->next;
        }
        *end = NULL;
        items = sort(items);
        for (long i = 0; items; i++) {
            Cell *next = items->next;
            total += i * items->value % 1000;
            free(items);
            items = next;
        }
    }
    printf("%ld\n", total);
}
