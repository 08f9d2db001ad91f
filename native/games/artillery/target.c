/* Where the practice target goes next. */
#include "parts.h"

#define TRIES 32

/* How far a place is from being a good one. Being out of reach is the worst that it can be. */
static int64_t flaw_of(const ArtilleryState *state, const ArtilleryConfig *config, Fixed x) {
    const ArtilleryTargets *targets = &config->targets;
    int64_t flaw = arena_clamp(targets->nearest - distance_between(x, state->target.x), 0, WIDTH);
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        int64_t distance = distance_between(x, state->tanks[seat].pos.x);
        flaw += arena_clamp(targets->nearest - distance, 0, WIDTH);
        flaw += (int64_t)TRIES * arena_clamp(distance - targets->farthest, 0, WIDTH);
    }
    return flaw;
}

void arena_artillery_move_target(ArtilleryState *state, const ArtilleryConfig *config) {
    const ArtilleryTargets *targets = &config->targets;
    ArenaRandom *random = &state->match.random;
    Fixed best = WIDTH / 2;
    int64_t least = INT64_MAX;
    for (int32_t tried = 0; tried < TRIES && least > 0; tried++) {
        Fixed x = arena_random_between(random, targets->margin, WIDTH - targets->margin);
        int64_t flaw = flaw_of(state, config, x);
        if (flaw < least) {
            best = x;
            least = flaw;
        }
    }
    Fixed lift = arena_random_between(random, targets->lowest, targets->highest);
    state->target = (ArenaVec){best, arena_artillery_ground_at(state->ground, best) + lift};
}
