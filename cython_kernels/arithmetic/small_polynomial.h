/* Polynomials over F_2 or F_3 as arrays of blocks: products, shifts and Barrett reduction.
 *
 * binary.h or ternary.h defines the block first. Each function is a template on the block count n.
 */

/* Divide by z^(64 words + bits), with a sign. */
typedef struct { bit_shift bits; int words, negative; } monomial;

#define MAX_MONOMIALS 16
#define MAX_TABLES 12

/* A polynomial that the reduction multiplies by. `end` is NULL if it has too many terms to list. */
typedef struct {
    monomial terms[MAX_MONOMIALS], *end;
    block *dense;
} constant;

typedef struct {
    int m, n;            /* the degree, and the m / 128 + 1 blocks that hold it */
    bit_shift down, up;  /* by m and by -m, within words */
    lane top_mask;       /* the coefficients of the top block that lie below z^m */
    int constant_term;   /* of the modulus f */
    constant modulus;    /* f - z^m; its monomials are the other terms, negated */
    constant quotient;   /* z^(2m) div f - z^m; its monomials are those of the reverse */
    int tables;          /* Frobenius tables, largest power first */
    struct { int power; block *images; } table[MAX_TABLES];
    block storage[];
} small_field;

#define ZERO_BLOCK ((block){{{0}}})

/* Words w and w + 1 of a, which has n blocks and is zero outside them. */
INLINE lane lane_at(const block *a, int n, int plane, int w) {
    int i = w >> 1;
    lane zero = {0, 0}, low = i >= 0 && i < n ? a[i].plane[plane] : zero;
    return w & 1 ? lane_between(low, i >= -1 && i + 1 < n ? a[i + 1].plane[plane] : zero) : low;
}

/* Block i of a div z^(64 w + bits). A negative w multiplies. */
INLINE block block_at(const block *a, int n, int i, int w, const bit_shift *bits) {
    block r;
    EACH(plane, PLANES,
         r.plane[plane] = lane_shifted(lane_at(a, n, plane, 2 * i + w), lane_at(a, n, plane, 2 * i + w + 1), bits));
    return r;
}

/* Run the statement with `w` equal to `words`, as a constant where the range is: the branch is
 * predicted, and the blocks stay in registers. */
#define OFFSET_CASE(step, w, words, first, count, ...)                    \
    else if ((step) + 1 == (count) || (words) == (first) + (step)) {      \
        const int w = (first) + (step);                                   \
        __VA_ARGS__;                                                      \
    }
#define AT_OFFSET(w, words, first, count, ...)                            \
    do {                                                                  \
        if (!__builtin_constant_p(count)) {                               \
            const int w = (words);                                        \
            __VA_ARGS__;                                                  \
        }                                                                 \
        OFFSET_CASE(0, w, words, first, count, __VA_ARGS__)               \
        OFFSET_CASE(1, w, words, first, count, __VA_ARGS__)               \
        OFFSET_CASE(2, w, words, first, count, __VA_ARGS__)               \
        OFFSET_CASE(3, w, words, first, count, __VA_ARGS__)               \
        OFFSET_CASE(4, w, words, first, count, __VA_ARGS__)               \
        OFFSET_CASE(5, w, words, first, count, __VA_ARGS__)               \
    } while (0)

/* r += a times the monomials of c, on n blocks. `first` is the least word offset among them. */
INLINE void add_shifts(int n, block *r, const block *a, const constant *c, int first) {
    for (const monomial *t = c->terms; t < c->end; t++) {
        if (CHARACTERISTIC == 3 && t->negative)
            AT_OFFSET(w, t->words, first, 2 * n, EACH(i, n, r[i] = block_sub(r[i], block_at(a, n, i, w, &t->bits))));
        else
            AT_OFFSET(w, t->words, first, 2 * n, EACH(i, n, r[i] = block_add(r[i], block_at(a, n, i, w, &t->bits))));
    }
}

/* r = a div z^m, from `length` blocks to `length - n`. */
INLINE void high_part(int n, const small_field *S, block *r, const block *a, int length) {
    if (S->m & 64)
        EACH(i, length - n, r[i] = block_at(a, length, i, 2 * n - 1, &S->down));
    else
        EACH(i, length - n, r[i] = block_at(a, length, i, 2 * n - 2, &S->down));
}

/* The 2n-block product, with n (n + 1) / 2 block products. b has at most `used` coefficients. */
INLINE void short_product(int n, block *restrict r, const block *a, const block *b, int used) {
    block square[INLINED_BLOCKS][2], t[2];
    EACH(i, n, block_mul(square[i], a + i, b + i, i == n - 1 ? used - 128 * i : 128));
    EACH(i, n, r[2 * i] = square[i][0], r[2 * i + 1] = square[i][1]);
    EACH(i, n, EACH(j, i, {
        block x = block_add(a[i], a[j]), y = block_add(b[i], b[j]);
        block_mul(t, &x, &y, 128);
        EACH(h, 2, r[i + j + h] = block_add(r[i + j + h], block_sub(block_sub(t[h], square[i][h]), square[j][h])));
    }));
}

static void long_product(int n, block *restrict r, const block *a, const block *b) {
    EACH(size, INLINED_BLOCKS, if (n == size + 1) return short_product(size + 1, r, a, b, 128 * (size + 1)));
    int h = (n + 1) / 2, rest = n - h;
    block sa[h], sb[h], middle[2 * h];
    for (int i = 0; i < h; i++) {
        sa[i] = i < rest ? block_add(a[i], a[h + i]) : a[i];
        sb[i] = i < rest ? block_add(b[i], b[h + i]) : b[i];
    }
    long_product(h, r, a, b);
    long_product(rest, r + 2 * h, a + h, b + h);
    long_product(h, middle, sa, sb);
    for (int i = 0; i < 2 * h; i++) middle[i] = block_sub(middle[i], r[i]);
    for (int i = 0; i < 2 * rest; i++) middle[i] = block_sub(middle[i], r[2 * h + i]);
    for (int i = 0; i < 2 * h; i++) r[h + i] = block_add(r[h + i], middle[i]);
}

INLINE void poly_product(int n, const small_field *S, block *restrict r, const block *a, const block *b) {
    if (__builtin_constant_p(n))
        short_product(n, r, a, b, S->m);
    else
        long_product(n, r, a, b);
}

/* Barrett's reduction is exact for polynomials: the quotient is (c div z^m)(z^(2m) div f) div z^m. */
static void dense_reduce(const small_field *S, block *r, const block *c) {
    int n = S->n;
    block q[n], correction[n], t[2 * n];
    high_part(n, S, q, c, 2 * n);
    long_product(n, t, q, S->quotient.dense);
    high_part(n, S, correction, t, 2 * n);
    for (int i = 0; i < n; i++) q[i] = block_add(q[i], correction[i]);
    long_product(n, t, q, S->modulus.dense);
    for (int i = 0; i < n; i++) r[i] = block_sub(c[i], t[i]);
    EACH(plane, PLANES, r[n - 1].plane[plane] &= S->top_mask);
}

/* A fixed length lets the compiler keep a template's blocks in registers. */
#define BLOCKS(name, n, factor)                                                                          \
    block name##_fixed[INLINED_BLOCKS * (factor)], name##_any[__builtin_constant_p(n) ? 1 : (n) * (factor)], \
        *name = __builtin_constant_p(n) ? name##_fixed : name##_any

/* The same with a sparse modulus, where both products are a few shifts. */
INLINE void sparse_reduce(int n, const small_field *S, block *r, const block *c) {
    BLOCKS(high, n, 1);
    BLOCKS(q, n, 1);
    BLOCKS(low, n, 1);
    high_part(n, S, high, c, 2 * n);
    EACH(i, n, q[i] = high[i], low[i] = c[i]);
    add_shifts(n, q, high, &S->quotient, 0);
    EACH(i, n, low[i] = CHARACTERISTIC == 2 || S->constant_term == 1 ? block_sub(low[i], q[i]) : block_add(low[i], q[i]));
    add_shifts(n, low, q, &S->modulus, -2 * n);
    EACH(plane, PLANES, low[n - 1].plane[plane] &= S->top_mask);
    EACH(i, n, r[i] = low[i]);
}
