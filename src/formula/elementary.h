/* The elementary functions, in doubles. The C library's differ in the last bit from one machine to
 * the next; these use only operations that IEEE 754 fixes. They are good to about 15 digits, and
 * give an infinity or a NaN where the library's do. */
#ifndef FORMULA_ELEMENTARY_H
#define FORMULA_ELEMENTARY_H

#include <stdint.h>

#define ELEMENTARY_PI 3.14159265358979323846

typedef struct {
    double cosine, sine;
} CosineSine;

double elementary_exp(double x);
double elementary_log(double x);
double elementary_tanh(double x);
double elementary_atan2(double y, double x); /* 0 at the origin */

/* A small whole power is made by multiplying. Any other loses as many digits as the result's
 * logarithm has before its point. */
double elementary_pow(double base, double exponent);

/* Beyond a million radians, a digit is lost for each digit of the angle. */
CosineSine elementary_cosine_sine(double radians);

/* Versions without a branch, so that a loop over them becomes vectors. They are good to nine
 * digits, for an x within ELEMENTARY_QUICK_RANGE of zero, or with such a logarithm. A NaN stays
 * one. */

#define ELEMENTARY_QUICK_RANGE 700.0
#define ELEMENTARY_LN2 0.693147180559945309

typedef union {
    double real;
    uint64_t bits;
} DoubleBits;

static inline double elementary_quick_exp(double x) {
    const double rounder = 0x1.8p52; /* adding it leaves a whole number in the lowest bits */
    const DoubleBits doublings = {x * (1 / ELEMENTARY_LN2) + rounder};
    const double r = x - (doublings.real - rounder) * ELEMENTARY_LN2, s = r * r;
    const double even = 1 + s * (1.0 / 2 + s * (1.0 / 24 + s * (1.0 / 720 + s * (1.0 / 40320))));
    const double odd = r * (1 + s * (1.0 / 6 + s * (1.0 / 120 + s * (1.0 / 5040))));
    return (even + odd) * (DoubleBits){.bits = (doublings.bits + 1023) << 52}.real;
}

static inline double elementary_quick_log(double x) {
    const uint64_t bits = (DoubleBits){x}.bits, whole = (DoubleBits){0x1p52}.bits;
    const uint64_t exponent = (bits + (DoubleBits){1}.bits - (DoubleBits){0.7071}.bits) >> 52;
    const double mantissa = (DoubleBits){.bits = bits - ((exponent - 1023) << 52)}.real;
    const double doublings = (DoubleBits){.bits = whole | exponent}.real - (0x1p52 + 1023);
    const double t = (mantissa - 1) / (mantissa + 1), s = t * t;
    return 0 * x + doublings * ELEMENTARY_LN2 +
           t * (2 + s * (2.0 / 3 + s * (2.0 / 5 + s * (2.0 / 7 + s * (2.0 / 9)))));
}

#endif
