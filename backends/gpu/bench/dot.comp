#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
// The total of each block of 2048. Without PRODUCTS, it adds up the totals of the level before.
layout(local_size_x = 64) in;
shared float totals[64];

void main() {
  uint local = gl_LocalInvocationID.x, start = gl_GlobalInvocationID.x * 32, end = min(start + 32, count);
  float total = 0;
#ifdef PRODUCTS
  for (uint i = start; i < end; i++) total += first[i] * second[i];
#else
  for (uint i = start; i < end; i++) total += first[i];
#endif
  totals[local] = total;
  for (uint span = 32; span > 0; span /= 2) {
    barrier();
    if (local < span) totals[local] += totals[local + span];
  }
  if (local == 0) result[gl_WorkGroupID.x] = totals[0];
}
