// Powers of a matrix.
#include <stdio.h>
#include <stdlib.h>

static double *multiply(const double *a, const double *b, long n) {
    double *columns = malloc(n * n * sizeof *columns), *c = malloc(n * n * sizeof *c);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) columns[j * n + i] = b[i * n + j];
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) {
            double sum = 0.0;
            for (long k = 0; k < n; k++) sum += a[i * n + k] * columns[j * n + k];
            c[i * n + j] = sum;
        }
    free(columns);
    return c;
}

int main(void) {
    long n;
    if (scanf("%ld", &n) != 1) return 1;
    double *start = malloc(n * n * sizeof *start), *power = start;
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) start[i * n + j] = (double)((i * j + i + 1) % 7) / (double)(3 * n);
    for (int turn = 0; turn < 40; turn++) {
        double *next = multiply(power, start, n);
        if (power != start) free(power);
        power = next;
    }
    double trace = 0.0;
    for (long i = 0; i < n; i++) trace += power[i * n + i];
    printf("%.6f\n", trace);
}
