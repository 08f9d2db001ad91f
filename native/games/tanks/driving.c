/* Turning and driving.
 *
 * Everything near a tank is a fence: a straight line that its move may not cross. Two tanks split
 * the gap between them, so all can move at once and the order of the seats decides nothing. */
#include "../../trig.h"
#include "parts.h"

/* A hull and its move reach three columns and three rows at most. */
#define MAX_FENCES (9 + ARENA_MAX_SEATS)
/* Enough to outweigh the rounding of a slide, in the smallest steps of a Fixed. */
#define ROUNDING 4

/* A move is allowed while `dot(move, toward) <= room`. That test has no rounding, so a tank that
 * pushes for hours gains nothing. */
typedef struct {
    ArenaVec toward;
    Fixed distance;
    int64_t room;
} Fence;

typedef struct {
    int32_t count;
    Fence items[MAX_FENCES];
} Fences;

static void add_fence(Fences *fences, ArenaVec toward, Fixed touching, int32_t sharers) {
    Fixed distance = toward.x && toward.y ? arena_length(toward) : arena_abs(toward.x + toward.y);
    if (distance > 0) {
        Fixed gap = distance > touching ? (distance - touching) / sharers : 0;
        fences->items[fences->count++] = (Fence){toward, distance, (int64_t)gap * distance};
    }
}

/* Most tanks are in the open, and this says so with no branch to mispredict. */
static int32_t is_open_around(const TanksTraffic *traffic, ArenaVec pos, Fixed reach) {
    uint32_t left = column_at(traffic->field, pos.x - reach),
             right = column_at(traffic->field, pos.x + reach);
    int32_t found = 0;
    for (int32_t up = -1; up <= 1; up++) {
        const int32_t *row = row_at(traffic->field, pos.y + up * reach);
        found |= row[left] | row[column_at(traffic->field, pos.x)] | row[right];
    }
    return !(found & (ARENA_TANKS_WALL | ARENA_TANKS_WATER));
}

static void fence_cells(Fences *fences, const TanksTraffic *traffic, ArenaVec pos, Fixed speed) {
    Fixed reach = traffic->hull_radius + speed + ROUNDING;
    int32_t own_column = line_of(pos.x), own_row = line_of(pos.y);
    if (is_open_around(traffic, pos, reach)) {
        return;
    }
    for (int32_t row = line_of(pos.y - reach); row <= line_of(pos.y + reach); row++) {
        for (int32_t col = line_of(pos.x - reach); col <= line_of(pos.x + reach); col++) {
            if (cell_at(traffic->field, col, row) == ARENA_TANKS_FLOOR) {
                continue;
            }
            /* A corner that is part of a straight wall would snag a tank that slides along it. */
            if (col != own_column && row != own_row &&
                (cell_at(traffic->field, own_column, row) != ARENA_TANKS_FLOOR ||
                 cell_at(traffic->field, col, own_row) != ARENA_TANKS_FLOOR)) {
                continue;
            }
            ArenaVec toward = {arena_clamp(pos.x, col * CELL, (col + 1) * CELL) - pos.x,
                               arena_clamp(pos.y, row * CELL, (row + 1) * CELL) - pos.y};
            if (shorter_than(toward, reach)) {
                add_fence(fences, toward, traffic->hull_radius, 1);
            }
        }
    }
}

/* For each tank, a bit for every other that could come to touch it in this tick. */
static void find_neighbours(uint32_t *neighbours, const TanksTraffic *traffic) {
    Fixed reach = 2 * (traffic->hull_radius + MAX_TANK_SPEED + ROUNDING);
    Torus torus = traffic->field.torus;
    for (int32_t seat = 1; seat < traffic->seats; seat++) {
        ArenaVec pos = traffic->tanks[seat].pos;
        for (int32_t other = 0; other < seat; other++) {
            if (within(pos.x, traffic->tanks[other].pos.x, reach, torus.width) &&
                within(pos.y, traffic->tanks[other].pos.y, reach, torus.height)) {
                neighbours[seat] |= 1u << other;
                neighbours[other] |= 1u << seat;
            }
        }
    }
}

static void fence_tanks(Fences *fences, const TanksTraffic *traffic, uint32_t neighbours,
                        ArenaVec pos, Fixed speed) {
    Fixed touching = 2 * traffic->hull_radius;
    for (const TanksTank *other = traffic->tanks; neighbours != 0; other++, neighbours >>= 1) {
        if (neighbours & 1 && on_field(other) &&
            closer_than(traffic->field.torus, pos, other->pos, touching + 2 * (speed + ROUNDING))) {
            add_fence(fences, way_to(traffic->field.torus, pos, other->pos), touching, 2);
        }
    }
}

static ArenaVec share_of(ArenaVec vector, int64_t part, int64_t whole) {
    return (ArenaVec){(Fixed)(vector.x * part / whole), (Fixed)(vector.y * part / whole)};
}

static int32_t is_allowed(ArenaVec move, const Fences *fences) {
    for (int32_t i = 0; i < fences->count; i++) {
        if (dot(move, fences->items[i].toward) > fences->items[i].room) {
            return 0;
        }
    }
    return 1;
}

/* The part of a move that runs along one fence, as far as the others let it. */
static ArenaVec slide(ArenaVec wish, const Fence *along, const Fences *fences) {
    int64_t excess = (dot(wish, along->toward) - along->room) / along->distance + ROUNDING;
    ArenaVec move = arena_sub(wish, share_of(along->toward, excess, along->distance));
    int64_t share = ARENA_ONE;
    for (int32_t i = 0; i < fences->count; i++) {
        const Fence *fence = &fences->items[i];
        int64_t push = dot(move, fence->toward);
        if (push > fence->room) {
            int64_t allowed =
                (fence->room - (int64_t)ROUNDING * fence->distance) * ARENA_ONE / push;
            share = arena_clamp(allowed, 0, (int32_t)share);
        }
    }
    return share_of(move, share, ARENA_ONE);
}

static ArenaVec best_move(ArenaVec wish, const Fences *fences) {
    if (is_allowed(wish, fences)) {
        return wish;
    }
    ArenaVec best = {0, 0};
    for (int32_t i = 0; i < fences->count; i++) {
        const Fence *fence = &fences->items[i];
        if (dot(wish, fence->toward) > fence->room) {
            ArenaVec move = slide(wish, fence, fences);
            if (dot(move, wish) > dot(best, wish) && is_allowed(move, fences)) {
                best = move;
            }
        }
    }
    return best;
}

void arena_tanks_drive(const TanksTraffic *traffic, const uint32_t *inputs) {
    uint32_t neighbours[ARENA_MAX_SEATS] = {0};
    find_neighbours(neighbours, traffic);
    for (int32_t seat = 0; seat < traffic->seats; seat++) {
        TanksTank *tank = &traffic->tanks[seat];
        const TanksPower *power = &traffic->powers[tank->power];
        tank->vel = (ArenaVec){0, 0};
        if (!on_field(tank)) {
            continue;
        }
        int32_t turn =
            arena_way(inputs[seat], ARENA_TANKS_LEFT, ARENA_TANKS_RIGHT) * power->turn_rate;
        tank->heading = (tank->heading + (uint32_t)turn) % ARENA_TURN;
        int32_t gear = arena_way(inputs[seat], ARENA_TANKS_FORWARD, ARENA_TANKS_BACK);
        if (gear != 0) {
            Fixed speed = gear > 0 ? power->forward_speed : power->reverse_speed;
            Fences fences;
            fences.count = 0;
            fence_cells(&fences, traffic, tank->pos, speed);
            fence_tanks(&fences, traffic, neighbours[seat], tank->pos, speed);
            tank->vel = best_move(arena_polar((int32_t)tank->heading, gear * speed), &fences);
        }
    }
    for (int32_t seat = 0; seat < traffic->seats; seat++) {
        traffic->tanks[seat].pos =
            moved(traffic->field.torus, traffic->tanks[seat].pos, traffic->tanks[seat].vel);
    }
}
