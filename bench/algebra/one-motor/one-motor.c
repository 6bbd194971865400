// Moves each point by one motor a round.
#include <stdio.h>
#include <stdlib.h>

#include "../motors.h"

int main(void) {
  long count, rounds;
  if (scanf("%ld %ld", &count, &rounds) != 2) return 1;
  Point *points = malloc(count * sizeof *points);
  for (long i = 0; i < count; i++) points[i] = (Point){i % 7, i % 11, i % 13, 1};
  for (long round = 1; round <= rounds; round++) {
    Motor motor = screw((round % 10) / 10.0);
    for (long i = 0; i < count; i++) points[i] = move(motor, points[i]);
  }
  double x = 0, y = 0, z = 0;
  for (long i = 0; i < count; i++) {
    x += points[i].x / points[i].w;
    y += points[i].y / points[i].w;
    z += points[i].z / points[i].w;
  }
  printf("%.3f\n%.3f\n%.3f\n", x / count, y / count, z / count);
  return 0;
}
