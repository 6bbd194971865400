#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
// Scans each run, starting from the scanned totals of the blocks and of the runs before it.
layout(local_size_x = 64) in;

void main() {
  uint start = gl_GlobalInvocationID.x * 32, end = min(start + 32, count);
  float total = gl_WorkGroupID.x > 0 ? second[gl_WorkGroupID.x - 1] : 0;
  if (gl_LocalInvocationID.x > 0) total += extra[gl_GlobalInvocationID.x - 1];
  for (uint i = start; i < end; i++) result[i] = total += first[i];
}
