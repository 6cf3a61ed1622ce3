/* Product plans on MULX/ADX: one sum of products for each coordinate.
 *
 * Above degree 2 a field with a plan has no use for wide values, so it keeps the reduced element in
 * the low half of each: the levels over it then run their usual code.
 */
#include "montgomery.h"

#ifdef __x86_64__
#include "sums.h"

/* One block of the result: the sum of the factors times the values at `places`. */
typedef void (*sum_op)(const prime *P, word *r, int stride, const word *factors, const word *values, const int *places);

INLINE void planned_sum(int n, int block, int length, const prime *P, word *r, int stride, const word *factors, const word *values, const int *places) {
    const word *left[MAX_PLAN_LENGTH], *right[MAX_PLAN_LENGTH];
    word k[2 * 6];
    if (block == 1) {
        EACH(j, length, left[j] = factors + j * n, right[j] = values + places[j]);
        return sum_of_products(n, length, P, r, NULL, left, right);
    }
    EACH(j, length, left[j] = factors + 3 * j * n, right[j] = values + places[j] + 2 * n);
    wide_sum_of_products(n, length, k, left, right);
    for (int h = 0; h < 2; h++, r += stride) {
        EACH(j, length, left[j] += n, right[j] -= n);
        sum_of_products(n, length, P, r, k, left, right);
    }
}

INLINE void run_plan(int n, int block, sum_op sum, const field *F, const product_plan *plan, word *r, int stride, const word *a, const word *b) {
    const prime *P = F->data;
    const int *places = plan->places, size = (2 * block - 1) * n, *start = plan->combinations.start;
    word factors[MAX_PLAN_LENGTH * 3 / 2 * 6], values[(MAX_PLAN_COUNT + MAX_PLAN_VALUES) * 3 / 2 * 6], *value = values;
    for (int j = 0; j < plan->length; j++) {
        const word *x = b + *places++;
        if (block == 2) split_factor(n, P, factors + j * size, x, plan->square_of_u);
        else EACH(i, n, factors[j * n + i] = x[i]);
    }
    for (int j = 0; j < F->count; j += block, value += size) {
        EACH(i, block * n, value[i] = a[j * n + i]);
        if (block == 2) mod_add(n, P, value + 2 * n, a + j * n, a + j * n + n, 0);
    }
    const term *t = plan->combinations.terms;
    for (int j = 0; j < plan->values; j += block, value += size) {
        for (int h = 0; h < block; h++) {
            const term *end = plan->combinations.terms + *++start;
            const word *first = t < end && t->coefficient == 1 ? a + t++->column * n : P->multiple[0];
            if (t < end) add_terms(n, 1, 0, P, value + h * n, first, t, end, a, n);
            else EACH(i, n, value[h * n + i] = first[i]);
            t = end;
        }
        if (block == 2) mod_add(n, P, value + 2 * n, value, value + n, 0);
    }
    for (int i = 0; i < F->count; i += block, places += plan->length) sum(P, r + i * stride, stride, factors, values, places);
}

#define SUMS(X, n) X(n, 1, 2) X(n, 1, 3) X(n, 1, 4) X(n, 1, 5) X(n, 1, 6) X(n, 2, 2) X(n, 2, 3)
#define NAME_SUM(n, block, length) sum_##n##_##block##_##length,
#define INSTANTIATE_SUM(n, block, length)                                                                                              \
    static void sum_##n##_##block##_##length(const prime *P, word *r, int stride, const word *f, const word *values, const int *places) { \
        planned_sum(n, block, length, P, r, stride, f, values, places);                                                                \
    }

#define INSTANTIATE_PLANNED(n)                                                                                             \
    static void fused_mul_##n(const field *F, word *r, const word *a, const word *b) {                                     \
        sum_of_products(n, 1, F->data, r, NULL, &a, &b);                                                                   \
    }                                                                                                                      \
    static void fused_sqr_##n(const field *F, word *r, const word *a) { fused_mul_##n(F, r, a, a); }                       \
    static void mul_difference_##n(const field *F, word *r, const word *a, const word *b, const word *c, const word *d) {  \
        mul_difference(n, F->data, r, a, b, c, d);                                                                         \
    }                                                                                                                      \
    static void quadratic_mul_##n(const field *F, word *r, const word *a, const word *b) { quadratic_mul(n, F, r, a, b); } \
    static void gaussian_sqr_##n(const field *F, word *r, const word *a) { gaussian_sqr(n, F->data, r, a); }               \
    SUMS(INSTANTIATE_SUM, n)                                                                                               \
    static void planned_##n(const field *F, const product_plan *plan, word *r, int stride, const word *a, const word *b) { \
        static const sum_op sums[] = {SUMS(NAME_SUM, n)};                                                                  \
        if (plan->square_of_u) run_plan(n, 2, sums[plan->length + 3], F, plan, r, stride, a, b);                           \
        else run_plan(n, 1, sums[plan->length - 2], F, plan, r, stride, a, b);                                             \
    }

INSTANTIATE_PLANNED(3)
INSTANTIATE_PLANNED(4)
INSTANTIATE_PLANNED(5)
INSTANTIATE_PLANNED(6)
#define FOR_SIZE(name, F) ((__typeof__(&name##_3)[]){name##_3, name##_4, name##_5, name##_6})[(F)->ground->words - 3]

plan_op scalar_planner(const field *F) {
    const prime *P = F->data;
    if (F->small_characteristic || F->ground->counts || P->path == PORTABLE_PATH) return NULL;
    return P->n >= 3 && P->n <= 6 && P->roomy >= 3 ? FOR_SIZE(planned, F) : NULL;
}

int prime_fuse_products(field *F) {
    if (!scalar_planner(F) || !(F->count == 1 || is_small_quadratic(F))) return 0;
    F->mul = F->count == 1 ? FOR_SIZE(fused_mul, F) : FOR_SIZE(quadratic_mul, F);
    if (F->count == 1) F->sqr = FOR_SIZE(fused_sqr, F), F->mul_difference = FOR_SIZE(mul_difference, F);
    else if (F->fold.terms->coefficient == -1) F->sqr = FOR_SIZE(gaussian_sqr, F);
    return 1;
}

#else

plan_op scalar_planner(const field *F) { return NULL; }
int prime_fuse_products(field *F) { return 0; }

#endif

#define INSTANTIATE_PADDED(n)                                                                                             \
    static void add_##n(const field *F, word *r, const word *a, const word *b) { combine_all(n, 0, 2 * n, 0, F, r, a, b); } \
    static void sub_##n(const field *F, word *r, const word *a, const word *b) { combine_all(n, 0, 2 * n, 1, F, r, a, b); } \
    static void unpad_##n(const field *F, word *r, const word *a) {                                                       \
        for (int i = 0; i < F->count; i++) EACH(j, n, r[i * n + j] = a[2 * i * n + j]);                                   \
    }                                                                                                                     \
    static void map_##n(const field *F, const small_map *M, int rows, word *r, const word *x, const word *a) {            \
        apply_map(n, 1, 0, 2 * n, F, M, rows, r, x, a);                                                                   \
    }
#define INSTALL_PADDED(n) \
    case n: F->add_wide = add_##n, F->sub_wide = sub_##n, F->reduce = unpad_##n, F->map_wide = map_##n; break;
#define SIZES(X) X(3) X(4) X(5) X(6) X(7) X(8)

SIZES(INSTANTIATE_PADDED)

static void mul(const field *F, word *r, const word *a, const word *b) { planned_mul(F, F->plan, r, a, b); }
static void sqr(const field *F, word *r, const word *a) { planned_mul(F, F->square_plan, r, a, a); }

static void mul_padded(const field *F, word *r, const word *a, const word *b) {
    F->plan->run(F, F->plan, r, 2 * F->ground->words, a, b);
}

static void sqr_padded(const field *F, word *r, const word *a) {
    F->square_plan->run(F, F->square_plan, r, 2 * F->ground->words, a, a);
}

/* The plans must outlive F. `square_plan` may be NULL. */
void prime_adopt_plans(field *F, const product_plan *plan, const product_plan *square_plan) {
    F->plan = plan, F->square_plan = square_plan ? square_plan : plan, F->mul = mul;
    if (square_plan || F->degree != 2 || !F->binomial) F->sqr = sqr;
    if (F->count == 2) return;
    F->mul_wide = mul_padded, F->sqr_wide = sqr_padded, F->mul_sparse = dense_mul_sparse;
    switch (F->ground->words) { SIZES(INSTALL_PADDED) }
}
