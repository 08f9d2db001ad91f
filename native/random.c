#include "random.h"

uint32_t arena_random(ArenaRandom *random) {
    uint64_t bits = ((uint64_t)random->high << 32 | random->low) + UINT64_C(0x9E3779B97F4A7C15);
    random->low = (uint32_t)bits;
    random->high = (uint32_t)(bits >> 32);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

int32_t arena_random_between(ArenaRandom *random, int32_t low, int32_t high) {
    uint64_t choices = high > low ? (uint64_t)((int64_t)high - low) + 1 : 1;
    return (int32_t)(low + (int64_t)(arena_random(random) * choices >> 32));
}
