#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"
layout(local_size_x = 16, local_size_y = 16) in;
shared float left[16][16], right[16][16];

void main() {
  uint x = gl_LocalInvocationID.x, y = gl_LocalInvocationID.y;
  uint column = gl_GlobalInvocationID.x, row = gl_GlobalInvocationID.y;
  float total = 0;
  for (uint start = 0; start < count; start += 16) {
    left[y][x] = row < count && start + x < count ? first[row * count + start + x] : 0;
    right[y][x] = start + y < count && column < count ? second[(start + y) * count + column] : 0;
    barrier();
    for (uint k = 0; k < 16; k++) total += left[y][k] * right[k][x];
    barrier();
  }
  if (row < count && column < count) result[row * count + column] = total;
}
