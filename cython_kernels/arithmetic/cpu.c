/* Whether this processor has the extensions that the tuned path uses. */
#include "field.h"

#if defined(__x86_64__)
#include <cpuid.h>

int cpu_is_tuned(void) {
    unsigned a, b, c, d;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("pclmul")) return 0;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_BMI2) && (b & bit_ADX);
}

#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

int cpu_is_tuned(void) { return (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0; }

#elif defined(__aarch64__) && defined(__APPLE__)

int cpu_is_tuned(void) { return 1; }

#else

int cpu_is_tuned(void) { return 0; }

#endif
