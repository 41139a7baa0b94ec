/* The elementary functions, in doubles. The C library's differ in the last bit from one machine to
 * the next; these use only operations that IEEE 754 fixes. They are good to about 15 digits, and
 * give an infinity or a NaN where the library's do. */
#ifndef FORMULA_ELEMENTARY_H
#define FORMULA_ELEMENTARY_H

#define ELEMENTARY_PI 3.14159265358979323846

typedef struct {
    double cosine, sine;
} CosineSine;

double elementary_exp(double x);
double elementary_log(double x);
double elementary_tanh(double x);

/* A small whole power is made by multiplying. Any other loses as many digits as the result's
 * logarithm has before its point. */
double elementary_pow(double base, double exponent);

/* Beyond a million radians, a digit is lost for each digit of the angle. */
CosineSine elementary_cosine_sine(double radians);

#endif
