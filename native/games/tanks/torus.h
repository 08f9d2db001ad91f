/* The geometry of a world with no edges. Positions stay inside it, so 32 bits never overflow. */
#pragma once
#include "../tanks.h"

#define CELL (ARENA_TANKS_CELL_UNITS * ARENA_ONE)
#define WIDTH (ARENA_TANKS_COLUMNS * CELL)
#define HEIGHT (ARENA_TANKS_ROWS * CELL)

typedef int32_t Row[ARENA_TANKS_COLUMNS];

/* For a value less than one lap outside. */
static inline int32_t wrap(int32_t value, int32_t lap) {
    if ((uint32_t)value < (uint32_t)lap) {
        return value;
    }
    return value < 0 ? value + lap : value - lap;
}

static inline ArenaVec moved(ArenaVec pos, ArenaVec move) {
    return (ArenaVec){wrap(pos.x + move.x, WIDTH), wrap(pos.y + move.y, HEIGHT)};
}

/* The shortest way, which may cross a seam. */
static inline ArenaVec way_to(ArenaVec from, ArenaVec to) {
    return (ArenaVec){wrap(to.x - from.x + WIDTH / 2, WIDTH) - WIDTH / 2,
                      wrap(to.y - from.y + HEIGHT / 2, HEIGHT) - HEIGHT / 2};
}

/* Along one axis. It is far cheaper than a distance, and rules out most pairs. */
static inline int32_t within(Fixed a, Fixed b, Fixed reach, int32_t lap) {
    Fixed apart = a > b ? a - b : b - a;
    return (uint32_t)(apart - reach) > (uint32_t)(lap - 2 * reach);
}

static inline int64_t dot(ArenaVec a, ArenaVec b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int32_t shorter_than(ArenaVec way, Fixed length) {
    return dot(way, way) < (int64_t)length * length;
}

static inline int32_t closer_than(ArenaVec a, ArenaVec b, Fixed distance) {
    return (within(a.x, b.x, distance, WIDTH) & within(a.y, b.y, distance, HEIGHT)) &&
           shorter_than(way_to(a, b), distance);
}

/* The column or row of a coordinate, rounding down also just outside the world. */
static inline int32_t line_of(Fixed coordinate) {
    return (int32_t)((uint32_t)(coordinate + WIDTH) / CELL) - ARENA_TANKS_COLUMNS;
}

static inline uint32_t column_at(Fixed x) {
    return (uint32_t)wrap(x, WIDTH) / CELL;
}

static inline const int32_t *row_at(const Row *cells, Fixed y) {
    return cells[(uint32_t)wrap(y, HEIGHT) / CELL];
}

/* To the rules a bridge is floor. */
static inline int32_t cell_at(const Row *cells, int32_t column, int32_t row) {
    return cells[wrap(row, ARENA_TANKS_ROWS)][wrap(column, ARENA_TANKS_COLUMNS)] &
           (ARENA_TANKS_WALL | ARENA_TANKS_WATER);
}
