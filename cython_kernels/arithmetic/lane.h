/* 128 coefficients of a bit plane. The compiler maps a lane to a vector register where it has one. */
#ifndef LANE_H
#define LANE_H

#include "field.h"

typedef word lane __attribute__((vector_size(16), aligned(8), may_alias));

/* The high word of a, then the low word of b. */
INLINE lane lane_between(lane a, lane b) {
#ifdef __clang__
    return __builtin_shufflevector(a, b, 1, 2);
#else
    return __builtin_shuffle(a, b, (lane){1, 2});
#endif
}

/* A shift within words, to the right by 0 <= bits < 64. AVX2 takes both counts from memory. */
typedef struct { lane right, left; } bit_shift;

INLINE bit_shift shift_by(int bits) { return (bit_shift){{bits, bits}, {64 - bits, 64 - bits}}; }

/* Each word of a, shifted right and filled from the same word of b. */
INLINE lane lane_shifted(lane a, lane b, const bit_shift *s) {
#ifdef TUNED_X86
    return (lane)_mm_srlv_epi64((__m128i)a, (__m128i)s->right) | (lane)_mm_sllv_epi64((__m128i)b, (__m128i)s->left);
#else
    return a >> s->right[0] | b << 1 << (s->left[0] - 1);
#endif
}

#endif
