/* F_p[z]/(f) for p = 2 or 3 and any f, as a field: Frobenius tables, inversion, set-up. */
#include "small_polynomial.h"

#define BLOCK_WORDS (2 * PLANES)
#define MAX_TABLE_DEGREE 1536 /* beyond this a table outgrows the cache */

#define UNARY(name) static void name(const field *F, word *r, const word *a)
#define BINARY(name) static void name(const field *F, word *r, const word *a, const word *b)
#define SMALL ((const small_field *)F->data)

INLINE void combine(int n, int subtract, word *r, const word *a, const word *b) {
    const block *x = (const block *)a, *y = (const block *)b;
    EACH(i, n, ((block *)r)[i] = subtract ? block_sub(x[i], y[i]) : block_add(x[i], y[i]));
}

INLINE void combine_all(int n, int subtract, const field *F, word *r, const word *a, const word *b) {
    int left = F->count, step = n * BLOCK_WORDS;
    do combine(n, subtract, r, a, b), r += step, a += step, b += step;
    while (--left);
}

UNARY(negate) {
    for (int i = 0; i < F->words / BLOCK_WORDS; i++) ((block *)r)[i] = block_sub(ZERO_BLOCK, ((const block *)a)[i]);
}

INLINE void apply_map(int n, const small_map *M, int rows, word *r, const word *x, const word *a) {
    BLOCKS(sum, n, 2);
    const term *t = M->terms;
    for (int i = 0; i < rows; i++) {
        EACH(j, n, sum[j] = ((const block *)x)[i * n + j]);
        for (const term *end = M->terms + M->start[i + 1]; t < end; t++) {
            const block *source = (const block *)a + t->column * n;
            if (CHARACTERISTIC == 3 && t->coefficient < 0)
                EACH(j, n, sum[j] = block_sub(sum[j], source[j]));
            else
                EACH(j, n, sum[j] = block_add(sum[j], source[j]));
        }
        EACH(j, n, ((block *)r)[i * n + j] = sum[j]);
    }
}

INLINE void reduce_one(int n, int sparse, const small_field *S, block *r, const block *c) {
    if (sparse)
        sparse_reduce(n, S, r, c);
    else
        dense_reduce(S, r, c);
}

INLINE void multiply(int n, int sparse, const small_field *S, word *r, const word *a, const word *b) {
    BLOCKS(wide, n, 2);
    poly_product(n, S, wide, (const block *)a, (const block *)b);
    reduce_one(n, sparse, S, (block *)r, wide);
}

INLINE void spread(int n, block *r, const word *a) {
    EACH(i, n, block_spread(r + CHARACTERISTIC * i, (const block *)a + i));
}

/* a^p = a(z^p). A cube is three times as long as an element, so its top is reduced first. */
INLINE void power(int n, int sparse, const small_field *S, word *r, const word *a) {
    BLOCKS(c, n, CHARACTERISTIC);
    spread(n, c, a);
    if (CHARACTERISTIC == 3) {
        BLOCKS(high, n, 2);
        BLOCKS(top, n, 1);
        high_part(n, S, high, c, 3 * n);
        reduce_one(n, sparse, S, top, high);
        EACH(plane, PLANES, c[n - 1].plane[plane] &= S->top_mask);
        EACH(i, n, c[n + i] = ZERO_BLOCK);
        AT_OFFSET(w, -S->m >> 6, -2 * n, __builtin_constant_p(n) ? 3 : n, EACH(i, 2 * n, {
            block shifted = block_at(top, n, i, w, &S->up);
            EACH(plane, PLANES, c[i].plane[plane] |= shifted.plane[plane]);
        }));
    }
    reduce_one(n, sparse, S, (block *)r, c);
}

/* A table holds the images of the 16 sums of each four consecutive powers of z. */
INLINE void look_up(int n, const small_field *S, const block *images, word *r, const word *a) {
    BLOCKS(sum, n, PLANES);
    EACH(i, n * PLANES, sum[i] = ZERO_BLOCK);
    for (int w = 0, left = (S->m + 3) / 4; left > 0; w++, left -= 16) {
        const block *x = (const block *)a + w / 2;
        word negative = PLANES == 2 ? x->plane[PLANES - 1][w % 2] : 0;
        word bits[2] = {x->plane[0][w % 2] ^ negative, negative};
        for (int j = left < 16 ? left : 16; j; j--, images += 16 * n)
            EACH(sign, PLANES, {
                EACH(i, n, sum[sign * n + i] = block_add(sum[sign * n + i], images[(bits[sign] & 15) * n + i]));
                bits[sign] >>= 4;
            });
    }
    EACH(i, n, ((block *)r)[i] = PLANES == 2 ? block_sub(sum[i], sum[(PLANES - 1) * n + i]) : sum[i]);
}

#define INSTANTIATE(tag, n, sparse)                                                                       \
    BINARY(add_##tag) { combine_all(n, 0, F, r, a, b); }                                                  \
    BINARY(sub_##tag) { combine_all(n, 1, F, r, a, b); }                                                  \
    BINARY(add_wide_##tag) { combine_all(2 * n, 0, F, r, a, b); }                                         \
    BINARY(sub_wide_##tag) { combine_all(2 * n, 1, F, r, a, b); }                                         \
    BINARY(mul_wide_##tag) { poly_product(n, SMALL, (block *)r, (const block *)a, (const block *)b); }    \
    BINARY(mul_##tag) { multiply(n, sparse, SMALL, r, a, b); }                                            \
    UNARY(sqr_##tag) { CHARACTERISTIC == 2 ? power(n, sparse, SMALL, r, a) : mul_##tag(F, r, a, a); }              \
    UNARY(sqr_wide_##tag) { CHARACTERISTIC == 2 ? spread(n, (block *)r, a) : mul_wide_##tag(F, r, a, a); } \
    UNARY(reduce_##tag) {                                                                                 \
        for (int i = 0; i < F->count; i++)                                                                \
            reduce_one(n, sparse, SMALL, (block *)r + i * n, (const block *)a + 2 * i * n);               \
    }                                                                                                     \
    static void map_##tag(const field *F, const small_map *M, int rows, word *r, const word *x, const word *a) { \
        apply_map(n, M, rows, r, x, a);                                                                   \
    }                                                                                                     \
    static void map_wide_##tag(const field *F, const small_map *M, int rows, word *r, const word *x, const word *a) { \
        apply_map(2 * n, M, rows, r, x, a);                                                               \
    }                                                                                                     \
    static void frobenius_##tag(const field *F, word *r, const word *a, int j, int count) {              \
        while (j >= SMALL->m) j -= SMALL->m;                                                              \
        for (int t = 0; j > 1 && t < SMALL->tables; t++)                                                  \
            for (; j >= SMALL->table[t].power; j -= SMALL->table[t].power, a = r)                         \
                for (int i = 0; i < count; i++)                                                           \
                    look_up(n, SMALL, SMALL->table[t].images, r + i * F->words, a + i * F->words);        \
        for (; j > 0; j--, a = r)                                                                         \
            for (int i = 0; i < count; i++) power(n, sparse, SMALL, r + i * n * BLOCK_WORDS, a + i * n * BLOCK_WORDS); \
        if (a != r) fe_copy_n(F, r, a, count);                                                            \
    }                                                                                                     \
    static void install_##tag(field *F) {                                                                 \
        F->add = add_##tag, F->add_wide = add_wide_##tag;                                                 \
        F->sub = CHARACTERISTIC == 2 ? add_##tag : sub_##tag;                                             \
        F->sub_wide = CHARACTERISTIC == 2 ? add_wide_##tag : sub_wide_##tag;                              \
        F->mul = mul_##tag, F->mul_wide = mul_wide_##tag, F->sqr = sqr_##tag, F->sqr_wide = sqr_wide_##tag; \
        F->reduce = reduce_##tag, F->map = map_##tag, F->map_wide = map_wide_##tag;                       \
        F->frobenius = frobenius_##tag;                                                                   \
    }

INSTANTIATE(1, 1, 1)
INSTANTIATE(2, 2, 1)
#if INLINED_BLOCKS == 3
INSTANTIATE(3, 3, 1)
#endif
INSTANTIATE(long, SMALL->n, 1)
INSTANTIATE(dense, SMALL->n, 0)

#if CHARACTERISTIC == 2
#include "binary_extension.h"
#else
#define install_polynomial_products(F, n)
#endif

/* Itoh and Tsujii: u = a^(p + ... + p^(m-1)). The norm u a is 1 or -1, its own inverse. */
UNARY(invert) {
    int m = SMALL->m;
    if (m == 1) return fe_copy(F, r, a);
    word *u = scratch(F, 2), *t = u + F->words;
    fe_copy(F, u, a);
    for (int bit = 30 - __builtin_clz(m - 1); bit >= 0; bit--) {
        F->frobenius(F, t, u, (m - 1) >> (bit + 1), 1);
        fe_mul(F, u, u, t);
        if ((m - 1) >> bit & 1) F->frobenius(F, u, u, 1, 1), fe_mul(F, u, u, a);
    }
    F->frobenius(F, u, u, 1, 1);
    if (CHARACTERISTIC == 3) fe_mul(F, t, u, a);
    if (CHARACTERISTIC == 3 && !fe_equal(F, t, F->one)) fe_neg(F, u, u);
    fe_copy(F, r, u);
}

static void set_coefficient(block *a, int i, int value) {
    EACH(plane, PLANES, if (value > plane) a[i / 128].plane[plane][i / 64 % 2] |= (word)1 << i % 64);
}

/* Store the m coefficients, and list the terms other than z^0 as shifts: to the right by m - i
 * for the quotient, and to the left by i, negated, for the modulus. */
static void set_constant(constant *c, block *dense, int m, const char *coefficients, int is_quotient) {
    c->dense = dense, c->end = c->terms;
    for (int i = 0; i < m; i++) {
        set_coefficient(dense, i, coefficients[i]);
        if (!coefficients[i] || !i || !c->end) continue;
        int right = is_quotient ? m - i : -i;
        if (c->end == c->terms + MAX_MONOMIALS)
            c->end = NULL;
        else
            *c->end++ = (monomial){shift_by(right & 63), right >> 6, (coefficients[i] == 2) == is_quotient};
    }
}

static void fill_table(const field *F, block *images, int j) {
    int n = SMALL->n;
    word *z = scratch(F, 2), *image = z + F->words;
    fe_zero(F, z);
    set_coefficient((block *)z, 1, 1);
    F->frobenius(F, z, z, j, 1);
    fe_copy(F, image, F->one);
    for (int i = 0; i < (SMALL->m + 3) / 4; i++, images += 16 * n)
        for (int bit = 1; bit < 16; bit *= 2, fe_mul(F, image, image, z))
            for (int u = 0; u < bit; u++) fe_add(F, (word *)(images + (bit + u) * n), (word *)(images + u * n), image);
}

/* `modulus` and `quotient` are the m low coefficients of f and of z^(2m) div f.
 * There are tables for the powers (m - 1) / 2^i of the inversion, where they beat single steps. */
int FIELD_INIT(field *F, int m, const char *modulus, const char *quotient) {
    int n = m / 128 + 1, table_blocks = (m + 3) / 4 * 16 * n, tables = 0;
    while (m <= MAX_TABLE_DEGREE && (m - 1) >> (tables + 1) >= 3 * n + 2) tables++;
    small_field *S = calloc(1, sizeof *S + sizeof(block) * (3 * n + (size_t)tables * table_blocks));
    if (!S) return -1;
    *F = (field){.words = n * BLOCK_WORDS, .count = 1, .degree = 1, .small_characteristic = CHARACTERISTIC,
                 .ground = F, .data = S, .one = (word *)S->storage, .neg = negate, .inv = invert,
                 .mul_sparse = dense_mul_sparse};
    F->one[0] = 1;
    S->m = m, S->n = n, S->constant_term = modulus[0];
    S->down = shift_by(m & 63), S->up = shift_by(-m & 63);
    for (int i = 0; i < m % 128; i++) S->top_mask[i / 64] |= (word)1 << i % 64;
    set_constant(&S->modulus, S->storage + n, m, modulus, 0);
    set_constant(&S->quotient, S->storage + 2 * n, m, quotient, 1);

    if (!modulus[0] || !S->modulus.end || !S->quotient.end) install_dense(F);
    else if (n == 1) install_1(F);
    else if (n == 2) install_2(F);
#if INLINED_BLOCKS == 3
    else if (n == 3) install_3(F);
#endif
    else install_long(F);
    install_polynomial_products(F, n);

    for (int t = 0; t < tables; t++) {
        S->table[t].power = (m - 1) >> (t + 1);
        S->table[t].images = S->storage + 3 * n + (size_t)t * table_blocks;
        fill_table(F, S->table[t].images, S->table[t].power);
    }
    S->tables = tables;
    return 0;
}
