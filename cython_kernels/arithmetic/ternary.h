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

INLINE void wide_block_shift(wide_block *a, int bits) {
    EACH(i, PLANES, {
        wide_lane carried = a->plane[i] >> (64 - bits);
        a->plane[i] = a->plane[i] << bits | (wide_lane){0, carried[0], carried[1], carried[2]};
    });
}

/* A comb with windows of two coefficients. The nine multiples of a end in zeros, so a load that
 * starts j bytes early shifts one by j bytes; the four windows of a byte have an accumulator each.
 * Only the first `used` coefficients of b can be non-zero. */
static inline void block_mul(block *r, block a, block b, int used) {
    wide_block space[10] __attribute__((aligned(64))), *multiple = space + 1, sum[4];
    space[0].plane[1] = multiple[0].plane[0] = multiple[0].plane[1] = (wide_lane){0};
    wide_block once, shifted;
    EACH(i, PLANES, once.plane[i] = (wide_lane){a.plane[i][0], a.plane[i][1], 0, 0});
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

    /* Each window as a number in base 3, times 8. */
    union { lane lanes[4]; unsigned char bytes[4][16]; } window;
    const word ones = 0x0101010101010101;
    EACH(t, 4, {
        lane low = (b.plane[0] >> 2 * t & ones) + (b.plane[1] >> 2 * t & ones);
        lane high = (b.plane[0] >> (2 * t + 1) & ones) + (b.plane[1] >> (2 * t + 1) & ones);
        window.lanes[t] = (low + high + high + high) << 3;
        sum[t].plane[0] = sum[t].plane[1] = (wide_lane){0};
    });
    for (int j = 0; j < (used + 7) / 8; j++)
        EACH(t, 4, {
            const wide_block *entry = (const wide_block *)((const char *)multiple - j + 8 * window.bytes[t][j]);
            sum[t] = SUM(wide_block, sum[t], *entry);
        });

    wide_block_shift(sum + 1, 2), wide_block_shift(sum + 3, 2);
    sum[0] = SUM(wide_block, sum[0], sum[1]), sum[2] = SUM(wide_block, sum[2], sum[3]);
    wide_block_shift(sum + 2, 4);
    sum[0] = SUM(wide_block, sum[0], sum[2]);
    EACH(i, PLANES, {
        r[0].plane[i] = (lane){sum[0].plane[i][0], sum[0].plane[i][1]};
        r[1].plane[i] = (lane){sum[0].plane[i][2], sum[0].plane[i][3]};
    });
}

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
INLINE void block_spread(block *r, block a) {
    EACH(i, PLANES, {
        lane x = a.plane[i];
        lane first = spread21(x) | x >> 21 << 63, second = spread21(x >> 22) << 2, third = spread21(x >> 43) << 1;
        r[0].plane[i] = (lane){first[0], second[0]};
        r[1].plane[i] = (lane){third[0], first[1]};
        r[2].plane[i] = (lane){second[1], third[1]};
    });
}

#include "small_field.h"
