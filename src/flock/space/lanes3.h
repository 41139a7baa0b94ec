/* Vectors in space, one to a lane. */
#ifndef FLOCK_SPACE_LANES3_H
#define FLOCK_SPACE_LANES3_H

#include "flock/search/lanes.h"
#include "rows.h"

typedef struct {
    Floats x, y, z;
} Vec3s;

LANES_INLINE Vec3s vec3s_all(Vec3 v) {
    return (Vec3s){floats_all(v.x), floats_all(v.y), floats_all(v.z)};
}

LANES_INLINE Vec3s vec3s_load(const Points *from, int first) {
    return (Vec3s){floats_load(from->x + first), floats_load(from->y + first),
                   floats_load(from->z + first)};
}

LANES_INLINE Floats floats_gather(const float *from, const int32_t *indices) {
    _Static_assert(LANES == 4, "one value for each lane");
    return (Floats){from[indices[0]], from[indices[1]], from[indices[2]], from[indices[3]]};
}

LANES_INLINE Vec3s vec3s_gather(const Points *from, const int32_t *indices) {
    return (Vec3s){floats_gather(from->x, indices), floats_gather(from->y, indices),
                   floats_gather(from->z, indices)};
}

LANES_INLINE void vec3s_store(const Points *to, int first, Vec3s v) {
    floats_store(to->x + first, v.x);
    floats_store(to->y + first, v.y);
    floats_store(to->z + first, v.z);
}

LANES_INLINE Vec3s vec3s_add(Vec3s a, Vec3s b) {
    return (Vec3s){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE Vec3s vec3s_sub(Vec3s a, Vec3s b) {
    return (Vec3s){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE Vec3s vec3s_scale(Vec3s v, Floats factor) {
    return (Vec3s){v.x * factor, v.y * factor, v.z * factor};
}

/* a + factor * b */
LANES_INLINE Vec3s vec3s_add_scaled(Vec3s a, Vec3s b, Floats factor) {
    return vec3s_add(a, vec3s_scale(b, factor));
}

LANES_INLINE Floats vec3s_dot(Vec3s a, Vec3s b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE Floats vec3s_length(Vec3s v) {
    return floats_sqrt(vec3s_dot(v, v));
}

/* Zero stays zero. */
LANES_INLINE Vec3s vec3s_unit(Vec3s v) {
    return vec3s_scale(v, 1 / (vec3s_length(v) + EPSILON));
}

#endif
