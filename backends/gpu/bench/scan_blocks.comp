#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
// Within each block of 2048, the total up to the end of each run of 32; and the total of each block.
layout(local_size_x = 64) in;
shared float totals[64];

void main() {
  uint local = gl_LocalInvocationID.x, start = gl_GlobalInvocationID.x * 32, end = min(start + 32, count);
  float total = 0;
  for (uint i = start; i < end; i++) total += first[i];
  totals[local] = total;
  for (uint span = 1; span < 64; span *= 2) {
    barrier();
    if ((local & span) != 0) totals[local] = total += totals[(local & -span) - 1];
  }
  extra[gl_GlobalInvocationID.x] = total;
  if (local == 63) result[gl_WorkGroupID.x] = total;
}
