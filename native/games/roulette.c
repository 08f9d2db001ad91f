#include "roulette.h"
#include "../sweep.h"
#include "../trig.h"

/* The ranges in `check` leave room for two walls in one tick, at most. */
#define MAX_CONTACTS 3
#define QUARTER (ARENA_TURN / 4)

static const char *check(const void *any_config) {
    const RouletteConfig *config = any_config;
    const ArenaRange ranges[] = {
        {"lineup.names", config->lineup.names, 2, ARENA_ROULETTE_MAX_NAMES},
        {"half_area.x", config->half_area.x, 400 * ARENA_ONE, 1000 * ARENA_ONE},
        {"half_area.y", config->half_area.y, 400 * ARENA_ONE, 1000 * ARENA_ONE},
        {"half_logo.x", config->half_logo.x, 1, 200 * ARENA_ONE},
        {"half_logo.y", config->half_logo.y, 1, 200 * ARENA_ONE},
        {"variance", config->variance, 0, QUARTER / 2},
        {"flattest_angle", config->flattest_angle, 1, QUARTER / 4},
        {"lap_ticks", config->lap_ticks, ARENA_TICKS_PER_SECOND, ARENA_MAX_TICKS},
        {"top_speed", config->top_speed, ARENA_ONE, 200 * ARENA_ONE},
        {"slowest_speed", config->slowest_speed, ARENA_ONE, config->top_speed},
        {"speed_per_hit", config->speed_per_hit, 0, config->top_speed},
        {"easing_ticks", config->easing_ticks, 1, 10 * ARENA_TICKS_PER_SECOND},
    };
    const char *fault = ARENA_FIRST_FAULT(ranges);
    for (int32_t name = 0; !fault && name < config->lineup.names; name++) {
        fault = arena_out_of_range(&(ArenaRange){"health", config->health[name], 1, 99}, 1);
    }
    return fault;
}

static Fixed perimeter(const RouletteConfig *config) {
    return 4 * (config->half_area.x + config->half_area.y);
}

/* From 0 to just under `period`, whatever the sign. */
static int32_t wrapped(int64_t value, int32_t period) {
    return (int32_t)((value % period + period) % period);
}

/* How far the logo's centre can go. */
static ArenaVec reach_of(const RouletteConfig *config) {
    return arena_sub(config->half_area, config->half_logo);
}

/* Some stretches of the border are hit sooner than others. A uniform shuffle gives every name the
 * same chance of each, which is what makes the draw fair. */
static void seat_names(RouletteSections *sections, const RouletteConfig *config,
                       ArenaRandom *random) {
    int64_t whole = perimeter(config);
    int32_t count = sections->count = config->lineup.names;
    for (int32_t name = 0; name < count; name++) {
        int32_t seat = arena_random_between(random, 0, name);
        sections->owner[name] = sections->owner[seat];
        sections->owner[seat] = (uint32_t)name;
        sections->length[name] = (Fixed)(whole * (name + 1) / count - whole * name / count);
    }
    sections->phase = arena_random_between(random, 0, perimeter(config) - 1);
}

static void start(void *any_state, const void *any_config) {
    RouletteState *state = any_state;
    const RouletteConfig *config = any_config;
    ArenaRandom *random = &state->match.random;
    for (int32_t name = 0; name < config->lineup.names; name++) {
        state->health[name] = config->health[name];
    }
    seat_names(&state->sections, config, random);
    int32_t quarter = arena_random_between(random, 0, 3);
    int32_t flattest = config->flattest_angle;
    state->logo.heading =
        quarter * QUARTER + arena_random_between(random, flattest, QUARTER - flattest);
}

/* A damaged state must step without overflow too. */
static void keep_in_range(RouletteState *state, const RouletteConfig *config) {
    RouletteLogo *logo = &state->logo;
    ArenaVec reach = reach_of(config);
    logo->pos.x = arena_clamp(logo->pos.x, -reach.x, reach.x);
    logo->pos.y = arena_clamp(logo->pos.y, -reach.y, reach.y);
    logo->heading = wrapped(logo->heading, ARENA_TURN);
    logo->speed = arena_clamp(logo->speed, 0, config->top_speed);
    state->sections.count = arena_clamp(state->sections.count, 2, config->lineup.names);
}

static int32_t owner_of(const RouletteState *state, const RouletteConfig *config, int32_t section) {
    return (int32_t)(state->sections.owner[section] % (uint32_t)config->lineup.names);
}

static void turn_sections(RouletteSections *sections, const RouletteConfig *config) {
    Fixed whole = perimeter(config);
    sections->phase = wrapped((int64_t)sections->phase + whole / config->lap_ticks, whole);
}

/* The fewest hits that can end the draw: every name's health but the highest. */
static int32_t hits_to_come(const RouletteState *state, const RouletteConfig *config) {
    int32_t total = 0, highest = 0;
    for (int32_t name = 0; name < config->lineup.names; name++) {
        int32_t health = arena_clamp(state->health[name], 0, config->health[name]);
        total += health;
        highest = health > highest ? health : highest;
    }
    return total - highest;
}

static void pace_logo(RouletteState *state, const RouletteConfig *config) {
    int64_t hurry = (int64_t)config->speed_per_hit * hits_to_come(state, config);
    Fixed wanted = arena_clamp(config->slowest_speed + hurry, 0, config->top_speed);
    state->logo.speed += (wanted - state->logo.speed) / config->easing_ticks;
}

static Fixed place_on_border(ArenaVec point, ArenaVec half) {
    if (point.x == -half.x) {
        return half.y - point.y;
    }
    if (point.y == -half.y) {
        return 2 * half.y + half.x + point.x;
    }
    if (point.x == half.x) {
        return 3 * half.y + 2 * half.x + point.y;
    }
    return 4 * half.y + 3 * half.x - point.x;
}

static int32_t section_at(const RouletteSections *sections, const RouletteConfig *config,
                          ArenaVec point) {
    int64_t place = place_on_border(point, config->half_area);
    int64_t along = wrapped(place - sections->phase, perimeter(config));
    int32_t section = 0;
    while (section < sections->count - 1 && along >= sections->length[section]) {
        along -= sections->length[section++];
    }
    return section;
}

static void remove_section(RouletteSections *sections, const RouletteConfig *config, int32_t gone) {
    int32_t last = sections->count - 1;
    Fixed *before = &sections->length[gone == 0 ? last : gone - 1];
    Fixed *after = &sections->length[gone == last ? 0 : gone + 1];
    Fixed half = sections->length[gone] / 2, rest = sections->length[gone] - half;
    *before = arena_saturate((int64_t)*before + half);
    *after = arena_saturate((int64_t)*after + rest);
    /* The first section's start moves when it is the one that grows backward. */
    int64_t shift = gone == 0 ? half : gone == last ? -(int64_t)rest : 0;
    sections->phase = wrapped(sections->phase + shift, perimeter(config));
    for (int32_t section = gone; section < last; section++) {
        sections->owner[section] = sections->owner[section + 1];
        sections->length[section] = sections->length[section + 1];
    }
    sections->owner[last] = 0;
    sections->length[last] = 0;
    sections->count = last;
}

static void strike(RouletteState *state, const RouletteConfig *config, ArenaVec point,
                   ArenaEvents *events) {
    RouletteSections *sections = &state->sections;
    int32_t section = section_at(sections, config, point);
    int32_t name = owner_of(state, config, section);
    state->health[name] = arena_clamp((int64_t)state->health[name] - 1, 0, INT32_MAX);
    state->hit_tick[name] = state->match.tick;
    arena_report(events, ARENA_ROULETTE_HIT, name, ARENA_NOBODY, state->health[name], point);
    if (state->health[name] == 0) {
        remove_section(sections, config, section);
        state->place[name] = sections->count;
        arena_report(events, ARENA_ROULETTE_OUT, name, ARENA_NOBODY, sections->count, point);
    }
    if (sections->count == 1) {
        state->match.over = 1;
        arena_report(events, ARENA_ROULETTE_WIN, owner_of(state, config, 0), ARENA_NOBODY, 0,
                     state->logo.pos);
    }
}

/* -1 or +1 for the wall that a coordinate touches, and 0 between them. */
static int32_t wall_at(Fixed coordinate, Fixed reach) {
    return (coordinate >= reach) - (coordinate <= -reach);
}

static void bounce(RouletteState *state, const RouletteConfig *config, int32_t wall_x,
                   int32_t wall_y) {
    /* The way back into the area, in eighths of a turn, by the walls that the logo touches. */
    static const int32_t INWARD[3][3] = {{1, 0, 7}, {2, 0, 6}, {3, 4, 5}};
    int32_t inward = INWARD[wall_x + 1][wall_y + 1] * (QUARTER / 2);
    int32_t opening = wall_x && wall_y ? QUARTER / 2 : QUARTER;

    int32_t heading = state->logo.heading;
    heading = wall_x * arena_cos(heading) > 0 ? 2 * QUARTER - heading : heading;
    heading = wall_y * arena_sin(heading) > 0 ? -heading : heading;
    int32_t mirror = wrapped(heading - inward + 2 * QUARTER, ARENA_TURN) - 2 * QUARTER;

    /* The turn is drawn from those that leave the wall, and no turn at all is always among them. */
    int32_t widest = arena_clamp(arena_abs(mirror), opening - config->flattest_angle, opening - 1);
    int32_t low = arena_clamp(mirror - config->variance, -widest, widest);
    int32_t high = arena_clamp(mirror + config->variance, -widest, widest);
    int32_t angle = arena_random_between(&state->match.random, low, high);
    state->logo.heading = wrapped(inward + angle, ARENA_TURN);
}

static int32_t sign_of(Fixed value) {
    return value < 0 ? -1 : 1;
}

static Fixed sweep_axis(Fixed from, Fixed move, Fixed reach) {
    return arena_sweep_limit(sign_of(move) * from, arena_abs(move), reach);
}

static void move_logo(RouletteState *state, const RouletteConfig *config, ArenaEvents *events) {
    RouletteLogo *logo = &state->logo;
    ArenaVec reach = reach_of(config), half = config->half_area;
    Fixed left = ARENA_ONE;
    for (int32_t contact = 0; contact < MAX_CONTACTS && !state->match.over; contact++) {
        ArenaVec move = arena_polar(logo->heading, arena_mul(logo->speed, left));
        Fixed across = sweep_axis(logo->pos.x, move.x, reach.x);
        Fixed down = sweep_axis(logo->pos.y, move.y, reach.y);
        Fixed time = arena_earlier(across, down);
        logo->pos = arena_add(logo->pos, arena_scale(move, arena_earlier(time, ARENA_ONE)));
        if (time == ARENA_MISS) {
            return;
        }
        left = arena_mul(left, ARENA_ONE - time);
        /* Rounding stops the logo just short of the wall. */
        logo->pos.x = time == across ? sign_of(move.x) * reach.x : logo->pos.x;
        logo->pos.y = time == down ? sign_of(move.y) * reach.y : logo->pos.y;

        int32_t wall_x = wall_at(logo->pos.x, reach.x), wall_y = wall_at(logo->pos.y, reach.y);
        ArenaVec point = {wall_x ? wall_x * half.x : logo->pos.x,
                          wall_y ? wall_y * half.y : logo->pos.y};
        strike(state, config, point, events);
        bounce(state, config, wall_x, wall_y);
    }
}

static void step(void *any_state, const void *any_config, const uint32_t *inputs,
                 ArenaEvents *events) {
    RouletteState *state = any_state;
    const RouletteConfig *config = any_config;
    (void)inputs;
    ARENA_PHASE(events, keep_in_range(state, config));
    if (state->logo.speed == 0) {
        arena_report(events, ARENA_ROULETTE_LAUNCH, ARENA_NOBODY, ARENA_NOBODY, 0, state->logo.pos);
    }
    ARENA_PHASE(events, turn_sections(&state->sections, config));
    ARENA_PHASE(events, pace_logo(state, config));
    ARENA_PHASE(events, move_logo(state, config, events));
}

const ArenaGame arena_roulette = {
    .state_words = sizeof(RouletteState) / sizeof(uint32_t),
    .rules_version = 1,
    .min_seats = 0,
    .max_seats = 0,
    .check = check,
    .start = start,
    .step = step,
};
