/* K[x]/(x^d - tail) over any field K: Karatsuba products, reduced once at the top of the tower. */
#include "field.h"

/* The 2d - 1 wide coefficients of a product. The first d go straight into the result. */
typedef struct { word *low, *high; } coefficients;

static void product(const field *K, int d, coefficients c, const word *a, const word *b);

/* r = a b, wide, where b is zero outside `mask`; a mask of 0 stands for a dense b. */
static void masked_mul_wide(const field *F, word *r, const word *a, const word *b, word mask, int unit);

/* r = (a0 + a1)(b0 + b1) - v0 - v1 = a0 b1 + a1 b0 */
INLINE void cross(const field *K, word *r, const word *a0, const word *a1, const word *b0, const word *b1,
                  const word *v0, const word *v1, word *sums, word mask, int unit) {
    fe_add(K, sums, a0, a1);
    fe_add(K, sums + K->words, b0, b1);
    if (mask)
        masked_mul_wide(K, r, sums, sums + K->words, mask, unit);
    else
        wide_mul(K, r, sums, sums + K->words);
    wide_sub(K, r, r, v0);
    wide_sub(K, r, r, v1);
}

INLINE void product2(const field *K, coefficients c, const word *a, const word *b) {
    int n = K->words;
    word *sums = scratch(K, 2);
    if (a == b) {
        wide_sqr(K, c.low, a);
        wide_sqr(K, c.high, a + n);
        fe_add(K, sums, a, a);
        wide_mul(K, c.low + 2 * n, sums, a + n);
        return;
    }
    wide_mul(K, c.low, a, b);
    wide_mul(K, c.high, a + n, b + n);
    cross(K, c.low + 2 * n, a, a + n, b, b + n, c.low, c.high, sums, 0, 0);
}

INLINE void product3(const field *K, coefficients c, const word *a, const word *b) {
    int n = K->words;
    word *sums = scratch(K, 4), *middle = sums + 2 * n;
    word *c0 = c.low, *c1 = c0 + 2 * n, *c2 = c1 + 2 * n, *c3 = c.high, *c4 = c3 + 2 * n;
    if (a == b) { /* Chung and Hasan's second formula */
        wide_sqr(K, c0, a);
        wide_sqr(K, c4, a + 2 * n);
        fe_add(K, sums, a + n, a + n);
        wide_mul(K, c1, sums, a);
        wide_mul(K, c3, sums, a + 2 * n);
        fe_sub(K, sums, a, a + n);
        fe_add(K, sums, sums, a + 2 * n);
        wide_sqr(K, c2, sums);
        wide_add(K, c2, c2, c1);
        wide_add(K, c2, c2, c3);
        wide_sub(K, c2, c2, c0);
        wide_sub(K, c2, c2, c4);
        return;
    }
    wide_mul(K, c0, a, b);
    wide_mul(K, middle, a + n, b + n);
    wide_mul(K, c4, a + 2 * n, b + 2 * n);
    cross(K, c1, a, a + n, b, b + n, c0, middle, sums, 0, 0);
    cross(K, c2, a, a + 2 * n, b, b + 2 * n, c0, c4, sums, 0, 0);
    cross(K, c3, a + n, a + 2 * n, b + n, b + 2 * n, middle, c4, sums, 0, 0);
    wide_add(K, c2, c2, middle);
}

INLINE word *coefficient(const field *K, int d, coefficients c, int i) {
    return i < d ? c.low + 2 * i * K->words : c.high + 2 * (i - d) * K->words;
}

INLINE coefficients contiguous(const field *K, int d, word *c) { return (coefficients){c, c + 2 * d * K->words}; }

/* K's sums, acting on `count` consecutive elements. */
INLINE field vectors(const field *K, int count) {
    field V = *K;
    V.words *= count, V.count *= count;
    return V;
}

static void karatsuba(const field *K, int d, coefficients c, const word *a, const word *b) {
    int n = K->words, h = (d + 1) / 2, rest = d - h;
    word *whole = scratch(K, 4 * d), *top = whole + 4 * h * n, *middle = scratch(K, 4 * h);
    word *sa = scratch(K, 2 * h), *sb = a == b ? sa : sa + h * n;
    field shorter = vectors(K, rest), low = vectors(K, 2 * h - 1), high = vectors(K, 2 * rest - 1);

    product(K, h, contiguous(K, h, whole), a, b);
    product(K, rest, contiguous(K, rest, top), a + h * n, b + h * n);
    fe_zero_n(K, top - 2 * n, 2);
    fe_add(&shorter, sa, a, a + h * n);
    if (a != b) fe_add(&shorter, sb, b, b + h * n);
    if (rest < h) fe_copy(K, sa + rest * n, a + rest * n), fe_copy(K, sb + rest * n, b + rest * n);
    product(K, h, contiguous(K, h, middle), sa, sb);
    wide_sub(&low, middle, middle, whole);
    wide_sub(&high, middle, middle, top);
    wide_add(&low, whole + 2 * h * n, whole + 2 * h * n, middle);
    fe_copy_n(K, c.low, whole, 2 * d);
    fe_copy_n(K, c.high, whole + 2 * d * n, 2 * d - 2);
}

static void product(const field *K, int d, coefficients c, const word *a, const word *b) {
    if (a == b && K->small_characteristic == 2) {
        for (int i = 0; i < 2 * d - 1; i++)
            if (i % 2)
                fe_zero_n(K, coefficient(K, d, c, i), 2);
            else
                wide_sqr(K, coefficient(K, d, c, i), a + i / 2 * K->words);
    } else if (d == 6 && K->product6) {
        K->product6(K, c.low, c.high, a, b);
    } else if (d == 2) {
        product2(K, c, a, b);
    } else if (d == 3) {
        product3(K, c, a, b);
    } else {
        karatsuba(K, d, c, a, b);
    }
}

static void fold_by_products(const field *F, coefficients c) {
    const field *K = F->below;
    int d = F->degree, n = K->words;
    word *top = scratch(K, 3), *t = top + n;
    for (int i = 2 * d - 2; i >= d; i--) {
        fe_reduce(K, top, coefficient(K, d, c, i));
        for (int j = 0; j < d; j++) {
            if (fe_is_zero(K, F->tail + j * n)) continue;
            word *target = coefficient(K, d, c, i - d + j);
            wide_mul(K, t, top, F->tail + j * n);
            wide_add(K, target, target, t);
        }
    }
}

/* Reduce a product by the field's polynomial, into c.low. */
INLINE void fold(const field *F, coefficients c) {
    if (F->fold.start)
        F->map_wide(F, &F->fold, F->count - (F->binomial ? F->below->count : 0), c.low, c.low, c.high);
    else
        fold_by_products(F, c);
}

/* r = x + tail[0] a, in the field below a binomial extension. r may be x, but not a. */
void add_nonresidue_multiple(const field *F, word *r, const word *x, const word *a) {
    const field *K = F->below;
    if (F->fold.start) return F->map(F, &F->fold, K->count, r, x, a);
    word *t = scratch(K, 1);
    fe_mul(K, t, a, F->tail);
    fe_add(K, r, x, t);
}

static void mul_wide(const field *F, word *r, const word *a, const word *b) {
    coefficients c = {r, scratch(F, 2)};
    product(F->below, F->degree, c, a, b);
    fold(F, c);
}

static void sqr_wide(const field *F, word *r, const word *a) { mul_wide(F, r, a, a); }

static void mul(const field *F, word *r, const word *a, const word *b) {
    word *wide = scratch(F, 2);
    wide_mul(F, wide, a, b);
    fe_reduce(F, r, wide);
}

static void sqr(const field *F, word *r, const word *a) {
    word *wide = scratch(F, 2);
    wide_sqr(F, wide, a);
    fe_reduce(F, r, wide);
}

/* (a0 + a1 x)^2 = (a0 + a1)(a0 + c a1) - (1 + c) a0 a1 + 2 a0 a1 x, where x^2 = c: two products. */
static void binomial_quadratic_sqr(const field *F, word *r, const word *a) {
    const field *K = F->below;
    int n = K->words;
    word *s = scratch(K, 3), *t = s + n, *both = t + n;
    fe_add(K, s, a, a + n);
    add_nonresidue_multiple(F, t, a, a + n);
    fe_mul(K, both, a, a + n);
    fe_mul(K, s, s, t);
    add_nonresidue_multiple(F, t, both, both);
    fe_sub(K, r, s, t);
    fe_add(K, r + n, both, both);
}

static void masked_mul_wide(const field *F, word *r, const word *a, const word *b, word mask, int unit) {
    const field *K = F->below;
    if (F->count <= unit || F->degree > 3 || F->plan) return wide_mul(F, r, a, b);
    int d = F->degree, n = K->words, blocks = K->count / unit, used = 0;
    word part[3] = {0};
    for (int i = 0; i < d; i++) {
        part[i] = mask >> (i * blocks) & (((word)1 << blocks) - 1);
        used |= (part[i] != 0) << i;
    }
    word *sums = scratch(K, 8), *t = sums + 2 * n;
    coefficients c = {r, t + 2 * n};

    if (used == 1 || used == 2 || used == 4) {
        int j = used / 2;
        for (int i = 0; i < 2 * d - 1; i++)
            if (i >= j && i < j + d)
                masked_mul_wide(K, coefficient(K, d, c, i), a + (i - j) * n, b + j * n, part[j], unit);
            else if (j)
                fe_zero_n(K, coefficient(K, d, c, i), 2);
        if (!j) return;
    } else if (used == 3) {
        word *c2 = coefficient(K, d, c, 2);
        masked_mul_wide(K, r, a, b, part[0], unit);
        masked_mul_wide(K, c2, a + n, b + n, part[1], unit);
        cross(K, r + 2 * n, a, a + n, b, b + n, r, c2, sums, part[0] | part[1], unit);
        if (d == 3) {
            masked_mul_wide(K, t, a + 2 * n, b, part[0], unit);
            masked_mul_wide(K, c.high, a + 2 * n, b + n, part[1], unit);
            wide_add(K, c2, c2, t);
            if (F->binomial && F->fold.start) return F->map_wide(F, &F->fold, K->count, r, r, c.high);
            fe_zero_n(K, c.high + 2 * n, 2);
        }
    } else {
        return wide_mul(F, r, a, b);
    }
    fold(F, c);
}

void dense_mul_sparse(const field *F, word *r, const word *a, const word *b, word mask, int unit) { fe_mul(F, r, a, b); }

static void mul_sparse(const field *F, word *r, const word *a, const word *b, word mask, int unit) {
    if (F->count > 64 * unit) return fe_mul(F, r, a, b);
    word *wide = scratch(F, 2);
    masked_mul_wide(F, wide, a, b, mask, unit);
    fe_reduce(F, r, wide);
}

/* The other root of x^2 - t1 x - t0 is t1 - x. */
void quadratic_conjugate(const field *F, word *r, const word *a) {
    const field *K = F->below;
    int n = K->words;
    if (F->binomial) {
        fe_copy(K, r, a);
    } else if (fe_equal(K, F->tail + n, K->one)) {
        fe_add(K, r, a, a + n);
    } else {
        word *t = scratch(K, 1);
        fe_mul(K, t, a + n, F->tail + n);
        fe_add(K, r, a, t);
    }
    fe_neg(K, r + n, a + n);
}

/* r = adjugate / norm */
static void divide_by_norm(const field *F, word *r, const word *adjugate, word *norm) {
    const field *K = F->below;
    fe_inv(K, norm, norm);
    for (int i = 0; i < F->degree; i++) fe_mul(K, r + i * K->words, adjugate + i * K->words, norm);
}

static void quadratic_inv(const field *F, word *r, const word *a) {
    word *conjugate = scratch(F, 2), *norm = conjugate + F->words;
    quadratic_conjugate(F, conjugate, a);
    fe_mul(F, norm, a, conjugate);
    divide_by_norm(F, r, conjugate, norm);
}

/* The adjugate is (a0^2 - c a1 a2, c a2^2 - a0 a1, a1^2 - a0 a2), where x^3 = c. */
static void binomial_cubic_inv(const field *F, word *r, const word *a) {
    const field *K = F->below;
    int n = K->words;
    const word *a1 = a + n, *a2 = a1 + n;
    word *b = scratch(K, 5), *s = b + 3 * n, *t = s + n;
    fe_sqr(K, b, a), fe_mul(K, t, a1, a2), fe_neg(K, t, t), add_nonresidue_multiple(F, b, b, t);
    fe_mul(K, s, a, a1), fe_neg(K, s, s), fe_sqr(K, t, a2), add_nonresidue_multiple(F, b + n, s, t);
    fe_sqr(K, s, a1), fe_mul(K, t, a, a2), fe_sub(K, b + 2 * n, s, t);
    fe_mul(K, s, a2, b + n), fe_mul(K, t, a1, b + 2 * n), fe_add(K, t, s, t);
    fe_mul(K, s, a, b), add_nonresidue_multiple(F, s, s, t);
    divide_by_norm(F, r, b, s);
}

/* u = x u - y z^shift v, on polynomials of the given degrees. Returns the new degree of u. */
static int eliminate(const field *K, word *u, int du, const word *v, int dv, int shift, const word *x, const word *y) {
    int n = K->words;
    word *s = scratch(K, 4), *t = s + 2 * n;
    du = du > dv + shift ? du : dv + shift;
    for (int i = 0; i <= du; i++) {
        wide_mul(K, s, u + i * n, x);
        if (i >= shift && i - shift <= dv) {
            wide_mul(K, t, v + (i - shift) * n, y);
            wide_sub(K, s, s, t);
        }
        fe_reduce(K, u + i * n, s);
    }
    while (du >= 0 && fe_is_zero(K, u + du * n)) du--;
    return du;
}

/* Euclid's algorithm without fractions, so that it needs one inversion in the field below. */
static void euclid_inv(const field *F, word *r, const word *a) {
    const field *K = F->below;
    int d = F->degree, n = K->words;
    word *space = scratch(K, 4 * d + 5), *lead = space + (4 * d + 4) * n;
    struct { word *r, *s; int dr, ds; } u = {space, space + (d + 1) * n, d, -1},
                                        v = {space + (2 * d + 2) * n, space + (3 * d + 3) * n, d - 1, 0}, swap;
    fe_zero_n(K, space, 4 * d + 4);
    fe_neg(F, u.r, F->tail), fe_copy(K, u.r + d * n, K->one);
    fe_copy(F, v.r, a), fe_copy(K, v.s, K->one);
    while (v.dr >= 0 && fe_is_zero(K, v.r + v.dr * n)) v.dr--;
    while (v.dr > 0) { /* u.r = u.s a and v.r = v.s a in F */
        int shift = u.dr - v.dr;
        fe_copy(K, lead, u.r + u.dr * n);
        u.ds = eliminate(K, u.s, u.ds, v.s, v.ds, shift, v.r + v.dr * n, lead);
        fe_zero(K, u.r + u.dr * n); /* the leading terms cancel */
        u.dr = eliminate(K, u.r, u.dr - 1, v.r, v.dr - 1, shift, v.r + v.dr * n, lead);
        if (u.dr < v.dr) swap = u, u = v, v = swap;
    }
    divide_by_norm(F, r, v.s, v.r);
}

/* `tail` and `one` must outlive F. The caller may then add `fold`. */
void extension_init(field *F, const field *K, int degree, const word *tail, word *one) {
    *F = (field){
        .words = K->words * degree, .count = K->count * degree, .degree = degree,
        .small_characteristic = K->small_characteristic, .ground = K->ground, .below = K, .data = K->data,
        .one = one, .tail = tail, .binomial = 1,
        .add = K->add, .sub = K->sub, .neg = K->neg, .add_wide = K->add_wide, .sub_wide = K->sub_wide,
        .reduce = K->reduce, .map = K->map, .map_wide = K->map_wide,
        .mul = mul, .sqr = sqr, .mul_wide = mul_wide, .sqr_wide = sqr_wide, .mul_sparse = mul_sparse,
    };
    fe_zero(F, one);
    fe_copy(K, one, K->one);
    for (int i = 1; i < degree; i++) F->binomial &= fe_is_zero(K, tail + i * K->words);
    F->inv = degree == 2 ? quadratic_inv : degree == 3 && F->binomial ? binomial_cubic_inv : euclid_inv;
    if (degree == 2 && F->binomial) F->sqr = binomial_quadratic_sqr;
    if (degree == 2 && K->mul_wide_with_s && fe_equal(K, tail, K->one) && fe_equal(K, tail + K->words, K->one))
        F->mul_wide = K->mul_wide_with_s;
    if (degree == 2 && K->count == 1 && !K->small_characteristic && !K->counts) prime_specialise_quadratic(F);
}
