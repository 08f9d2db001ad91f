/* The hills: how high they are, what touches them, and what a blast leaves of them. */
#include "../../sweep.h"
#include "parts.h"

static Fixed height_of(const ArtilleryState *state, int32_t point) {
    return arena_clamp(state->ground[arena_clamp(point, 0, ARENA_ARTILLERY_SPANS)], 0,
                       HIGHEST_GROUND);
}

Fixed arena_artillery_ground_at(const ArtilleryState *state, Fixed x) {
    x = arena_clamp(x, 0, WIDTH);
    Fixed left = height_of(state, x / SPAN), right = height_of(state, x / SPAN + 1);
    return left + (Fixed)((int64_t)(right - left) * (x % SPAN) / SPAN);
}

static int64_t clearance_of(const ArtilleryState *state, ArenaVec pos) {
    return (int64_t)pos.y - arena_artillery_ground_at(state, pos.x);
}

/* Between two points of the ground the clearance changes linearly, so testing at each one that the
 * move passes is exact. */
Fixed arena_artillery_sweep_ground(const ArtilleryState *state, ArenaVec from, ArenaVec move) {
    int64_t clearance = clearance_of(state, from);
    if (clearance <= 0) {
        return 0;
    }
    Fixed run = arena_abs(move.x), past_point = arena_clamp(from.x, 0, WIDTH) % SPAN;
    int64_t ahead = move.x < 0 ? past_point : SPAN - past_point;
    for (Fixed time = 0; time < ARENA_ONE; ahead += SPAN) {
        Fixed next = ahead < run ? arena_div((Fixed)ahead, run) : ARENA_ONE;
        int64_t next_clearance = clearance_of(state, arena_add(from, arena_scale(move, next)));
        if (next_clearance <= 0) {
            return time + (Fixed)((next - time) * clearance / (clearance - next_clearance));
        }
        time = next;
        clearance = next_clearance;
    }
    return ARENA_MISS;
}

/* Walls that are too steep crumble, so no blast leaves a needle or a shaft that buries a tank. */
static void crumble(ArtilleryState *state, const ArtilleryConfig *config) {
    Fixed rise = arena_mul(config->steepest_ground, SPAN);
    for (int32_t point = 1; point <= ARENA_ARTILLERY_SPANS; point++) {
        state->ground[point] =
            arena_clamp(state->ground[point], 0, height_of(state, point - 1) + rise);
    }
    for (int32_t point = ARENA_ARTILLERY_SPANS - 1; point >= 0; point--) {
        state->ground[point] =
            arena_clamp(state->ground[point], 0, height_of(state, point + 1) + rise);
    }
}

/* The earth inside the circle goes, and whatever lay above it drops into the gap. */
void arena_artillery_dig(ArtilleryState *state, const ArtilleryConfig *config, ArenaVec centre,
                         Fixed radius) {
    for (int32_t point = 0; point <= ARENA_ARTILLERY_SPANS; point++) {
        int64_t across = distance_between(point * SPAN, centre.x);
        if (across < radius) {
            int64_t half = arena_isqrt((uint64_t)((int64_t)radius * radius - across * across));
            Fixed height = height_of(state, point);
            Fixed gone =
                arena_clamp(centre.y + half, 0, height) - arena_clamp(centre.y - half, 0, height);
            state->ground[point] = arena_clamp(height - gone, config->bedrock, HIGHEST_GROUND);
        }
    }
    crumble(state, config);
}
