/* The kernel for any processor: four agents at a time, as SSE2 and NEON have it. */
#define LANES 4
#define KERNEL VECTOR_KERNEL
#include "kernel.h"

const Kernel *kernel_choose(bool no_simd) {
    if (no_simd) return &PLAIN_KERNEL;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return &AVX2_KERNEL;
#endif
    return &VECTOR_KERNEL;
}
