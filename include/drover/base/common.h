/* The few small things that every folder wants. */
#ifndef DROVER_BASE_COMMON_H
#define DROVER_BASE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PRINTF_LIKE(format_at, rest_at) __attribute__((format(printf, format_at, rest_at)))
#define PI 3.14159265358979323846f

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

/* Unlike fminf and fmaxf, these are one instruction. They answer `b` for NaN. */
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float mix_float(float from, float to, float share) {
    return from + (to - from) * share;
}

/* The clamps answer `low` for an empty range, and for NaN. */
static inline int clamp_int(int value, int low, int high) {
    return max_int(low, min_int(value, high));
}

static inline float clamp_float(float value, float low, float high) {
    value = value > high ? high : value;
    return value > low ? value : low;
}

static inline double clamp_double(double value, double low, double high) {
    value = value > high ? high : value;
    return value > low ? value : low;
}

#endif
