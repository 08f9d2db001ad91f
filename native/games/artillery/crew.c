/* A tank between shots: its ammunition, its player's orders, driving and settling. */
#include "parts.h"

static Fixed resting_height(const ArtilleryState *state, const ArtilleryConfig *config, Fixed x) {
    return arena_artillery_resting_height(state->ground, config->half_track, x);
}

static uint32_t roll_ammo(ArenaRandom *random, const ArtilleryWeapon *weapon) {
    int32_t filled = 0;
    for (int32_t slot = 0; slot < weapon->slots; slot++) {
        filled += arena_random_between(random, 0, 99) < weapon->percent;
    }
    return (uint32_t)arena_clamp(filled, weapon->at_least, weapon->slots);
}

void arena_artillery_place_tanks(ArtilleryState *state, const ArtilleryConfig *config) {
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        const ArtillerySeat *own = &config->seats[seat];
        ArtilleryTank *tank = &state->tanks[seat];
        tank->pos = (ArenaVec){own->x, resting_height(state, config, own->x)};
        tank->health = (uint32_t)config->health;
        tank->fuel = config->fuel;
        tank->angle = (uint32_t)own->angle;
        tank->power = (uint32_t)own->power;
        for (uint32_t weapon = 0; weapon < version_of(config)->weapons; weapon++) {
            tank->ammo[weapon] = seat > 0 && config->same_loadout
                                     ? state->tanks[0].ammo[weapon]
                                     : roll_ammo(&state->match.random, &config->weapons[weapon]);
        }
    }
}

/* Leaves the tank with a loaded weapon selected. It falls back on the plain one first, and then on
 * the last, so that nobody is handed their strongest by surprise. */
void arena_artillery_resupply(ArtilleryTank *tank, const ArtilleryConfig *config) {
    uint32_t weapons = version_of(config)->weapons;
    if (tank->ammo[tank->weapon % weapons]) {
        return;
    }
    for (uint32_t back = weapons; back > 0; back--) {
        tank->weapon = back % weapons;
        if (tank->ammo[tank->weapon]) {
            return;
        }
    }
    tank->weapon = 0;
    tank->ammo[0] = 1;
}

static int32_t runs_into_a_tank(const ArtilleryState *state, const ArtilleryConfig *config,
                                Fixed from, Fixed to) {
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        const ArtilleryTank *other = &state->tanks[seat];
        Fixed gap = distance_between(other->pos.x, to);
        if (other->health && gap < 2 * config->hull_radius &&
            gap < distance_between(other->pos.x, from)) {
            return 1;
        }
    }
    return 0;
}

static void drive(ArtilleryState *state, const ArtilleryConfig *config, ArtilleryTank *tank,
                  int32_t way) {
    int64_t wanted = (int64_t)tank->pos.x + way * arena_clamp(tank->fuel, 0, config->drive_speed);
    Fixed x = arena_clamp(wanted, config->hull_radius, WIDTH - config->hull_radius);
    Fixed y = resting_height(state, config, x), run = distance_between(x, tank->pos.x);
    if ((int64_t)y - tank->pos.y <= arena_mul(run, config->steepest_climb) &&
        !runs_into_a_tank(state, config, tank->pos.x, x)) {
        tank->pos = (ArenaVec){x, y};
        tank->fuel = arena_clamp((int64_t)tank->fuel - run, 0, config->fuel);
    }
}

static void aim(ArtilleryTank *tank, const ArtilleryVersion *version, uint32_t word) {
    uint32_t angle = word % (1u << ARENA_ARTILLERY_POWER_SHIFT);
    uint32_t power = (word >> ARENA_ARTILLERY_POWER_SHIFT) % (1u << ARENA_ARTILLERY_POWER_BITS);
    uint32_t weapon = (word >> version->weapon_shift) % (1u << version->weapon_bits);
    tank->angle = (uint32_t)arena_clamp(angle, 0, ARENA_ARTILLERY_MAX_ANGLE);
    tank->power = (uint32_t)arena_clamp(power, 0, ARENA_ARTILLERY_MAX_POWER);
    tank->weapon = weapon < version->weapons && tank->ammo[weapon] ? weapon : tank->weapon;
    tank->touched = 1;
}

/* Those who wait for their turn may aim already. Driving and firing need the turn. */
void arena_artillery_obey(ArtilleryState *state, const ArtilleryConfig *config,
                          const uint32_t *inputs, ArenaEvents *events) {
    const ArtilleryVersion *version = version_of(config);
    uint32_t stamp = 1 + state->turn % (UINT32_MAX >> version->stamp_shift);
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        ArtilleryTank *tank = &state->tanks[seat];
        uint32_t word = inputs[seat];
        if (word >> version->stamp_shift != stamp || !tank->health || tank->locked) {
            continue;
        }
        aim(tank, version, word);
        int32_t way = arena_way(word, ARENA_ARTILLERY_RIGHT, ARENA_ARTILLERY_LEFT);
        if (tank->has_turn && word & ARENA_ARTILLERY_FIRE) {
            tank->locked = 1;
            arena_report(events, ARENA_ARTILLERY_LOCK, seat, ARENA_NOBODY, 0,
                         hull_of(tank, config));
        } else if (tank->has_turn && way) {
            drive(state, config, tank, way);
        }
    }
}

int32_t arena_artillery_settle(ArtilleryState *state, const ArtilleryConfig *config) {
    int32_t falling = 0;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        ArtilleryTank *tank = &state->tanks[seat];
        Fixed rest = resting_height(state, config, tank->pos.x);
        Fixed speed = arena_clamp((int64_t)tank->fall_speed + config->gravity, 0, MAX_SHELL_SPEED);
        tank->pos.y = arena_clamp((int64_t)tank->pos.y - speed, rest, HIGHEST_GROUND);
        tank->fall_speed = tank->pos.y > rest ? speed : 0;
        falling |= tank->pos.y > rest;
    }
    return falling;
}
