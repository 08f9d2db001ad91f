/* The parts of a tick, and the limits that they rely on. */
#pragma once
#include "torus.h"

#define MINUTE (60 * ARENA_TICKS_PER_SECOND)
#define MAX_HULL_RADIUS (24 * ARENA_ONE)
#define MAX_TANK_SPEED (6 * ARENA_ONE)
#define MAX_BULLET_RADIUS (8 * ARENA_ONE)
#define MAX_BULLET_SPEED (16 * ARENA_ONE)

/* The harmful hits that one tank took in this tick. */
typedef struct {
    uint32_t count;
    uint32_t shooters; /* a bit for each seat */
} TanksHits;

/* What driving needs to know, in the classic game and in the party modes alike. */
typedef struct {
    Field field;
    TanksTank *tanks;
    const TanksPower *powers;
    int32_t seats;
    Fixed hull_radius;
} TanksTraffic;

/* One of the set bits, by lot. Every tie in a tick comes here, so no seat is favoured. */
int32_t arena_tanks_draw_lot(ArenaRandom *random, uint32_t entrants);
/* A bit for each of the highest merits. A merit of 0 never counts. */
uint32_t arena_tanks_best_of(const int64_t *merits, int32_t count);
/* A bit for each tank on the field whose centre is that near. */
uint32_t arena_tanks_within(Torus torus, const TanksTank *tanks, int32_t seats, ArenaVec pos,
                            Fixed distance);

int32_t arena_tanks_has_room(Field field, ArenaVec pos, Fixed radius);
const char *arena_tanks_check_spawns(Field field, const TanksSpawn *spawns, int32_t count,
                                     Fixed hull_radius);
const char *arena_tanks_check_power(const TanksPower *power, int32_t bullet_kinds);
const char *arena_tanks_check(const void *config);
void arena_tanks_drive(const TanksTraffic *traffic, const uint32_t *inputs);
void arena_tanks_move_bullets(TanksState *state, const TanksConfig *config, TanksHits *hits,
                              ArenaEvents *events);

static inline Field classic_field(const TanksConfig *config) {
    return (Field){config->cells, CLASSIC};
}

static inline int32_t on_field(const TanksTank *tank) {
    return tank->died_at == 0;
}

static inline int32_t are_enemies(const TanksConfig *config, int32_t seat, int32_t other) {
    return config->seats[seat].side != config->seats[other].side;
}

static inline void keep_below(uint32_t *index, int32_t count) {
    if (*index >= (uint32_t)count) {
        *index = 0;
    }
}

static inline void keep_inside(Torus torus, ArenaVec *pos) {
    if ((uint32_t)pos->x >= (uint32_t)torus.width || (uint32_t)pos->y >= (uint32_t)torus.height) {
        *pos = (ArenaVec){0, 0};
    }
}

static inline void keep_speed(ArenaVec *vel) {
    if ((uint32_t)vel->x + MAX_BULLET_SPEED > 2 * MAX_BULLET_SPEED ||
        (uint32_t)vel->y + MAX_BULLET_SPEED > 2 * MAX_BULLET_SPEED) {
        *vel = (ArenaVec){0, 0};
    }
}
