#include "hash.h"

/* Invertible in either argument, so one changed word always reaches the result. */
static uint32_t stir(uint32_t lane, uint32_t word) {
    uint32_t mixed = (lane ^ word) * UINT32_C(0x9E3779B1);
    return (mixed << 15 | mixed >> 17) * UINT32_C(0x85EBCA6B);
}

uint32_t arena_hash(const uint32_t *words, uint32_t count) {
    while (count > 0 && words[count - 1] == 0) {
        count--;
    }
    /* Four independent lanes keep the multiplier busy. */
    uint32_t a = 1, b = 2, c = 3, d = 4, at = 0;
    for (; count - at >= 4; at += 4) {
        a = stir(a, words[at]);
        b = stir(b, words[at + 1]);
        c = stir(c, words[at + 2]);
        d = stir(d, words[at + 3]);
    }
    uint32_t hash = stir(stir(stir(stir(count, a), b), c), d);
    for (; at < count; at++) {
        hash = stir(hash, words[at]);
    }
    return hash ^ hash >> 16;
}
