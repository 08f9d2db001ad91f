/* Q16.16 fixed point. Results round toward zero, so mirrored worlds stay mirrored, and saturate at
 * plus or minus INT32_MAX, so no argument can overflow. */
#pragma once
#include <stdint.h>

#define ARENA_ONE 65536

typedef int32_t Fixed;

typedef struct {
    Fixed x, y;
} ArenaVec;

/* The largest integer whose square is at most `value`. */
uint32_t arena_isqrt(uint64_t value);
Fixed arena_length(ArenaVec vector);

static inline int32_t arena_clamp(int64_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : (int32_t)value;
}

static inline int32_t arena_saturate(int64_t value) {
    return arena_clamp(value, -INT32_MAX, INT32_MAX);
}

static inline int32_t arena_abs(int32_t value) {
    return arena_saturate(value < 0 ? -(int64_t)value : value);
}

static inline Fixed arena_mul(Fixed a, Fixed b) {
    return arena_saturate((int64_t)a * b / ARENA_ONE);
}

/* Dividing by zero saturates with the sign of `a`. */
static inline Fixed arena_div(Fixed a, Fixed b) {
    return arena_saturate(b == 0 ? (int64_t)a * INT32_MAX : (int64_t)a * ARENA_ONE / b);
}

static inline ArenaVec arena_add(ArenaVec a, ArenaVec b) {
    return (ArenaVec){arena_saturate((int64_t)a.x + b.x), arena_saturate((int64_t)a.y + b.y)};
}

static inline ArenaVec arena_sub(ArenaVec a, ArenaVec b) {
    return (ArenaVec){arena_saturate((int64_t)a.x - b.x), arena_saturate((int64_t)a.y - b.y)};
}

static inline ArenaVec arena_scale(ArenaVec vector, Fixed factor) {
    return (ArenaVec){arena_mul(vector.x, factor), arena_mul(vector.y, factor)};
}
