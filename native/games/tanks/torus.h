/* The geometry of a world with no edges. Positions stay inside it, so 32 bits never overflow. */
#pragma once
#include "../tanks.h"

#define CELL (ARENA_TANKS_CELL_UNITS * ARENA_ONE)
#define WIDTH (ARENA_TANKS_COLUMNS * CELL)
#define HEIGHT (ARENA_TANKS_ROWS * CELL)

typedef int32_t Row[ARENA_TANKS_MAX_COLUMNS];

/* The size of a world, which is a whole number of cells, and never less than the classic one. */
typedef struct {
    Fixed width, height;
} Torus;

typedef struct {
    const Row *cells;
    Torus torus;
} Field;

static const Torus CLASSIC = {WIDTH, HEIGHT};

/* For a value less than one lap outside. */
static inline int32_t wrap(int32_t value, int32_t lap) {
    if ((uint32_t)value < (uint32_t)lap) {
        return value;
    }
    return value < 0 ? value + lap : value - lap;
}

static inline ArenaVec moved(Torus torus, ArenaVec pos, ArenaVec move) {
    return (ArenaVec){wrap(pos.x + move.x, torus.width), wrap(pos.y + move.y, torus.height)};
}

static inline ArenaVec centre_of(Torus torus) {
    return (ArenaVec){(Fixed)((uint32_t)torus.width / 2), (Fixed)((uint32_t)torus.height / 2)};
}

/* The shortest way, which may cross a seam. */
static inline ArenaVec way_to(Torus torus, ArenaVec from, ArenaVec to) {
    ArenaVec half = centre_of(torus);
    return (ArenaVec){wrap(to.x - from.x + half.x, torus.width) - half.x,
                      wrap(to.y - from.y + half.y, torus.height) - half.y};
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

static inline int32_t closer_than(Torus torus, ArenaVec a, ArenaVec b, Fixed distance) {
    return (within(a.x, b.x, distance, torus.width) & within(a.y, b.y, distance, torus.height)) &&
           shorter_than(way_to(torus, a, b), distance);
}

/* The column or row of a coordinate, rounding down also just outside the world. */
static inline int32_t line_of(Fixed coordinate) {
    return (int32_t)((uint32_t)(coordinate + WIDTH) / CELL) - ARENA_TANKS_COLUMNS;
}

static inline int32_t lines_in(Fixed lap) {
    return (int32_t)((uint32_t)lap / CELL);
}

static inline uint32_t column_at(Field field, Fixed x) {
    return (uint32_t)wrap(x, field.torus.width) / CELL;
}

static inline const int32_t *row_at(Field field, Fixed y) {
    return field.cells[(uint32_t)wrap(y, field.torus.height) / CELL];
}

/* To the rules a bridge is floor. */
static inline int32_t cell_at(Field field, int32_t column, int32_t row) {
    const int32_t *cells = field.cells[wrap(row, lines_in(field.torus.height))];
    return cells[wrap(column, lines_in(field.torus.width))] &
           (ARENA_TANKS_WALL | ARENA_TANKS_WATER);
}
