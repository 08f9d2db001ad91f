/* The seeded generator that lives inside each game's state (SplitMix64). */
#pragma once
#include <stdint.h>

typedef struct {
    uint32_t low, high;
} ArenaRandom;

uint32_t arena_random(ArenaRandom *random);
/* From `low` to `high`, both included. */
int32_t arena_random_between(ArenaRandom *random, int32_t low, int32_t high);
