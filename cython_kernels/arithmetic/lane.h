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

#endif
