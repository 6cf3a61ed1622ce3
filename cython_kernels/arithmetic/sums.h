/* Sums of products modulo p (Longa, 2022), on MULX/ADX, for 3 to 6 words and 3 p < R.
 *
 * The products and their Montgomery reduction share one accumulator in registers. That is more
 * multiplications than a tower of Karatsuba's method, but far fewer instructions.
 */
#include "montgomery.h"

typedef const word *const *operands;

/* r = (start + the sum of a[j] b[j]) / R, where b[j] <= p and `start` is wide or NULL. The first
 * three rows of a round cannot carry out of n + 1 words, because 3 p < R. */
INLINE void sum_of_products(int n, int length, const prime *P, word *r, const word *start, operands a, operands b) {
    word t[2 * 6 + 2];
    if (start) EACH(i, n + 1, t[i] = i < n ? start[i] : 0);
    else t[n] = adx_first_row(n, t, b[0], a[0][0]);
    EACH(i, n, {
        t[n + i + 1] = 0;
        EACH(j, length, if (start || i || j) adx_add_row(n, j >= 3, t + i, b[j], a[j][i]));
        adx_add_row(n, length >= 3, t + i, P->multiple[1], t[i] * P->negated_inverse);
    });
    if (start) limbs_add(n, t + n, t + n, start + n, 0);
    int products = start ? 2 * length : length; /* the sum is below (1 + products p / R) p */
    if (products > 3 && products > P->roomy) mod_trim(n, P, t + n, t + n);
    mod_trim(n, P, r, t + n);
}

INLINE void mul_difference(int n, const prime *P, word *r, const word *a, const word *b, const word *c, const word *d) {
    word negated[6];
    limbs_sub(n, negated, P->multiple[1], d, 0);
    const word *left[] = {a, c}, *right[] = {b, negated};
    sum_of_products(n, 2, P, r, NULL, left, right);
}

INLINE void wide_sum_of_products(int n, int length, word *r, operands a, operands b) {
    word t[2 * 6];
    t[n] = adx_first_row(n, t, b[0], a[0][0]);
    EACH(i, n, {
        if (i) t[n + i] = 0;
        EACH(j, length, if (i || j) adx_add_row(n, 0, t + i, b[j], a[j][i]));
        r[i] = t[i];
    });
    EACH(i, n, r[n + i] = t[n + i]);
}

/* Over F_p(u), with u^2 = c: if k = x0 (y0 + y1), then x y = k + (c x1 - x0) y1 + (k + (x1 - x0) y0) u.
 * So x is held as those three factors, and y as (y0, y1, y0 + y1). */
INLINE void split_factor(int n, const prime *P, word *f, const word *x, const term *c) {
    word negated[6];
    EACH(i, n, f[i] = x[i]);
    limbs_sub(n, negated, P->multiple[1], x, 0); /* p will do for 0 */
    if (c->coefficient == -1) mod_sub(n, P, f + n, negated, x + n, 0);
    else add_terms(n, 1, 0, P, f + n, negated, c, c + 1, x + n, n);
    mod_sub(n, P, f + 2 * n, x + n, x, 0);
}

INLINE void quadratic_mul(int n, const field *F, word *r, const word *a, const word *b) {
    word f[3 * 6], sum[6], k[2 * 6], real[6];
    split_factor(n, F->data, f, a, F->fold.terms);
    limbs_add(n, sum, b, b + n, 0);
    const word *left[] = {sum, b + n, b}, *right[] = {a, f + n, f + 2 * n};
    wide_sum_of_products(n, 1, k, left, right);
    sum_of_products(n, 1, F->data, real, k, left + 1, right + 1);
    sum_of_products(n, 1, F->data, r + n, k, left + 2, right + 2);
    EACH(i, n, r[i] = real[i]);
}

/* (a0 + a1)(a0 - a1) + 2 a0 a1 u, where u^2 = -1. A left factor below 2p will do. */
INLINE void gaussian_sqr(int n, const prime *P, word *r, const word *a) {
    word sum[6], difference[6], twice[6];
    limbs_add(n, sum, a, a + n, 0);
    limbs_add(n, twice, a, a, 0);
    mod_sub(n, P, difference, a, a + n, 0);
    const word *left[] = {twice, sum}, *right[] = {a + n, difference};
    sum_of_products(n, 1, P, r + n, NULL, left, right);
    sum_of_products(n, 1, P, r, NULL, left + 1, right + 1);
}
