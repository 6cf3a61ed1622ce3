/* The best path that this processor can run. */
#include "field.h"

#if defined(__x86_64__)
#include <cpuid.h>

int cpu_path(void) {
    unsigned a, b, c, d;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("pclmul")) return PORTABLE_PATH;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !(b & bit_BMI2) || !(b & bit_ADX)) return PORTABLE_PATH;
    int avx512 = __builtin_cpu_supports("avx512ifma") && __builtin_cpu_supports("avx512vbmi") &&
                 __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    return avx512 ? AVX512_PATH : TUNED_PATH;
}

#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

int cpu_path(void) { return getauxval(AT_HWCAP) & HWCAP_PMULL ? TUNED_PATH : PORTABLE_PATH; }

#elif defined(__aarch64__) && defined(__APPLE__)

int cpu_path(void) { return TUNED_PATH; }

#else

int cpu_path(void) { return PORTABLE_PATH; }

#endif
