/* What the fire key does. */
#include "parts.h"

/* A lob takes its range from an enemy within this angle of the cannon. */
#define LOB_CONE (ARENA_TURN / 16)

BrawlShot *arena_brawl_add_shot(Brawl *brawl, int32_t owner, int32_t weapon, ArenaVec pos,
                                uint32_t heading) {
    BrawlState *state = brawl->state;
    const BrawlWeapon *row = &brawl->config->weapons[weapon];
    if (state->shot_count == ARENA_BRAWL_MAX_SHOTS) {
        return 0;
    }
    BrawlShot *shot = &state->shots[state->shot_count++];
    *shot = (BrawlShot){.pos = pos,
                        .vel = along(heading, row->speed),
                        .owner = (uint32_t)owner,
                        .weapon = (uint32_t)weapon,
                        .heading = heading % ARENA_TURN,
                        .ticks_left = (uint32_t)row->flight_ticks};
    return shot;
}

Fixed arena_brawl_clear_for(const Brawl *brawl, ArenaVec from, uint32_t heading, Fixed length,
                            int32_t mask) {
    ArenaVec stride = along(heading, STRIDE);
    Field field = field_of(brawl);
    Fixed clear = 0;
    for (; clear < length; clear += STRIDE) {
        from = moved(brawl->torus, from, stride);
        if ((row_at(field, from.y)[column_at(field, from.x)] & mask) == ARENA_TANKS_WALL) {
            break;
        }
    }
    return clear;
}

static Fixed lob_range(const Brawl *brawl, int32_t seat, const BrawlWeapon *weapon) {
    const TanksTank *tanks = brawl->state->tanks;
    Fixed longest =
        arena_clamp((int64_t)weapon->speed * weapon->flight_ticks, weapon->shortest_lob, WIDTH);
    Fixed range = (weapon->shortest_lob + longest) / 2;
    int32_t least_off = LOB_CONE;
    for (int32_t other = 0; other < brawl->config->setup.seats; other++) {
        ArenaVec way = way_to(brawl->torus, tanks[seat].pos, tanks[other].pos);
        int32_t off =
            arena_abs(arena_signed_angle((int64_t)arena_angle_of(way) - tanks[seat].heading));
        if (on_field(&tanks[other]) && are_opposed(brawl->config, seat, other) && off < least_off &&
            shorter_than(way, longest + weapon->blast_radius)) {
            least_off = off;
            range = arena_length(way);
        }
    }
    return arena_clamp(range, weapon->shortest_lob, longest);
}

/* From the hull's centre, not the muzzle, or a tank against a wall shoots through it. */
static void shoot(Brawl *brawl, int32_t seat, int32_t weapon) {
    TanksTank *tank = &brawl->state->tanks[seat];
    const BrawlWeapon *row = &brawl->config->weapons[weapon];
    for (int32_t pellet = 0; pellet < row->pellets; pellet++) {
        int32_t aside = (2 * pellet + 1 - row->pellets) * row->pellet_angle / 2;
        uint32_t heading = tank->heading + (uint32_t)aside;
        BrawlShot *shot = arena_brawl_add_shot(brawl, seat, weapon, tank->pos, heading);
        if (shot && row->shortest_lob) {
            shot->vel = along(heading, lob_range(brawl, seat, row) / row->flight_ticks);
        }
        if (shot && row->beam_length) {
            shot->reach = arena_brawl_clear_for(brawl, tank->pos, heading, row->beam_length, ~0);
        }
    }
    tank->shots++;
    /* Nobody is ever killed by a tank that cannot be hit back. */
    tank->shield_ticks = 0;
    tank->cannon_ticks = (uint32_t)brawl->config->powers[weapon].shot_ticks;
    report(brawl, ARENA_BRAWL_SHOT, seat, weapon, tank->pos);
}

static BrawlShot *remote_of(const Brawl *brawl, int32_t seat) {
    for (uint32_t i = 0; i < brawl->state->shot_count; i++) {
        BrawlShot *shot = &brawl->state->shots[i];
        if (shot->owner == (uint32_t)seat && brawl->config->weapons[shot->weapon].remote) {
            return shot;
        }
    }
    return 0;
}

/* The cannon fires while the key is held. A crate's weapon needs a press of its own, so that a
 * player who drives over one with the key down does not waste it. */
static void pull_trigger(Brawl *brawl, int32_t seat, int32_t is_press) {
    const BrawlConfig *config = brawl->config;
    TanksTank *tank = &brawl->state->tanks[seat];
    BrawlCrew *crew = &brawl->state->crews[seat];
    BrawlShot *remote = remote_of(brawl, seat);
    if (remote && is_press) {
        remote->ticks_left = 1;
        tank->cannon_ticks = (uint32_t)config->powers[remote->weapon].shot_ticks;
    }
    if (remote || tank->cannon_ticks > 0 || brawl->state->shot_count == ARENA_BRAWL_MAX_SHOTS) {
        return;
    }
    if (!on_field(tank)) {
        shoot(brawl, seat, config->ghost_weapon);
    } else if (tank->power == 0) {
        shoot(brawl, seat, 0);
        tank->cannon_ticks =
            --tank->ammo ? tank->cannon_ticks : (uint32_t)config->powers[0].reload_ticks;
    } else if (is_press) {
        shoot(brawl, seat, (int32_t)tank->power);
        crew->charges -= crew->charges > 0;
        tank->power = crew->charges ? tank->power : 0;
    }
}

void arena_brawl_fire(Brawl *brawl, const uint32_t *inputs) {
    for (int32_t seat = 0; seat < brawl->config->setup.seats; seat++) {
        TanksTank *tank = &brawl->state->tanks[seat];
        BrawlCrew *crew = &brawl->state->crews[seat];
        uint32_t firing = !!(inputs[seat] & ARENA_TANKS_FIRE);
        tank->cannon_ticks -= tank->cannon_ticks > 0;
        if (on_field(tank) && tank->ammo == 0 && tank->cannon_ticks == 0) {
            tank->ammo = (uint32_t)brawl->config->magazine;
            report(brawl, ARENA_BRAWL_RELOADED, seat, 0, tank->pos);
        }
        if (firing && (on_field(tank) || is_ghost(brawl, tank))) {
            pull_trigger(brawl, seat, !crew->was_firing);
        }
        crew->was_firing = firing;
    }
}
