/* A shot from its launch to its end. What it does is all in its weapon's row. */
#include "../tanks/walls.h"
#include "parts.h"

static const BrawlWeapon *weapon_of(const Brawl *brawl, const BrawlShot *shot) {
    return &brawl->config->weapons[shot->weapon];
}

/* A shot spares team-mates, but not its owner. Returns whether it did harm. */
static int32_t strike(Brawl *brawl, const BrawlShot *shot, int32_t seat) {
    int32_t owner = (int32_t)shot->owner;
    if (cannot_be_harmed(brawl->state, seat) ||
        (owner != seat && !are_opposed(brawl->config, owner, seat))) {
        return 0;
    }
    harm(brawl, seat, owner, shot->weapon, (uint32_t)weapon_of(brawl, shot)->damage);
    return 1;
}

static void strike_all(Brawl *brawl, const BrawlShot *shot, uint32_t seats) {
    for (int32_t seat = 0; seats >> seat != 0; seat++) {
        if (seats >> seat & 1) {
            strike(brawl, shot, seat);
        }
    }
}

/* A barrel becomes a shot of whoever lit it. Returns whether the cell was one that breaks. */
static int32_t break_cell(Brawl *brawl, const BrawlShot *shot, int32_t column, int32_t row) {
    column = wrap(column, lines_in(brawl->torus.width));
    row = wrap(row, lines_in(brawl->torus.height));
    int32_t *cell = &brawl->state->cells[row][column], owner = (int32_t)shot->owner;
    ArenaVec middle = {column * CELL + CELL / 2, row * CELL + CELL / 2};
    if (*cell == ARENA_BRAWL_BRICK) {
        report(brawl, ARENA_BRAWL_BREAK, owner, 0, middle);
    } else if (*cell != ARENA_BRAWL_BARREL ||
               !arena_brawl_add_shot(brawl, owner, brawl->config->barrel_weapon, middle, 0)) {
        return 0;
    }
    *cell = ARENA_TANKS_FLOOR;
    return 1;
}

static void break_cells_around(Brawl *brawl, const BrawlShot *shot, Fixed radius) {
    ArenaVec at = shot->pos;
    for (int32_t row = line_of(at.y - radius); row <= line_of(at.y + radius); row++) {
        for (int32_t col = line_of(at.x - radius); col <= line_of(at.x + radius); col++) {
            ArenaVec way = {arena_clamp(at.x, col * CELL, (col + 1) * CELL) - at.x,
                            arena_clamp(at.y, row * CELL, (row + 1) * CELL) - at.y};
            if (shorter_than(way, radius)) {
                break_cell(brawl, shot, col, row);
            }
        }
    }
}

static void end_shot(Brawl *brawl, BrawlShot *shot) {
    const BrawlWeapon *weapon = weapon_of(brawl, shot);
    shot->ticks_left = 0;
    if (weapon->blast_radius == 0) {
        return;
    }
    report(brawl, ARENA_BRAWL_BLAST, (int32_t)shot->owner, shot->weapon, shot->pos);
    strike_all(brawl, shot,
               tanks_within(brawl, shot->pos, weapon->blast_radius + brawl->config->hull_radius));
    for (uint32_t i = 0; i < brawl->state->shot_count; i++) {
        BrawlShot *other = &brawl->state->shots[i];
        if (weapon_of(brawl, other)->fragile && other->ticks_left > 1 &&
            closer_than(brawl->torus, shot->pos, other->pos, weapon->blast_radius)) {
            other->ticks_left = 1;
        }
    }
    break_cells_around(brawl, shot, weapon->blast_radius);
    for (int32_t shard = 0; shard < weapon->shards; shard++) {
        uint32_t heading = shot->heading + (uint32_t)(shard * ARENA_TURN / weapon->shards);
        BrawlShot *added = arena_brawl_add_shot(brawl, (int32_t)shot->owner, weapon->shard_weapon,
                                                shot->pos, heading);
        if (added) {
            /* As after a ricochet, it can hit its owner. */
            added->bounces = 1;
        }
    }
}

/* It passes through tanks, bricks and barrels. */
static void burn(Brawl *brawl, BrawlShot *shot, const BrawlWeapon *weapon) {
    if (shot->age_ticks == (uint32_t)weapon->arming_ticks) {
        report(brawl, ARENA_BRAWL_BEAM, (int32_t)shot->owner, 0, shot->pos);
    }
    ArenaVec at = shot->pos, stride = along(shot->heading, STRIDE);
    for (Fixed gone = 0; gone < shot->reach && gone < weapon->beam_length; gone += STRIDE) {
        at = moved(brawl->torus, at, stride);
        uint32_t seats = tanks_within(brawl, at, brawl->config->hull_radius + weapon->radius);
        strike_all(brawl, shot, seats & ~(1u << shot->owner));
        break_cell(brawl, shot, line_of(at.x), line_of(at.y));
    }
}

static void home(const Brawl *brawl, BrawlShot *shot, const BrawlWeapon *weapon) {
    ArenaVec nearest = {0, 0};
    for (int32_t seat = 0; seat < brawl->config->setup.seats; seat++) {
        const TanksTank *tank = &brawl->state->tanks[seat];
        ArenaVec way = way_to(brawl->torus, shot->pos, tank->pos);
        if (on_field(tank) && !tank->shield_ticks &&
            are_opposed(brawl->config, (int32_t)shot->owner, seat) &&
            (dot(nearest, nearest) == 0 || dot(way, way) < dot(nearest, nearest))) {
            nearest = way;
        }
    }
    if (dot(nearest, nearest) != 0) {
        int32_t off = arena_signed_angle((int64_t)arena_angle_of(nearest) - shot->heading);
        shot->heading =
            (shot->heading + (uint32_t)arena_clamp(off, -weapon->turn_rate, weapon->turn_rate)) %
            ARENA_TURN;
        shot->vel = along(shot->heading, weapon->speed);
    }
}

static void trip(Brawl *brawl, BrawlShot *shot, const BrawlWeapon *weapon) {
    uint32_t near = sides_of(brawl->config, tanks_within(brawl, shot->pos, weapon->trip_radius));
    if (near & ~(1u << brawl->config->sides[shot->owner]) &&
        shot->ticks_left > (uint32_t)weapon->fuse_ticks) {
        shot->ticks_left = (uint32_t)weapon->fuse_ticks;
        report(brawl, ARENA_BRAWL_TRIP, (int32_t)shot->owner, 0, shot->pos);
    }
}

static int32_t is_shot_down(const Brawl *brawl, const BrawlShot *shot) {
    for (uint32_t i = 0; i < brawl->state->shot_count; i++) {
        const BrawlShot *other = &brawl->state->shots[i];
        const BrawlWeapon *weapon = weapon_of(brawl, other);
        /* Half a move is added, so that no shot can jump over it. */
        Fixed touching = weapon_of(brawl, shot)->radius + weapon->radius + weapon->speed / 2;
        if (closer_than(brawl->torus, shot->pos, other->pos, touching) && weapon->speed &&
            !weapon->airborne &&
            are_opposed(brawl->config, (int32_t)shot->owner, (int32_t)other->owner)) {
            return 1;
        }
    }
    return 0;
}

/* The first tank that the shot meets before `time`, which it lowers. */
static int32_t sweep_tanks(const Brawl *brawl, const BrawlShot *shot, Fixed *time) {
    Fixed touching = brawl->config->hull_radius + weapon_of(brawl, shot)->radius;
    uint32_t near =
        tanks_within(brawl, shot->pos, touching + 2 * MAX_BULLET_SPEED + MAX_TANK_SPEED);
    int32_t struck = ARENA_NOBODY;
    for (int32_t seat = 0; near >> seat != 0; seat++) {
        const TanksTank *tank = &brawl->state->tanks[seat];
        if (near >> seat & 1 && (shot->owner != (uint32_t)seat || shot->bounces > 0)) {
            ArenaVec from = arena_sub(way_to(brawl->torus, shot->pos, tank->pos), tank->vel);
            Fixed touch = arena_sweep_circle((ArenaVec){0, 0}, arena_sub(shot->vel, tank->vel),
                                             from, touching);
            struck = touch < *time ? seat : struck;
            *time = arena_earlier(touch, *time);
        }
    }
    return struck;
}

static void bounce(BrawlShot *shot, int32_t axis) {
    Fixed *into_wall = axis == 0 ? &shot->vel.x : &shot->vel.y;
    *into_wall = -*into_wall;
    shot->heading = ((axis == 0 ? ARENA_TURN / 2u : 0u) - shot->heading) % ARENA_TURN;
    shot->bounces++;
}

/* Returns whether something stopped it. */
static int32_t fly(Brawl *brawl, BrawlShot *shot, const BrawlWeapon *weapon) {
    WallHit wall = {0};
    int32_t owner = (int32_t)shot->owner;
    Fixed time = sweep_walls(field_of(brawl), shot->pos, shot->vel, weapon->radius, &wall);
    int32_t struck = sweep_tanks(brawl, shot, &time);
    shot->pos =
        moved(brawl->torus, shot->pos, arena_scale(shot->vel, arena_earlier(time, ARENA_ONE)));
    if (struck != ARENA_NOBODY) {
        if (!strike(brawl, shot, struck)) {
            arena_report(brawl->events, ARENA_BRAWL_DEFLECT, owner, struck, 0, shot->pos);
        }
    } else if (time != ARENA_MISS && !break_cell(brawl, shot, wall.column, wall.row)) {
        int32_t bounces = shot->bounces < (uint32_t)weapon->bounces;
        report(brawl, bounces ? ARENA_BRAWL_BOUNCE : ARENA_BRAWL_IMPACT, owner, 0, shot->pos);
        if (bounces) {
            bounce(shot, wall.axis);
            return 0;
        }
    }
    return time != ARENA_MISS;
}

/* Returns whether it ends before its time. */
static int32_t advance(Brawl *brawl, BrawlShot *shot) {
    const BrawlWeapon *weapon = weapon_of(brawl, shot);
    int32_t is_armed = ++shot->age_ticks >= (uint32_t)weapon->arming_ticks;
    if (weapon->beam_length && !on_field(&brawl->state->tanks[shot->owner])) {
        return 1;
    }
    if (weapon->beam_length && is_armed) {
        burn(brawl, shot, weapon);
    }
    if (weapon->turn_rate && is_armed) {
        home(brawl, shot, weapon);
    }
    if (weapon->trip_radius && is_armed) {
        trip(brawl, shot, weapon);
    }
    if (weapon->airborne) {
        shot->pos = moved(brawl->torus, shot->pos, shot->vel);
        return 0;
    }
    return (weapon->speed && fly(brawl, shot, weapon)) ||
           (weapon->fragile && is_shot_down(brawl, shot));
}

void arena_brawl_move_shots(Brawl *brawl) {
    BrawlState *state = brawl->state;
    /* Shards and lit barrels are added behind, and begin on the next tick. */
    for (uint32_t i = 0, count = state->shot_count; i < count; i++) {
        BrawlShot *shot = &state->shots[i];
        if (advance(brawl, shot) || shot->ticks_left <= 1) {
            end_shot(brawl, shot);
        } else {
            shot->ticks_left--;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->shot_count; i++) {
        if (state->shots[i].ticks_left > 0) {
            state->shots[kept++] = state->shots[i];
        }
    }
    while (state->shot_count > kept) {
        state->shots[--state->shot_count] = (BrawlShot){0};
    }
}
