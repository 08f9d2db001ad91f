/* Turns, rounds and the end of a match. A turn is aiming, then a volley in flight, then a rest. */
#include "parts.h"

const ArtilleryVersion arena_artillery_versions[] = {
    {.weapons = 4, .weapon_shift = 15, .weapon_bits = 2, .stamp_shift = 20},
};

static const ArenaVec NOWHERE = {0, 0};

static void enter(ArtilleryState *state, uint32_t phase) {
    state->phase = phase;
    state->phase_ticks = 0;
}

/* A bit for each side with a living tank. */
static uint32_t living_sides(const ArtilleryState *state, const ArtilleryConfig *config) {
    uint32_t sides = 0;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        sides |= (uint32_t)(state->tanks[seat].health > 0) << config->seats[seat].side;
    }
    return sides;
}

static int32_t is_decided(const ArtilleryState *state, const ArtilleryConfig *config) {
    return !is_practice(config) && arena_at_most_one(living_sides(state, config));
}

static void announce_losses(ArtilleryState *state, const ArtilleryConfig *config,
                            const ArtilleryLoss *losses, ArenaEvents *events) {
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        ArtilleryTank *tank = &state->tanks[seat];
        ArtilleryLoss loss = losses[seat];
        if (loss.health) {
            arena_report(events, ARENA_ARTILLERY_HURT, seat, loss.by, loss.health,
                         hull_of(tank, config));
        }
        if (loss.health && !tank->health) {
            tank->died_in_turn = state->turn;
            arena_report(events, ARENA_ARTILLERY_KILL, loss.by, seat, 0, hull_of(tank, config));
        }
    }
}

static void take_toll(ArtilleryState *state, const ArtilleryConfig *config, ArenaEvents *events) {
    ArtilleryLoss losses[ARENA_CLASSIC_SEATS] = {{0}};
    uint32_t toll = (uint32_t)config->health_toll;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        ArtilleryTank *tank = &state->tanks[seat];
        losses[seat] = (ArtilleryLoss){toll < tank->health ? toll : tank->health, ARENA_NOBODY};
        tank->health -= losses[seat].health;
    }
    arena_report(events, ARENA_ARTILLERY_SUDDEN_DEATH, ARENA_NOBODY, ARENA_NOBODY, toll, NOWHERE);
    announce_losses(state, config, losses, events);
}

/* The wind holds for a whole round, so every side has the same. */
static void begin_round(ArtilleryState *state, const ArtilleryConfig *config, ArenaEvents *events) {
    state->round++;
    Fixed gust = state->round == 1 ? config->strongest_wind : config->strongest_gust;
    int64_t wind = (int64_t)state->wind + arena_random_between(&state->match.random, -gust, gust);
    state->wind = arena_clamp(wind, -config->strongest_wind, config->strongest_wind);
    if (config->sudden_death_round && state->round >= (uint32_t)config->sudden_death_round) {
        take_toll(state, config, events);
    }
}

/* Moves on to the next side that lives, unless the round has no more. */
static int32_t pass_to_next_side(ArtilleryState *state, const ArtilleryConfig *config) {
    do {
        state->side = (state->side + 1) % ARENA_CLASSIC_SEATS;
        if (state->side == (uint32_t)config->first_side) {
            return 0;
        }
    } while (!(living_sides(state, config) >> state->side & 1));
    return 1;
}

static void deal_turn(ArtilleryState *state, const ArtilleryConfig *config) {
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        ArtilleryTank *tank = &state->tanks[seat];
        int32_t is_up = config->together || (uint32_t)config->seats[seat].side == state->side;
        tank->has_turn = tank->health && is_up;
        tank->locked = tank->shot_has_hit = 0;
        tank->fuel = tank->has_turn ? config->fuel : tank->fuel;
        arena_artillery_resupply(tank, config);
    }
    enter(state, ARENA_ARTILLERY_AIMING);
}

static void begin_turn(ArtilleryState *state, const ArtilleryConfig *config, ArenaEvents *events) {
    state->turn++;
    if (state->round == 0 || config->together || !pass_to_next_side(state, config)) {
        begin_round(state, config, events);
        state->side = (uint32_t)config->first_side;
        if (!(living_sides(state, config) >> state->side & 1)) {
            pass_to_next_side(state, config);
        }
    }
    if (is_decided(state, config)) {
        enter(state, ARENA_ARTILLERY_RESTING);
        return;
    }
    deal_turn(state, config);
    arena_report(events, ARENA_ARTILLERY_TURN, ARENA_NOBODY, ARENA_NOBODY, state->round, NOWHERE);
}

static int32_t awaits_anyone(const ArtilleryState *state, const ArtilleryConfig *config) {
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        const ArtilleryTank *tank = &state->tanks[seat];
        if (tank->has_turn && tank->health && !tank->locked) {
            return 1;
        }
    }
    return 0;
}

static void fire_volley(ArtilleryState *state, const ArtilleryConfig *config, ArenaEvents *events) {
    uint32_t shells = 0;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        ArtilleryTank *tank = &state->tanks[seat];
        if (!tank->has_turn || !tank->health) {
            continue;
        }
        if (tank->touched) {
            arena_artillery_fire(state, config, seat, events);
            shells++;
        } else {
            arena_report(events, ARENA_ARTILLERY_PASS, seat, ARENA_NOBODY, 0,
                         hull_of(tank, config));
        }
        tank->touched = 0;
        tank->locked = 1;
    }
    if (shells) {
        arena_report(events, ARENA_ARTILLERY_VOLLEY, ARENA_NOBODY, ARENA_NOBODY, shells, NOWHERE);
    }
    enter(state, ARENA_ARTILLERY_FLYING);
}

static void follow_volley(ArtilleryState *state, const ArtilleryConfig *config,
                          ArenaEvents *events) {
    ArtilleryLoss losses[ARENA_CLASSIC_SEATS] = {{0}};
    int32_t flying = arena_artillery_fly(state, config, losses, events);
    int32_t falling = arena_artillery_settle(state, config);
    announce_losses(state, config, losses, events);
    if (!flying && !falling) {
        enter(state, ARENA_ARTILLERY_RESTING);
    }
}

static void end_turn(ArtilleryState *state, const ArtilleryConfig *config, ArenaEvents *events) {
    if (is_decided(state, config) ||
        (config->last_round && state->round >= (uint32_t)config->last_round)) {
        state->match.over = 1;
        return;
    }
    uint32_t hit = 0;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        hit |= state->tanks[seat].shot_has_hit;
    }
    if (hit && is_practice(config)) {
        arena_artillery_move_target(state, config);
    }
    begin_turn(state, config, events);
}

static void start(void *any_state, const void *any_config) {
    ArtilleryState *state = any_state;
    const ArtilleryConfig *config = any_config;
    for (int32_t point = 0; point < ARENA_ARTILLERY_POINTS; point++) {
        state->ground[point] = config->ground[point];
    }
    arena_artillery_place_tanks(state, config);
    if (is_practice(config)) {
        arena_artillery_move_target(state, config);
    }
    begin_turn(state, config, 0);
}

static void step(void *any_state, const void *any_config, const uint32_t *inputs,
                 ArenaEvents *events) {
    ArtilleryState *state = any_state;
    const ArtilleryConfig *config = any_config;
    state->phase_ticks++;
    ARENA_PHASE(events, arena_artillery_obey(state, config, inputs, events));
    if (state->phase == ARENA_ARTILLERY_AIMING) {
        if (!awaits_anyone(state, config) || state->phase_ticks >= (uint32_t)config->turn_ticks) {
            ARENA_PHASE(events, fire_volley(state, config, events));
        }
    } else if (state->phase == ARENA_ARTILLERY_FLYING) {
        ARENA_PHASE(events, follow_volley(state, config, events));
    } else if (state->phase_ticks >= (uint32_t)config->rest_ticks) {
        ARENA_PHASE(events, end_turn(state, config, events));
    }
}

const ArenaGame arena_artillery = {
    .state_words = sizeof(ArtilleryState) / sizeof(uint32_t),
    .rules_version = ARENA_ARTILLERY_RULES_VERSION,
    .min_seats = 2,
    .max_seats = ARENA_CLASSIC_SEATS,
    .check = arena_artillery_check_battle,
    .start = start,
    .step = step,
};

const ArenaGame arena_practice = {
    .state_words = sizeof(PracticeState) / sizeof(uint32_t),
    .rules_version = ARENA_ARTILLERY_RULES_VERSION,
    .min_seats = 1,
    .max_seats = ARENA_CLASSIC_SEATS,
    .check = arena_artillery_check_practice,
    .start = start,
    .step = step,
};
