/* Every core, in the order of the list that the build defines: -DCORES="X(pong) X(tanks)". */
#pragma once
#include "match.h"

#define X(name) extern const ArenaGame arena_##name;
CORES
#undef X

#define X(name) &arena_##name,
static const ArenaGame *const GAMES[] = {CORES};
#undef X

#define GAME_COUNT (sizeof GAMES / sizeof GAMES[0])
