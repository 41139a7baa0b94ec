/* Arithmetic on several agents at once, one to a lane, in the vector extensions that gcc and clang
 * share. Each lane gets exactly the result that plain floats would, so the width changes only the
 * speed. A file may define LANES before it includes this. */
#ifndef FLOCK_LANES_H
#define FLOCK_LANES_H

#include <math.h>
#include <string.h>

#include "search/points.h"

#ifndef LANES
#define LANES 4 /* what every x86-64 and 64-bit ARM has */
#endif

#define LANES_INLINE static inline __attribute__((always_inline))

typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t Ints __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef uint32_t Ids __attribute__((vector_size(LANES * sizeof(uint32_t))));
typedef Ints Mask; /* what a comparison gives: -1 where it holds, and 0 elsewhere */

typedef struct {
    Floats x, y;
} Vecs;

LANES_INLINE Floats floats_all(float value) {
    return value - (Floats){0};
}

LANES_INLINE Floats floats_load(const float *from) {
    Floats values;
    memcpy(&values, from, sizeof values);
    return values;
}

LANES_INLINE Ids ids_load(const uint32_t *from) {
    Ids values;
    memcpy(&values, from, sizeof values);
    return values;
}

LANES_INLINE void floats_store(float *to, Floats values) {
    memcpy(to, &values, sizeof values);
}

/* Only so many lanes. A copy of fixed size needs no call. */
LANES_INLINE void floats_store_first(float *to, Floats values, int count) {
    if (count == LANES)
        floats_store(to, values);
    else
        for (int i = 0; i < count; i++) to[i] = values[i];
}

LANES_INLINE bool mask_any(Mask mask) {
#if LANES == 8 && defined __AVX__
    return __builtin_ia32_movmskps256((Floats)mask) != 0;
#elif LANES == 4 && defined __SSE__
    return __builtin_ia32_movmskps((Floats)mask) != 0;
#else
    uint64_t words[(LANES + 1) / 2] = {0}, set = 0;
    memcpy(words, &mask, sizeof mask);
    for (int i = 0; i < LENGTH(words); i++) set |= words[i];
    return set != 0;
#endif
}

/* A bit for each lane. */
LANES_INLINE uint32_t mask_bits(Mask mask) {
#if LANES == 4 && defined __SSE__
    return (uint32_t)__builtin_ia32_movmskps((Floats)mask);
#else
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++) bits |= (uint32_t)mask[i] & 1u << i;
    return bits;
#endif
}

LANES_INLINE bool mask_all(Mask mask) {
    return !mask_any(~mask);
}

/* Zero where the mask is clear. */
LANES_INLINE Floats floats_if(Mask mask, Floats values) {
    return (Floats)(mask & (Ints)values);
}

LANES_INLINE Floats floats_pick(Mask mask, Floats yes, Floats no) {
    return (Floats)((mask & (Ints)yes) | (~mask & (Ints)no));
}

LANES_INLINE Floats floats_abs(Floats values) {
    return (Floats)((Ints)values & INT32_MAX);
}

/* For a `size` that is not negative. */
LANES_INLINE Floats floats_with_sign(Floats size, Floats sign) {
    return (Floats)((Ints)size | ((Ints)sign & INT32_MIN));
}

/* The compilers turn each of these loops into one instruction. */

LANES_INLINE Floats floats_min(Floats a, Floats b) {
    Floats least = a;
    for (int i = 0; i < LANES; i++) least[i] = a[i] < b[i] ? a[i] : b[i];
    return least;
}

LANES_INLINE Floats floats_max(Floats a, Floats b) {
    Floats most = a;
    for (int i = 0; i < LANES; i++) most[i] = a[i] > b[i] ? a[i] : b[i];
    return most;
}

LANES_INLINE Floats floats_sqrt(Floats values) {
    Floats roots = values;
    for (int i = 0; i < LANES; i++) roots[i] = sqrtf(values[i]);
    return roots;
}

/* It answers `low` for NaN. */
LANES_INLINE Floats floats_clamp(Floats values, float low, float high) {
    return floats_max(floats_min(floats_all(high), values), floats_all(low));
}

LANES_INLINE Floats floats_mix(Floats from, Floats to, Floats share) {
    return from + (to - from) * share;
}

/* Adds a finite value where the mask is set. A product with 0 or 1 is exact, so fusing it with the
 * sum saves an instruction and changes no bit. */
LANES_INLINE Floats floats_add_if(Floats sum, Mask mask, Floats values) {
#ifdef __FMA__
    const Floats ones = floats_if(mask, floats_all(1));
    Floats fused = sum;
    for (int i = 0; i < LANES; i++) fused[i] = fmaf(ones[i], values[i], sum[i]);
    return fused;
#else
    return sum + floats_if(mask, values);
#endif
}

LANES_INLINE Floats floats_of(Ints values) {
    Floats converted = {0};
    for (int i = 0; i < LANES; i++) converted[i] = (float)values[i];
    return converted;
}

/* Rounds towards zero. */
LANES_INLINE Ints ints_of(Floats values) {
    Ints converted = {0};
    for (int i = 0; i < LANES; i++) converted[i] = (int32_t)values[i];
    return converted;
}

/* Keeps 0 / 0 out of a division, and is too small to change any other. */
#define EPSILON 1e-15f

LANES_INLINE Vecs vecs_all(Vec2 v) {
    return (Vecs){floats_all(v.x), floats_all(v.y)};
}

LANES_INLINE Vecs vecs_load(const float *x, const float *y) {
    return (Vecs){floats_load(x), floats_load(y)};
}

LANES_INLINE void vecs_store(float *x, float *y, Vecs v) {
    floats_store(x, v.x);
    floats_store(y, v.y);
}

LANES_INLINE Vecs columns_load(const Columns *from, int lane) {
    return vecs_load(from->x + lane, from->y + lane);
}

LANES_INLINE void columns_store(Columns *to, int lane, Vecs v) {
    vecs_store(to->x + lane, to->y + lane, v);
}

LANES_INLINE Vec2 vecs_at(Vecs v, int lane) {
    return vec2(v.x[lane], v.y[lane]);
}

LANES_INLINE void vecs_set(Vecs *v, int lane, Vec2 value) {
    v->x[lane] = value.x;
    v->y[lane] = value.y;
}

LANES_INLINE Vecs vecs_add(Vecs a, Vecs b) {
    return (Vecs){a.x + b.x, a.y + b.y};
}

LANES_INLINE Vecs vecs_sub(Vecs a, Vecs b) {
    return (Vecs){a.x - b.x, a.y - b.y};
}

LANES_INLINE Vecs vecs_scale(Vecs v, Floats factor) {
    return (Vecs){v.x * factor, v.y * factor};
}

LANES_INLINE Vecs vecs_times(Vecs v, float factor) {
    return vecs_scale(v, floats_all(factor));
}

LANES_INLINE Vecs vecs_if(Mask mask, Vecs v) {
    return (Vecs){floats_if(mask, v.x), floats_if(mask, v.y)};
}

LANES_INLINE Vecs vecs_add_if(Vecs sum, Mask mask, Vecs v) {
    return (Vecs){floats_add_if(sum.x, mask, v.x), floats_add_if(sum.y, mask, v.y)};
}

LANES_INLINE Floats vecs_dot(Vecs a, Vecs b) {
    return a.x * b.x + a.y * b.y;
}

LANES_INLINE Floats vecs_length(Vecs v) {
    return floats_sqrt(vecs_dot(v, v));
}

/* Zero stays zero. */
LANES_INLINE Vecs vecs_unit(Vecs v) {
    const Floats length = vecs_length(v);
    return vecs_if(length > 0, (Vecs){v.x / length, v.y / length});
}

LANES_INLINE Vecs vecs_limit(Vecs v, float most) {
    return vecs_scale(v, most / floats_max(vecs_length(v), floats_all(most)));
}

/* No less than how far each is from the first. */
LANES_INLINE Floats vecs_spread(Vecs v) {
    return floats_abs(v.x - v.x[0]) + floats_abs(v.y - v.y[0]);
}

/* Whether every lane is from 0 up to, but short of, `size`. */
LANES_INLINE bool vecs_all_within(Vecs v, Vecs size) {
    return mask_all((floats_min(v.x, v.y) >= 0) & (v.x < size.x) & (v.y < size.y));
}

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

#if LANES == 4 /* a loop over the lanes would serve any width, but compiles to much more */
LANES_INLINE Floats floats_gather(const float *from, const int32_t *indices) {
    return (Floats){from[indices[0]], from[indices[1]], from[indices[2]], from[indices[3]]};
}

LANES_INLINE Vec3s vec3s_gather(const Points *from, const int32_t *indices) {
    return (Vec3s){floats_gather(from->x, indices), floats_gather(from->y, indices),
                   floats_gather(from->z, indices)};
}
#endif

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
