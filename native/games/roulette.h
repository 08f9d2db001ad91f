/* Logo-bounce roulette. The origin is the centre of the area, and y points up. A place on the
 * border is its distance counter-clockwise from the top left corner. An event's seat is an entry's
 * position in the list.
 *
 * Each winner takes one bounce, among finalists: the entries of those who have not won yet, or as
 * many of them as fit, picked by lot. Version 1 has one bounce, and every entry is in it. */
#pragma once
#include "../match.h"

#define ARENA_ROULETTE_MAX_ENTRIES 10000
#define ARENA_ROULETTE_MAX_FINALISTS 200
#define ARENA_ROULETTE_MAX_WINNERS 100

enum {
    ARENA_ROULETTE_LAUNCH, /* the logo leaves the centre */
    ARENA_ROULETTE_HIT,    /* seat: whose section; value: the health left */
    ARENA_ROULETTE_OUT,    /* seat: whose section is removed; value: the names left */
    ARENA_ROULETTE_WIN,    /* seat: the last entry of a bounce */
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
    int32_t winners;
    int32_t applause_ticks; /* between a win and the next countdown */
    int32_t health[ARENA_ROULETTE_MAX_ENTRIES];
    int32_t person[ARENA_ROULETTE_MAX_ENTRIES]; /* the same for all of one person's entries */
} RouletteConfig;

typedef struct {
    ArenaVec pos;
    int32_t heading;
    Fixed speed;
} RouletteLogo;

/* The sections in counter-clockwise order, one for each finalist that is left. */
typedef struct {
    int32_t count;
    Fixed phase; /* where the first one begins */
    uint32_t owner[ARENA_ROULETTE_MAX_FINALISTS];
    Fixed length[ARENA_ROULETTE_MAX_FINALISTS];
} RouletteSections;

typedef struct {
    int32_t count;
    uint32_t entry[ARENA_ROULETTE_MAX_FINALISTS]; /* in list order */
} RouletteFinalists;

typedef struct {
    int32_t count;
    uint32_t entry[ARENA_ROULETTE_MAX_WINNERS]; /* in the order that they won */
} RouletteWinners;

typedef struct {
    ArenaMatch match;
    RouletteLogo logo;
    RouletteSections sections;
    /* These follow the finalists. */
    int32_t health[ARENA_ROULETTE_MAX_FINALISTS];
    uint32_t hit_tick[ARENA_ROULETTE_MAX_FINALISTS]; /* of the latest hit, or 0 */
    int32_t place[ARENA_ROULETTE_MAX_FINALISTS]; /* how many outlasted it, or 0 until it is out */
    RouletteFinalists finalists;
    RouletteWinners winners;
    uint32_t countdown_end; /* the tick after which a further bounce begins */
} RouletteState;

extern const ArenaGame arena_roulette;
