/* Each function brings its argument near zero by an identity, and sums a Taylor series there. A
 * constant in two parts has a first part short enough to be multiplied without rounding. */
#include "elementary.h"

#include <math.h>
#include <stdbool.h>

static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;
static const double HALF_PI_HIGH = 0x1.921fb544p0, HALF_PI_LOW = 0x1.0b4611a626331p-34;

#define EXP_RANGE 750.0     /* beyond this either way, exp is infinite or 0 */
#define TANH_RANGE 20.0     /* and beyond this, tanh is 1 to the last bit */
#define EXACT_ANGLE_MAX 1e6 /* HALF_PI_HIGH has 20 bits to spare */
#define MULTIPLIED_POWER 64.0

/* exp(x) - 1, for x within 0.35 of zero. */
static double small_exp_less_one(double x) {
    double sum = 0;
    for (int n = 14; n > 0; n--) sum = x / n * (1 + sum);
    return sum;
}

double elementary_exp(double x) {
    if (isnan(x)) return x;
    if (fabs(x) > EXP_RANGE) return x > 0 ? INFINITY : 0;
    const double doublings = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
    const double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    return ldexp(1 + small_exp_less_one(rest), (int)doublings);
}

/* log(m) is 2 atanh((m - 1) / (m + 1)). */
double elementary_log(double x) {
    if (!(x > 0)) return x == 0 ? -INFINITY : NAN;
    if (isinf(x)) return x;
    int doublings = 0;
    double mantissa = frexp(x, &doublings);
    if (mantissa * mantissa < 0.5) {
        mantissa *= 2;
        doublings--;
    }
    const double t = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int odd = 23; odd > 0; odd -= 2) sum = 1.0 / odd + t * t * sum;
    return doublings * LN2_HIGH + (2 * t * sum + doublings * LN2_LOW);
}

double elementary_tanh(double x) {
    if (fabs(x) > TANH_RANGE) return copysign(1, x);
    const double twice = 2 * fabs(x);
    const double grown = twice < 0.35 ? small_exp_less_one(twice) : elementary_exp(twice) - 1;
    return copysign(grown / (grown + 2), x);
}

double elementary_atan2(double y, double x) {
    if (x == 0 && y == 0) return 0;
    const bool steep = fabs(y) > fabs(x);
    double t = fabs(steep ? x / y : y / x), sum = 0;
    for (int halving = 0; halving < 2; halving++) t /= 1 + sqrt(1 + t * t);
    for (int odd = 23; odd > 0; odd -= 2) sum = 1.0 / odd - t * t * sum;
    double angle = 4 * t * sum;
    if (steep) angle = ELEMENTARY_PI / 2 - angle;
    if (x < 0) angle = ELEMENTARY_PI - angle;
    return y < 0 ? -angle : angle;
}

static double whole_power(double base, int exponent) {
    double product = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2) product *= base;
        base *= base;
    }
    return product;
}

double elementary_pow(double base, double exponent) {
    const bool whole = exponent == floor(exponent);
    if (whole && fabs(exponent) <= MULTIPLIED_POWER) {
        const double product = whole_power(base, (int)fabs(exponent));
        return exponent < 0 ? 1 / product : product;
    }
    if (exponent == 0.5) return sqrt(base);
    if (base < 0 && !whole) return NAN;
    const double size = fabs(base) == 1 ? 1 : elementary_exp(exponent * elementary_log(fabs(base)));
    return base < 0 && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}

CosineSine elementary_cosine_sine(double radians) {
    if (!isfinite(radians)) return (CosineSine){NAN, NAN};
    if (fabs(radians) > EXACT_ANGLE_MAX) radians = fmod(radians, 2 * ELEMENTARY_PI);
    const double quarters = floor(radians / (ELEMENTARY_PI / 2) + 0.5);
    const double x = radians - quarters * HALF_PI_HIGH - quarters * HALF_PI_LOW;
    double cosine = 1, sine = 1;
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - x * x / (n * (n - 1)) * cosine;
        sine = 1 - x * x / (n * (n + 1)) * sine;
    }
    sine *= x;
    switch ((unsigned)(int)quarters % 4) {
    case 0: return (CosineSine){cosine, sine};
    case 1: return (CosineSine){-sine, cosine};
    case 2: return (CosineSine){-cosine, -sine};
    default: return (CosineSine){sine, -cosine};
    }
}
