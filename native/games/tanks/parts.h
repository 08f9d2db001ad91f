/* The parts of a tick, and the limits that they rely on. */
#pragma once
#include "torus.h"

#define MAX_HULL_RADIUS (24 * ARENA_ONE)
#define MAX_TANK_SPEED (6 * ARENA_ONE)
#define MAX_BULLET_RADIUS (8 * ARENA_ONE)
#define MAX_BULLET_SPEED (16 * ARENA_ONE)

/* The harmful hits that one tank took in this tick. */
typedef struct {
    uint32_t count;
    uint32_t shooters; /* a bit for each seat */
} TanksHits;

const char *arena_tanks_check(const void *config);
void arena_tanks_drive(TanksState *state, const TanksConfig *config, const uint32_t *inputs);
void arena_tanks_move_bullets(TanksState *state, const TanksConfig *config, TanksHits *hits,
                              ArenaEvents *events);

static inline int32_t on_field(const TanksTank *tank) {
    return tank->died_at == 0;
}

static inline int32_t are_enemies(const TanksConfig *config, int32_t seat, int32_t other) {
    return config->seats[seat].side != config->seats[other].side;
}
