#include "roulette.h"
#include "../sweep.h"
#include "../trig.h"

/* The ranges in `check` leave room for two walls in one tick, at most. */
#define MAX_CONTACTS 3
#define QUARTER (ARENA_TURN / 4)

/* Version 1 keeps no finalists and no winners. */
static int32_t has_lots(const RouletteConfig *config) {
    return config->setup.rules_version >= 2;
}

static const char *check(const void *any_config) {
    const RouletteConfig *config = any_config;
    int32_t lots = has_lots(config);
    const ArenaRange ranges[] = {
        {"lineup.names", config->lineup.names, 2,
         lots ? ARENA_ROULETTE_MAX_ENTRIES : ARENA_ROULETTE_MAX_FINALISTS},
        {"winners", config->winners, lots, lots * ARENA_ROULETTE_MAX_WINNERS},
        {"applause_ticks", config->applause_ticks, lots, 60 * ARENA_TICKS_PER_SECOND},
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

static int32_t finalists_of(const RouletteState *state, const RouletteConfig *config) {
    return has_lots(config) ? state->finalists.count : config->lineup.names;
}

static int32_t entry_of(const RouletteState *state, const RouletteConfig *config,
                        int32_t finalist) {
    uint32_t entry = has_lots(config) ? state->finalists.entry[finalist] : (uint32_t)finalist;
    return (int32_t)(entry % (uint32_t)config->lineup.names);
}

static int32_t has_won(const RouletteWinners *winners, const RouletteConfig *config,
                       int32_t entry) {
    int32_t found = 0;
    for (int32_t winner = 0; winner < winners->count && !found; winner++) {
        uint32_t won = winners->entry[winner] % (uint32_t)config->lineup.names;
        found = config->person[won] == config->person[entry];
    }
    return found;
}

static int32_t entries_left(const RouletteWinners *winners, const RouletteConfig *config) {
    int32_t left = 0;
    for (int32_t entry = 0; entry < config->lineup.names; entry++) {
        left += !has_won(winners, config, entry);
    }
    return left;
}

/* Selection sampling: every set of that size is as likely. Where all fit, it draws no random
 * number, so a seed gives the winner that it gave in version 1. */
static void pick_finalists(RouletteState *state, const RouletteConfig *config) {
    RouletteFinalists *finalists = &state->finalists;
    int32_t left = entries_left(&state->winners, config);
    *finalists = (RouletteFinalists){0};
    for (int32_t entry = 0; entry < config->lineup.names; entry++) {
        int32_t room = ARENA_ROULETTE_MAX_FINALISTS - finalists->count;
        if (!has_won(&state->winners, config, entry)) {
            if (room >= left || arena_random_between(&state->match.random, 1, left) <= room) {
                finalists->entry[finalists->count++] = (uint32_t)entry;
            }
            left--;
        }
    }
}

/* Some stretches of the border are hit sooner than others. A uniform shuffle gives every name the
 * same chance of each, which is what makes the draw fair. */
static void seat_names(RouletteSections *sections, const RouletteConfig *config, int32_t count,
                       ArenaRandom *random) {
    int64_t whole = perimeter(config);
    *sections = (RouletteSections){.count = count};
    for (int32_t name = 0; name < count; name++) {
        int32_t seat = arena_random_between(random, 0, name);
        sections->owner[name] = sections->owner[seat];
        sections->owner[seat] = (uint32_t)name;
        sections->length[name] = (Fixed)(whole * (name + 1) / count - whole * name / count);
    }
    sections->phase = arena_random_between(random, 0, perimeter(config) - 1);
}

static void set_up_bounce(RouletteState *state, const RouletteConfig *config) {
    ArenaRandom *random = &state->match.random;
    if (has_lots(config)) {
        pick_finalists(state, config);
    }
    int32_t count = finalists_of(state, config);
    for (int32_t name = 0; name < ARENA_ROULETTE_MAX_FINALISTS; name++) {
        state->health[name] = name < count ? config->health[entry_of(state, config, name)] : 0;
        state->hit_tick[name] = 0;
        state->place[name] = 0;
    }
    seat_names(&state->sections, config, count, random);
    state->logo = (RouletteLogo){0};
    int32_t quarter = arena_random_between(random, 0, 3);
    int32_t flattest = config->flattest_angle;
    state->logo.heading =
        quarter * QUARTER + arena_random_between(random, flattest, QUARTER - flattest);
}

static void start(void *state, const void *config) {
    set_up_bounce(state, config);
}

/* A damaged state must step without overflow too. */
static void keep_in_range(RouletteState *state, const RouletteConfig *config) {
    RouletteLogo *logo = &state->logo;
    ArenaVec reach = reach_of(config);
    logo->pos.x = arena_clamp(logo->pos.x, -reach.x, reach.x);
    logo->pos.y = arena_clamp(logo->pos.y, -reach.y, reach.y);
    logo->heading = wrapped(logo->heading, ARENA_TURN);
    logo->speed = arena_clamp(logo->speed, 0, config->top_speed);
    if (has_lots(config)) {
        state->finalists.count =
            arena_clamp(state->finalists.count, 1, ARENA_ROULETTE_MAX_FINALISTS);
        state->winners.count = arena_clamp(state->winners.count, 0, config->winners - 1);
    }
    /* The last person left may have a bounce to themselves. */
    int32_t fewest = has_lots(config) ? 1 : 2;
    state->sections.count = arena_clamp(state->sections.count, fewest, finalists_of(state, config));
}

static int32_t owner_of(const RouletteState *state, const RouletteConfig *config, int32_t section) {
    return (int32_t)(state->sections.owner[section] % (uint32_t)finalists_of(state, config));
}

static void turn_sections(RouletteSections *sections, const RouletteConfig *config) {
    Fixed whole = perimeter(config);
    sections->phase = wrapped((int64_t)sections->phase + whole / config->lap_ticks, whole);
}

/* The fewest hits that can end the draw: every name's health but the highest. */
static int32_t hits_to_come(const RouletteState *state, const RouletteConfig *config) {
    int32_t total = 0, highest = 0;
    for (int32_t name = 0; name < finalists_of(state, config); name++) {
        int32_t full = config->health[entry_of(state, config, name)];
        int32_t health = arena_clamp(state->health[name], 0, full);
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

static int32_t entry_at(const RouletteState *state, const RouletteConfig *config, int32_t section) {
    return entry_of(state, config, owner_of(state, config, section));
}

/* One section is left, or all that are left are one person's. */
static int32_t is_decided(const RouletteState *state, const RouletteConfig *config) {
    int32_t person = config->person[entry_at(state, config, 0)], section = 1;
    while (has_lots(config) && section < state->sections.count &&
           config->person[entry_at(state, config, section)] == person) {
        section++;
    }
    return section == state->sections.count;
}

static void knock_out(RouletteState *state, const RouletteConfig *config, int32_t section) {
    int32_t name = owner_of(state, config, section);
    remove_section(&state->sections, config, section);
    state->place[name] = state->sections.count;
}

static void strike(RouletteState *state, const RouletteConfig *config, ArenaVec point,
                   ArenaEvents *events) {
    RouletteSections *sections = &state->sections;
    int32_t section = section_at(sections, config, point);
    int32_t name = owner_of(state, config, section), entry = entry_of(state, config, name);
    state->health[name] = arena_clamp((int64_t)state->health[name] - 1, 0, INT32_MAX);
    state->hit_tick[name] = state->match.tick;
    arena_report(events, ARENA_ROULETTE_HIT, entry, ARENA_NOBODY, state->health[name], point);
    if (state->health[name] == 0) {
        knock_out(state, config, section);
        arena_report(events, ARENA_ROULETTE_OUT, entry, ARENA_NOBODY, sections->count, point);
    }
}

static void judge_bounce(RouletteState *state, const RouletteConfig *config, ArenaEvents *events) {
    RouletteWinners *winners = &state->winners;
    if (!is_decided(state, config)) {
        return;
    }
    while (state->sections.count > 1) {
        knock_out(state, config, 1);
    }
    int32_t entry = entry_at(state, config, 0);
    arena_report(events, ARENA_ROULETTE_WIN, entry, ARENA_NOBODY, 0, state->logo.pos);
    if (has_lots(config)) {
        winners->entry[winners->count++] = (uint32_t)entry;
    }
    if (winners->count < config->winners && entries_left(winners, config)) {
        int32_t wait = config->applause_ticks + config->setup.countdown_ticks;
        state->countdown_end = state->match.tick + (uint32_t)wait;
    } else {
        state->match.over = 1;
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
    for (int32_t contact = 0; contact < MAX_CONTACTS && !is_decided(state, config); contact++) {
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
    if (has_lots(config) && state->match.tick <= state->countdown_end) {
        if (state->countdown_end - state->match.tick == (uint32_t)config->setup.countdown_ticks) {
            ARENA_PHASE(events, set_up_bounce(state, config));
        }
        return;
    }
    if (state->logo.speed == 0) {
        arena_report(events, ARENA_ROULETTE_LAUNCH, ARENA_NOBODY, ARENA_NOBODY, 0, state->logo.pos);
    }
    ARENA_PHASE(events, turn_sections(&state->sections, config));
    ARENA_PHASE(events, pace_logo(state, config));
    ARENA_PHASE(events, move_logo(state, config, events));
    ARENA_PHASE(events, judge_bounce(state, config, events));
}

const ArenaGame arena_roulette = {
    .state_words = sizeof(RouletteState) / sizeof(uint32_t),
    .rules_version = 2,
    .min_seats = 0,
    .max_seats = 0,
    .check = check,
    .start = start,
    .step = step,
};
