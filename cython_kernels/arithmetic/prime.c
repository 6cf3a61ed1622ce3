/* Prime fields: the Montgomery templates, instantiated for each word count. */
#include "inversion.h"

#ifdef __x86_64__
#define ADX 1
#else
#define ADX 0
#endif

/* F_p(u) with u^2 = -1, for p < R/2: the spare bit lets the operand sums go unreduced. */
INLINE void quadratic_mul_wide(int n, binary_op product, const field *F, word *r, const word *a, const word *b) {
    word s[MAX_LIMBS], t[MAX_LIMBS], high[2 * MAX_LIMBS];
    limbs_add(n, s, a, a + n, 0);
    limbs_add(n, t, b, b + n, 0);
    product(F, r, a, b);
    product(F, high, a + n, b + n);
    product(F, r + 2 * n, s, t);
    limbs_sub(2 * n, r + 2 * n, r + 2 * n, r, 0);
    limbs_sub(2 * n, r + 2 * n, r + 2 * n, high, 0);
    mod_combine(n, 1, 1, F->data, r, r, high);
}

INLINE void quadratic_sqr_wide(int n, binary_op product, const field *F, word *r, const word *a) {
    word sum[MAX_LIMBS], difference[MAX_LIMBS], twice[MAX_LIMBS];
    limbs_add(n, sum, a, a + n, 0);
    limbs_add(n, twice, a, a, 0);
    mod_sub(n, F->data, difference, a, a + n, 0);
    product(F, r + 2 * n, twice, a + n);
    product(F, r, sum, difference);
}

#define UNARY(name) static __attribute__((noinline)) void name(const field *F, word *r, const word *a)
#define BINARY(name) static __attribute__((noinline)) void name(const field *F, word *r, const word *a, const word *b)
#define MAP(name) static void name(const field *F, const small_map *M, int rows, word *r, const word *x, const word *a)
#define REDUCED(tag, n, count, product)                                   \
    {                                                                     \
        word wide[2 * MAX_LIMBS * count];                                 \
        product;                                                          \
        EACH(i, count, reduce_one_##tag(F, r + i * n, wide + 2 * i * n)); \
    }

#define INSTANTIATE(tag, n, adx)                                                                     \
    BINARY(add_##tag) { combine_all(n, 0, n, 0, F, r, a, b); }                                          \
    BINARY(sub_##tag) { combine_all(n, 0, n, 1, F, r, a, b); }                                          \
    BINARY(add_wide_##tag) { combine_all(n, 1, 2 * n, 0, F, r, a, b); }                                     \
    BINARY(sub_wide_##tag) { combine_all(n, 1, 2 * n, 1, F, r, a, b); }                                     \
    UNARY(neg_##tag) { negate_all(n, F, r, a); }                                                     \
    MAP(map_##tag) { apply_map(n, adx, 0, n, F, M, rows, r, x, a); }                                         \
    MAP(map_wide_##tag) { apply_map(n, adx, 1, 2 * n, F, M, rows, r, x, a); }                                    \
    BINARY(mul_wide_##tag) { limbs_mul(n, adx, r, a, b); }                                           \
    UNARY(sqr_wide_##tag) { mul_wide_##tag(F, r, a, a); }                                            \
    UNARY(reduce_one_##tag) { mod_reduce(n, adx, F->data, r, a); }                                   \
    UNARY(reduce_##tag) {                                                                            \
        for (int i = 0; i < F->count; i++) reduce_one_##tag(F, r + i * n, a + 2 * i * n);            \
    }                                                                                                \
    BINARY(mul_##tag) REDUCED(tag, n, 1, mul_wide_##tag(F, wide, a, b))                              \
    UNARY(sqr_##tag) REDUCED(tag, n, 1, mul_wide_##tag(F, wide, a, a))                               \
    BINARY(mul2_wide_##tag) { quadratic_mul_wide(n, mul_wide_##tag, F, r, a, b); }                   \
    UNARY(sqr2_wide_##tag) { quadratic_sqr_wide(n, mul_wide_##tag, F, r, a); }                       \
    BINARY(mul2_##tag) REDUCED(tag, n, 2, mul2_wide_##tag(F, wide, a, b))                            \
    UNARY(sqr2_##tag) REDUCED(tag, n, 2, sqr2_wide_##tag(F, wide, a))                                \
    static void install_##tag(field *F, prime *P) {                                                  \
        F->add = add_##tag, F->sub = sub_##tag, F->neg = neg_##tag;                                  \
        F->add_wide = add_wide_##tag, F->sub_wide = sub_wide_##tag;                                  \
        F->map = map_##tag, F->map_wide = map_wide_##tag;                                            \
        F->mul = mul_##tag, F->sqr = sqr_##tag, F->reduce = reduce_##tag;                            \
        F->mul_wide = mul_wide_##tag, F->sqr_wide = sqr_wide_##tag;                                  \
        P->quadratic_mul = mul2_##tag, P->quadratic_mul_wide = mul2_wide_##tag;                      \
        P->quadratic_sqr = sqr2_##tag, P->quadratic_sqr_wide = sqr2_wide_##tag;                      \
    }

#define ANY_LENGTH ((const prime *)F->data)->n
#define SIZES(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12)
#define INSTANTIATE_SIZE(n) INSTANTIATE(n, n, ADX)
#define INSTALL_SIZE(n) case n: install_##n(F, P); break;

SIZES(INSTANTIATE_SIZE)
INSTANTIATE(long, ANY_LENGTH, ADX)
INSTANTIATE(portable, ANY_LENGTH, 0)

UNARY(invert) { mod_invert(F->data, r, a); }

int prime_field_init(field *F, const word *p, const word *r_squared, int n, int path) {
    prime *P = calloc(1, sizeof *P);
    if (!P) return -1;
    *F = (field){.words = n, .count = 1, .degree = 1, .ground = F, .data = P, .one = P->one,
                 .inv = invert, .mul_sparse = dense_mul_sparse};
    P->n = n, P->path = path;
    memcpy(P->multiple[1], p, n * sizeof(word));
    memcpy(P->r_squared, r_squared, n * sizeof(word));
    word inverse = p[0];
    for (int i = 0; i < 5; i++) inverse *= 2 - p[0] * inverse;
    P->negated_inverse = -inverse;

    switch (path == PORTABLE_PATH ? 0 : n) {
        SIZES(INSTALL_SIZE)
        case 0: install_portable(F, P); break;
        default: install_long(F, P);
    }
    while (P->roomy < 8 && (((double_word)p[n - 1] + 1) * (P->roomy + 1)) >> 64 == 0) P->roomy++;
    if (n > 1) {
        P->window = 64 * n - __builtin_clzll(p[n - 1]) - 42;
        const word *w = P->multiple[1] + P->window / 64;
        word leading = (word)((w[0] | (double_word)w[1] << 64) >> P->window % 64);
        P->reciprocal = (word)(((double_word)1 << 105) / (leading + 1));
    }
    limbs_sub(n, P->negated, P->multiple[0], p, 0);
    P->offset[n] = limbs_row(n, 0, P->offset, p, 1 << 20);
    vector_constants(P);
    prime_fuse_products(F);
    P->one[0] = 1;
    fe_mul(F, P->one, P->one, r_squared);
    return 0;
}

/* Give a quadratic extension of a prime field the fused formulas, if they apply to it. */
void prime_specialise_quadratic(field *F) {
    const prime *P = F->data;
    word sum[MAX_LIMBS];
    fe_add(F->below, sum, F->tail, P->one);
    if (!F->binomial || !fe_is_zero(F->below, sum) || P->multiple[1][P->n - 1] >> 63) return;
    F->mul = P->quadratic_mul, F->mul_wide = P->quadratic_mul_wide;
    F->sqr = P->quadratic_sqr, F->sqr_wide = P->quadratic_sqr_wide;
}
