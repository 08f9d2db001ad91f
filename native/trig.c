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
