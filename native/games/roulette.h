/* Logo-bounce roulette. The origin is the centre of the area, and y points up. A place on the
 * border is its distance counter-clockwise from the top left corner. An event's seat is a name's
 * position in the list. */
#pragma once
#include "../match.h"

#define ARENA_ROULETTE_MAX_NAMES 200

enum {
    ARENA_ROULETTE_LAUNCH, /* the logo leaves the centre */
    ARENA_ROULETTE_HIT,    /* seat: whose section; value: the health left */
    ARENA_ROULETTE_OUT,    /* seat: whose section is removed; value: the names left */
    ARENA_ROULETTE_WIN,    /* seat: the last name */
};

typedef struct {
    ArenaSetup setup;
    ArenaLineup lineup;
    ArenaVec half_area;
    ArenaVec half_logo;
    int32_t variance;
    int32_t flattest_angle; /* a random turn never brings the logo closer to a wall than this */
    int32_t lap_ticks;
    Fixed slowest_speed, top_speed;
    Fixed speed_per_hit; /* for each hit that must still come */
    int32_t easing_ticks;
    int32_t health[ARENA_ROULETTE_MAX_NAMES];
} RouletteConfig;

typedef struct {
    ArenaVec pos;
    int32_t heading;
    Fixed speed;
} RouletteLogo;

/* The sections in counter-clockwise order, one for each name that is left. */
typedef struct {
    int32_t count;
    Fixed phase; /* where the first one begins */
    uint32_t owner[ARENA_ROULETTE_MAX_NAMES];
    Fixed length[ARENA_ROULETTE_MAX_NAMES];
} RouletteSections;

typedef struct {
    ArenaMatch match;
    RouletteLogo logo;
    RouletteSections sections;
    /* These follow the list. */
    int32_t health[ARENA_ROULETTE_MAX_NAMES];
    uint32_t hit_tick[ARENA_ROULETTE_MAX_NAMES]; /* of the latest hit, or 0 */
    int32_t place[ARENA_ROULETTE_MAX_NAMES];     /* how many outlasted it, or 0 until it is out */
} RouletteState;

extern const ArenaGame arena_roulette;
