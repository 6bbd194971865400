#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
layout(local_size_x = 16, local_size_y = 16) in;

void main() {
  uint j = gl_GlobalInvocationID.x, i = gl_GlobalInvocationID.y, at = i * count + j;
  if (i >= count || j >= count) return;
  float value = first[at];
  if (i > 0 && j > 0 && i < count - 1 && j < count - 1)
    value = 0.25 * (first[at - count] + first[at + count] + first[at - 1] + first[at + 1]) - value;
  result[at] = value;
}
