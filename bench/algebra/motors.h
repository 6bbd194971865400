// Motors and points of 3D projective geometric algebra, with the products written out and simplified.
#include <math.h>

typedef struct { double s, e12, e13, e23, e01, e02, e03, e0123; } Motor;
typedef struct { double x, y, z, w; } Point;

static Motor screw(double t) {
  double norm = sqrt(1 + t * t + 0.25 * t * t + 0.0625 * t * t);
  double s = 1 / norm, e12 = t / norm, e13 = 0.5 * t / norm, e23 = 0.25 * t / norm;
  double a = 0.001 * t, b = 0.002 * t, c = -0.001 * t;
  return (Motor){s, e12, e13, e23, a * s - b * e12 - c * e13, b * s + a * e12 - c * e23, c * s + a * e13 + b * e23,
                 a * e23 - b * e13 + c * e12};
}

// m p ~m, with the terms that cancel left out and the rest gathered by coordinate.
static inline Point move(Motor m, Point p) {
  double ss = m.s * m.s, xx = m.e23 * m.e23, yy = m.e13 * m.e13, zz = m.e12 * m.e12;
  double sx = m.s * m.e23, sy = m.s * m.e13, sz = m.s * m.e12;
  double xy = m.e23 * m.e13, xz = m.e23 * m.e12, yz = m.e13 * m.e12;
  double tx = m.s * m.e01 + m.e12 * m.e02 + m.e13 * m.e03 + m.e23 * m.e0123;
  double ty = m.s * m.e02 - m.e12 * m.e01 + m.e23 * m.e03 - m.e13 * m.e0123;
  double tz = m.s * m.e03 - m.e13 * m.e01 - m.e23 * m.e02 + m.e12 * m.e0123;
  return (Point){(ss + xx - yy - zz) * p.x + 2 * (sz - xy) * p.y + 2 * (sy + xz) * p.z - 2 * tx * p.w,
                 -2 * (sz + xy) * p.x + (ss - xx + yy - zz) * p.y + 2 * (sx - yz) * p.z - 2 * ty * p.w,
                 2 * (xz - sy) * p.x - 2 * (sx + yz) * p.y + (ss - xx - yy + zz) * p.z - 2 * tz * p.w,
                 (ss + xx + yy + zz) * p.w};
}
