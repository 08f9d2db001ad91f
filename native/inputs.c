#include "inputs.h"

/* What a tick counts for in a change's first number. Stored files depend on it. */
static uint32_t tick_stride(uint32_t seats) {
    return seats > 8 ? seats : 8;
}

static uint32_t put_number(uint8_t *packed, uint32_t at, uint32_t number) {
    do {
        if (packed) {
            packed[at] = (uint8_t)((number & 0x7F) | (number > 0x7F ? 0x80 : 0));
        }
        at++;
        number >>= 7;
    } while (number != 0);
    return at;
}

static int32_t take_number(const uint8_t *packed, uint32_t size, uint32_t *at, uint32_t *number) {
    uint64_t sum = 0;
    for (unsigned shift = 0; shift < 32 && *at < size; shift += 7) {
        uint8_t byte = packed[(*at)++];
        sum |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            *number = (uint32_t)sum;
            return sum <= UINT32_MAX;
        }
    }
    return 0;
}

uint32_t arena_pack_inputs(const uint32_t *rows, uint32_t seats, uint32_t ticks, uint8_t *packed) {
    uint32_t size = 0, last_change = 0, stride = tick_stride(seats);
    for (uint32_t tick = 0; tick < ticks; tick++, rows += seats) {
        for (uint32_t seat = 0; seat < seats; seat++) {
            uint32_t change = rows[seat] ^ rows[seats + seat];
            if (change != 0) {
                size = put_number(packed, size, (tick - last_change) * stride + seat);
                size = put_number(packed, size, change);
                last_change = tick;
            }
        }
    }
    return size;
}

int32_t arena_unpack_inputs(uint32_t *rows, uint32_t seats, uint32_t ticks, const uint8_t *packed,
                            uint32_t size) {
    uint32_t *fresh = rows + seats, stride = tick_stride(seats);
    for (uint32_t word = 0; word < ticks * seats; word++) {
        fresh[word] = 0;
    }
    for (uint32_t at = 0, tick = 0; at < size;) {
        uint32_t place, change;
        if (!take_number(packed, size, &at, &place) || !take_number(packed, size, &at, &change)) {
            return 0;
        }
        uint32_t seat = place % stride;
        tick += place / stride;
        if (tick >= ticks || seat >= seats) {
            return 0;
        }
        fresh[tick * seats + seat] = change;
    }
    for (uint32_t word = 0; word < ticks * seats; word++) {
        fresh[word] ^= rows[word];
    }
    return 1;
}
