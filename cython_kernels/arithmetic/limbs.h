/* Multi-word integers: carry chains, and products by rows.
 *
 * Each function is a template on its first arguments. With a constant word count the words stay in
 * registers; `adx` selects the MULX/ADCX/ADOX row, which runs two carry chains at once.
 */
#ifndef LIMBS_H
#define LIMBS_H

#include "field.h"

#define MAX_LIMBS 64
typedef unsigned __int128 double_word;

#ifdef __x86_64__
#include "limbs_x86.h"
#endif

/* Eight words fit the registers; longer numbers go in pieces. */
#define PIECE(n) (__builtin_constant_p(n) && (n) > 8 && (n) <= 16 ? ((n) + 1) / 2 : 8)

/* r = a + b + carry or a - b - carry, returning the carry. */
INLINE unsigned char limbs_combine(int n, int subtract, word *r, const word *a, const word *b, unsigned char carry) {
#ifdef __x86_64__
    if (__builtin_constant_p(n)) {
        int piece = PIECE(n), done = n - n % piece;
        EACH(j, n / piece, carry = x86_chain(piece, subtract, r + j * piece, a + j * piece, b + j * piece, carry));
        return x86_chain(n % piece, subtract, r + done, a + done, b + done, carry);
    }
#endif
    EACH(i, n, {
        double_word t = subtract ? (double_word)a[i] - b[i] - carry : (double_word)a[i] + b[i] + carry;
        r[i] = (word)t;
        carry = (unsigned char)(t >> 64) & 1;
    });
    return carry;
}

#define limbs_add(n, r, a, b, carry) limbs_combine(n, 0, r, a, b, carry)
#define limbs_sub(n, r, a, b, borrow) limbs_combine(n, 1, r, a, b, borrow)

/* t += a b, returning the word that overflows. */
INLINE word limbs_row(int n, int adx, word *t, const word *a, word b) {
    word carry = 0;
#ifdef __x86_64__
    if (adx) {
        int piece = PIECE(n), done = n - n % piece;
        EACH(j, n / piece, carry = adx_row(piece, t + j * piece, a + j * piece, b, carry));
        return adx_row(n % piece, t + done, a + done, b, carry);
    }
#endif
    EACH(i, n, {
        double_word sum = (double_word)a[i] * b + t[i] + carry;
        t[i] = (word)sum;
        carry = (word)(sum >> 64);
    });
    return carry;
}

/* t = a b, returning the top word. */
INLINE word limbs_first_row(int n, int adx, word *t, const word *a, word b) {
#ifdef __x86_64__
    if (adx && __builtin_constant_p(n) && n <= 8) return adx_first_row(n, t, a, b);
#endif
    EACH(i, n, t[i] = 0);
    return limbs_row(n, adx, t, a, b);
}

/* The 2n-word product. */
INLINE void limbs_mul(int n, int adx, word *restrict r, const word *a, const word *b) {
    word t[2 * MAX_LIMBS];
    EACH(i, n, {
        t[n + i] = i ? limbs_row(n, adx, t + i, a, b[i]) : limbs_first_row(n, adx, t, a, b[0]);
        r[i] = t[i];
    });
    EACH(i, n, r[n + i] = t[n + i]);
}

#endif
