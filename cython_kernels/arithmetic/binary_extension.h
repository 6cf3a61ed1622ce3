/* Products in the quadratic and sextic extensions of a short binary field. Part of small_field.h.
 *
 * A product there is so cheap that calls through the field's table would cost more than it does.
 */

/* The 2d - 1 wide coefficients of a product of polynomials, with d (d + 1) / 2 products, for d <= 3. */
INLINE void coefficient_products(int n, int d, const small_field *S, block *c, const block *a, const block *b) {
    block square[3][2 * INLINED_BLOCKS], x[INLINED_BLOCKS], y[INLINED_BLOCKS], t[2 * INLINED_BLOCKS];
    EACH(i, d, short_product(n, square[i], a + i * n, b + i * n, S->m));
    EACH(k, 2 * d - 1, EACH(h, 2 * n, c[2 * n * k + h] = k % 2 ? ZERO_BLOCK : square[k / 2][h]));
    EACH(i, d, EACH(j, i, {
        EACH(h, n, x[h] = block_add(a[i * n + h], a[j * n + h]), y[h] = block_add(b[i * n + h], b[j * n + h]));
        short_product(n, t, x, y, S->m);
        block *target = c + 2 * n * (i + j);
        EACH(h, 2 * n, target[h] = block_add(target[h], block_sub(block_sub(t[h], square[i][h]), square[j][h])));
    }));
}

/* Karatsuba's step on two halves of three coefficients. */
INLINE void product6(int n, const small_field *S, block *low, block *high, const block *a, const block *b) {
    int half = 3 * n, length = 10 * n;
    block sa[3 * INLINED_BLOCKS], sb[3 * INLINED_BLOCKS], part[3][10 * INLINED_BLOCKS];
    EACH(i, half, sa[i] = block_add(a[i], a[half + i]), sb[i] = block_add(b[i], b[half + i]));
    const block *left[3] = {a, sa, a + half}, *right[3] = {b, sb, b + half};
    if (n == 1)
        EACH(i, 3, coefficient_products(n, 3, S, part[i], left[i], right[i]));
    else
        _Pragma("GCC unroll 1") for (int i = 0; i < 3; i++) coefficient_products(n, 3, S, part[i], left[i], right[i]);
    EACH(k, 11, EACH(h, 2 * n, {
        int i = 2 * n * k + h, middle = i - 2 * half, top = i - 4 * half;
        block c = i < length ? part[0][i] : top >= 0 ? part[2][top] : ZERO_BLOCK;
        if (middle >= 0 && middle < length)
            c = block_add(c, block_add(block_add(part[1][middle], part[0][middle]), part[2][middle]));
        *(top < 0 ? low + i : high + top) = c;
    }));
}

INLINE void mul_wide_with_s(int n, const small_field *S, block *r, const block *a, const block *b) {
    block c[6 * INLINED_BLOCKS];
    coefficient_products(n, 2, S, c, a, b);
    EACH(i, 4 * n, r[i] = block_add(c[i], c[4 * n + i % (2 * n)]));
}

#define INSTANTIATE_PRODUCTS(n)                                                                       \
    BINARY(mul_wide_with_s_##n) { mul_wide_with_s(n, SMALL, (block *)r, (const block *)a, (const block *)b); } \
    static void product6_##n(const field *F, word *low, word *high, const word *a, const word *b) {   \
        product6(n, SMALL, (block *)low, (block *)high, (const block *)a, (const block *)b);          \
    }
#define INSTALL_PRODUCTS(n) case n: F->mul_wide_with_s = mul_wide_with_s_##n, F->product6 = product6_##n; break;

INSTANTIATE_PRODUCTS(1) INSTANTIATE_PRODUCTS(2) INSTANTIATE_PRODUCTS(3)

static void install_polynomial_products(field *F, int n) {
    switch (n) { INSTALL_PRODUCTS(1) INSTALL_PRODUCTS(2) INSTALL_PRODUCTS(3) }
}
