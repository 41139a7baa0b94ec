/* Points and directions in the plane. On the field, x runs right and y runs down. */
#ifndef DROVER_BASE_VEC2_H
#define DROVER_BASE_VEC2_H

#include <math.h>

typedef struct {
    float x, y;
} Vec2;

static inline Vec2 vec2(float x, float y) {
    return (Vec2){x, y};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return vec2(a.x + b.x, a.y + b.y);
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return vec2(a.x - b.x, a.y - b.y);
}

static inline Vec2 vec2_scale(Vec2 v, float factor) {
    return vec2(v.x * factor, v.y * factor);
}

/* a + factor * b */
static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, float factor) {
    return vec2_add(a, vec2_scale(b, factor));
}

static inline float vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn, clockwise on screen. */
static inline Vec2 vec2_across(Vec2 v) {
    return vec2(-v.y, v.x);
}

static inline float vec2_length(Vec2 v) {
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

/* Zero stays zero: one NaN would spread through a whole flock within a few steps. */
static inline Vec2 vec2_unit(Vec2 v) {
    const float length = vec2_length(v);
    return length > 0 ? vec2(v.x / length, v.y / length) : vec2(0, 0);
}

/* v, shortened to `most` if it is longer. */
static inline Vec2 vec2_limit(Vec2 v, float most) {
    const float length = vec2_length(v);
    return length > most ? vec2_scale(v, most / length) : v;
}

#endif
