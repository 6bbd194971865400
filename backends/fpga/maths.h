// The C maths library, for reals that are computed while a circuit is built.
#ifndef FPGA_MATHS_H
#define FPGA_MATHS_H

// A function of one argument ignores the second. One that is not known gives NaN.
double apply_maths(const char *name, double a, double b);

#endif
