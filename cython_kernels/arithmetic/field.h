/* The field interface: one table of operations that prime, binary, ternary, extension and
 * counting fields all fill in. Every loop above this layer is written against it.
 *
 * An element is `words` machine words in a canonical form, so equality is memcmp and zero is all
 * zeros. A wide element is an unreduced product, twice as long: sums of products are reduced once.
 * An extension element is the coordinates over the ground field, end to end.
 * A result may overwrite an operand of the same width.
 */
#ifndef FIELD_H
#define FIELD_H

#include <alloca.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* A loop that unrolls fully when its length is known at compile time, and not at all otherwise. */
#define EACH(i, n, ...)                                                            \
    do {                                                                           \
        if (__builtin_constant_p(n)) {                                             \
            _Pragma("GCC unroll 24") for (int i = 0; i < (n); i++) { __VA_ARGS__; } \
        } else {                                                                   \
            for (int i = 0; i < (n); i++) { __VA_ARGS__; }                         \
        }                                                                          \
    } while (0)

/* Room for n elements of F until the calling function returns. */
#define scratch(F, n) ((word *)alloca(sizeof(word) * (size_t)(F)->words * (size_t)(n)))

typedef uint64_t word;
typedef struct field field;
typedef void (*unary_op)(const field *, word *, const word *);
typedef void (*binary_op)(const field *, word *, const word *, const word *);
typedef void (*polynomial_op)(const field *, word *low, word *high, const word *a, const word *b);

/* A sparse matrix of small integers on ground coordinates. Row i is terms[start[i] .. start[i+1]).
 * A row's terms are `heavy` if they are best summed as integers, and reduced once. */
typedef struct { int column; short coefficient, heavy; } term;
typedef struct { int *start; term *terms; } small_map;
/* r = x + M a, on the first `rows` rows. r may be x, but not a. */
typedef void (*map_op)(const field *, const small_map *, int rows, word *r, const word *x, const word *a);

/* A product in a small extension of a prime field, as one sum of products for each coordinate:
 * `length` coordinates of one factor, each times a value: a small combination of the other's. */
typedef struct product_plan product_plan;
typedef void (*plan_op)(const field *, const product_plan *, word *r, int stride, const word *a, const word *b);
struct product_plan {
    plan_op run; /* writes the coordinates `stride` words apart */
    int length, values;
    /* for planned.c */
    const term *square_of_u; /* if set, the plan is over F_p(u), on blocks of two coordinates */
    small_map combinations;  /* the values are a's coordinates, and then these rows of a */
    const int *places;       /* in words: the factors in b, then the values of each block of r */
    /* for vector.c, which describes the layout */
    int terms;
    const word *lanes;
};

enum { MAX_PLAN_LENGTH = 6, MAX_PLAN_COUNT = 64, MAX_PLAN_VALUES = 64, MAX_VECTOR_LENGTH = 18, MAX_VECTOR_COUNT = 24, MAX_VECTOR_WEIGHT = 1000 };
enum { PORTABLE_PATH, TUNED_PATH, AVX512_PATH };

enum { MULTIPLICATIONS, SQUARINGS, INVERSIONS, FROBENIUS_MAPS, COUNTED_KINDS };

struct field {
    int words;
    int count;   /* coordinates over the ground field */
    int degree;  /* over `below`; 1 for a ground field */
    int small_characteristic; /* 2, 3, or 0 for a field built on Montgomery words */
    const field *ground, *below;
    void *data;  /* the ground field's modulus and tables */
    word *one;

    binary_op add, sub, mul, mul_wide, add_wide, sub_wide;
    unary_op neg, sqr, sqr_wide, reduce, inv; /* the inverse of zero is zero */
    map_op map, map_wide;
    /* r = a b, where b is zero outside the blocks of `unit` coordinates that `mask` names. */
    void (*mul_sparse)(const field *, word *r, const word *a, const word *b, word mask, int unit);
    /* Ground fields of characteristic 2 and 3: r = a^(p^j), for `count` elements side by side. */
    void (*frobenius)(const field *, word *r, const word *a, int j, int count);
    /* Optional in prime fields: r = a b - c d, without a wide value in memory. */
    void (*mul_difference)(const field *, word *r, const word *a, const word *b, const word *c, const word *d);
    /* Optional in characteristic 2: the wide product in K(s) with s^2 = s + 1, and that of two
     * polynomials of six coefficients, split after the sixth. */
    binary_op mul_wide_with_s;
    polynomial_op product6;

    /* Extensions: x^degree = sum of tail[i] x^i. `fold` reduces by it when it is small. */
    const word *tail;
    int binomial;
    small_map fold;
    const product_plan *plan, *square_plan;

    /* Counting fields forward to `inner`. */
    const field *inner;
    long *counts;
};

/* Constructors return 0, or -1 when memory runs out. */
int cpu_path(void);
int prime_field_init(field *F, const word *p, const word *r_squared, int n, int path);
void prime_specialise_quadratic(field *F);
int prime_fuse_products(field *F); /* for F_p and a small quadratic; whether F needs no plan */
plan_op scalar_planner(const field *F); /* NULL where F has no such code */
plan_op vector_planner(const field *F);
void prime_adopt_plans(field *F, const product_plan *plan, const product_plan *square_plan);
typedef int small_init(field *F, int m, const char *modulus, const char *quotient);
small_init binary_portable_init, binary_tuned_init, binary_avx512_init;
small_init ternary_portable_init, ternary_tuned_init, ternary_avx512_init;
void extension_init(field *F, const field *below, int degree, const word *tail, word *one);
void counting_init(field *F, const field *inner, long *counts);

INLINE int small_field_init(field *F, int p, int m, const char *modulus, const char *quotient, int path) {
    small_init *binary[] = {binary_portable_init, binary_tuned_init, binary_avx512_init};
    small_init *ternary[] = {ternary_portable_init, ternary_tuned_init, ternary_avx512_init};
    return (p == 2 ? binary : ternary)[path](F, m, modulus, quotient);
}

void dense_mul_sparse(const field *F, word *r, const word *a, const word *b, word mask, int unit);
void add_nonresidue_multiple(const field *F, word *r, const word *x, const word *a);
void quadratic_conjugate(const field *F, word *r, const word *a);

INLINE void fe_add(const field *F, word *r, const word *a, const word *b) { F->add(F, r, a, b); }
INLINE void fe_sub(const field *F, word *r, const word *a, const word *b) { F->sub(F, r, a, b); }
INLINE void fe_mul(const field *F, word *r, const word *a, const word *b) { F->mul(F, r, a, b); }
INLINE void fe_neg(const field *F, word *r, const word *a) { F->neg(F, r, a); }
INLINE void fe_sqr(const field *F, word *r, const word *a) { F->sqr(F, r, a); }
INLINE void fe_inv(const field *F, word *r, const word *a) { F->inv(F, r, a); }
INLINE void fe_reduce(const field *F, word *r, const word *a) { F->reduce(F, r, a); }
INLINE void wide_add(const field *F, word *r, const word *a, const word *b) { F->add_wide(F, r, a, b); }
INLINE void wide_sub(const field *F, word *r, const word *a, const word *b) { F->sub_wide(F, r, a, b); }
INLINE void wide_mul(const field *F, word *r, const word *a, const word *b) { F->mul_wide(F, r, a, b); }
INLINE void wide_sqr(const field *F, word *r, const word *a) { F->sqr_wide(F, r, a); }

INLINE void fe_copy_n(const field *F, word *r, const word *a, int n) { memmove(r, a, sizeof(word) * F->words * n); }
INLINE void fe_zero_n(const field *F, word *r, int n) { memset(r, 0, sizeof(word) * F->words * n); }
INLINE void fe_copy(const field *F, word *r, const word *a) { fe_copy_n(F, r, a, 1); }
INLINE void fe_zero(const field *F, word *r) { fe_zero_n(F, r, 1); }
INLINE int fe_equal(const field *F, const word *a, const word *b) { return !memcmp(a, b, sizeof(word) * F->words); }

INLINE int fe_is_zero(const field *F, const word *a) {
    for (int i = 0; i < F->words; i++)
        if (a[i]) return 0;
    return 1;
}

/* Whether F is a square root of a small integer, F->fold.terms[0], over its ground field. */
INLINE int is_small_quadratic(const field *F) { return F->count == 2 && F->binomial && F->fold.start && F->fold.start[1]; }

INLINE void planned_mul(const field *F, const product_plan *plan, word *r, const word *a, const word *b) {
    plan->run(F, plan, r, F->ground->words, a, b);
}

INLINE void tally(const field *F, int kind) {
    if (F->counts) F->counts[kind]++;
}

#endif
