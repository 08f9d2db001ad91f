/* One tick of Tanked!: cannons, lives, items and the verdict. */
#include "../../trig.h"
#include "parts.h"

int32_t arena_tanks_draw_lot(ArenaRandom *random, uint32_t entrants) {
    int32_t found[32] = {0}, count = 0;
    for (int32_t bit = 0; entrants != 0; bit++, entrants >>= 1) {
        if (entrants & 1) {
            found[count++] = bit;
        }
    }
    return found[count > 1 ? arena_random_between(random, 0, count - 1) : 0];
}

uint32_t arena_tanks_best_of(const int64_t *merits, int32_t count) {
    uint32_t best = 0;
    int64_t highest = 1;
    for (int32_t i = 0; i < count; i++) {
        if (merits[i] >= highest) {
            best = (merits[i] == highest ? best : 0) | 1u << i;
            highest = merits[i];
        }
    }
    return best;
}

static void place_tank(TanksTank *tank, const TanksConfig *config, int32_t spawn) {
    tank->pos = config->spawns[spawn].pos;
    tank->heading = (uint32_t)config->spawns[spawn].heading % ARENA_TURN;
    tank->died_at = 0;
    tank->ammo = (uint32_t)config->magazine;
    tank->shield_ticks = (uint32_t)config->shield_ticks;
}

static void start(void *any_state, const void *any_config) {
    TanksState *state = any_state;
    const TanksConfig *config = any_config;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        state->tanks[seat].lives = (uint32_t)config->lives;
        place_tank(&state->tanks[seat], config, config->seats[seat].first_spawn);
    }
}

/* A damaged state must step without overflow, and without reading outside a table. */
static void keep_in_range(TanksState *state, const TanksConfig *config) {
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        keep_inside(CLASSIC, &state->tanks[seat].pos);
        keep_below(&state->tanks[seat].power, config->power_count);
    }
    keep_below(&state->bullet_count, ARENA_TANKS_MAX_BULLETS + 1);
    for (uint32_t i = 0; i < state->bullet_count; i++) {
        TanksBullet *bullet = &state->bullets[i];
        keep_inside(CLASSIC, &bullet->pos);
        keep_below(&bullet->owner, config->setup.seats);
        keep_below(&bullet->kind, config->bullet_kind_count);
        keep_speed(&bullet->vel);
    }
}

static int32_t has_bullet_to_spare(const TanksState *state, int32_t seat) {
    uint32_t flying = 0;
    for (uint32_t i = 0; i < state->bullet_count; i++) {
        flying += state->bullets[i].owner == (uint32_t)seat;
    }
    return flying < ARENA_TANKS_BULLETS_EACH && state->bullet_count < ARENA_TANKS_MAX_BULLETS;
}

static void fire_cannons(TanksState *state, const TanksConfig *config, const uint32_t *inputs,
                         ArenaEvents *events) {
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        TanksTank *tank = &state->tanks[seat];
        if (!on_field(tank) || (tank->cannon_ticks > 0 && --tank->cannon_ticks > 0)) {
            continue;
        }
        if (tank->ammo == 0) {
            tank->ammo = (uint32_t)config->magazine;
            arena_report(events, ARENA_TANKS_RELOADED, seat, ARENA_NOBODY, 0, tank->pos);
        }
        if (!(inputs[seat] & ARENA_TANKS_FIRE) || !has_bullet_to_spare(state, seat)) {
            continue;
        }
        const TanksPower *power = &config->powers[tank->power];
        Fixed speed = config->bullet_kinds[power->bullet_kind].speed;
        /* From the hull's centre, not the muzzle, or a tank against a wall shoots through it. */
        state->bullets[state->bullet_count++] =
            (TanksBullet){.pos = tank->pos,
                          .vel = arena_polar((int32_t)tank->heading, speed),
                          .owner = (uint32_t)seat,
                          .kind = (uint32_t)power->bullet_kind};
        tank->shots++;
        tank->cannon_ticks = (uint32_t)(--tank->ammo ? power->shot_ticks : power->reload_ticks);
        arena_report(events, ARENA_TANKS_SHOT, seat, ARENA_NOBODY, tank->heading, tank->pos);
    }
}

/* Returns a bit for each side that killed an enemy. */
static uint32_t take_hits(TanksState *state, const TanksConfig *config, const TanksHits *hits,
                          ArenaEvents *events) {
    uint32_t scoring_sides = 0;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        TanksTank *tank = &state->tanks[seat];
        tank->shield_ticks -= tank->shield_ticks > 0;
        if (hits[seat].count == 0) {
            continue;
        }
        int32_t survives = hits[seat].count == 1 && config->powers[tank->power].absorbs_hit;
        tank->power = 0;
        if (survives) {
            arena_report(events, ARENA_TANKS_ABSORB, seat, ARENA_NOBODY, 0, tank->pos);
            continue;
        }
        int32_t killer = arena_tanks_draw_lot(&state->match.random, hits[seat].shooters);
        if (are_enemies(config, killer, seat)) {
            state->tanks[killer].kills++;
            scoring_sides |= 1u << config->seats[killer].side;
        }
        tank->lives -= tank->lives > 0;
        tank->died_at = state->match.tick;
        tank->cannon_ticks = 0;
        arena_report(events, ARENA_TANKS_KILL, killer, seat, tank->lives, tank->pos);
    }
    return scoring_sides;
}

uint32_t arena_tanks_within(Torus torus, const TanksTank *tanks, int32_t seats, ArenaVec pos,
                            Fixed distance) {
    uint32_t near = 0;
    for (int32_t seat = 0; seat < seats; seat++) {
        if (closer_than(torus, pos, tanks[seat].pos, distance) && on_field(&tanks[seat])) {
            near |= 1u << seat;
        }
    }
    return near;
}

static void collect_items(TanksState *state, const TanksConfig *config, ArenaEvents *events) {
    for (int32_t i = 0; i < config->spot_count; i++) {
        TanksSpot *spot = &state->spots[i];
        ArenaVec at = config->spots[i];
        keep_below(&spot->power, config->power_count);
        if (spot->power == 0) {
            if (++spot->empty_ticks >= (uint32_t)config->item_ticks) {
                int32_t power =
                    arena_random_between(&state->match.random, 1, config->power_count - 1);
                *spot = (TanksSpot){.power = (uint32_t)power};
                arena_report(events, ARENA_TANKS_ITEM, ARENA_NOBODY, ARENA_NOBODY, spot->power, at);
            }
            continue;
        }
        uint32_t takers = arena_tanks_within(CLASSIC, state->tanks, config->setup.seats, at,
                                             config->hull_radius + config->item_radius);
        if (takers != 0) {
            int32_t seat = arena_tanks_draw_lot(&state->match.random, takers);
            state->tanks[seat].power = spot->power;
            arena_report(events, ARENA_TANKS_PICKUP, seat, ARENA_NOBODY, spot->power, at);
            *spot = (TanksSpot){0};
        }
    }
}

/* The squared distance to the nearest enemy, or 0 if a tank stands there. */
static int64_t safety_of(const TanksState *state, const TanksConfig *config, int32_t seat,
                         ArenaVec pos) {
    int64_t nearest =
        arena_tanks_within(CLASSIC, state->tanks, config->setup.seats, pos, 2 * config->hull_radius)
            ? 0
            : INT64_MAX;
    for (int32_t other = 0; other < config->setup.seats; other++) {
        ArenaVec way = way_to(CLASSIC, pos, state->tanks[other].pos);
        if (on_field(&state->tanks[other]) && are_enemies(config, seat, other) &&
            dot(way, way) < nearest) {
            nearest = dot(way, way);
        }
    }
    return nearest;
}

static void respawn_tanks(TanksState *state, const TanksConfig *config, ArenaEvents *events) {
    uint32_t due = 0;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        const TanksTank *tank = &state->tanks[seat];
        if (!on_field(tank) && tank->lives > 0 &&
            state->match.tick - tank->died_at >= (uint32_t)config->respawn_ticks) {
            due |= 1u << seat;
        }
    }
    while (due != 0) {
        int32_t seat = arena_tanks_draw_lot(&state->match.random, due);
        due &= ~(1u << seat);
        int64_t safety[ARENA_CLASSIC_SEATS] = {0};
        for (int32_t spawn = 0; spawn < ARENA_TANKS_SPAWNS; spawn++) {
            safety[spawn] = safety_of(state, config, seat, config->spawns[spawn].pos);
        }
        place_tank(&state->tanks[seat], config,
                   arena_tanks_draw_lot(&state->match.random,
                                        arena_tanks_best_of(safety, ARENA_TANKS_SPAWNS)));
        arena_report(events, ARENA_TANKS_RESPAWN, seat, ARENA_NOBODY, 0, state->tanks[seat].pos);
    }
}

static void judge_match(TanksState *state, const TanksConfig *config, uint32_t scoring_sides,
                        ArenaEvents *events) {
    uint32_t sides = 0;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        sides |= (uint32_t)(state->tanks[seat].lives > 0) << config->seats[seat].side;
    }
    uint32_t played = state->match.tick - (uint32_t)config->setup.countdown_ticks;
    uint32_t limit = (uint32_t)config->limit_ticks;
    if (limit > 0 && played >= limit) {
        int64_t lives[ARENA_CLASSIC_SEATS] = {0};
        for (int32_t seat = 0; seat < config->setup.seats; seat++) {
            lives[config->seats[seat].side] += state->tanks[seat].lives;
        }
        sides = arena_tanks_best_of(lives, ARENA_CLASSIC_SEATS);
        if (played > limit && (sides & scoring_sides) != 0) {
            sides &= scoring_sides;
        }
        if (played == limit && !arena_at_most_one(sides)) {
            arena_report(events, ARENA_TANKS_OVERTIME, ARENA_NOBODY, ARENA_NOBODY, 0,
                         (ArenaVec){WIDTH / 2, HEIGHT / 2});
        }
    }
    if (arena_at_most_one(sides)) {
        state->winning_sides = sides;
        state->match.over = 1;
    }
}

static void step(void *any_state, const void *any_config, const uint32_t *inputs,
                 ArenaEvents *events) {
    TanksState *state = any_state;
    const TanksConfig *config = any_config;
    TanksTraffic traffic = {classic_field(config), state->tanks, config->powers,
                            config->setup.seats, config->hull_radius};
    TanksHits hits[ARENA_CLASSIC_SEATS] = {0};
    uint32_t scoring_sides;
    ARENA_PHASE(events, keep_in_range(state, config));
    ARENA_PHASE(events, arena_tanks_drive(&traffic, inputs));
    ARENA_PHASE(events, fire_cannons(state, config, inputs, events));
    ARENA_PHASE(events, arena_tanks_move_bullets(state, config, hits, events));
    ARENA_PHASE(events, scoring_sides = take_hits(state, config, hits, events));
    ARENA_PHASE(events, collect_items(state, config, events));
    ARENA_PHASE(events, respawn_tanks(state, config, events));
    ARENA_PHASE(events, judge_match(state, config, scoring_sides, events));
}

const ArenaGame arena_tanks = {
    .state_words = sizeof(TanksState) / sizeof(uint32_t),
    .rules_version = 1,
    .min_seats = 2,
    .max_seats = ARENA_TANKS_SPAWNS,
    .check = arena_tanks_check,
    .start = start,
    .step = step,
};
