#include "hash.h"

/* Invertible in either argument, so one changed word always reaches the result. */
static uint32_t stir(uint32_t lane, uint32_t word) {
    uint32_t mixed = (lane ^ word) * UINT32_C(0x9E3779B1);
    return (mixed << 15 | mixed >> 17) * UINT32_C(0x85EBCA6B);
}

static uint32_t without_trailing_zeros(const uint32_t *words, uint32_t count) {
    /* Half of a state can be unused, so most of it is passed a block at a time. */
    for (; count >= 8; count -= 8) {
        const uint32_t *at = words + count - 8;
        if ((at[0] | at[1] | at[2] | at[3] | at[4] | at[5] | at[6] | at[7]) != 0) {
            break;
        }
    }
    while (count > 0 && words[count - 1] == 0) {
        count--;
    }
    return count;
}

uint32_t arena_hash(const uint32_t *words, uint32_t count) {
    count = without_trailing_zeros(words, count);
    /* Four independent lanes keep the multiplier busy. */
    uint32_t a = 1, b = 2, c = 3, d = 4;
    const uint32_t *end = words + count;
    for (; end - words >= 4; words += 4) {
        a = stir(a, words[0]);
        b = stir(b, words[1]);
        c = stir(c, words[2]);
        d = stir(d, words[3]);
    }
    uint32_t hash = stir(stir(stir(stir(count, a), b), c), d);
    for (; words < end; words++) {
        hash = stir(hash, *words);
    }
    return hash ^ hash >> 16;
}
