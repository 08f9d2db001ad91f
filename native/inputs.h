/* Rows of input words, packed as their changes, for the wire and for replays.
 *
 * A change is two LEB128 numbers: 8 times the ticks since the previous change plus the seat, then
 * the old word XOR the new one. With more than 8 seats, their number takes the place of 8. In both
 * calls `rows` starts with the row before the first tick. */
#pragma once
#include <stdint.h>

/* Returns the packed size. With a null `packed` it only measures. */
uint32_t arena_pack_inputs(const uint32_t *rows, uint32_t seats, uint32_t ticks, uint8_t *packed);
/* Fills `ticks` rows after the first. Returns 0 if the bytes do not fit those rows. */
int32_t arena_unpack_inputs(uint32_t *rows, uint32_t seats, uint32_t ticks, const uint8_t *packed,
                            uint32_t size);
