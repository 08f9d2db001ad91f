/* The hills: how high they are, what touches them, and what a blast leaves of them. */
#include "../../sweep.h"
#include "parts.h"

static Fixed height_of(const Fixed *ground, int32_t point) {
    return arena_clamp(ground[arena_clamp(point, 0, ARENA_ARTILLERY_SPANS)], 0, HIGHEST_GROUND);
}

Fixed arena_artillery_ground_at(const Fixed *ground, Fixed x) {
    x = arena_clamp(x, 0, WIDTH);
    Fixed left = height_of(ground, x / SPAN), right = height_of(ground, x / SPAN + 1);
    return left + (Fixed)((int64_t)(right - left) * (x % SPAN) / SPAN);
}

static int64_t clearance_of(const Fixed *ground, ArenaVec pos) {
    return (int64_t)pos.y - arena_artillery_ground_at(ground, pos.x);
}

/* Between two points of the ground the clearance changes linearly, so testing at each one that the
 * move passes is exact. */
Fixed arena_artillery_sweep_ground(const Fixed *ground, ArenaVec from, ArenaVec move) {
    int64_t clearance = clearance_of(ground, from);
    if (clearance <= 0) {
        return 0;
    }
    Fixed run = arena_abs(move.x), past_point = arena_clamp(from.x, 0, WIDTH) % SPAN;
    int64_t ahead = move.x < 0 ? past_point : SPAN - past_point;
    for (Fixed time = 0; time < ARENA_ONE; ahead += SPAN) {
        Fixed next = ahead < run ? arena_div((Fixed)ahead, run) : ARENA_ONE;
        int64_t next_clearance = clearance_of(ground, arena_add(from, arena_scale(move, next)));
        if (next_clearance <= 0) {
            return time + (Fixed)((next - time) * clearance / (clearance - next_clearance));
        }
        time = next;
        clearance = next_clearance;
    }
    return ARENA_MISS;
}

/* Walls that are too steep crumble, so no blast leaves a needle or a shaft that buries a tank. */
static void crumble(Fixed *ground, Fixed steepest) {
    Fixed rise = arena_mul(steepest, SPAN);
    for (int32_t point = 1; point <= ARENA_ARTILLERY_SPANS; point++) {
        ground[point] = arena_clamp(ground[point], 0, height_of(ground, point - 1) + rise);
    }
    for (int32_t point = ARENA_ARTILLERY_SPANS - 1; point >= 0; point--) {
        ground[point] = arena_clamp(ground[point], 0, height_of(ground, point + 1) + rise);
    }
}

static int64_t half_chord(int32_t point, Fixed middle, Fixed radius) {
    int64_t across = distance_between(point * SPAN, middle);
    return across < radius ? arena_isqrt((uint64_t)((int64_t)radius * radius - across * across))
                           : 0;
}

/* The earth inside the circle goes, and whatever lay above it drops into the gap. */
void arena_artillery_dig(Fixed *ground, ArtillerySoil soil, ArenaVec centre, Fixed radius) {
    for (int32_t point = 0; point <= ARENA_ARTILLERY_SPANS; point++) {
        int64_t half = half_chord(point, centre.x, radius);
        if (half > 0) {
            Fixed height = height_of(ground, point);
            Fixed gone =
                arena_clamp(centre.y + half, 0, height) - arena_clamp(centre.y - half, 0, height);
            ground[point] = arena_clamp(height - gone, soil.bedrock, HIGHEST_GROUND);
        }
    }
    crumble(ground, soil.steepest);
}

void arena_artillery_heap(Fixed *ground, ArtillerySoil soil, Fixed middle, Fixed radius) {
    for (int32_t point = 0; point <= ARENA_ARTILLERY_SPANS; point++) {
        int64_t height = height_of(ground, point) + half_chord(point, middle, radius) * 3 / 2;
        ground[point] = arena_clamp(height, 0, HIGHEST_GROUND);
    }
    crumble(ground, soil.steepest);
}

/* In a hollow the ends of the tracks carry the tank, and on a crest the middle does. */
Fixed arena_artillery_resting_height(const Fixed *ground, Fixed half_track, Fixed x) {
    x = arena_clamp(x, 0, WIDTH);
    Fixed ends = arena_artillery_ground_at(ground, x - half_track) +
                 arena_artillery_ground_at(ground, x + half_track);
    return arena_clamp(arena_artillery_ground_at(ground, x), ends / 2, HIGHEST_GROUND);
}
