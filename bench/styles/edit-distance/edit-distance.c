// Levenshtein distance in a two-dimensional table.
#include <stdio.h>
#include <stdlib.h>

static char *letters(long state, long count) {
    char *text = malloc(count);
    for (long i = 0; i < count; i++) {
        state = (state * 1103515245 + 12345) % 2147483648;
        text[i] = (char)('a' + state / 65536 % 4);
    }
    return text;
}

static long least(long a, long b) { return a < b ? a : b; }

static long distance(const char *s, long m, const char *t, long n) {
    long (*table)[n + 1] = calloc(m + 1, sizeof *table);
    for (long i = 0; i <= m; i++) table[i][0] = i;
    for (long j = 0; j <= n; j++) table[0][j] = j;
    for (long i = 1; i <= m; i++)
        for (long j = 1; j <= n; j++)
            table[i][j] = least(least(table[i - 1][j] + 1, table[i][j - 1] + 1), table[i - 1][j - 1] + (s[i - 1] != t[j - 1]));
    long result = table[m][n];
    free(table);
    return result;
}

int main(void) {
    long rounds, total = 0;
    if (scanf("%ld", &rounds) != 1) return 1;
    for (long round = 1; round <= rounds; round++) {
        char *s = letters(round, 400), *t = letters(round + 1000, 400);
        total += distance(s, 400, t, 400);
        free(s);
        free(t);
    }
    printf("%ld\n", total);
}
