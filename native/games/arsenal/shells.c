/* A shell from the muzzle to its end. What it does is all in its weapon's row. */
#include "../../sweep.h"
#include "../../trig.h"
#include "parts.h"

#define FASTEST_ROLL UNITS(4)
#define DIGGING_SPEED UNITS(2)
#define TICKS_A_SPADEFUL 3

static const ArsenalWeapon *weapon_of(const Arsenal *arsenal, const ArsenalShell *shell) {
    return &arsenal->config->weapons[shell->weapon];
}

static ArtillerySoil soil_of(const Arsenal *arsenal) {
    return (ArtillerySoil){0, arsenal->config->steepest_ground};
}

static ArenaVec pull_on(const Arsenal *arsenal, uint32_t weapon) {
    return arena_scale((ArenaVec){arsenal->state->wind, -arsenal->config->gravity},
                       arsenal->config->weapons[weapon].weight);
}

static uint32_t most_shells(const Arsenal *arsenal) {
    return arsenal->config->setup.rules_version == 1 ? ARENA_ARSENAL_V1_SHELLS
                                                     : ARENA_ARSENAL_MAX_SHELLS;
}

static void add_shell(Arsenal *arsenal, ArsenalShell shell) {
    ArsenalState *state = arsenal->state;
    if (state->shell_count < most_shells(arsenal)) {
        state->shells[state->shell_count++] = shell;
    }
}

/* A ripple runs from left to right, and back in the next round. Every shell's path is settled
 * before the first leaves, so nobody loses a shot by coming late in it. */
static uint32_t wait_of(const Arsenal *arsenal, const ArsenalTank *tank) {
    uint32_t before = 0;
    for (int32_t seat = 0; seat < arsenal->config->setup.seats; seat++) {
        const ArsenalTank *other = &arsenal->state->tanks[seat];
        int32_t is_first =
            arsenal->state->round % 2 ? other->pos.x < tank->pos.x : other->pos.x > tank->pos.x;
        before += other->touched && is_first;
    }
    return before * (uint32_t)arsenal->config->ripple_ticks;
}

void arena_arsenal_fire(Arsenal *arsenal, int32_t seat) {
    const ArsenalConfig *config = arsenal->config;
    ArsenalTank *tank = &arsenal->state->tanks[seat];
    int32_t angle = arena_clamp(tank->angle, 0, ARENA_ARTILLERY_MAX_ANGLE);
    uint32_t weapon = tank->health ? tank->weapon % (uint32_t)config->weapon_count
                                   : (uint32_t)config->meteor_weapon;
    ArenaVec from = {WIDTH - WIDTH / ARENA_ARTILLERY_MAX_ANGLE * angle, SKY},
             launch = {0, -config->slowest_shell};
    if (tank->health) {
        int32_t heading = (angle * ARENA_TURN + 180) / 360, place = place_in_hand(tank, weapon + 1);
        int32_t power = arena_clamp(tank->power, 0, ARENA_ARTILLERY_MAX_POWER);
        Fixed more =
            (config->fastest_shell - config->slowest_shell) * power / ARENA_ARTILLERY_MAX_POWER;
        /* A barrel that is stuck in a hillside does not shoot through it. */
        ArenaVec pivot = pivot_of(arsenal, seat),
                 barrel = arena_polar(heading, config->barrel_length);
        Fixed clear = arena_artillery_sweep_ground(arsenal->state->ground, pivot, barrel);
        from = arena_add(pivot, arena_scale(barrel, arena_earlier(clear, ARENA_ONE)));
        launch = arena_polar(heading, config->slowest_shell + more);
        tank->hand[place < 0 ? 0 : place] = 0;
    }
    tank->shot = (ArsenalShot){.turn = arsenal->state->round,
                               .weapon = weapon,
                               .origin = from,
                               .launch = launch,
                               .pull = pull_on(arsenal, weapon)};
    tank->shots++;
    uint32_t wait = wait_of(arsenal, tank);
    add_shell(arsenal, (ArsenalShell){.pos = from,
                                      .vel = launch,
                                      .owner = (uint32_t)seat,
                                      .weapon = weapon,
                                      .wait_ticks = wait});
    if (wait == 0) {
        report(arsenal, ARENA_ARTILLERY_SHOT, seat, weapon, from);
    }
}

/* A shell passes through team-mates and wrecks. */
static int32_t can_hurt(const Arsenal *arsenal, const ArsenalShell *shell, int32_t seat) {
    int32_t owner = (int32_t)shell->owner;
    return arsenal->state->tanks[seat].health &&
           (seat == owner || are_opposed(arsenal, owner, seat));
}

/* How much of a blast reaches a tank: all at its hull, and nothing a blast radius beyond. */
static Fixed exposure(const Arsenal *arsenal, const ArsenalShell *shell, int32_t seat) {
    Fixed reach = weapon_of(arsenal, shell)->blast_radius, hull = arsenal->config->hull_radius;
    ArenaVec way = arena_sub(pivot_of(arsenal, seat), shell->pos);
    if (!can_hurt(arsenal, shell, seat) || arena_abs(way.x) >= hull + reach) {
        return 0;
    }
    return ARENA_ONE - arena_div(arena_clamp(arena_length(way) - hull, 0, reach), reach);
}

/* It throws a tank up and away, however the blast lies. */
static void harm_tanks(Arsenal *arsenal, const ArsenalShell *shell) {
    const ArsenalWeapon *weapon = weapon_of(arsenal, shell);
    for (int32_t seat = 0; seat < arsenal->config->setup.seats; seat++) {
        ArsenalTank *tank = &arsenal->state->tanks[seat];
        Fixed share = exposure(arsenal, shell, seat), push = arena_mul(weapon->push, share);
        if (share > 0) {
            Fixed aside =
                arena_div(arena_sub(tank->pos, shell->pos).x, arsenal->config->hull_radius);
            ArenaVec kick = {arena_mul(arena_clamp(aside, -ARENA_ONE, ARENA_ONE), push) / 2, push};
            int64_t damage = weapon->burn_ticks
                                 ? weapon->damage
                                 : ((int64_t)weapon->damage * share + ARENA_ONE / 2) / ARENA_ONE;
            tank->vel = arena_add(tank->vel, kick);
            tank->thrown_by = shell->owner + 1;
            arena_arsenal_hurt(arsenal, seat, (int32_t)shell->owner, (uint32_t)damage);
        }
    }
}

static void break_up(Arsenal *arsenal, const ArsenalShell *shell, ArenaVec vel) {
    const ArsenalWeapon *weapon = weapon_of(arsenal, shell);
    for (int32_t child = 0; child < weapon->children; child++) {
        int32_t halves = 2 * child + 1 - weapon->children;
        ArenaVec offset = {halves * weapon->child_offset.x / 2, weapon->child_offset.y};
        ArenaVec kick = {halves * weapon->child_kick.x / 2, weapon->child_kick.y};
        /* The outer ones fly lower, as from a fountain. */
        kick.y -= arena_abs(kick.x) / 2;
        add_shell(arsenal, (ArsenalShell){.pos = arena_add(shell->pos, offset),
                                          .vel = arena_add(vel, kick),
                                          .owner = shell->owner,
                                          .weapon = (uint32_t)weapon->child_weapon});
    }
}

static void explode(Arsenal *arsenal, const ArsenalShell *shell, int32_t struck) {
    ArsenalState *state = arsenal->state;
    const ArsenalWeapon *weapon = weapon_of(arsenal, shell);
    int32_t owner = (int32_t)shell->owner;
    arena_report(arsenal->events, ARENA_ARTILLERY_BLAST, owner, struck, shell->weapon, shell->pos);
    harm_tanks(arsenal, shell);
    arena_arsenal_collect(arsenal, owner, shell->pos, weapon->blast_radius);
    if (weapon->crater_radius) {
        arena_artillery_dig(state->ground, soil_of(arsenal), shell->pos, weapon->crater_radius);
    }
    if (weapon->heap_radius) {
        arena_artillery_heap(state->ground, soil_of(arsenal), shell->pos.x, weapon->heap_radius);
    }
    if (weapon->teleports && state->tanks[owner].health) {
        report(arsenal, ARENA_ARSENAL_WARP, owner, 0, pivot_of(arsenal, owner));
        Fixed x = on_the_field(arsenal, shell->pos.x);
        state->tanks[owner].pos = (ArenaVec){x, rest_at(arsenal, x) + ARENA_ONE};
        state->tanks[owner].vel = (ArenaVec){0, 0};
    }
    break_up(arsenal, shell, (ArenaVec){0, 0});
}

/* The first tank that the move meets before `time`, which it lowers. */
static int32_t sweep_tanks(const Arsenal *arsenal, const ArsenalShell *shell, Fixed *time) {
    Fixed hull = arsenal->config->hull_radius;
    int32_t struck = ARENA_NOBODY;
    for (int32_t seat = 0; seat < arsenal->config->setup.seats; seat++) {
        ArenaVec pivot = pivot_of(arsenal, seat);
        if (distance_between(pivot.x, shell->pos.x) <= hull + arena_abs(shell->vel.x) &&
            can_hurt(arsenal, shell, seat) && !weapon_of(arsenal, shell)->burn_ticks) {
            Fixed touch = arena_sweep_circle(shell->pos, shell->vel, pivot, hull);
            struck = touch < *time ? seat : struck;
            *time = arena_earlier(touch, *time);
        }
    }
    return struck;
}

/* Rise over run. */
static Fixed slope_at(const Arsenal *arsenal, Fixed x) {
    x = arena_clamp(x, 0, WIDTH);
    return (ground_at(arsenal, x + SPAN) - ground_at(arsenal, x - SPAN)) /
           (2 * ARENA_ARTILLERY_SPAN_UNITS);
}

static void touch_ground(Arsenal *arsenal, ArsenalShell *shell, const ArsenalWeapon *weapon) {
    if (!weapon->burn_ticks && (shell->ground_ticks == 0 || shell->vel.y < -ARENA_ONE)) {
        report(arsenal, ARENA_ARSENAL_BOUNCE, (int32_t)shell->owner, shell->weapon, shell->pos);
    }
    shell->ground_ticks += shell->ground_ticks == 0;
    shell->pos.y = ground_at(arsenal, shell->pos.x) + ARENA_ONE;
    if (weapon->on_ground == ARENA_ARSENAL_BOUNCES) {
        ArenaVec up = {-slope_at(arsenal, shell->pos.x), ARENA_ONE};
        up = arena_scale(up, arena_div(ARENA_ONE, arena_length(up)));
        Fixed into = arena_mul(shell->vel.x, up.x) + arena_mul(shell->vel.y, up.y);
        shell->vel = arena_scale(arena_sub(shell->vel, arena_scale(up, into < 0 ? 2 * into : 0)),
                                 weapon->grip);
    } else if (weapon->on_ground == ARENA_ARSENAL_DIGS) {
        shell->vel = (ArenaVec){shell->vel.x / 8, -DIGGING_SPEED};
    } else {
        shell->vel = (ArenaVec){shell->vel.x / 3, 0};
    }
}

static void steer_downhill(const Arsenal *arsenal, ArsenalShell *shell,
                           const ArsenalWeapon *weapon) {
    Fixed pull = arena_mul(slope_at(arsenal, shell->pos.x), arsenal->config->gravity);
    Fixed run = arena_clamp((int64_t)arena_mul(shell->vel.x, weapon->grip) - pull, -FASTEST_ROLL,
                            FASTEST_ROLL);
    Fixed height = ground_at(arsenal, arena_saturate((int64_t)shell->pos.x + run)) + ARENA_ONE;
    shell->vel = limited((ArenaVec){run, arena_saturate((int64_t)height - shell->pos.y)});
}

/* Whoever stands over the shaft has its digger to thank. */
static void dig_on(Arsenal *arsenal, const ArsenalShell *shell, const ArsenalWeapon *weapon) {
    if (shell->ground_ticks % TICKS_A_SPADEFUL != 0) {
        return;
    }
    arena_artillery_dig(arsenal->state->ground, soil_of(arsenal), shell->pos,
                        weapon->crater_radius / 2);
    for (int32_t seat = 0; seat < arsenal->config->setup.seats; seat++) {
        ArsenalTank *tank = &arsenal->state->tanks[seat];
        if (distance_between(tank->pos.x, shell->pos.x) < 3 * weapon->crater_radius) {
            tank->thrown_by = shell->owner + 1;
        }
    }
}

static int32_t is_due_to_bloom(const Arsenal *arsenal, const ArsenalShell *shell) {
    Fixed height = weapon_of(arsenal, shell)->bloom_height;
    return height && shell->vel.y < 0 && shell->pos.y < ground_at(arsenal, shell->pos.x) + height;
}

/* Returns whether it goes on. */
static int32_t advance(Arsenal *arsenal, ArsenalShell *shell) {
    const ArsenalWeapon *weapon = weapon_of(arsenal, shell);
    int32_t owner = (int32_t)shell->owner;
    int32_t doing = shell->ground_ticks ? weapon->on_ground : ARENA_ARSENAL_BURSTS;
    Fixed time = ARENA_MISS;
    shell->vel = limited(shell->vel);
    if (doing == ARENA_ARSENAL_ROLLS) {
        steer_downhill(arsenal, shell, weapon);
    } else if (doing == ARENA_ARSENAL_DIGS) {
        dig_on(arsenal, shell, weapon);
    } else {
        shell->vel = limited(arena_add(shell->vel, pull_on(arsenal, shell->weapon)));
        time = arena_artillery_sweep_ground(arsenal->state->ground, shell->pos, shell->vel);
    }
    int32_t struck =
        weapon->on_ground == ARENA_ARSENAL_DIGS ? ARENA_NOBODY : sweep_tanks(arsenal, shell, &time);
    shell->pos = arena_add(shell->pos, arena_scale(shell->vel, arena_earlier(time, ARENA_ONE)));
    ArsenalShot *shot = &arsenal->state->tanks[owner].shot;
    shot->age_ticks += shot->weapon == shell->weapon && shell->ground_ticks == 0;
    shell->ground_ticks += shell->ground_ticks > 0;
    arena_arsenal_collect(arsenal, owner, shell->pos, 0);

    if (shell->pos.y < arsenal->state->water && doing != ARENA_ARSENAL_DIGS &&
        !weapon->heap_radius) {
        report(arsenal, ARENA_ARSENAL_SPLASH, ARENA_NOBODY, 0,
               (ArenaVec){shell->pos.x, arsenal->state->water});
        return 0;
    }
    int32_t is_spent = shell->ground_ticks > (uint32_t)weapon->fuse_ticks;
    if (weapon->burn_ticks && shell->ground_ticks &&
        shell->age_ticks % (uint32_t)weapon->burn_ticks == 0) {
        harm_tanks(arsenal, shell);
    } else if (!weapon->burn_ticks &&
               (is_spent || struck != ARENA_NOBODY ||
                (time != ARENA_MISS && weapon->on_ground == ARENA_ARSENAL_BURSTS))) {
        explode(arsenal, shell, struck);
        return 0;
    }
    if (time != ARENA_MISS) {
        touch_ground(arsenal, shell, weapon);
    } else if (is_due_to_bloom(arsenal, shell)) {
        report(arsenal, ARENA_ARTILLERY_BLOOM, owner, 0, shell->pos);
        break_up(arsenal, shell, shell->vel);
        return 0;
    }
    return !is_spent && ++shell->age_ticks < LONGEST_FLIGHT && shell->pos.x >= 0 &&
           shell->pos.x <= WIDTH;
}

static int32_t is_waiting(Arsenal *arsenal, ArsenalShell *shell) {
    if (shell->wait_ticks == 0) {
        return 0;
    }
    shell->wait_ticks = (uint32_t)arena_clamp(shell->wait_ticks, 1, LONGEST_FLIGHT) - 1;
    if (shell->wait_ticks == 0) {
        /* An earlier shell of the ripple may have heaped dirt on the muzzle. */
        Fixed ground = ground_at(arsenal, shell->pos.x);
        if (shell->pos.y < ground - ARENA_ONE) {
            shell->pos.y = ground + arsenal->config->hull_height + arsenal->config->barrel_length;
            arsenal->state->tanks[shell->owner].shot.origin = shell->pos;
        }
        report(arsenal, ARENA_ARTILLERY_SHOT, (int32_t)shell->owner, shell->weapon, shell->pos);
    }
    return 1;
}

void arena_arsenal_move_shells(Arsenal *arsenal) {
    ArsenalState *state = arsenal->state;
    state->shell_count *= state->shell_count <= most_shells(arsenal);
    for (uint32_t i = 0; i < state->shell_count; i++) {
        state->shells[i].owner *= state->shells[i].owner < (uint32_t)arsenal->config->setup.seats;
        state->shells[i].weapon *=
            state->shells[i].weapon < (uint32_t)arsenal->config->weapon_count;
    }
    /* Children are added behind, and begin on the next tick. */
    uint32_t kept = 0, count = state->shell_count;
    for (uint32_t i = 0; i < state->shell_count; i++) {
        ArsenalShell shell = state->shells[i];
        if (i >= count || is_waiting(arsenal, &shell) || advance(arsenal, &shell)) {
            state->shells[kept++] = shell;
        }
    }
    while (state->shell_count > kept) {
        state->shells[--state->shell_count] = (ArsenalShell){0};
    }
}
