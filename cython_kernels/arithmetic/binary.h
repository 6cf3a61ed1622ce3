/* F_(2^m): blocks of 128 coefficients, multiplied by PCLMULQDQ, by PMULL, or by a 4-bit comb. */
#include "lane.h"

#define CHARACTERISTIC 2
#define PLANES 1
#define INLINED_BLOCKS 3

typedef struct __attribute__((may_alias)) { lane plane[PLANES]; } block;

INLINE block block_add(block a, block b) { return (block){{a.plane[0] ^ b.plane[0]}}; }
INLINE block block_sub(block a, block b) { return block_add(a, b); }

#if defined(TUNED_X86)

#define word_product(a, i, b, j) ((lane)_mm_clmulepi64_si128((__m128i)(a), (__m128i)(b), (i) | (j) << 4))

#elif defined(TUNED_ARM)

INLINE lane word_product(lane a, int i, lane b, int j) {
    lane r;
    __asm__(".arch_extension crypto\n\tpmull %0.1q, %1.1d, %2.1d" : "=w"(r) : "w"((lane){a[i], 0}), "w"((lane){b[j], 0}));
    return r;
}

#else

static lane word_product(lane a, int i, lane b, int j) {
    unsigned __int128 multiples[16] = {0, a[i]}, r = 0;
    for (int u = 2; u < 16; u += 2) multiples[u] = multiples[u / 2] << 1, multiples[u + 1] = multiples[u] ^ a[i];
    for (int shift = 60; shift >= 0; shift -= 4) r = r << 4 ^ multiples[b[j] >> shift & 15];
    return (lane){(word)r, (word)(r >> 64)};
}

#endif

/* Karatsuba on the two words. Only the first `used` coefficients of b can be non-zero. */
INLINE void block_mul(block *r, const block *x, const block *y, int used) {
    lane a = x->plane[0], b = y->plane[0], zero = {0, 0};
    lane low = word_product(a, 0, b, 0), high = word_product(a, 1, b, 1);
    lane middle = word_product(a ^ lane_between(a, a), 0, b ^ lane_between(b, b), 0) ^ low ^ high;
    r[0].plane[0] = low ^ lane_between(zero, middle);
    r[1].plane[0] = high ^ lane_between(middle, zero);
}

/* a(z^2), in two blocks */
INLINE void block_spread(block *r, const block *x) {
    r[0].plane[0] = word_product(x->plane[0], 0, x->plane[0], 0);
    r[1].plane[0] = word_product(x->plane[0], 1, x->plane[0], 1);
}

#include "small_field.h"
