/* The flight of bullets. Walls cut each move short first. Then bullets meet tanks and each other in
 * the order of time, and whatever meets at the same instant is settled together. */
#include "walls.h"

/* Two things that can meet within a tick start it less than a strip apart. */
#define STRIP (2 * CELL)
_Static_assert(2 * (MAX_BULLET_SPEED + MAX_BULLET_RADIUS) <= STRIP, "bullets outrun a strip");
_Static_assert(MAX_BULLET_SPEED + MAX_BULLET_RADIUS + MAX_TANK_SPEED + MAX_HULL_RADIUS <= STRIP,
               "a bullet and a tank outrun a strip");

/* A bit for each bullet. */
typedef uint64_t Bullets;

typedef struct {
    ArenaVec moves[ARENA_TANKS_MAX_BULLETS];
    Bullets flying;
    Bullets blocked[2]; /* by a wall, along x and along y */
    /* Each has a copy of its last strip in front and of its first behind, as the world wraps. */
    Bullets columns[WIDTH / STRIP + 2], rows[HEIGHT / STRIP + 2];
} Flights;

/* Everything that meets at the earliest time found so far. */
typedef struct {
    Fixed time;
    Bullets cancelled;
    Bullets striking[ARENA_CLASSIC_SEATS];
} Meetings;

static Bullets only(uint32_t index) {
    return (Bullets)1 << index;
}

/* Counts the bits below the lowest one that is set, as C11 has no call for it. */
static uint32_t first_of(Bullets bullets) {
    uint64_t bits = ~bullets & (bullets - 1);
    bits -= bits >> 1 & UINT64_MAX / 3;
    bits = (bits & UINT64_MAX / 5) + (bits >> 2 & UINT64_MAX / 5);
    return (uint32_t)(((bits + (bits >> 4)) & UINT64_MAX / 17) * (UINT64_MAX / 255) >> 56);
}

static void wrap_strips(Bullets *strips, int32_t count) {
    strips[0] = strips[count];
    strips[count + 1] = strips[1];
}

static void plan_flights(Flights *flights, const TanksState *state, const TanksConfig *config) {
    for (uint32_t i = 0; i < state->bullet_count; i++) {
        const TanksBullet *bullet = &state->bullets[i];
        WallHit hit = {0};
        Fixed radius = config->bullet_kinds[bullet->kind].radius;
        Fixed time = sweep_walls(classic_field(config), bullet->pos, bullet->vel, radius, &hit);
        flights->moves[i] = bullet->vel;
        if (time != ARENA_MISS) {
            flights->moves[i] = arena_scale(bullet->vel, time);
            flights->blocked[hit.axis] |= only(i);
        }
        flights->flying |= only(i);
        flights->columns[(uint32_t)bullet->pos.x / STRIP + 1] |= only(i);
        flights->rows[(uint32_t)bullet->pos.y / STRIP + 1] |= only(i);
    }
    wrap_strips(flights->columns, WIDTH / STRIP);
    wrap_strips(flights->rows, HEIGHT / STRIP);
}

static inline Bullets around(const Bullets *strips, Fixed coordinate) {
    strips += (uint32_t)coordinate / STRIP;
    return strips[0] | strips[1] | strips[2];
}

static inline Bullets flying_near(const Flights *flights, ArenaVec pos) {
    return flights->flying & around(flights->columns, pos.x) & around(flights->rows, pos.y);
}

/* Whether two circles touch no later than the meetings so far, which it drops if they are later. */
static int32_t meet_first(Meetings *meetings, ArenaVec apart, ArenaVec move, ArenaVec other_move,
                          Fixed touching) {
    ArenaVec closing = {move.x - other_move.x, move.y - other_move.y};
    if (!shorter_than(apart, touching + arena_abs(closing.x) + arena_abs(closing.y))) {
        return 0;
    }
    Fixed time = arena_sweep_circle((ArenaVec){0, 0}, closing, apart, touching);
    if (time < meetings->time) {
        *meetings = (Meetings){.time = time};
    }
    return time != ARENA_MISS && time == meetings->time;
}

static void find_cancels(Meetings *meetings, const Flights *flights, const TanksState *state,
                         const TanksConfig *config) {
    for (uint32_t i = 0; i < state->bullet_count; i++) {
        const TanksBullet *bullet = &state->bullets[i];
        Bullets near = flights->flying & only(i) ? flying_near(flights, bullet->pos) : 0;
        for (near &= only(i) - 1; near != 0; near &= near - 1) {
            uint32_t j = first_of(near);
            const TanksBullet *other = &state->bullets[j];
            Fixed touching = config->bullet_kinds[bullet->kind].radius +
                             config->bullet_kinds[other->kind].radius;
            if (meet_first(meetings, way_to(CLASSIC, bullet->pos, other->pos), flights->moves[i],
                           flights->moves[j], touching)) {
                meetings->cancelled |= only(i) | only(j);
            }
        }
    }
}

static void find_strikes(Meetings *meetings, const Flights *flights, const TanksState *state,
                         const TanksConfig *config) {
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        const TanksTank *tank = &state->tanks[seat];
        ArenaVec from = moved(CLASSIC, tank->pos, (ArenaVec){-tank->vel.x, -tank->vel.y});
        Bullets near = on_field(tank) ? flying_near(flights, from) : 0;
        for (; near != 0; near &= near - 1) {
            uint32_t i = first_of(near);
            const TanksBullet *bullet = &state->bullets[i];
            Fixed touching = config->hull_radius + config->bullet_kinds[bullet->kind].radius;
            if ((bullet->owner != (uint32_t)seat || bullet->bounces > 0) &&
                meet_first(meetings, way_to(CLASSIC, bullet->pos, from), flights->moves[i],
                           tank->vel, touching)) {
                meetings->striking[seat] |= only(i);
            }
        }
    }
}

static ArenaVec stop(Flights *flights, const TanksState *state, uint32_t index, Fixed time) {
    flights->flying &= ~only(index);
    return moved(CLASSIC, state->bullets[index].pos, arena_scale(flights->moves[index], time));
}

static int32_t does_harm(const TanksState *state, const TanksConfig *config, int32_t shooter,
                         int32_t seat) {
    return state->tanks[seat].shield_ticks == 0 &&
           (shooter == seat || config->friendly_fire || are_enemies(config, shooter, seat));
}

static void settle(const Meetings *meetings, Flights *flights, const TanksState *state,
                   const TanksConfig *config, TanksHits *hits, ArenaEvents *events) {
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        for (Bullets left = meetings->striking[seat]; left != 0; left &= left - 1) {
            uint32_t i = first_of(left);
            int32_t shooter = (int32_t)state->bullets[i].owner;
            int32_t is_unreported = (flights->flying & only(i)) != 0;
            ArenaVec at = stop(flights, state, i, meetings->time);
            if (does_harm(state, config, shooter, seat)) {
                hits[seat].count++;
                hits[seat].shooters |= 1u << shooter;
            } else if (is_unreported) {
                arena_report(events, ARENA_TANKS_DEFLECT, shooter, seat, 0, at);
            }
        }
    }
    for (Bullets left = meetings->cancelled & flights->flying; left != 0; left &= left - 1) {
        uint32_t i = first_of(left);
        arena_report(events, ARENA_TANKS_CANCEL, (int32_t)state->bullets[i].owner, ARENA_NOBODY, 0,
                     stop(flights, state, i, meetings->time));
    }
}

/* Moves the bullets that met nothing, and packs those that are left. */
static void finish_flights(const Flights *flights, TanksState *state, const TanksConfig *config,
                           ArenaEvents *events) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->bullet_count; i++) {
        if (!(flights->flying & only(i))) {
            continue;
        }
        TanksBullet *bullet = &state->bullets[i];
        bullet->pos = moved(CLASSIC, bullet->pos, flights->moves[i]);
        if ((flights->blocked[0] | flights->blocked[1]) & only(i)) {
            int32_t bounces = bullet->bounces < (uint32_t)config->bounces;
            arena_report(events, bounces ? ARENA_TANKS_BOUNCE : ARENA_TANKS_IMPACT,
                         (int32_t)bullet->owner, ARENA_NOBODY, 0, bullet->pos);
            if (!bounces) {
                continue;
            }
            Fixed *into_wall = flights->blocked[0] & only(i) ? &bullet->vel.x : &bullet->vel.y;
            *into_wall = -*into_wall;
            bullet->bounces++;
        }
        if (++bullet->age_ticks < (uint32_t)config->bullet_kinds[bullet->kind].flight_ticks) {
            if (kept != i) {
                state->bullets[kept] = *bullet;
            }
            kept++;
        }
    }
    while (state->bullet_count > kept) {
        state->bullets[--state->bullet_count] = (TanksBullet){0};
    }
}

void arena_tanks_move_bullets(TanksState *state, const TanksConfig *config, TanksHits *hits,
                              ArenaEvents *events) {
    Flights flights = {0};
    plan_flights(&flights, state, config);
    /* Each round stops at least one bullet. */
    while (flights.flying != 0) {
        Meetings meetings = {.time = ARENA_MISS};
        find_cancels(&meetings, &flights, state, config);
        find_strikes(&meetings, &flights, state, config);
        if (meetings.time == ARENA_MISS) {
            break;
        }
        settle(&meetings, &flights, state, config, hits, events);
    }
    finish_flights(&flights, state, config, events);
}
