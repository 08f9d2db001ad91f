/* Swept collisions. Each function follows something from `from` along `move`, and gives the first
 * touch as a share of the move: 0 if it overlaps already, up to ARENA_ONE, or ARENA_MISS. A miss is
 * later than any touch, so the earliest of several is their minimum. */
#pragma once
#include "fixed.h"

#define ARENA_MISS 0x7FFFFFFF

typedef struct {
    ArenaVec centre, half;
} ArenaBox;

/* A coordinate growing to `limit`. Negate all three for one that shrinks. */
Fixed arena_sweep_limit(Fixed from, Fixed move, Fixed limit);
/* A point against a circle. For two circles, pass their relative move and the sum of the radii. */
Fixed arena_sweep_circle(ArenaVec from, ArenaVec move, ArenaVec centre, Fixed radius);
/* A circle against a box. */
Fixed arena_sweep_box(ArenaVec from, ArenaVec move, Fixed radius, ArenaBox box);

static inline Fixed arena_earlier(Fixed a, Fixed b) {
    return a < b ? a : b;
}
