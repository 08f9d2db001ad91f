/* A shot, from the muzzle to the damage that it does. */
#include "../../sweep.h"
#include "../../trig.h"
#include "parts.h"

/* One seat's shot in one tick. */
typedef struct {
    ArtilleryState *state;
    const ArtilleryConfig *config;
    ArtilleryLoss *losses;
    ArenaEvents *events;
    int32_t seat;
    ArtilleryTank *owner;
    const ArtilleryWeapon *weapon;
} Flight;

static const ArtilleryWeapon *weapon_of(const ArtilleryConfig *config, const ArtilleryShot *shot) {
    return &config->weapons[shot->weapon % version_of(config)->weapons];
}

void arena_artillery_fire(ArtilleryState *state, const ArtilleryConfig *config, int32_t seat,
                          ArenaEvents *events) {
    ArtilleryTank *tank = &state->tanks[seat];
    ArtilleryShot *shot = &tank->shot;
    int32_t angle = arena_clamp(tank->angle, 0, ARENA_ARTILLERY_MAX_ANGLE);
    int32_t power = arena_clamp(tank->power, 0, ARENA_ARTILLERY_MAX_POWER);
    int32_t heading = (angle * ARENA_TURN + 180) / 360;
    Fixed speed = config->slowest_shell + (config->fastest_shell - config->slowest_shell) * power /
                                              ARENA_ARTILLERY_MAX_POWER;
    /* A barrel that is stuck in a hillside does not shoot through it. */
    ArenaVec hull = hull_of(tank, config), barrel = arena_polar(heading, config->barrel_length);
    Fixed clear =
        arena_earlier(arena_artillery_sweep_ground(state->ground, hull, barrel), ARENA_ONE);

    uint32_t weapon = tank->weapon % version_of(config)->weapons;
    *shot = (ArtilleryShot){.turn = state->turn, .weapon = weapon};
    shot->origin = arena_add(hull, arena_scale(barrel, clear));
    shot->launch = arena_polar(heading, speed);
    shot->pull =
        arena_scale((ArenaVec){state->wind, -config->gravity}, weapon_of(config, shot)->weight);
    shot->shell = (ArtilleryShell){.pos = shot->origin, .vel = shot->launch, .flying = 1};
    tank->ammo[shot->weapon] -= tank->ammo[shot->weapon] > 0;
    tank->shots++;
    arena_report(events, ARENA_ARTILLERY_SHOT, seat, ARENA_NOBODY, shot->weapon, shot->origin);
}

static int32_t is_enemy(const Flight *flight, int32_t seat) {
    return flight->config->seats[seat].side != flight->config->seats[flight->seat].side;
}

/* A shell passes through any tank that it cannot hurt. */
static int32_t can_hurt(const Flight *flight, int32_t seat) {
    return flight->state->tanks[seat].health && !is_practice(flight->config) &&
           (seat == flight->seat || flight->config->friendly_fire || is_enemy(flight, seat));
}

/* However many tanks or petals are involved, a shot is one hit at most. */
static int32_t count_hit(ArtilleryTank *owner) {
    int32_t first = !owner->shot_has_hit;
    owner->hits += (uint32_t)first;
    owner->shot_has_hit = 1;
    return first;
}

static void hurt(const Flight *flight, int32_t seat, uint32_t damage) {
    ArtilleryTank *tank = &flight->state->tanks[seat];
    uint32_t lost = damage < tank->health ? damage : tank->health;
    if (lost == 0) {
        return;
    }
    tank->health -= lost;
    flight->losses[seat] = (ArtilleryLoss){flight->losses[seat].health + lost, flight->seat};
    if (is_enemy(flight, seat)) {
        count_hit(flight->owner);
        flight->owner->damage += lost;
        flight->owner->kills += tank->health == 0;
    }
}

/* How much of a blast reaches a tank: all at its hull, and nothing a blast radius beyond. */
static Fixed exposure(const Flight *flight, ArenaVec blast, int32_t seat) {
    ArenaVec hull = hull_of(&flight->state->tanks[seat], flight->config);
    Fixed gap = arena_length(arena_sub(blast, hull)) - flight->config->hull_radius;
    Fixed reach = flight->weapon->blast_radius;
    return ARENA_ONE - arena_div(arena_clamp(gap, 0, reach), reach);
}

static void explode(const Flight *flight, ArenaVec at, int32_t struck) {
    ArtilleryState *state = flight->state;
    const ArtilleryConfig *config = flight->config;
    const ArtilleryShot *shot = &flight->owner->shot;
    int64_t damage = flight->weapon->damage / (shot->bloomed ? 1 + flight->weapon->side_petals : 1);
    arena_report(flight->events, ARENA_ARTILLERY_BLAST, flight->seat, struck, shot->weapon, at);
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        if (can_hurt(flight, seat)) {
            Fixed share = seat == struck ? ARENA_ONE : exposure(flight, at, seat);
            hurt(flight, seat, (uint32_t)((damage * share + ARENA_ONE / 2) / ARENA_ONE));
        }
    }
    Fixed reach = config->targets.radius + flight->weapon->crater_radius + ARENA_ONE;
    if (is_practice(config) && arena_length(arena_sub(at, state->target)) < reach &&
        count_hit(flight->owner)) {
        arena_report(flight->events, ARENA_ARTILLERY_TARGET_HIT, flight->seat, ARENA_NOBODY,
                     flight->owner->hits, state->target);
    }
    ArtillerySoil soil = {config->bedrock, config->steepest_ground};
    arena_artillery_dig(state->ground, soil, at, flight->weapon->crater_radius);
}

static void move_shell(const Flight *flight, ArtilleryShell *shell) {
    const ArtilleryState *state = flight->state;
    const ArtilleryConfig *config = flight->config;
    ArenaVec move = arena_add(shell->vel, flight->owner->shot.pull);
    move.x = arena_clamp(move.x, -MAX_SHELL_SPEED, MAX_SHELL_SPEED);
    move.y = arena_clamp(move.y, -MAX_SHELL_SPEED, MAX_SHELL_SPEED);
    Fixed time = arena_artillery_sweep_ground(state->ground, shell->pos, move);
    if (is_practice(config)) {
        time = arena_earlier(
            time, arena_sweep_circle(shell->pos, move, state->target, config->targets.radius));
    }
    int32_t struck = ARENA_NOBODY;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        ArenaVec hull = hull_of(&state->tanks[seat], config);
        Fixed touch = can_hurt(flight, seat)
                          ? arena_sweep_circle(shell->pos, move, hull, config->hull_radius)
                          : ARENA_MISS;
        if (touch < time) {
            time = touch;
            struck = seat;
        }
    }
    shell->vel = move;
    shell->pos = arena_add(shell->pos, arena_scale(move, arena_earlier(time, ARENA_ONE)));
    shell->flying = time == ARENA_MISS && shell->pos.x >= 0 && shell->pos.x <= WIDTH;
    if (time != ARENA_MISS) {
        explode(flight, shell->pos, struck);
    }
}

static void bloom_if_due(const Flight *flight, ArtilleryShot *shot) {
    const ArtilleryShell *shell = &shot->shell;
    if (!flight->weapon->side_petals || shot->bloomed || !shell->flying || shell->vel.y >= 0 ||
        shell->pos.y > arena_artillery_ground_at(flight->state->ground, shell->pos.x) +
                           flight->config->bloom_height) {
        return;
    }
    shot->bloomed = 1;
    for (int32_t petal = 0; petal < flight->weapon->side_petals; petal++) {
        Fixed spread = (1 + petal / 2) * flight->config->petal_spread;
        ArenaVec kick = {petal % 2 ? spread : -spread, spread / 2};
        shot->petals[petal] =
            (ArtilleryShell){.pos = shell->pos, .vel = arena_add(shell->vel, kick), .flying = 1};
    }
    arena_report(flight->events, ARENA_ARTILLERY_BLOOM, flight->seat, ARENA_NOBODY, 0, shell->pos);
}

int32_t arena_artillery_fly(ArtilleryState *state, const ArtilleryConfig *config,
                            ArtilleryLoss *losses, ArenaEvents *events) {
    uint32_t flying = 0;
    for (int32_t seat = 0; seat < config->setup.seats; seat++) {
        ArtilleryTank *owner = &state->tanks[seat];
        ArtilleryShot *shot = &owner->shot;
        Flight flight = {state, config, losses, events, seat, owner, weapon_of(config, shot)};
        for (int32_t petal = 0; petal < ARENA_ARTILLERY_SIDE_PETALS; petal++) {
            if (shot->petals[petal].flying) {
                move_shell(&flight, &shot->petals[petal]);
            }
            flying |= shot->petals[petal].flying;
        }
        if (shot->shell.flying) {
            shot->age_ticks++;
            move_shell(&flight, &shot->shell);
            bloom_if_due(&flight, shot);
        }
        flying |= shot->shell.flying;
    }
    return flying != 0;
}
