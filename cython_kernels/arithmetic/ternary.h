/* F_(3^m), bit-sliced: one plane says "non-zero" and the other "negative" for 128 coefficients.
 * With this encoding (Boothby and Bradshaw) a sum or a difference takes six logical operations.
 */
#include "lane.h"

#define CHARACTERISTIC 3
#define PLANES 2
#define INLINED_BLOCKS 2

typedef struct __attribute__((may_alias)) { lane plane[PLANES]; } block;

#define SUM(type, a, b)                                                          \
    (type){{((a).plane[0] ^ (b).plane[0]) | ((a).plane[0] ^ (b).plane[1] ^ (a).plane[1]), \
            ((a).plane[0] ^ (b).plane[1]) & ((a).plane[1] ^ (b).plane[0])}}

INLINE block block_add(block a, block b) { return SUM(block, a, b); }

INLINE block block_sub(block a, block b) {
    lane differ = a.plane[0] ^ b.plane[0];
    return (block){{differ | (a.plane[1] ^ b.plane[1]), (differ ^ b.plane[1]) & (a.plane[1] ^ b.plane[0])}};
}

/* 256 coefficients: one AVX2 register a plane. */
typedef word wide_lane __attribute__((vector_size(32), aligned(1), may_alias));
typedef struct __attribute__((may_alias)) { wide_lane plane[PLANES]; } wide_block;

#ifdef TUNED_X86
#define widen(x) ((wide_lane)_mm256_zextsi128_si256((__m128i)(x)))
#define low_lane(x) ((lane)_mm256_castsi256_si128((__m256i)(x)))
#define high_lane(x) ((lane)_mm256_extracti128_si256((__m256i)(x), 1))
#else
#define widen(x) ((wide_lane){(x)[0], (x)[1], 0, 0})
#define low_lane(x) ((lane){(x)[0], (x)[1]})
#define high_lane(x) ((lane){(x)[2], (x)[3]})
#endif

INLINE void wide_block_shift(wide_block *a, int bits) {
    EACH(i, PLANES, {
        wide_lane carried = a->plane[i] >> (64 - bits);
        a->plane[i] = a->plane[i] << bits | (wide_lane){0, carried[0], carried[1], carried[2]};
    });
}

/* A multiple, times z^(8j). Each ends in zeros, so a load that starts j bytes early does that.
 * Such a load must wait for the stores that it straddles, which a rotation of the bytes avoids. */
INLINE void load_shifted(wide_block *r, const char *multiple, int j) {
#if defined(TUNED_X86) && defined(WITH_AVX512)
    __m256i places = _mm256_set_epi64x(0x1f1e1d1c1b1a1918, 0x1716151413121110, 0x0f0e0d0c0b0a0908, 0x0706050403020100);
    places = _mm256_sub_epi8(places, _mm256_set1_epi8((char)j));
    EACH(i, PLANES, r->plane[i] = (wide_lane)_mm256_permutexvar_epi8(places, (__m256i)((const wide_block *)multiple)->plane[i]));
#else
    EACH(i, PLANES, r->plane[i] = ((const wide_block *)(multiple - j))->plane[i]);
#endif
}

/* A comb with windows of two coefficients; the four windows of a byte have an accumulator each.
 * Only the first `used` coefficients of b can be non-zero. */
static void block_mul(block *r, const block *a, const block *b, int used) {
    wide_block space[10] __attribute__((aligned(64))), *multiple = space + 1, sum[4];
    space[0].plane[1] = multiple[0].plane[0] = multiple[0].plane[1] = (wide_lane){0};
    wide_block once, shifted;
    EACH(i, PLANES, once.plane[i] = widen(a->plane[i]));
    shifted = once;
    wide_block_shift(&shifted, 1);
    wide_block negated = {{once.plane[0], once.plane[0] ^ once.plane[1]}};
    wide_block half[4] = {once, shifted, SUM(wide_block, shifted, once), SUM(wide_block, shifted, negated)};
    static const int position[4][2] = {{1, 2}, {3, 6}, {4, 8}, {5, 7}};
    EACH(i, 4, {
        multiple[position[i][0]].plane[0] = multiple[position[i][1]].plane[0] = half[i].plane[0];
        multiple[position[i][0]].plane[1] = half[i].plane[1];
        multiple[position[i][1]].plane[1] = half[i].plane[0] ^ half[i].plane[1];
    });

    /* Each window as a number in base 3, times 8: the even ones first, then the odd, two to a byte. */
    union { lane lanes[4]; unsigned char bytes[4][16]; } window;
    const word ones = 0x0101010101010101;
    EACH(t, 2, {
        lane value = {0, 0};
        EACH(i, PLANES, value += (b->plane[i] >> 2 * t & 0x33 * ones) + (b->plane[i] >> (2 * t + 1) & 0x11 * ones));
        window.lanes[t] = value << 3 & 0x78 * ones, window.lanes[t + 2] = value >> 1 & 0x78 * ones;
    });
    __asm__("" : "+m"(window)); /* read back as bytes, which beats extracting them from registers */
#define MULTIPLE(t, j) ((const char *)multiple + 8 * (size_t)window.bytes[t][j])
    EACH(t, 4, load_shifted(sum + t, MULTIPLE(t, 0), 0));
    EACH(j, 15, EACH(t, 4, {
        if (t < 2 && 8 * (j + 1) + 2 * t >= used) goto combine;
        load_shifted(&shifted, MULTIPLE(t, j + 1), j + 1);
        sum[t] = SUM(wide_block, sum[t], shifted);
    }));

combine:
    wide_block_shift(sum + 1, 2), wide_block_shift(sum + 3, 2);
    sum[0] = SUM(wide_block, sum[0], sum[1]), sum[2] = SUM(wide_block, sum[2], sum[3]);
    wide_block_shift(sum + 2, 4);
    sum[0] = SUM(wide_block, sum[0], sum[2]);
    EACH(i, PLANES, r[0].plane[i] = low_lane(sum[0].plane[i]), r[1].plane[i] = high_lane(sum[0].plane[i]));
}

#ifdef TUNED_X86

/* a(z^3), in three blocks. Byte k takes a third of byte k / 3, whose bit i moves to bit 3 i mod 8. */
INLINE void block_spread(block *r, const block *a) {
    typedef unsigned char bytes __attribute__((vector_size(32)));
#define TWICE(...) (bytes){__VA_ARGS__, __VA_ARGS__}
#define BYTES(f, k) TWICE(f(k), f(k + 1), f(k + 2), f(k + 3), f(k + 4), f(k + 5), f(k + 6), f(k + 7), \
                          f(k + 8), f(k + 9), f(k + 10), f(k + 11), f(k + 12), f(k + 13), f(k + 14), f(k + 15))
#define SOURCE(k) ((k) / 3)
#define THIRD(k) (7 << (k) % 3 * 3 & 255)
#define LOW_BITS(v) (((v) & 1) | ((v) & 2) << 2 | ((v) & 4) << 4 | ((v) & 8) >> 2)
#define HIGH_BITS(v) (((v) & 1) << 4 | ((v) & 2) << 6 | ((v) & 4) | ((v) & 8) << 2)
#define shuffle(table, index) ((bytes)_mm256_shuffle_epi8((__m256i)(table), (__m256i)(index)))
    __m256i planes = _mm256_set_m128i((__m128i)a->plane[1], (__m128i)a->plane[0]);
    EACH(i, 3, {
        bytes x = shuffle(planes, BYTES(SOURCE, 16 * i)) & BYTES(THIRD, 16 * i);
        x = shuffle(BYTES(LOW_BITS, 0), x & 15) | shuffle(BYTES(HIGH_BITS, 0), (bytes)((wide_lane)x >> 4) & 15);
        r[i].plane[0] = low_lane(x), r[i].plane[1] = high_lane(x);
    });
}

#else

/* Move bit i < 21 of each word to bit 3 i. */
INLINE lane spread21(lane x) {
    x &= 0x1fffff;
    x = (x | x << 32) & 0x001f00000000ffff;
    x = (x | x << 16) & 0x001f0000ff0000ff;
    x = (x | x << 8) & 0x100f00f00f00f00f;
    x = (x | x << 4) & 0x10c30c30c30c30c3;
    return (x | x << 2) & 0x1249249249249249;
}

/* a(z^3), in three blocks. A word spreads over three, which begin with its bits 0, 22 and 43. */
INLINE void block_spread(block *r, const block *a) {
    EACH(i, PLANES, {
        lane x = a->plane[i];
        lane first = spread21(x) | x >> 21 << 63, second = spread21(x >> 22) << 2, third = spread21(x >> 43) << 1;
        r[0].plane[i] = (lane){first[0], second[0]};
        r[1].plane[i] = (lane){third[0], first[1]};
        r[2].plane[i] = (lane){second[1], third[1]};
    });
}

#endif

#include "small_field.h"
