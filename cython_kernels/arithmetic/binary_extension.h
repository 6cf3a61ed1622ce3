/* Products of polynomials of 2 and of 6 coefficients over a short binary field. Part of small_field.h.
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

/* Karatsuba's step on two halves of d coefficients. */
INLINE void polynomial_product(int n, int d, const small_field *S, word *low, word *high, const word *x, const word *y) {
    const block *a = (const block *)x, *b = (const block *)y;
    int half = d * n, length = 2 * n * (2 * d - 1);
    block sa[3 * INLINED_BLOCKS], sb[3 * INLINED_BLOCKS], part[3][10 * INLINED_BLOCKS];
    EACH(i, half, sa[i] = block_add(a[i], a[half + i]), sb[i] = block_add(b[i], b[half + i]));
    const block *left[3] = {a, sa, a + half}, *right[3] = {b, sb, b + half};
    if (n * d <= 3)
        EACH(i, 3, coefficient_products(n, d, S, part[i], left[i], right[i]));
    else
        _Pragma("GCC unroll 1") for (int i = 0; i < 3; i++) coefficient_products(n, d, S, part[i], left[i], right[i]);
    EACH(k, 4 * d - 1, EACH(h, 2 * n, {
        int i = 2 * n * k + h, middle = i - 2 * half, top = i - 4 * half;
        block c = i < length ? part[0][i] : top >= 0 ? part[2][top] : ZERO_BLOCK;
        if (middle >= 0 && middle < length)
            c = block_add(c, block_sub(block_sub(part[1][middle], part[0][middle]), part[2][middle]));
        *(top < 0 ? (block *)low + i : (block *)high + top) = c;
    }));
}

#define POLYNOMIAL(name, n, d)                                                                \
    static void name(const field *F, word *low, word *high, const word *a, const word *b) {   \
        polynomial_product(n, d, SMALL, low, high, a, b);                                     \
    }
POLYNOMIAL(product2_1, 1, 1) POLYNOMIAL(product2_2, 2, 1) POLYNOMIAL(product2_3, 3, 1)
POLYNOMIAL(product6_1, 1, 3) POLYNOMIAL(product6_2, 2, 3) POLYNOMIAL(product6_3, 3, 3)

static void install_polynomial_products(field *F, int n) {
    static const polynomial_op two[] = {product2_1, product2_2, product2_3}, six[] = {product6_1, product6_2, product6_3};
    if (n <= INLINED_BLOCKS) F->product2 = two[n - 1], F->product6 = six[n - 1];
}
