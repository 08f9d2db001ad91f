/* Artillery and target practice. The origin is the bottom left corner of the field, and y points
 * up. The ground is a height at every fourth unit, joined by straight lines. */
#pragma once
#include "../match.h"

#define ARENA_ARTILLERY_RULES_VERSION 1
#define ARENA_ARTILLERY_SPANS 320
#define ARENA_ARTILLERY_POINTS 321
#define ARENA_ARTILLERY_SPAN_UNITS 4
/* Room for the weapons of any version. */
#define ARENA_ARTILLERY_MAX_WEAPONS 4
/* A shell that bursts flies on as the middle petal, with up to this many more beside it. */
#define ARENA_ARTILLERY_SIDE_PETALS 4
/* Degrees, counter-clockwise from the right. */
#define ARENA_ARTILLERY_MAX_ANGLE 180
#define ARENA_ARTILLERY_MAX_POWER 100

/* An input word holds an angle, a power, three keys, a weapon and a stamp. A word counts only in
 * the turn whose stamp it has, so one that is stale changes nothing, and neither does 0. */
enum {
    ARENA_ARTILLERY_POWER_SHIFT = 8, /* the angle lies below it */
    ARENA_ARTILLERY_POWER_BITS = 7,
    ARENA_ARTILLERY_LEFT = 0x20000,
    ARENA_ARTILLERY_RIGHT = 0x40000,
    ARENA_ARTILLERY_FIRE = 0x80000,
};

/* How many weapons one version of the rules has, and where its input word keeps the rest. */
typedef struct {
    uint32_t weapons;
    uint32_t weapon_shift, weapon_bits;
    uint32_t stamp_shift; /* the stamp fills the word from here, and counts turns from 1 */
} ArtilleryVersion;

enum {
    ARENA_ARTILLERY_AIMING,
    ARENA_ARTILLERY_FLYING, /* until every shell has landed and every tank has settled */
    ARENA_ARTILLERY_RESTING,
};

enum {
    ARENA_ARTILLERY_TURN,   /* a turn began; value: the round */
    ARENA_ARTILLERY_LOCK,   /* seat: who locked in */
    ARENA_ARTILLERY_PASS,   /* seat: who let the time run out */
    ARENA_ARTILLERY_VOLLEY, /* value: how many shells */
    ARENA_ARTILLERY_SHOT,   /* seat: who fired; value: the weapon */
    ARENA_ARTILLERY_BLOOM,  /* a shell burst into petals; seat: its owner */
    ARENA_ARTILLERY_BLAST,  /* seat: who fired; other_seat: who took it full on; value: weapon */
    ARENA_ARTILLERY_HURT,   /* seat: who was hurt; other_seat: by whom; value: the health lost */
    ARENA_ARTILLERY_KILL,   /* seat: who fired; other_seat: who died */
    ARENA_ARTILLERY_SUDDEN_DEATH, /* value: the health that everyone loses */
    ARENA_ARTILLERY_TARGET_HIT,   /* seat: who hit it; value: their hits */
};

typedef struct {
    int32_t damage;
    int32_t slots, percent, at_least; /* of a loadout */
    Fixed weight;                     /* the share of gravity and wind that it feels */
    Fixed blast_radius;               /* how far beyond a hull its damage fades to nothing */
    Fixed crater_radius;
    int32_t side_petals;
} ArtilleryWeapon;

typedef struct {
    int32_t side; /* a team, or in a free for all the seat itself */
    Fixed x;
    int32_t angle, power;
} ArtillerySeat;

/* Where a practice target may go. */
typedef struct {
    Fixed radius; /* 0 in a battle */
    Fixed margin; /* from the sides of the field */
    Fixed nearest, farthest;
    Fixed lowest, highest; /* above the ground */
} ArtilleryTargets;

typedef struct {
    ArenaSetup setup;
    ArtillerySeat seats[ARENA_CLASSIC_SEATS];
    int32_t teams, together, friendly_fire, same_loadout;
    int32_t first_side;
    int32_t health;
    int32_t turn_ticks, rest_ticks;
    int32_t last_round;                      /* 0 for no limit */
    int32_t sudden_death_round, health_toll; /* round 0 for never */
    Fixed fuel, drive_speed;                 /* fuel is a distance */
    Fixed steepest_climb, steepest_ground;   /* rise over run */
    Fixed bedrock;
    Fixed hull_radius, hull_height, half_track, barrel_length;
    Fixed gravity, strongest_wind, strongest_gust;
    Fixed slowest_shell, fastest_shell;
    Fixed bloom_height, petal_spread;
    ArtilleryTargets targets;
    ArtilleryWeapon weapons[ARENA_ARTILLERY_MAX_WEAPONS];
    Fixed ground[ARENA_ARTILLERY_POINTS];
} ArtilleryConfig;

typedef struct {
    ArenaVec pos, vel;
    uint32_t flying;
} ArtilleryShell;

/* A tank's latest shot. It stays after the landing, and is all that its trail needs. */
typedef struct {
    uint32_t turn; /* 0 before the first */
    uint32_t weapon, age_ticks, bloomed;
    ArenaVec origin, launch, pull;
    ArtilleryShell shell;
    ArtilleryShell petals[ARENA_ARTILLERY_SIDE_PETALS];
} ArtilleryShot;

/* Counters are unsigned, so that even a damaged one cannot overflow. */
typedef struct {
    ArenaVec pos; /* the middle of its tracks' underside */
    Fixed fall_speed, fuel;
    uint32_t health, died_in_turn;
    uint32_t angle, power, weapon;
    uint32_t ammo[ARENA_ARTILLERY_MAX_WEAPONS];
    uint32_t has_turn, touched, locked;
    uint32_t shots, hits, damage, kills;
    uint32_t shot_has_hit;
    ArtilleryShot shot;
} ArtilleryTank;

typedef struct {
    ArenaMatch match;
    uint32_t turn, round, side;
    uint32_t phase, phase_ticks;
    Fixed wind;
    ArenaVec target;
    ArtilleryTank tanks[ARENA_CLASSIC_SEATS];
    Fixed ground[ARENA_ARTILLERY_POINTS];
} ArtilleryState;

typedef ArtilleryConfig PracticeConfig;
typedef ArtilleryState PracticeState;

/* By version, from 1. */
extern const ArtilleryVersion arena_artillery_versions[ARENA_ARTILLERY_RULES_VERSION];
extern const ArenaGame arena_artillery;
extern const ArenaGame arena_practice;
