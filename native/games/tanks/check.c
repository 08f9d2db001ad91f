/* Which configs the rules can run. */
#include "../../trig.h"
#include "parts.h"

static const char *check_numbers(const TanksConfig *config) {
    const ArenaRange ranges[] = {
        {"teams", config->teams, 0, 1},
        {"friendly_fire", config->friendly_fire, 0, 1},
        {"lives", config->lives, 1, 99},
        {"magazine", config->magazine, 1, 99},
        {"bounces", config->bounces, 0, 9},
        {"limit_ticks", config->limit_ticks, 0, ARENA_MAX_TICKS},
        {"respawn_ticks", config->respawn_ticks, 1, MINUTE},
        {"shield_ticks", config->shield_ticks, 0, MINUTE},
        {"item_ticks", config->item_ticks, 1, 10 * MINUTE},
        {"hull_radius", config->hull_radius, 2 * MAX_BULLET_RADIUS, MAX_HULL_RADIUS},
        {"item_radius", config->item_radius, 0, CELL},
        {"power_count", config->power_count, 2, ARENA_TANKS_MAX_KINDS},
        {"bullet_kind_count", config->bullet_kind_count, 1, ARENA_TANKS_MAX_KINDS},
        {"spot_count", config->spot_count, 0, ARENA_TANKS_MAX_SPOTS},
    };
    return ARENA_FIRST_FAULT(ranges);
}

const char *arena_tanks_check_power(const TanksPower *power, int32_t bullet_kinds) {
    const ArenaRange ranges[] = {
        {"powers.forward_speed", power->forward_speed, 0, MAX_TANK_SPEED},
        {"powers.reverse_speed", power->reverse_speed, 0, MAX_TANK_SPEED},
        {"powers.turn_rate", power->turn_rate, 1, ARENA_TURN / 8},
        {"powers.shot_ticks", power->shot_ticks, 1, MINUTE},
        {"powers.reload_ticks", power->reload_ticks, 1, MINUTE},
        {"powers.bullet_kind", power->bullet_kind, 0, bullet_kinds - 1},
        {"powers.absorbs_hit", power->absorbs_hit, 0, 1},
    };
    return ARENA_FIRST_FAULT(ranges);
}

static const char *check_bullet_kind(const TanksBulletKind *kind) {
    const ArenaRange ranges[] = {
        {"bullet_kinds.speed", kind->speed, ARENA_ONE, MAX_BULLET_SPEED},
        {"bullet_kinds.radius", kind->radius, ARENA_ONE, MAX_BULLET_RADIUS},
        {"bullet_kinds.flight_ticks", kind->flight_ticks, 1, MINUTE},
    };
    return ARENA_FIRST_FAULT(ranges);
}

static const char *check_seat(const TanksConfig *config, int32_t seat) {
    const TanksSeat *own = &config->seats[seat];
    const ArenaRange ranges[] = {
        {"seats.side", own->side, 0, ARENA_CLASSIC_SEATS - 1},
        {"seats.first_spawn", own->first_spawn, 0, ARENA_TANKS_SPAWNS - 1},
    };
    for (int32_t other = 0; other < seat; other++) {
        if (config->seats[other].first_spawn == own->first_spawn) {
            return "seats.first_spawn";
        }
    }
    return ARENA_FIRST_FAULT(ranges);
}

int32_t arena_tanks_has_room(Field field, ArenaVec pos, Fixed radius) {
    if (pos.x < 0 || pos.x >= field.torus.width || pos.y < 0 || pos.y >= field.torus.height) {
        return 0;
    }
    for (int32_t row = line_of(pos.y - radius); row <= line_of(pos.y + radius); row++) {
        for (int32_t col = line_of(pos.x - radius); col <= line_of(pos.x + radius); col++) {
            if (cell_at(field, col, row) != ARENA_TANKS_FLOOR) {
                return 0;
            }
        }
    }
    return 1;
}

const char *arena_tanks_check_spawns(Field field, const TanksSpawn *spawns, int32_t count,
                                     Fixed hull_radius) {
    for (int32_t spawn = 0; spawn < count; spawn++) {
        ArenaVec pos = spawns[spawn].pos;
        if (!arena_tanks_has_room(field, pos, hull_radius)) {
            return "spawns.pos";
        }
        /* No tank can stand on two of them, so one is always free for a tank that returns. */
        for (int32_t other = 0; other < spawn; other++) {
            if (closer_than(field.torus, pos, spawns[other].pos, 4 * hull_radius)) {
                return "spawns.pos";
            }
        }
    }
    return 0;
}

static const char *check_map(const TanksConfig *config) {
    for (int32_t row = 0; row < ARENA_TANKS_ROWS; row++) {
        for (int32_t column = 0; column < ARENA_TANKS_COLUMNS; column++) {
            int32_t cell = config->cells[row][column];
            if ((uint32_t)cell > ARENA_TANKS_WATER && cell != ARENA_TANKS_BRIDGE) {
                return "cells";
            }
        }
    }
    for (int32_t spot = 0; spot < config->spot_count; spot++) {
        if (!arena_tanks_has_room(classic_field(config), config->spots[spot],
                                  config->hull_radius)) {
            return "spots";
        }
    }
    return arena_tanks_check_spawns(classic_field(config), config->spawns, ARENA_TANKS_SPAWNS,
                                    config->hull_radius);
}

const char *arena_tanks_check(const void *any_config) {
    const TanksConfig *config = any_config;
    const char *fault = check_numbers(config);
    for (int32_t power = 0; !fault && power < config->power_count; power++) {
        fault = arena_tanks_check_power(&config->powers[power], config->bullet_kind_count);
    }
    for (int32_t kind = 0; !fault && kind < config->bullet_kind_count; kind++) {
        fault = check_bullet_kind(&config->bullet_kinds[kind]);
    }
    for (int32_t seat = 0; !fault && seat < config->setup.seats; seat++) {
        fault = check_seat(config, seat);
    }
    return fault ? fault : check_map(config);
}
