/* A field that counts products and inversions, and forwards them to another. */
#include "field.h"

#define COUNTED(name, kind, parameters, ...)        \
    static void name parameters {                   \
        F->counts[kind]++;                          \
        F->inner->name(F->inner, __VA_ARGS__);      \
    }

COUNTED(mul, MULTIPLICATIONS, (const field *F, word *r, const word *a, const word *b), r, a, b)
COUNTED(mul_wide, MULTIPLICATIONS, (const field *F, word *r, const word *a, const word *b), r, a, b)
COUNTED(mul_sparse, MULTIPLICATIONS, (const field *F, word *r, const word *a, const word *b, word mask, int unit), r, a, b, mask, unit)
COUNTED(sqr, SQUARINGS, (const field *F, word *r, const word *a), r, a)
COUNTED(sqr_wide, SQUARINGS, (const field *F, word *r, const word *a), r, a)
COUNTED(inv, INVERSIONS, (const field *F, word *r, const word *a), r, a)

static void frobenius(const field *F, word *r, const word *a, int j, int count) {
    F->counts[FROBENIUS_MAPS] += count;
    F->inner->frobenius(F->inner, r, a, j, count);
}

void counting_init(field *F, const field *inner, long *counts) {
    *F = *inner;
    F->inner = inner, F->counts = counts;
    F->mul = mul, F->mul_wide = mul_wide, F->mul_sparse = mul_sparse;
    F->sqr = sqr, F->sqr_wide = sqr_wide, F->inv = inv, F->frobenius = frobenius;
    F->mul_difference = NULL, F->mul_wide_with_s = NULL, F->product6 = NULL;
    if (inner->ground == inner) F->ground = F;
}
