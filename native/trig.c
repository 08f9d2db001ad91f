#include "trig.h"

#define QUARTER 16384u
#define Q30 (INT64_C(1) << 30)

/* The Taylor series of sin(x * pi / 2) for x in [0, 1], in Q2.30, highest power first. */
static const int64_t SERIES[] = {-3864, 172272, -5026995, 85569306, -693598668, 1686629713};

static Fixed first_quarter(uint32_t angle) {
    int64_t x = (int64_t)angle * (Q30 / QUARTER);
    int64_t square = x * x / Q30;
    int64_t sum = 0;
    for (unsigned i = 0; i < sizeof SERIES / sizeof SERIES[0]; i++) {
        sum = sum * square / Q30 + SERIES[i];
    }
    int64_t step = Q30 / ARENA_ONE;
    return (Fixed)((sum * x / Q30 + step / 2) / step);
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
