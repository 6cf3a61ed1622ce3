/* Small extensions of prime fields, multiplied by sums of products (Longa, 2022).
 *
 * All the products of one coordinate, and their Montgomery reduction, share one accumulator in
 * registers. That is more multiplications than Karatsuba's method, but far fewer instructions.
 * Above degree 2 such a field has no use for wide values, so it keeps the reduced element in the low
 * half of each: the levels over it then run their usual code.
 */
#include "montgomery.h"

#ifdef __x86_64__

/* The first `room` rows of a round cannot carry out of n + 1 words, because room p < R. */
INLINE void sum_of_products(int n, int length, int room, const prime *P, word *r, const word *const *a, const word *const *b) {
    word t[2 * 6 + 2];
    t[n] = adx_first_row(n, t, b[0], a[0][0]);
    EACH(i, n, {
        t[n + i + 1] = 0;
        EACH(j, length, if (i || j) adx_add_row(n, j >= room, t + i, b[j], a[j][i]));
        adx_add_row(n, length >= room, t + i, P->multiple[1], t[i] * P->negated_inverse);
    });
    if (length > room) mod_trim(n, P, t + n, t + n); /* the sum is below (1 + length p / R) p */
    mod_trim(n, P, r, t + n);
}

/* Point `values` at the combinations of b. Those that are a coordinate of b are not copied. */
INLINE void combine_values(int n, const prime *P, const product_plan *plan, const word **values, word *space, const word *b) {
    const term *t = plan->combinations.terms;
    for (int v = 0; v < plan->values; v++) {
        const term *end = plan->combinations.terms + plan->combinations.start[v + 1];
        values[v] = P->multiple[0];
        if (t < end && t->coefficient == 1) values[v] = b + t++->column * n;
        if (t + 1 == end && t->coefficient == -1 && values[v] == P->multiple[0]) /* p - x will do, even for 0 */
            limbs_sub(n, space, P->multiple[1], b + t->column * n, 0), values[v] = space, space += n;
        else if (t < end)
            add_terms(n, 0, P, space, values[v], t, end, b, n), values[v] = space, space += n;
        t = end;
    }
}

#define INSTANTIATE_SUM(n, length, room)                                                                  \
    static __attribute__((noinline)) void sum_##n##_##length##_##room(                                    \
        const prime *P, word *r, const pair *pairs, const word *a, const word *const *values) {           \
        const word *left[length], *right[length];                                                         \
        EACH(j, length, left[j] = a + pairs[j].column * n, right[j] = values[pairs[j].value]);            \
        sum_of_products(n, length, room, P, r, left, right);                                              \
    }

#define INSTANTIATE_PLANNED(n)                                                                            \
    static void fused_mul_##n(const field *F, word *r, const word *a, const word *b) {                    \
        sum_of_products(n, 1, 2, F->data, r, &a, &b);                                                     \
    }                                                                                                     \
    static void fused_sqr_##n(const field *F, word *r, const word *a) { fused_mul_##n(F, r, a, a); }      \
    INSTANTIATE_SUM(n, 2, 3) INSTANTIATE_SUM(n, 3, 3) INSTANTIATE_SUM(n, 4, 3) INSTANTIATE_SUM(n, 5, 3)   \
    INSTANTIATE_SUM(n, 6, 3) INSTANTIATE_SUM(n, 6, 6)                                                     \
    static void planned_##n(const field *F, const product_plan *plan, word *r, int stride, const word *a, const word *b) { \
        static __typeof__(&sum_##n##_2_3) const sums[] = {                                                \
            sum_##n##_2_3, sum_##n##_3_3, sum_##n##_4_3, sum_##n##_5_3, sum_##n##_6_3, sum_##n##_6_6};    \
        const prime *P = F->data;                                                                         \
        const word *values[MAX_PLAN_VALUES];                                                              \
        word space[MAX_PLAN_VALUES * n], *out = r == a || r == b ? scratch(F, 1) : r;                     \
        int which = plan->length - 2 + (plan->length == 6 && P->roomy >= 6);                              \
        combine_values(n, P, plan, values, space, b);                                                     \
        for (int i = 0; i < F->count; i++) sums[which](P, out + i * stride, plan->pairs + i * plan->length, a, values); \
        for (int i = 0; out != r && i < F->count; i++) EACH(j, n, r[i * n + j] = out[i * n + j]);         \
    }

INSTANTIATE_PLANNED(3)
INSTANTIATE_PLANNED(4)
INSTANTIATE_PLANNED(5)
INSTANTIATE_PLANNED(6)

plan_op scalar_planner(const field *F) {
    static const plan_op planners[] = {planned_3, planned_4, planned_5, planned_6};
    const prime *P = F->data;
    if (F->small_characteristic || F->ground->counts || P->path == PORTABLE_PATH) return NULL;
    return P->n >= 3 && P->n <= 6 && P->roomy >= 3 ? planners[P->n - 3] : NULL;
}

/* A sum of one product is the prime field's own multiplication, without the wide value in memory. */
void prime_fuse_product(field *F) {
    static const binary_op products[] = {fused_mul_3, fused_mul_4, fused_mul_5, fused_mul_6};
    static const unary_op squares[] = {fused_sqr_3, fused_sqr_4, fused_sqr_5, fused_sqr_6};
    if (scalar_planner(F)) F->mul = products[F->words - 3], F->sqr = squares[F->words - 3];
}

#else

plan_op scalar_planner(const field *F) { return NULL; }
void prime_fuse_product(field *F) {}

#endif

#define INSTANTIATE_PADDED(n)                                                                                             \
    static void add_##n(const field *F, word *r, const word *a, const word *b) { combine_all(n, 0, 2 * n, 0, F, r, a, b); } \
    static void sub_##n(const field *F, word *r, const word *a, const word *b) { combine_all(n, 0, 2 * n, 1, F, r, a, b); } \
    static void unpad_##n(const field *F, word *r, const word *a) {                                                       \
        for (int i = 0; i < F->count; i++) EACH(j, n, r[i * n + j] = a[2 * i * n + j]);                                   \
    }                                                                                                                     \
    static void map_##n(const field *F, const small_map *M, int rows, word *r, const word *x, const word *a) {            \
        apply_map(n, 0, 2 * n, F, M, rows, r, x, a);                                                                      \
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
