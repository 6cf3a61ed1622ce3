/* Modular inversion by the divsteps of Bernstein and Yang, in variable time.
 *
 * Each round finds 62 steps from the low words of (f, g) alone, then applies their matrix to
 * (f, g) and to the cofactors (d, e). Numbers are held in signed limbs of 62 bits.
 */
#ifndef INVERSION_H
#define INVERSION_H

#include "montgomery.h"

#define MASK62 (((word)1 << 62) - 1)
#define MAX_LIMBS62 (64 * MAX_LIMBS / 62 + 2)

typedef struct { int64_t u, v, q, r; } transition;

static void to_limbs62(int64_t *r, int length, const word *a, int n) {
    for (int i = 0; i < length; i++) {
        int w = 62 * i / 64;
        double_word pair = (w < n ? a[w] : 0) | (double_word)(w + 1 < n ? a[w + 1] : 0) << 64;
        r[i] = (int64_t)((word)(pair >> (62 * i % 64)) & MASK62);
    }
}

static void from_limbs62(word *r, int n, const int64_t *a, int length) {
    for (int i = 0; i < n; i++) {
        int w = 64 * i / 62;
        double_word pair = (word)a[w] | (double_word)(w + 1 < length ? a[w + 1] : 0) << 62;
        r[i] = (word)(pair >> (64 * i % 62));
    }
}

static transition divsteps(int64_t *delta, word f, word g) {
    word u = 1, v = 0, q = 0, r = 1, t;
    int64_t eta = *delta;
    for (int left = 62;;) {
        int zeros = __builtin_ctzll(g | (word)1 << left);
        g >>= zeros, u <<= zeros, v <<= zeros, eta -= zeros, left -= zeros;
        if (!left) break;
        if (eta < 0) {
            eta = -eta;
            t = f, f = g, g = -t;
            t = u, u = q, q = -t;
            t = v, v = r, r = -t;
        }
        /* Clear up to six low bits of g at once: f (f^2 - 2) = -1/f mod 64. */
        int bits = eta + 1 < left ? (int)eta + 1 : left;
        word w = g * f * (f * f - 2) & 63 & (((word)1 << bits) - 1);
        g += f * w, q += u * w, r += v * w;
    }
    *delta = eta;
    return (transition){(int64_t)u, (int64_t)v, (int64_t)q, (int64_t)r};
}

/* (a, b) = (t (a, b) + (ka, kb) p) / 2^62 */
INLINE void apply_transition(int length, transition t, int64_t *a, int64_t *b, const int64_t *p, int64_t ka, int64_t kb) {
    __int128 x = 0, y = 0;
    for (int i = 0; i < length; i++) {
        x += (__int128)t.u * a[i] + (__int128)t.v * b[i];
        y += (__int128)t.q * a[i] + (__int128)t.r * b[i];
        if (p) x += (__int128)ka * p[i], y += (__int128)kb * p[i];
        if (i) a[i - 1] = (int64_t)((word)x & MASK62), b[i - 1] = (int64_t)((word)y & MASK62);
        x >>= 62, y >>= 62;
    }
    a[length - 1] = (int64_t)x, b[length - 1] = (int64_t)y;
}

/* a = sign a + (p if a is negative) sign, with the carries propagated. */
static void normalise62(int length, int64_t *a, const int64_t *p, int64_t sign) {
    int64_t negative = a[length - 1] < 0, carry = 0;
    for (int i = 0; i < length; i++) {
        carry += sign * (a[i] + negative * p[i]);
        a[i] = i + 1 < length ? carry & (int64_t)MASK62 : carry;
        carry >>= 62;
    }
}

/* Starting the cofactor at R^2 turns a R into R / a. */
static void mod_invert(const prime *P, word *r, const word *a) {
    int n = P->n, length = (64 * n + 63) / 62, live = length;
    int64_t p[MAX_LIMBS62], f[MAX_LIMBS62], g[MAX_LIMBS62], d[MAX_LIMBS62], e[MAX_LIMBS62], delta = -1;
    to_limbs62(p, length, P->multiple[1], n);
    to_limbs62(g, length, a, n);
    to_limbs62(e, length, P->r_squared, n);
    for (int i = 0; i < length; i++) f[i] = p[i], d[i] = 0;

    for (;;) {
        int64_t any = 0;
        for (int i = 0; i < live; i++) any |= g[i];
        if (!any) break;
        transition t = divsteps(&delta, (word)f[0], (word)g[0]);
        apply_transition(live, t, f, g, NULL, 0, 0);

        /* The multiples of p make the division exact and keep d and e inside (-2p, p). */
        int64_t d_negative = d[length - 1] >> 63, e_negative = e[length - 1] >> 63;
        int64_t kd = (t.u & d_negative) + (t.v & e_negative), ke = (t.q & d_negative) + (t.r & e_negative);
        word low_d = (word)t.u * d[0] + (word)t.v * e[0], low_e = (word)t.q * d[0] + (word)t.r * e[0];
        kd -= (int64_t)((kd - P->negated_inverse * low_d) & MASK62);
        ke -= (int64_t)((ke - P->negated_inverse * low_e) & MASK62);
        apply_transition(length, t, d, e, p, kd, ke);

        int64_t top_f = f[live - 1], top_g = g[live - 1];
        if (live > 1 && top_f == top_f >> 63 && top_g == top_g >> 63) {
            live--;
            f[live - 1] |= (int64_t)((word)top_f << 62);
            g[live - 1] |= (int64_t)((word)top_g << 62);
        }
    }
    normalise62(length, d, p, f[live - 1] < 0 ? -1 : 1);
    normalise62(length, d, p, 1);
    from_limbs62(r, n, d, length);
}

#endif
