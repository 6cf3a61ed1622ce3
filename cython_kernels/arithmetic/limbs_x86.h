/* Carry chains and MULX/ADX rows on up to eight words, held in registers. Part of limbs.h. */

/* X(j, x, y) for each word j after the first, with x and y changing places each time. */
#define REST1(X, x, y)
#define REST2(X, x, y) X(1, x, y)
#define REST3(X, x, y) REST2(X, x, y) X(2, y, x)
#define REST4(X, x, y) REST3(X, x, y) X(3, x, y)
#define REST5(X, x, y) REST4(X, x, y) X(4, y, x)
#define REST6(X, x, y) REST5(X, x, y) X(5, x, y)
#define REST7(X, x, y) REST6(X, x, y) X(6, y, x)
#define REST8(X, x, y) REST7(X, x, y) X(7, x, y)

#define REGISTER(j, x, y) , [t##j] "+&r"(t[j])
#define REGISTERS(n) [t0] "+&r"(t[0]) REST##n(REGISTER, , )
#define MEMORY(n, a) [a] "r"(a), "m"(*(const word(*)[n])a)

#define LINK(j, op, same) op " 8*" #j "(%[b]), %[t" #j "];"
#define CHAIN(n, first, op)                                                                   \
    if (__builtin_constant_p(carry) && !carry)                                                \
        __asm__(LINK(0, first, ) REST##n(LINK, op, op) : REGISTERS(n), "=@ccc"(out) : MEMORY(n, b)); \
    else                                                                                      \
        __asm__("neg %[c];" LINK(0, op, ) REST##n(LINK, op, op)                               \
                : REGISTERS(n), [c] "+&q"(carry), "=@ccc"(out) : MEMORY(n, b));
#define CHAINS(n) case n: if (subtract) { CHAIN(n, "sub", "sbb") } else { CHAIN(n, "add", "adc") } break;

INLINE unsigned char x86_chain(int n, int subtract, word *r, const word *a, const word *b, unsigned char carry) {
    word t[8];
    unsigned char out = carry;
    EACH(i, n, t[i] = a[i]);
    switch (n) { CHAINS(1) CHAINS(2) CHAINS(3) CHAINS(4) CHAINS(5) CHAINS(6) CHAINS(7) CHAINS(8) }
    EACH(i, n, r[i] = t[i]);
    return out;
}

/* Word j of a row: t[j] += low(a[j] b) + the previous high word. */
#define STEP(j, previous, high) \
    "mulx 8*" #j "(%[a]), %[low], %[" #high "]; adox %[low], %[t" #j "]; adcx %[" #previous "], %[t" #j "];"
#define ROW_FROM(n, first, carry_operand, last)                                              \
    __asm__("xor %k[low], %k[low];" first REST##n(STEP, c0, c1)                              \
            "mov $0, %k[low]; adox %[low], %[" #last "]; adcx %[low], %[" #last "];"         \
            : REGISTERS(n), [low] "=&r"(low), [c0] "=&r"(c0), [c1] carry_operand(c1)         \
            : MEMORY(n, a), "d"(b) : "cc")
#define ROW(n, last)                                                                         \
    case n:                                                                                  \
        if (__builtin_constant_p(c1) && !c1)                                                 \
            ROW_FROM(n, "mulx (%[a]), %[low], %[c0]; adox %[low], %[t0];", "=&r", last);     \
        else                                                                                 \
            ROW_FROM(n, STEP(0, c1, c0), "+&r", last);                                       \
        return last;

/* t += a b + c1, returning the word that overflows. */
INLINE word adx_row(int n, word *t, const word *a, word b, word c1) {
    word low, c0;
    switch (n) { ROW(1, c0) ROW(2, c1) ROW(3, c0) ROW(4, c1) ROW(5, c0) ROW(6, c1) ROW(7, c0) ROW(8, c1) }
    return c1;
}

/* t += a b, where t has one word more than a, or two if `long_top`. */
#define ADD_STEP(j, x, y) "mulx 8*" #j "(%[a]), %[low], %[high]; adox %[low], %[t" #j "]; adcx %[high], %[t" NEXT##j "];"
#define NEXT0 "1"
#define NEXT1 "2"
#define NEXT2 "3"
#define NEXT3 "4"
#define NEXT4 "5"
#define NEXT5 "6"
#define ADD_ROW_INTO(n, words, ending)                                                        \
    __asm__("xor %k[zero], %k[zero];" ADD_STEP(0, , ) REST##n(ADD_STEP, , )                   \
            "adox %[zero], %[t" #n "];" ending                                                \
            : REGISTERS(words), [low] "=&r"(low), [high] "=&r"(high), [zero] "=&r"(zero)      \
            : [a] "r"(a), "d"(b) : "cc", "memory")
#define ADD_ROW(n, n1, n2)                                                                    \
    case n:                                                                                   \
        if (long_top)                                                                         \
            ADD_ROW_INTO(n, n2, "adcx %[zero], %[t" #n1 "]; adox %[zero], %[t" #n1 "];");     \
        else                                                                                  \
            ADD_ROW_INTO(n, n1, "");                                                          \
        break;

INLINE void adx_add_row(int n, int long_top, word *t, const word *a, word b) {
    word low, high, zero;
    switch (n) { ADD_ROW(3, 4, 5) ADD_ROW(4, 5, 6) ADD_ROW(5, 6, 7) ADD_ROW(6, 7, 8) }
}

/* t = a b, returning the top word: the first row of a product needs one carry chain only. */
#define FIRST_STEP(j, previous, high) "mulx 8*" #j "(%[a]), %[t" #j "], %[" #high "]; adc %[" #previous "], %[t" #j "];"
#define OUTPUT(j, x, y) , [t##j] "=&r"(t[j])
#define FIRST_ROW(n, last)                                                                    \
    case n:                                                                                   \
        __asm__("xor %k[c1], %k[c1]; mulx (%[a]), %[t0], %[c0];" REST##n(FIRST_STEP, c0, c1)  \
                "adc $0, %[" #last "];"                                                       \
                : [t0] "=&r"(t[0]) REST##n(OUTPUT, , ), [c0] "=&r"(c0), [c1] "=&r"(c1)        \
                : MEMORY(n, a), "d"(b) : "cc");                                               \
        return last;

INLINE word adx_first_row(int n, word *t, const word *a, word b) {
    word c0, c1;
    switch (n) {
        FIRST_ROW(1, c0) FIRST_ROW(2, c1) FIRST_ROW(3, c0) FIRST_ROW(4, c1)
        FIRST_ROW(5, c0) FIRST_ROW(6, c1) FIRST_ROW(7, c0) FIRST_ROW(8, c1)
    }
    return 0;
}
