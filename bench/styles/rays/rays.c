// Casts rays at spheres.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { double x, y, z; } Vec;
typedef struct { Vec centre; double radius, shine; } Sphere;

static Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vec sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vec scale(double k, Vec a) { return (Vec){k * a.x, k * a.y, k * a.z}; }
static double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec unit(Vec v) { return scale(1.0 / sqrt(dot(v, v)), v); }

static double trace(const Sphere *scene, long count, int depth, Vec origin, Vec direction) {
    const Sphere *best = NULL;
    double nearest = 0.0;
    for (const Sphere *s = scene; s < scene + count; s++) {
        Vec offset = sub(s->centre, origin);
        double along = dot(offset, direction);
        double gap = along * along - dot(offset, offset) + s->radius * s->radius;
        if (gap < 0.0) continue;
        double t = along - sqrt(gap);
        if (t > 1e-6 && (!best || t < nearest)) best = s, nearest = t;
    }
    if (!best) return 0.5 + 0.5 * direction.y;
    Vec point = add(origin, scale(nearest, direction)), normal = unit(sub(point, best->centre));
    double lit = normal.y > 0.0 ? normal.y : 0.0;
    if (depth == 0) return lit;
    Vec bounced = sub(direction, scale(2.0 * dot(direction, normal), normal));
    return (1.0 - best->shine) * lit + best->shine * trace(scene, count, depth - 1, point, bounced);
}

int main(void) {
    long size;
    if (scanf("%ld", &size) != 1) return 1;
    long count = size / 100;
    Sphere *scene = malloc(count * sizeof *scene);
    for (long i = 0; i < count; i++) scene[i] = (Sphere){{i % 5 - 2.0, i / 5 - 1.5, 5.0 + i % 3}, 0.45, 0.6};
    double total = 0.0;
    for (long y = 0; y < size; y++)
        for (long x = 0; x < size; x++)
            total += trace(scene, count, 4, (Vec){0, 0, 0}, unit((Vec){(double)x / size - 0.5, (double)y / size - 0.5, 1.0}));
    printf("%.4f\n", total);
}
