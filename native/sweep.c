#include "sweep.h"

Fixed arena_sweep_limit(Fixed from, Fixed move, Fixed limit) {
    int64_t gap = (int64_t)limit - from;
    if (move <= 0 || gap > move) {
        return ARENA_MISS;
    }
    return gap <= 0 ? 0 : (Fixed)(gap * ARENA_ONE / move);
}

Fixed arena_sweep_circle(ArenaVec from, ArenaVec move, ArenaVec centre, Fixed radius) {
    ArenaVec to = arena_sub(centre, from);
    int64_t radius_squared = (int64_t)radius * radius;
    if ((int64_t)to.x * to.x + (int64_t)to.y * to.y < radius_squared) {
        return 0;
    }
    int64_t toward = (int64_t)to.x * move.x + (int64_t)to.y * move.y;
    if (toward <= 0) {
        return ARENA_MISS;
    }
    /* Distances along and across the path fit in 64 bits; the usual discriminant does not. */
    Fixed length = arena_length(move);
    int64_t across = arena_saturate(((int64_t)to.x * move.y - (int64_t)to.y * move.x) / length);
    if (across * across >= radius_squared) {
        return ARENA_MISS;
    }
    int64_t touch = toward / length - arena_isqrt((uint64_t)(radius_squared - across * across));
    return arena_sweep_limit(0, length, arena_saturate(touch));
}

/* The face of a box at the origin that a move along x can meet. */
static Fixed sweep_face(ArenaVec from, ArenaVec move, Fixed radius, ArenaVec half) {
    Fixed ahead = move.x < 0 ? -from.x : from.x;
    Fixed face = arena_saturate(-(int64_t)half.x - radius);
    Fixed time = ahead > face ? ARENA_MISS : arena_sweep_limit(ahead, arena_abs(move.x), face);
    if (time == ARENA_MISS) {
        return ARENA_MISS;
    }
    Fixed along_face = arena_add(from, arena_scale(move, time)).y;
    return arena_abs(along_face) <= half.y ? time : ARENA_MISS;
}

static ArenaVec swapped(ArenaVec vector) {
    return (ArenaVec){vector.y, vector.x};
}

Fixed arena_sweep_box(ArenaVec from, ArenaVec move, Fixed radius, ArenaBox box) {
    ArenaVec half = {arena_abs(box.half.x), arena_abs(box.half.y)};
    from = arena_sub(from, box.centre);
    ArenaVec outside = {arena_clamp((int64_t)arena_abs(from.x) - half.x, 0, INT32_MAX),
                        arena_clamp((int64_t)arena_abs(from.y) - half.y, 0, INT32_MAX)};
    if (outside.x > (int64_t)arena_abs(move.x) + radius ||
        outside.y > (int64_t)arena_abs(move.y) + radius) {
        return ARENA_MISS;
    }
    if ((int64_t)outside.x * outside.x + (int64_t)outside.y * outside.y <
        (int64_t)radius * radius) {
        return 0;
    }
    Fixed time = arena_earlier(sweep_face(from, move, radius, half),
                               sweep_face(swapped(from), swapped(move), radius, swapped(half)));
    for (unsigned corner = 0; corner < 4; corner++) {
        ArenaVec at = {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y};
        time = arena_earlier(time, arena_sweep_circle(from, move, at, radius));
    }
    return time;
}
