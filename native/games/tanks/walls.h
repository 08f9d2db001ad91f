/* Where a wall stops a bullet. */
#pragma once
#include "../../sweep.h"
#include "parts.h"

/* Whether the box around a bullet's whole move holds a wall. Most do not. */
static inline int32_t nears_a_wall(Field field, ArenaVec pos, ArenaVec vel, Fixed radius) {
    _Static_assert(MAX_BULLET_SPEED + 2 * MAX_BULLET_RADIUS <= CELL, "a move spans three cells");
    Fixed ahead_x = vel.x > 0 ? vel.x : 0, ahead_y = vel.y > 0 ? vel.y : 0;
    uint32_t left = column_at(field, pos.x - radius + vel.x - ahead_x);
    uint32_t right = column_at(field, pos.x + radius - 1 + ahead_x);
    const int32_t *low = row_at(field, pos.y - radius + vel.y - ahead_y);
    const int32_t *high = row_at(field, pos.y + radius - 1 + ahead_y);
    return (low[left] | low[right] | high[left] | high[right]) & ARENA_TANKS_WALL;
}

/* One axis of a bullet's move. To walls a bullet is a square, so it bounces at the mirror angle. */
typedef struct {
    Fixed from, move;
    int32_t front; /* the line of cells that its leading edge is in */
    Fixed time;    /* when that edge reaches the next line, or ARENA_MISS */
} Axis;

static inline Axis axis_of(Fixed from, Fixed move, Fixed radius) {
    Fixed edge = move > 0 ? from + radius - 1 : from - radius;
    int32_t front = line_of(edge);
    Fixed gap = move > 0 ? (front + 1) * CELL - 1 - edge : edge - front * CELL;
    Fixed speed = move > 0 ? move : -move;
    return (Axis){from, move, front,
                  speed > gap ? (Fixed)((int64_t)gap * ARENA_ONE / speed) : ARENA_MISS};
}

typedef struct {
    int32_t axis; /* 0 if the wall stopped it along x, and 1 along y */
    int32_t column, row;
} WallHit;

/* The share of its move that a bullet flies before a wall, or ARENA_MISS. */
static inline Fixed sweep_walls(Field field, ArenaVec pos, ArenaVec vel, Fixed radius,
                                WallHit *hit) {
    if (!nears_a_wall(field, pos, vel, radius)) {
        return ARENA_MISS;
    }
    Axis axes[2] = {axis_of(pos.x, vel.x, radius), axis_of(pos.y, vel.y, radius)};
    for (;;) {
        int32_t next = axes[1].time < axes[0].time;
        Axis *along = &axes[next], *across = &axes[!next];
        if (along->time == ARENA_MISS) {
            return ARENA_MISS;
        }
        along->front += along->move > 0 ? 1 : -1;
        Fixed middle = across->from + arena_mul(across->move, along->time);
        int32_t back = line_of(across->move > 0 ? middle - radius : middle + radius - 1);
        const int32_t sides[2] = {across->front, back};
        for (int32_t i = 0; i < 2; i++) {
            *hit =
                next ? (WallHit){1, sides[i], along->front} : (WallHit){0, along->front, sides[i]};
            if (cell_at(field, hit->column, hit->row) == ARENA_TANKS_WALL) {
                return along->time;
            }
        }
        along->time = ARENA_MISS;
    }
}
