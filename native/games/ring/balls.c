/* A ball's serve and flight, and all that it can meet. */
#include "parts.h"

#define FREE_TICKS 8
/* 65536 / (2 pi): an arc's length over its radius, times this, is its angle. */
#define ANGLE_PER_RADIAN 10430

static RingBall *unused_ball(RingState *state) {
    for (int32_t slot = 0; slot < ARENA_RING_MAX_BALLS; slot++) {
        if (state->balls[slot].kind == ARENA_RING_NO_BALL) {
            return &state->balls[slot];
        }
    }
    return 0;
}

static int32_t hitter_of(const RingBall *ball) {
    return (int32_t)ball->hitter - 1;
}

/* Toward any living player with the same chance, however wide their arc. */
static void put_at_centre(RingState *state, const RingConfig *config, RingBall *ball) {
    ArenaRandom *random = &state->match.random;
    int32_t living = arena_ring_living(state, config);
    int32_t skipped = arena_random_between(random, 0, living ? living - 1 : 0), seat = 0;
    while (seat < config->setup.seats - 1 && (state->seats[seat].lives == 0 || skipped-- > 0)) {
        seat++;
    }
    int32_t arc = (int32_t)state->seats[seat].arc;
    int32_t along = arena_random_between(random, arc / 4, arc - arc / 4);
    *ball = (RingBall){.kind = ARENA_RING_LASTING,
                       .heading = arena_ring_wrap(arena_ring_arc_start(state, seat) + along),
                       .speed = config->serve_speed,
                       .wait_ticks = (uint32_t)config->serve_ticks,
                       .flight = ball->flight + 1};
}

static int32_t lasting_balls(const RingState *state) {
    int32_t count = 0;
    for (int32_t slot = 0; slot < ARENA_RING_MAX_BALLS; slot++) {
        count += state->balls[slot].kind == ARENA_RING_LASTING;
    }
    return count;
}

/* With more balls than players, two come at once so often that luck decides. */
static int32_t most_balls(const RingState *state, const RingConfig *config) {
    return arena_clamp(arena_ring_living(state, config), 1, config->most_balls);
}

void arena_ring_add_ball(RingState *state, const RingConfig *config, ArenaEvents *events) {
    int32_t lasting = lasting_balls(state);
    RingBall *ball = unused_ball(state);
    if (ball && lasting < most_balls(state, config)) {
        put_at_centre(state, config, ball);
        arena_report(events, ARENA_RING_NEW_BALL, ARENA_NOBODY, ARENA_NOBODY, lasting + 1,
                     ball->pos);
    }
}

static void turn_to(RingBall *ball, int64_t heading) {
    ball->heading = arena_ring_wrap(heading);
    ball->spin_ticks = 0;
    ball->flight++;
}

static void speed_up(RingBall *ball, const RingConfig *config) {
    ball->speed = arena_clamp(arena_mul(ball->speed, config->speed_gain), 0, config->top_speed);
}

static void split(RingState *state, const RingConfig *config, const RingBall *ball) {
    for (int32_t side = -1; side <= 1; side += 2) {
        RingBall *spare = unused_ball(state);
        if (spare) {
            uint32_t flight = spare->flight;
            *spare = *ball;
            spare->kind = ARENA_RING_SPARE;
            spare->power = ARENA_RING_SPLIT;
            spare->flight = flight;
            turn_to(spare, (int64_t)ball->heading + side * config->split_angle);
        }
    }
}

static void collect_items(RingState *state, const RingConfig *config, const RingBall *ball,
                          ArenaVec move, ArenaEvents *events) {
    int32_t seat = hitter_of(ball);
    if (seat == ARENA_NOBODY || state->seats[seat].lives == 0) {
        return;
    }
    for (RingItem *item = state->items; item < state->items + ARENA_RING_MAX_ITEMS; item++) {
        Fixed reach = config->item_radius + config->ball_radius;
        if (!item->power || arena_sweep_circle(ball->pos, move, item->pos, reach) == ARENA_MISS) {
            continue;
        }
        if (item->power == ARENA_RING_WIDE) {
            state->seats[seat].wide_ticks = (uint32_t)config->wide_ticks;
        } else if (item->power == ARENA_RING_CURVE) {
            state->seats[seat].curve_shots = (uint32_t)config->curve_shots;
        } else {
            split(state, config, ball);
        }
        arena_report(events, ARENA_RING_POWER, seat, ARENA_NOBODY, item->power, item->pos);
        item->power = ARENA_RING_NO_POWER;
    }
}

/* True if the ball met one, in which case it goes no further on this tick. */
static int32_t meet_bumpers(RingState *state, const RingConfig *config, RingBall *ball,
                            ArenaVec move, ArenaEvents *events) {
    for (int32_t seat = 0; seat < config->setup.seats && !ball->free_ticks; seat++) {
        RingSeat *own = &state->seats[seat];
        if (own->lives) {
            continue;
        }
        ArenaVec centre = arena_polar((int32_t)own->at, config->bumper_orbit);
        Fixed reach = config->bumper_radius + config->ball_radius;
        Fixed time = arena_sweep_circle(ball->pos, move, centre, reach);
        if (time == ARENA_MISS) {
            continue;
        }
        ArenaVec touch = arena_add(ball->pos, arena_scale(move, time));
        int32_t normal = arena_angle_of(arena_sub(touch, centre));
        if (arena_cos((int32_t)ball->heading - normal) < 0) {
            ball->pos = touch;
            ball->free_ticks = FREE_TICKS;
            turn_to(ball, 2 * normal + ARENA_TURN / 2 - (int64_t)ball->heading);
            speed_up(ball, config);
            own->bumps++;
            arena_report(events, ARENA_RING_BUMP, seat, ARENA_NOBODY, 0, touch);
            return 1;
        }
    }
    return 0;
}

/* `offset` is from -1 at the paddle's clockwise end to 1 at the other. */
static void return_ball(RingState *state, const RingConfig *config, RingBall *ball, int32_t seat,
                        int32_t angle, Fixed offset, ArenaEvents *events) {
    RingSeat *own = &state->seats[seat];
    int32_t side = offset < 0 ? -1 : 1;
    int32_t slant = arena_clamp(arena_mul(arena_abs(offset), config->steepest_angle),
                                config->flattest_angle, config->steepest_angle);
    turn_to(ball, angle + ARENA_TURN / 2 - side * slant);
    speed_up(ball, config);
    ball->hitter = (uint32_t)seat + 1;
    ball->power = ARENA_RING_NO_POWER;
    if (own->curve_shots) {
        own->curve_shots--;
        ball->power = ARENA_RING_CURVE;
        ball->spin = side * config->curve_spin;
        ball->spin_ticks = (uint32_t)config->curve_ticks;
    }
    own->returns++;
    arena_report(events, ARENA_RING_RETURN, seat, ARENA_NOBODY, ++ball->hits, ball->pos);
    if (ball->kind == ARENA_RING_SPARE) {
        ball->kind = ARENA_RING_NO_BALL;
    }
}

static void concede(RingState *state, const RingConfig *config, RingBall *ball, int32_t seat,
                    ArenaEvents *events) {
    RingSeat *own = &state->seats[seat];
    int32_t scorer = hitter_of(ball);
    if (scorer != ARENA_NOBODY && scorer != seat) {
        state->seats[scorer].goals++;
    }
    arena_report(events, ARENA_RING_GOAL, scorer, seat, ball->power, ball->pos);
    own->shield_ticks = (uint32_t)config->shield_ticks;
    if (--own->lives == 0) {
        own->out_at = state->match.tick;
        arena_report(events, ARENA_RING_OUT, seat, scorer, 0, ball->pos);
        state->match.over = arena_ring_living(state, config) <= 1;
    }
    if (ball->kind == ARENA_RING_LASTING && lasting_balls(state) <= most_balls(state, config)) {
        put_at_centre(state, config, ball);
    } else {
        ball->kind = ARENA_RING_NO_BALL;
    }
}

static void meet_rim(RingState *state, const RingConfig *config, RingBall *ball,
                     ArenaEvents *events) {
    int32_t angle = arena_angle_of(ball->pos);
    int32_t seat = arena_ring_seat_at(state, config, angle);
    const RingSeat *own = &state->seats[seat];
    ball->pos = arena_polar(angle, config->radius - config->ball_radius - ARENA_ONE / 4);
    int32_t ball_half = arena_mul(arena_div(config->ball_radius, config->radius), ANGLE_PER_RADIAN);
    int32_t reach = (int32_t)own->half + ball_half;
    int32_t along = arena_signed_angle((int64_t)angle - own->at);
    if (own->lives && own->half && arena_abs(along) <= reach) {
        return_ball(state, config, ball, seat, angle, arena_div(along, reach), events);
    } else if (own->lives && !own->shield_ticks) {
        concede(state, config, ball, seat, events);
    } else {
        /* No flatter than a return, or the ball would roll along the rim into the next arc. */
        int32_t slant = arena_signed_angle((int64_t)ball->heading - angle);
        slant = arena_clamp(slant, -config->steepest_angle, config->steepest_angle);
        turn_to(ball, angle + ARENA_TURN / 2 - slant);
        arena_report(events, ARENA_RING_WALL, seat, ARENA_NOBODY, 0, ball->pos);
    }
}

static void fly(RingState *state, const RingConfig *config, RingBall *ball, ArenaEvents *events) {
    if (ball->spin_ticks) {
        ball->spin_ticks--;
        ball->heading = arena_ring_wrap((int64_t)ball->heading + ball->spin);
    }
    ball->free_ticks = arena_ring_count_down(ball->free_ticks);
    ArenaVec move = arena_polar((int32_t)ball->heading, ball->speed);
    if (meet_bumpers(state, config, ball, move, events)) {
        return;
    }
    collect_items(state, config, ball, move, events);
    ball->pos = arena_add(ball->pos, move);
    if (arena_length(ball->pos) >= config->radius - config->ball_radius) {
        meet_rim(state, config, ball, events);
    }
}

void arena_ring_move_balls(RingState *state, const RingConfig *config, ArenaEvents *events) {
    for (int32_t slot = 0; slot < ARENA_RING_MAX_BALLS && !state->match.over; slot++) {
        RingBall *ball = &state->balls[slot];
        if (ball->kind == ARENA_RING_NO_BALL) {
            continue;
        }
        if (ball->wait_ticks == 0) {
            fly(state, config, ball, events);
        } else if (--ball->wait_ticks == 0) {
            arena_report(events, ARENA_RING_SERVE, ARENA_NOBODY, ARENA_NOBODY, 0, ball->pos);
        }
    }
}
