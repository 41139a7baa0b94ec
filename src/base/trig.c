#include "drover/base/trig.h"

static const double HALF_PI = 1.5707963267948966;
static const double TAN_EIGHTH_PI = 0.41421356237309503;

/* Taylor series, which within an eighth of a turn are better than a float can show. */
static Vec2 small_direction(double angle) {
    const double s = angle * angle;
    const double cosine = 1 + s * (-1. / 2 + s * (1. / 24 + s * (-1. / 720 + s * (1. / 40320))));
    const double sine = 1 + s * (-1. / 6 + s * (1. / 120 + s * (-1. / 5040 + s * (1. / 362880))));
    return vec2((float)cosine, (float)(sine * angle));
}

Vec2 trig_direction(float angle) {
    const int quarters = (int)(angle * (1 / HALF_PI) + copysign(0.5, angle));
    Vec2 direction = small_direction(angle - quarters * HALF_PI);
    if (quarters & 1) direction = vec2_across(direction);
    return quarters & 2 ? vec2_scale(direction, -1) : direction;
}

Vec2 trig_rotate(Vec2 v, float angle) {
    const Vec2 turn = trig_direction(angle);
    return vec2_add_scaled(vec2_scale(v, turn.x), vec2_across(v), turn.y);
}

/* Gregory's series, for slopes from 0 to 1. The steeper ones are measured from the diagonal. */
static double arc_tangent(double slope) {
    const bool steep = slope > TAN_EIGHTH_PI;
    const double t = steep ? (slope - 1) / (slope + 1) : slope;
    double sum = 0;
    for (int odd = 17; odd > 0; odd -= 2) sum = 1.0 / odd - t * t * sum;
    return t * sum + (steep ? HALF_PI / 2 : 0);
}

float trig_angle(Vec2 from, Vec2 to) {
    const float along = vec2_dot(from, to), across = vec2_cross(from, to);
    const double x = fabsf(along), y = fabsf(across);
    if (x == 0 && y == 0) return 0;
    const double acute = y <= x ? arc_tangent(y / x) : HALF_PI - arc_tangent(x / y);
    return copysignf((float)(along < 0 ? 2 * HALF_PI - acute : acute), across);
}
