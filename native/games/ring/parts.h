/* What the files of the ring's rules share. */
#pragma once
#include "../../sweep.h"
#include "../../trig.h"
#include "../ring.h"

const char *arena_ring_check(const void *config);

/* arcs.c */
void arena_ring_deal_arcs(RingState *state, const RingConfig *config);
void arena_ring_close_arcs(RingState *state, const RingConfig *config);
void arena_ring_move_paddles(RingState *state, const RingConfig *config, const uint32_t *inputs);
int32_t arena_ring_arc_start(const RingState *state, int32_t seat);
int32_t arena_ring_seat_at(const RingState *state, const RingConfig *config, int32_t angle);

/* balls.c */
void arena_ring_add_ball(RingState *state, const RingConfig *config, ArenaEvents *events);
void arena_ring_move_balls(RingState *state, const RingConfig *config, ArenaEvents *events);

static inline uint32_t arena_ring_wrap(int64_t angle) {
    return (uint32_t)((uint64_t)angle % ARENA_TURN);
}

static inline uint32_t arena_ring_count_down(uint32_t ticks) {
    return ticks ? ticks - 1 : 0;
}

static inline uint32_t arena_ring_played_ticks(const RingState *state, const RingConfig *config) {
    uint32_t countdown = (uint32_t)config->setup.countdown_ticks;
    return state->match.tick > countdown ? state->match.tick - countdown : 0;
}

static inline int32_t arena_ring_living(const RingState *state, const RingConfig *config) {
    int32_t count = 0;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        count += state->seats[seat].lives > 0;
    }
    return count;
}
