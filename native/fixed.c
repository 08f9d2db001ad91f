#include "fixed.h"

uint32_t arena_isqrt(uint64_t value) {
    uint64_t root = 0;
    uint64_t bit = UINT64_C(1) << 62;
    while (bit > value) {
        bit >>= 2;
    }
    for (; bit != 0; bit >>= 2) {
        uint64_t trial = root + bit;
        root >>= 1;
        if (value >= trial) {
            value -= trial;
            root += bit;
        }
    }
    return (uint32_t)root;
}

Fixed arena_length(ArenaVec vector) {
    uint64_t xx = (uint64_t)((int64_t)vector.x * vector.x);
    uint64_t yy = (uint64_t)((int64_t)vector.y * vector.y);
    return arena_saturate(arena_isqrt(xx + yy));
}
