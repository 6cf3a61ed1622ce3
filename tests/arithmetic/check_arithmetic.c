/* The C fields against the slowest possible methods, without Python: for running under an emulator. */
#include <stdio.h>

#include "field.h"

#define MAX_DEGREE 600
#define ROOM 256

static int passed, failed;

static void check(int holds, const char *what, int size, int path) {
    passed += holds, failed += !holds;
    if (!holds) printf("FAILED: %s, size %d, path %d\n", what, size, path);
}

static word random_word(void) {
    static word state = 2002;
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}

/* Prime fields: sums on plain integers, and products by doubling and adding. */

static void slow_add(int n, const word *p, word *r, const word *a, const word *b) {
    word sum[ROOM], difference[ROOM];
    unsigned __int128 carry = 0;
    __int128 borrow = 0;
    for (int i = 0; i < n; i++) carry += (unsigned __int128)a[i] + b[i], sum[i] = (word)carry, carry >>= 64;
    for (int i = 0; i < n; i++) borrow += (__int128)sum[i] - p[i], difference[i] = (word)borrow, borrow >>= 64;
    memcpy(r, borrow && !carry ? sum : difference, n * sizeof(word));
}

static void slow_mul(int n, const word *p, word *r, const word *a, const word *b) {
    word total[ROOM] = {0};
    for (int bit = 64 * n - 1; bit >= 0; bit--) {
        slow_add(n, p, total, total, total);
        if (b[bit / 64] >> bit % 64 & 1) slow_add(n, p, total, total, a);
    }
    memcpy(r, total, n * sizeof(word));
}

/* The modulus is odd but need not be prime; a power of 2 is a unit all the same. */
static void check_prime(int n, int spare_bits, int path) {
    word p[ROOM], R[ROOM] = {1}, r_squared[ROOM], a[ROOM], b[ROOM], got[ROOM], want[ROOM];
    field F;
    for (int i = 0; i < n; i++) p[i] = random_word(), a[i] = random_word(), b[i] = random_word();
    p[n - 1] = (p[n - 1] | (word)1 << 63) >> spare_bits, p[0] |= 1;
    a[n - 1] %= p[n - 1], b[n - 1] %= p[n - 1];
    for (int i = 0; i < 64 * n; i++) slow_add(n, p, R, R, R);
    slow_mul(n, p, r_squared, R, R);
    prime_field_init(&F, p, r_squared, n, path);

    fe_add(&F, got, a, b), slow_add(n, p, want, a, b);
    check(fe_equal(&F, got, want), "prime sum", n, path);
    fe_sub(&F, got, want, b);
    check(fe_equal(&F, got, a), "prime difference", n, path);
    fe_mul(&F, got, a, b), slow_mul(n, p, got, got, R), slow_mul(n, p, want, a, b);
    check(fe_equal(&F, got, want), "prime product", n, path);
    fe_inv(&F, got, r_squared), slow_mul(n, p, got, got, r_squared);
    check(fe_equal(&F, got, r_squared), "prime inverse", n, path);

    for (int degree = 2; degree <= 5 && degree * n <= ROOM / 2; degree++) { /* modulo x^degree + 1 */
        word tail[ROOM] = {0}, one[ROOM], x[ROOM], y[ROOM], t[ROOM];
        field E;
        fe_neg(&F, tail, F.one);
        extension_init(&E, &F, degree, tail, one);
        for (int i = 0; i < degree; i++) fe_mul(&F, a, a, b), fe_copy(&F, x + i * n, a), fe_sqr(&F, y + i * n, a);
        fe_zero(&E, want);
        for (int i = 0; i < degree; i++)
            for (int j = 0; j < degree; j++) {
                word *c = want + (i + j) % degree * n;
                fe_mul(&F, t, x + i * n, y + j * n);
                (i + j < degree ? fe_add : fe_sub)(&F, c, c, t);
            }
        fe_mul(&E, got, x, y);
        check(fe_equal(&E, got, want), "extension product", n, path);
        fe_copy(&E, y, x), fe_mul(&E, want, x, y), fe_sqr(&E, got, x);
        check(fe_equal(&E, got, want), "extension square", n, path);
    }
    free(F.data);
}

/* Characteristic 2 and 3: one coefficient a byte, and long division. */

static void divide(int p, int m, const char *f, char *c, int degree) {
    for (int i = degree; i >= m; i--)
        for (int j = 0; j < m; j++) c[i - m + j] = (c[i - m + j] + (p - c[i]) * f[j]) % p;
}

static void slow_product(int p, int m, const char *f, char *r, const char *a, const char *b) {
    char c[2 * MAX_DEGREE] = {0};
    for (int i = 0; i < m; i++)
        for (int j = 0; j < m; j++) c[i + j] = (c[i + j] + a[i] * b[j]) % p;
    divide(p, m, f, c, 2 * m - 2);
    memcpy(r, c, m);
}

static word *planes(int p, int m, word *r, const char *a) {
    memset(r, 0, ROOM * sizeof(word));
    for (int i = 0; i < m; i++)
        for (int plane = 0; plane < a[i]; plane++) r[(i / 128 * (p - 1) + plane) * 2 + i / 64 % 2] |= (word)1 << i % 64;
    return r;
}

/* The modulus need not be irreducible. It is a trinomial, or dense if `middle` is 0. */
static void check_small(int p, int m, int middle, int path) {
    char f[MAX_DEGREE] = {p - 1}, quotient[2 * MAX_DEGREE + 1] = {0}, a[MAX_DEGREE], b[MAX_DEGREE], c[MAX_DEGREE];
    word x[ROOM], y[ROOM], got[ROOM], want[ROOM];
    field F;
    for (int i = 0; i < m; i++) a[i] = random_word() % p, b[i] = random_word() % p;
    for (int i = 1; i < m; i++) f[i] = middle ? i == middle : (char)(random_word() % p);
    quotient[2 * m] = 1, divide(p, m, f, quotient, 2 * m);
    small_field_init(&F, p, m, f, quotient + m, path);

    fe_mul(&F, got, planes(p, m, x, a), planes(p, m, y, b)), slow_product(p, m, f, c, a, b);
    check(fe_equal(&F, got, planes(p, m, want, c)), "small product", m, path);
    for (int i = 0; i < m; i++) c[i] = (a[i] + p - b[i]) % p;
    fe_sub(&F, got, x, y);
    check(fe_equal(&F, got, planes(p, m, want, c)), "small difference", m, path);
    int j = m < 130 ? (m + 1) / 2 : 2;
    for (int step = 0; step < j; step++) {
        slow_product(p, m, f, c, a, a);
        if (p == 3) slow_product(p, m, f, c, c, a);
        memcpy(a, c, m);
    }
    F.frobenius(&F, got, x, j, 1);
    check(fe_equal(&F, got, planes(p, m, want, a)), "Frobenius map", m, path);
    free(F.data);
}

int main(void) {
    static const int degrees[] = {5, 63, 64, 97, 127, 128, 129, 239, 256, 271, 383, 509};
    if (cpu_path() == PORTABLE_PATH) return printf("this processor has no tuned path to check\n"), 1;
    for (int path = PORTABLE_PATH; path <= cpu_path(); path++) {
        for (int n = 1; n <= 17; n++) check_prime(n, 0, path), check_prime(n, 3, path), check_prime(n, 40, path);
        for (int p = 2; p <= 3; p++)
            for (size_t i = 0; i < sizeof degrees / sizeof *degrees; i++)
                for (int part = 0; part < 4; part++) check_small(p, degrees[i], degrees[i] * part / 4, path);
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
