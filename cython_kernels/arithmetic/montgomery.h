/* Arithmetic modulo an odd p of n words, in Montgomery form with R = 2^(64 n).
 *
 * Elements lie in [0, p) and wide elements in [0, p R). Carries out of the top word are kept, so p
 * may fill it.
 */
#ifndef MONTGOMERY_H
#define MONTGOMERY_H

#include "limbs.h"

typedef struct {
    word multiple[2][MAX_LIMBS]; /* 0 and p: a borrow picks one without a branch */
    word r_squared[MAX_LIMBS], one[MAX_LIMBS];
    word negated_inverse; /* -1/p mod 2^64 */
    int n, path;
    int roomy; /* the greatest j <= 8 with j p < R, as far as the top word tells */
    word limbs52[10], inverse52; /* for vector.c: p in limbs of 52 bits, and -1/p mod 2^52 */
    double reciprocal52;         /* the weight of the top limb, over p */
    word negated[MAX_LIMBS], offset[MAX_LIMBS + 1]; /* R - p, and 2^20 p */
    word reciprocal; /* 2^105 over the top 42 bits of p, which start at bit `window` */
    int window;
    binary_op quadratic_mul, quadratic_mul_wide;
    unary_op quadratic_sqr, quadratic_sqr_wide;
} prime;

void vector_constants(prime *P);

/* r = a + b + carry - (p if that is not negative) */
INLINE void mod_add(int n, const prime *P, word *r, const word *a, const word *b, unsigned char carry) {
    word t[MAX_LIMBS];
    carry = limbs_add(n, t, a, b, carry);
    unsigned char borrow = limbs_sub(n, t, t, P->multiple[1], 0);
    limbs_add(n, r, t, P->multiple[borrow ^ carry], 0);
}

INLINE void mod_sub(int n, const prime *P, word *r, const word *a, const word *b, unsigned char borrow) {
    word t[MAX_LIMBS];
    borrow = limbs_sub(n, t, a, b, borrow);
    limbs_add(n, r, t, P->multiple[borrow], 0);
}

/* r = a - (p if that is not negative) */
INLINE void mod_trim(int n, const prime *P, word *r, const word *a) { mod_sub(n, P, r, a, P->multiple[1], 0); }

/* a + b or a - b, on elements or on wide ones: those differ by a low half that needs no correction. */
INLINE void mod_combine(int n, int wide, int subtract, const prime *P, word *r, const word *a, const word *b) {
    int low = wide ? n : 0;
    if (subtract)
        mod_sub(n, P, r + low, a + low, b + low, limbs_sub(low, r, a, b, 0));
    else
        mod_add(n, P, r + low, a + low, b + low, limbs_add(low, r, a, b, 0));
}

/* r = a / R mod p */
INLINE void mod_reduce(int n, int adx, const prime *P, word *r, const word *a) {
    word t[2 * MAX_LIMBS];
    EACH(i, n, t[i] = a[i]);
    EACH(i, n, t[n + i] = limbs_row(n, adx, t + i, P->multiple[1], t[i] * P->negated_inverse));
    mod_add(n, P, r, t + n, a + n, 0);
}

/* Sums run over all coordinates, `step` words apart, so an extension shares them with its ground field. */
INLINE void combine_all(int n, int wide, int step, int subtract, const field *F, word *r, const word *a, const word *b) {
    const prime *P = F->data;
    int left = F->count;
    do mod_combine(n, wide, subtract, P, r, a, b), r += step, a += step, b += step;
    while (--left);
}

INLINE void negate_all(int n, const field *F, word *r, const word *a) {
    const prime *P = F->data;
    for (int left = F->count; left; left--, r += n, a += n) mod_sub(n, P, r, P->multiple[0], a, 0);
}

/* r = t mod p, for t below 2^21 p in n + 1 words. The estimated quotient is rarely one short. */
INLINE void mod_settle(int n, int adx, const prime *P, word *r, word *t) {
    if (n == 1) return (void)(*r = (word)((t[0] | (double_word)t[1] << 64) % P->multiple[1][0]));
    word low = t[n - 2], high = t[n - 1];
    if (P->window >= 64 * (n - 1)) low = high, high = t[n];
    word leading = (word)((low | (double_word)high << 64) >> (P->window & 63));
    word quotient = (word)((double_word)leading * P->reciprocal >> 105);
    t[n] += limbs_row(n, adx, t, P->negated, quotient) - quotient;
    EACH(i, n, r[i] = t[i]);
    if (__builtin_expect(t[n], 0)) limbs_sub(n, r, r, P->multiple[1], 0);
    else if (__builtin_expect(t[n - 1] >= P->multiple[1][n - 1], 0)) mod_trim(n, P, r, r);
}

/* The negative terms come first, and are added to the complement. */
INLINE void add_heavy_terms(int n, int adx, const prime *P, word *r, const word *x, const term *t, const term *end, const word *a, int step) {
    word total[MAX_LIMBS + 1];
    total[n] = P->offset[n] + limbs_add(n, total, x, P->offset, 0);
    if (t->coefficient < 0) {
        EACH(i, n + 1, total[i] = ~total[i]);
        do total[n] += limbs_row(n, adx, total, a + (long)t->column * step, -t->coefficient);
        while (++t < end && t->coefficient < 0);
        EACH(i, n + 1, total[i] = ~total[i]);
    }
    for (; t < end; t++) total[n] += limbs_row(n, adx, total, a + (long)t->column * step, t->coefficient);
    mod_settle(n, adx, P, r, total);
}

/* r = x + the terms, of which there is at least one, on the coordinates of a. */
INLINE void add_terms(int n, int adx, int wide, const prime *P, word *r, const word *x, const term *t, const term *end, const word *a, int step) {
    word multiple[2 * MAX_LIMBS];
    if (!wide && t->heavy) return add_heavy_terms(n, adx, P, r, x, t, end, a, step);
    do {
        const word *source = a + t->column * step, *addend = source;
        unsigned size = abs(t->coefficient);
        if (__builtin_expect(size > 1, 0))
            for (int bit = 30 - __builtin_clz(size); bit >= 0; bit--) {
                mod_combine(n, wide, 0, P, multiple, addend, addend);
                addend = multiple;
                if (size >> bit & 1) mod_combine(n, wide, 0, P, multiple, multiple, source);
            }
        if (t->coefficient < 0)
            mod_combine(n, wide, 1, P, r, x, addend);
        else
            mod_combine(n, wide, 0, P, r, x, addend);
        x = r;
    } while (++t < end);
}

INLINE void apply_map(int n, int adx, int wide, int step, const field *F, const small_map *M, int rows, word *r, const word *x, const word *a) {
    const term *t = M->terms;
    for (const int *start = M->start + 1; rows; rows--, r += step, x += step) {
        const term *end = M->terms + *start++;
        if (t < end)
            add_terms(n, adx, wide, F->data, r, x, t, end, a, step);
        else if (r != x)
            EACH(j, n << wide, r[j] = x[j]);
        t = end;
    }
}

#endif
