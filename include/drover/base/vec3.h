/* Points and directions in space. x and y are those of the field, and z is the height above it. */
#ifndef DROVER_BASE_VEC3_H
#define DROVER_BASE_VEC3_H

#include "drover/base/vec2.h"

typedef struct {
    float x, y, z;
} Vec3;

static inline Vec3 vec3(float x, float y, float z) {
    return (Vec3){x, y, z};
}

static inline Vec3 vec3_above(Vec2 v, float z) {
    return vec3(v.x, v.y, z);
}

static inline Vec2 vec3_flat(Vec3 v) {
    return vec2(v.x, v.y);
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec3 vec3_scale(Vec3 v, float factor) {
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

/* a + factor * b */
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length(Vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance_squared(Vec3 a, Vec3 b) {
    const Vec3 offset = vec3_sub(a, b);
    return vec3_dot(offset, offset);
}

/* Zero stays zero. */
static inline Vec3 vec3_unit(Vec3 v) {
    const float length = vec3_length(v);
    return length > 0 ? vec3(v.x / length, v.y / length, v.z / length) : vec3(0, 0, 0);
}

/* v, shortened to `most` if it is longer. */
static inline Vec3 vec3_limit(Vec3 v, float most) {
    const float length = vec3_length(v);
    return length > most ? vec3_scale(v, most / length) : v;
}

#endif
