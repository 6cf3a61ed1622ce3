"""The C field interface, as Cython sees it."""

from libc.stdint cimport uint64_t


cdef extern from "arithmetic/field.h" nogil:
    ctypedef uint64_t word

    ctypedef struct term:
        int column
        short coefficient
        short heavy

    ctypedef struct small_map:
        int *start
        term *terms

    ctypedef void *plan_op

    ctypedef struct product_plan:
        plan_op run
        int length, values, terms
        small_map combinations
        const term *square_of_u
        const int *places
        const word *lanes

    enum:
        MAX_PLAN_LENGTH, MAX_PLAN_COUNT, MAX_PLAN_VALUES, MAX_VECTOR_LENGTH, MAX_VECTOR_WEIGHT
        PORTABLE_PATH, TUNED_PATH, AVX512_PATH
        SQUARINGS, COUNTED_KINDS

    ctypedef struct field:
        int words, count, degree, small_characteristic, binomial
        const field *ground
        const field *below
        void *data
        word *one
        const word *tail
        small_map fold
        void (*map)(const field *, const small_map *, int, word *, const word *, const word *) noexcept nogil
        void (*mul_sparse)(const field *, word *, const word *, const word *, word, int) noexcept nogil
        void (*mul_difference)(const field *, word *, const word *, const word *, const word *, const word *) noexcept nogil
        void (*frobenius)(const field *, word *, const word *, int, int) noexcept nogil

    int cpu_path()
    int prime_field_init(field *, const word *p, const word *r_squared, int n, int path)
    int small_field_init(field *, int p, int m, const char *modulus, const char *quotient, int path)
    void extension_init(field *, const field *below, int degree, const word *tail, word *one)
    plan_op scalar_planner(const field *)
    plan_op vector_planner(const field *)
    bint prime_fuse_products(field *)
    bint is_small_quadratic(const field *)
    void prime_adopt_plans(field *, const product_plan *, const product_plan *)
    void planned_mul(const field *, const product_plan *, word *r, const word *a, const word *b)
    void counting_init(field *, const field *inner, long *counts)

    void add_nonresidue_multiple(const field *, word *r, const word *x, const word *a)
    void quadratic_conjugate(const field *, word *r, const word *a)

    word *scratch(const field *, int n)
    void *alloca(size_t)
    void tally(const field *, int kind)

    void fe_add(const field *, word *r, const word *a, const word *b)
    void fe_sub(const field *, word *r, const word *a, const word *b)
    void fe_mul(const field *, word *r, const word *a, const word *b)
    void fe_neg(const field *, word *r, const word *a)
    void fe_sqr(const field *, word *r, const word *a)
    void fe_inv(const field *, word *r, const word *a)
    void fe_reduce(const field *, word *r, const word *a)
    void wide_add(const field *, word *r, const word *a, const word *b)
    void wide_sub(const field *, word *r, const word *a, const word *b)
    void wide_mul(const field *, word *r, const word *a, const word *b)
    void wide_sqr(const field *, word *r, const word *a)
    void fe_copy(const field *, word *r, const word *a)
    void fe_copy_n(const field *, word *r, const word *a, int n)
    void fe_zero(const field *, word *r)
    void fe_zero_n(const field *, word *r, int n)
    bint fe_equal(const field *, const word *a, const word *b)
    bint fe_is_zero(const field *, const word *a)
