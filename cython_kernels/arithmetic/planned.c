/* Small extensions of prime fields of 3 to 6 words, multiplied by sums of products (Longa, 2022).
 *
 * All the products of one coordinate, and their Montgomery reduction, share one accumulator in
 * registers. That is more multiplications than Karatsuba's method, but far fewer instructions.
 * Above degree 2 such a field has no use for wide values, so it keeps the reduced element in the low
 * half of each: the levels over it then run their usual code.
 */
#include "montgomery.h"

struct planned_ops {
    void (*mul)(const field *, const product_plan *, word *r, int stride, const word *a, const word *b);
    binary_op add_padded, sub_padded;
    unary_op unpad;
    map_op map_padded;
};

/* A sum of `length` products reduces to less than (1 + this) p. */
INLINE int excess(const prime *P, int length) { return (int)(((double_word)P->multiple[1][P->n - 1] + 1) * length >> 64) + 1; }

#ifdef __x86_64__

INLINE void sum_of_products(int n, int length, const prime *P, word *r, const word *const *a, const word *const *b) {
    word t[2 * 6 + 2];
    t[n] = adx_first_row(n, t, b[0], a[0][0]);
    EACH(i, n, {
        t[n + i + 1] = 0;
        EACH(j, length, if (i || j) adx_add_row(n, length > 2, t + i, b[j], a[j][i]));
        adx_add_row(n, length > 2, t + i, P->multiple[1], t[i] * P->negated_inverse);
    });
    if (length > 2 && excess(P, length) > 1) limbs_add(n, t + n, t + n, P->multiple[limbs_sub(n, t + n, t + n, P->multiple[1], 0)], 0);
    limbs_add(n, r, t + n, P->multiple[limbs_sub(n, t + n, t + n, P->multiple[1], 0)], 0);
}

/* Point `values` at the combinations of b. Those that are a coordinate of b are not copied. */
INLINE void combine_values(int n, const prime *P, const product_plan *plan, const word **values, word *space, const word *b) {
    const term *t = plan->combinations.terms;
    for (int v = 0; v < plan->values; v++) {
        const term *end = plan->combinations.terms + plan->combinations.start[v + 1];
        values[v] = P->multiple[0];
        if (t < end && t->coefficient == 1) values[v] = b + t++->column * n;
        if (t < end) add_terms(n, 0, P, space, values[v], t, end, b, n), values[v] = space, space += n;
        t = end;
    }
}

#define INSTANTIATE_LENGTH(n, length)                                                                          \
    static __attribute__((noinline)) void sum_##n##_##length(const prime *P, word *r, const pair *pairs,       \
                                                             const word *a, const word *const *values) {       \
        const word *left[length], *right[length];                                                              \
        EACH(j, length, left[j] = a + pairs[j].column * n, right[j] = values[pairs[j].value]);                 \
        sum_of_products(n, length, P, r, left, right);                                                         \
    }

#define INSTANTIATE_PLANNED(n)                                                                                 \
    INSTANTIATE_LENGTH(n, 2) INSTANTIATE_LENGTH(n, 3) INSTANTIATE_LENGTH(n, 4)                                 \
    INSTANTIATE_LENGTH(n, 5) INSTANTIATE_LENGTH(n, 6)                                                          \
    static void planned_##n(const field *F, const product_plan *plan, word *r, int stride, const word *a, const word *b) { \
        static __typeof__(&sum_##n##_2) const sums[] = {sum_##n##_2, sum_##n##_3, sum_##n##_4, sum_##n##_5, sum_##n##_6};  \
        const word *values[MAX_PLAN_VALUES];                                                                   \
        word space[MAX_PLAN_VALUES * n], *out = r == a || r == b ? scratch(F, 1) : r;                          \
        combine_values(n, F->data, plan, values, space, b);                                                    \
        for (int i = 0; i < F->count; i++)                                                                     \
            sums[plan->length - 2](F->data, out + i * stride, plan->pairs + i * plan->length, a, values);      \
        for (int i = 0; out != r && i < F->count; i++) EACH(j, n, r[i * n + j] = out[i * n + j]);              \
    }                                                                                                          \
    static void add_padded_##n(const field *F, word *r, const word *a, const word *b) { combine_all(n, 0, 2 * n, 0, F, r, a, b); } \
    static void sub_padded_##n(const field *F, word *r, const word *a, const word *b) { combine_all(n, 0, 2 * n, 1, F, r, a, b); } \
    static void unpad_##n(const field *F, word *r, const word *a) {                                            \
        for (int i = 0; i < F->count; i++) EACH(j, n, r[i * n + j] = a[2 * i * n + j]);                        \
    }                                                                                                          \
    static void map_padded_##n(const field *F, const small_map *M, int rows, word *r, const word *x, const word *a) { \
        apply_map(n, 0, 2 * n, F, M, rows, r, x, a);                                                           \
    }                                                                                                          \
    static const struct planned_ops planned_ops_##n = {planned_##n, add_padded_##n, sub_padded_##n, unpad_##n, map_padded_##n};

INSTANTIATE_PLANNED(3)
INSTANTIATE_PLANNED(4)
INSTANTIATE_PLANNED(5)
INSTANTIATE_PLANNED(6)

const struct planned_ops *planned_ops_for(int n) {
    return n == 3 ? &planned_ops_3 : n == 4 ? &planned_ops_4 : n == 5 ? &planned_ops_5 : n == 6 ? &planned_ops_6 : NULL;
}

#else

const struct planned_ops *planned_ops_for(int n) { return NULL; }

#endif

/* Whether F can use a plan of this length: its accumulator must stay below R and below 3 p. */
int prime_plans_fit(const field *F, int length) {
    const prime *P = F->data;
    if (F->small_characteristic || F->ground->counts || !P->planned) return 0;
    return length >= 2 && length <= MAX_PLAN_LENGTH && excess(P, 3) == 1;
}

void planned_mul(const field *F, const product_plan *plan, word *r, const word *a, const word *b) {
    const prime *P = F->data;
    P->planned->mul(F, plan, r, P->n, a, b);
}

static void mul(const field *F, word *r, const word *a, const word *b) { planned_mul(F, F->plan, r, a, b); }

static void mul_padded(const field *F, word *r, const word *a, const word *b) {
    const prime *P = F->data;
    P->planned->mul(F, F->plan, r, 2 * P->n, a, b);
}

static void sqr(const field *F, word *r, const word *a) { mul(F, r, a, a); }
static void sqr_padded(const field *F, word *r, const word *a) { mul_padded(F, r, a, a); }

void prime_adopt_plan(field *F, const product_plan *plan) {
    const struct planned_ops *ops = ((const prime *)F->data)->planned;
    F->plan = plan, F->mul = mul;
    if (F->degree != 2 || !F->binomial) F->sqr = sqr;
    if (F->count == 2) return;
    F->mul_wide = mul_padded, F->sqr_wide = sqr_padded, F->mul_sparse = dense_mul_sparse;
    F->add_wide = ops->add_padded, F->sub_wide = ops->sub_padded, F->map_wide = ops->map_padded, F->reduce = ops->unpad;
}
