/* Angles, in radians. The C library's sine and arc tangent differ in the last bit from one machine
 * to the next; these use only arithmetic that IEEE 754 fixes, so a run repeats anywhere. */
#ifndef DROVER_BASE_TRIG_H
#define DROVER_BASE_TRIG_H

#include "drover/base/common.h"
#include "drover/base/vec2.h"

#define RADIANS_PER_DEGREE (PI / 180)

/* The cosine and the sine, of an angle within a million turns of zero. */
Vec2 trig_direction(float angle);

/* `v` turned by `angle`, clockwise on screen. */
Vec2 trig_rotate(Vec2 v, float angle);

/* The turn from one direction to another, from -pi to pi. It is 0 if either is zero. */
float trig_angle(Vec2 from, Vec2 to);

#endif
