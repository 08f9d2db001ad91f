#include "trig.h"

#define QUARTER 16384u

static Fixed first_quarter(uint32_t angle) {
    /* The Taylor series of sin(x * pi / 2) for x in [0, 1], in Q2.30. No step goes below zero. */
    uint64_t x = (uint64_t)angle << 16, square = x * x >> 30;
    uint64_t sum = 172272 - (3864 * square >> 30);
    sum = 5026995 - (sum * square >> 30);
    sum = 85569306 - (sum * square >> 30);
    sum = 693598668 - (sum * square >> 30);
    sum = 1686629713 - (sum * square >> 30);
    return (Fixed)(((sum * x >> 30) + (1 << 13)) >> 14);
}

/* Folding onto one quarter makes every symmetry of the circle exact. */
static Fixed sine(uint32_t angle) {
    uint32_t in_half = angle % (2 * QUARTER);
    Fixed size = first_quarter(in_half <= QUARTER ? in_half : 2 * QUARTER - in_half);
    return angle & (2 * QUARTER) ? -size : size;
}

Fixed arena_sin(int32_t angle) {
    return sine((uint32_t)angle);
}

Fixed arena_cos(int32_t angle) {
    return sine((uint32_t)angle + QUARTER);
}

ArenaVec arena_polar(int32_t angle, Fixed length) {
    return arena_scale((ArenaVec){arena_cos(angle), arena_sin(angle)}, length);
}

int32_t arena_angle_of(ArenaVec vector) {
    /* A binary search: each bit stays set if the vector is at least that far round. */
    int32_t angle = vector.y < 0 || (vector.y == 0 && vector.x < 0) ? ARENA_TURN / 2 : 0;
    for (int32_t bit = ARENA_TURN / 4; bit > 0; bit /= 2) {
        int32_t further = angle + bit;
        if ((int64_t)arena_cos(further) * vector.y >= (int64_t)arena_sin(further) * vector.x) {
            angle = further;
        }
    }
    return angle;
}

int32_t arena_signed_angle(int64_t angle) {
    return (int32_t)((uint64_t)(angle + ARENA_TURN / 2) % ARENA_TURN) - ARENA_TURN / 2;
}
