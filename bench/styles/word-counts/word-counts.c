// Counts made-up words in a hash table, and sorts them by frequency.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { char *key; long count; } Entry;
static Entry *table;
static size_t capacity, used;

static char *word(long n) {
    char text[16], *end = text;
    for (; n > 0; n /= 26) *end++ = (char)('a' + n % 26);
    *end = 0;
    return strdup(text);
}

static Entry *slot(const char *key) {
    size_t hash = 14695981039346656037u;
    for (const char *c = key; *c; c++) hash = (hash ^ (unsigned char)*c) * 1099511628211u;
    while (table[hash & (capacity - 1)].key && strcmp(table[hash & (capacity - 1)].key, key) != 0) hash++;
    return &table[hash & (capacity - 1)];
}

static void grow(void) {
    Entry *old = table;
    size_t count = capacity;
    table = calloc(capacity = capacity ? 2 * capacity : 8, sizeof *table);
    for (size_t i = 0; i < count; i++)
        if (old[i].key) *slot(old[i].key) = old[i];
    free(old);
}

static int by_frequency(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : a->key ? strcmp(a->key, b->key) : 0;
}

int main(void) {
    long total, state = 1;
    if (scanf("%ld", &total) != 1) return 1;
    while (total-- > 0) {
        if (2 * used >= capacity) grow();
        state = state * 48271 % 2147483647;
        char *key = word(1 + state % 1000 * (state / 1000 % 100));
        Entry *entry = slot(key);
        if (entry->key) free(key);
        else entry->key = key, used++;
        entry->count++;
    }
    qsort(table, capacity, sizeof *table, by_frequency);
    for (int i = 0; i < 3; i++) printf("%s %ld\n", table[i].key, table[i].count);
}
