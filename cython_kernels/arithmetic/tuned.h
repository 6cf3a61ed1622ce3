/* Compile the rest of this file for the tuned path. Its code runs only where cpu_path() allows. */
#include "field.h"

#if defined(__x86_64__)
#include <immintrin.h>
#define TUNED_X86
#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#ifdef __clang__
#define TARGET(features) PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define END_TUNED PRAGMA(clang attribute pop)
#else
#define TARGET(features) PRAGMA(GCC target(features))
#endif
#ifdef WITH_AVX512 /* for its three-input logic, byte permutations and 32 registers */
TARGET("avx512f,avx512vl,avx512bw,avx512vbmi,avx2,pclmul,bmi2")
#else
TARGET("avx2,pclmul,bmi2")
#endif
#elif defined(__aarch64__)
#define TUNED_ARM
#endif

#ifndef END_TUNED
#define END_TUNED
#endif
