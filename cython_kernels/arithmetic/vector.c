/* Product plans on AVX-512 IFMA: eight coordinates of the result at a time, in limbs of 52 bits.
 *
 * `plan->lanes` is a sequence of vectors, one entry for each of eight lanes:
 *   for each eight values:      `terms` times (column of b, coefficient), then the limbs of an
 *                               offset, which makes the value non-negative and adds its constant;
 *   for each eight coordinates: `length` times (column of a, index of the value).
 * Values are left unreduced. The left factor is shifted up so that Montgomery's R stays 2^(64 n).
 */
#include "montgomery.h"

#define LIMBS52(n) ((64 * (n) + 52) / 52)
#define MASK52 (((word)1 << 52) - 1)
#define MAX_LIMBS52 LIMBS52(8)

void vector_constants(prime *P) {
    if (P->n > 8) return;
    double size = 0;
    for (int l = 0; l < LIMBS52(P->n); l++) {
        const word *p = P->multiple[1] + 52 * l / 64;
        P->limbs52[l] = (word)((p[0] | (double_word)p[1] << 64) >> (52 * l % 64)) & MASK52;
        size = size / 0x1p52 + (double)P->limbs52[l];
    }
    P->inverse52 = P->negated_inverse & MASK52, P->reciprocal52 = 1 / size;
}

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512dq,avx512ifma")))
typedef __m512i vector;
typedef struct { vector limb[MAX_LIMBS52]; } numbers; /* eight of them */

#define splat(x) _mm512_set1_epi64((long long)(x))
#define left_by(v, bits) _mm512_slli_epi64(v, bits)
#define right_by(v, bits) _mm512_srli_epi64(v, bits)

/* Lane i is word index[i] of `count` vectors, laid end to end. */
TARGET INLINE vector pick_words(const vector *source, int count, vector index) {
    vector r = _mm512_permutex2var_epi64(source[0], index, source[1]);
    EACH(s, (count - 1) / 2, {
        vector later = _mm512_permutex2var_epi64(source[2 * s + 2], index, source[2 * s + 3 < count ? 2 * s + 3 : 0]);
        r = _mm512_mask_mov_epi64(r, _mm512_cmpge_epi64_mask(index, splat(16 * s + 16)), later);
    });
    return r;
}

/* Up to eight elements, each times 2^shift. */
TARGET INLINE void load_numbers(int n, int shift, numbers *r, const word *a, int count) {
    vector rows[8], words[9], zero = splat(0);
    uint64_t present = count >= 8 ? ~(word)0 : ((word)1 << count * n) - 1;
    EACH(j, n, rows[j] = _mm512_maskz_loadu_epi64((__mmask8)(present >> 8 * j), a + 8 * j));
    EACH(w, n, words[w] = pick_words(rows, n, (vector){0, n, 2 * n, 3 * n, 4 * n, 5 * n, 6 * n, 7 * n} + w));
    EACH(l, LIMBS52(n), {
        int at = 52 * l - shift, w = at >> 6, bits = at & 63;
        vector low = w >= 0 ? right_by(words[w], bits) : zero;
        vector high = bits > 12 && w + 1 < n ? left_by(words[w + 1], 64 - bits) : zero;
        r->limb[l] = (low | high) & splat(MASK52);
    });
}

/* Store up to eight elements, with a gap of n words after each if `padded`. */
TARGET INLINE void store_numbers(int n, int padded, word *r, const numbers *a, int count) {
    vector words[8];
    word packed[64], *target = padded ? packed : r;
    uint64_t present = count >= 8 ? ~(word)0 : ((word)1 << count * n) - 1;
    EACH(w, n, {
        int l = 64 * w / 52, bits = 64 * w % 52;
        words[w] = right_by(a->limb[l], bits) | left_by(a->limb[l + 1], 52 - bits);
        if (bits > 40) words[w] |= left_by(a->limb[l + 2], 104 - bits);
    });
#define PLACE(i) ((8 * j + i) % n * 8 + (8 * j + i) / n)
    EACH(j, n, {
        vector index = {PLACE(0), PLACE(1), PLACE(2), PLACE(3), PLACE(4), PLACE(5), PLACE(6), PLACE(7)};
        _mm512_mask_storeu_epi64(target + 8 * j, (__mmask8)(present >> 8 * j), pick_words(words, n, index));
    });
    for (int i = 0; padded && i < count && i < 8; i++) EACH(w, n, r[2 * n * i + w] = packed[n * i + w]);
}

/* Lane i becomes number index[i] of `groups` times eight. One more group must be readable. */
TARGET INLINE void select_numbers(int L, numbers *r, const numbers *source, int groups, vector index) {
    EACH(l, L, r->limb[l] = _mm512_permutex2var_epi64(source[0].limb[l], index, source[1].limb[l]));
    for (int g = 2; g < groups; g += 2) {
        __mmask8 later = _mm512_cmpge_epi64_mask(index, splat(8 * g));
        if (later) EACH(l, L, {
            vector v = _mm512_permutex2var_epi64(source[g].limb[l], index, source[g + 1].limb[l]);
            r->limb[l] = _mm512_mask_mov_epi64(r->limb[l], later, v);
        });
    }
}

/* Propagate signed carries. The top limb keeps the sign. */
TARGET INLINE void normalise(int L, numbers *a) {
    EACH(l, L - 1, a->limb[l + 1] += _mm512_srai_epi64(a->limb[l], 52), a->limb[l] &= splat(MASK52));
}

/* Montgomery's reduction of 2L limbs, and then a quotient from floating point that is exact or one short. */
TARGET INLINE void reduce_numbers(int L, const prime *P, numbers *r, vector *t) {
    EACH(i, L, {
        vector q = _mm512_madd52lo_epu64(splat(0), t[i], splat(P->inverse52));
        t[i + 1] += right_by(t[i] + splat(MASK52), 52); /* the carry of t[i] + q p[0] */
        EACH(l, L, {
            if (l) t[i + l] = _mm512_madd52lo_epu64(t[i + l], q, splat(P->limbs52[l]));
            t[i + l + 1] = _mm512_madd52hi_epu64(t[i + l + 1], q, splat(P->limbs52[l]));
        });
    });
    __m512d size = _mm512_cvtepu64_pd(t[2 * L - 3]);
    EACH(l, 2, size = size * 0x1p-52 + _mm512_cvtepu64_pd(t[2 * L - 2 + l]));
    vector quotient = _mm512_cvttpd_epi64(size * P->reciprocal52 - 0x1p-20);
    numbers less;
    EACH(l, L, r->limb[l] = t[L + l] - quotient * splat(P->limbs52[l]), less.limb[l] = r->limb[l] - splat(P->limbs52[l]));
    normalise(L, r), normalise(L, &less);
    __mmask8 fits = _mm512_cmpge_epi64_mask(less.limb[L - 1], splat(0));
    EACH(l, L, r->limb[l] = _mm512_mask_mov_epi64(r->limb[l], fits, less.limb[l]));
}

TARGET INLINE void run_plan(int n, const field *F, const product_plan *plan, word *r, int stride, const word *a, const word *b) {
    const int L = LIMBS52(n), groups = (F->count + 7) / 8, value_groups = (plan->values + 7) / 8;
    const word *lanes = plan->lanes;
    numbers left[MAX_VECTOR_COUNT / 8 + 1], right[MAX_VECTOR_COUNT / 8 + 1], values[MAX_PLAN_VALUES / 8], x, y;
#define NEXT_LANES _mm512_loadu_si512((lanes += 8) - 8)
    for (int g = 0; g < groups; g++) {
        load_numbers(n, 0, right + g, b + 8 * n * g, F->count - 8 * g);
        load_numbers(n, 52 * L - 64 * n, left + g, a + 8 * n * g, F->count - 8 * g);
    }
    for (int g = 0; g < value_groups; g++) {
        EACH(l, L, y.limb[l] = splat(0));
        for (int t = 0; t < plan->terms; t++) {
            select_numbers(L, &x, right, groups, NEXT_LANES);
            vector coefficient = NEXT_LANES;
            EACH(l, L, y.limb[l] += x.limb[l] * coefficient);
        }
        EACH(l, L, y.limb[l] += NEXT_LANES);
        normalise(L, &y);
        EACH(l, L, values[g].limb[l] = y.limb[l]);
    }
    for (int g = 0; g < groups; g++) {
        vector t[2 * MAX_LIMBS52];
        EACH(l, 2 * L, t[l] = splat(0));
        for (int j = 0; j < plan->length; j++) {
            select_numbers(L, &x, left, groups, NEXT_LANES);
            select_numbers(L, &y, values, value_groups, NEXT_LANES);
            EACH(i, L, {
                EACH(l, L, t[i + l] = _mm512_madd52lo_epu64(t[i + l], x.limb[i], y.limb[l]));
                EACH(l, L, t[i + l + 1] = _mm512_madd52hi_epu64(t[i + l + 1], x.limb[i], y.limb[l]));
            });
        }
        reduce_numbers(L, F->data, &x, t);
        store_numbers(n, stride != n, r + 8 * stride * g, &x, F->count - 8 * g);
    }
}

#define INSTANTIATE(n)                                                                                                    \
    TARGET static void run_##n(const field *F, const product_plan *plan, word *r, int stride, const word *a, const word *b) { \
        run_plan(n, F, plan, r, stride, a, b);                                                                            \
    }
INSTANTIATE(3) INSTANTIATE(4) INSTANTIATE(5) INSTANTIATE(6) INSTANTIATE(7) INSTANTIATE(8)

plan_op vector_planner(const field *F) {
    static const plan_op planners[] = {run_3, run_4, run_5, run_6, run_7, run_8};
    const prime *P = F->data;
    if (F->small_characteristic || F->ground->counts || P->path != AVX512_PATH) return NULL;
    return P->n >= 3 && P->n <= 8 && F->count >= 3 && F->count <= MAX_VECTOR_COUNT ? planners[P->n - 3] : NULL;
}

#else

plan_op vector_planner(const field *F) { return NULL; }

#endif
