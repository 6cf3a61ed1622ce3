/* Compile the rest of this file for the tuned path. Its code runs only where cpu_path() allows. */
#include "field.h"

#if defined(__x86_64__)
#include <immintrin.h>
#define TUNED_X86
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,pclmul,bmi2"))), apply_to = function)
#define END_TUNED _Pragma("clang attribute pop")
#else
#pragma GCC target("avx2,pclmul,bmi2")
#endif
#elif defined(__aarch64__)
#define TUNED_ARM
#endif

#ifndef END_TUNED
#define END_TUNED
#endif
