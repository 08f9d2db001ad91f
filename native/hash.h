#pragma once
#include <stdint.h>

/* A hash of words, not bytes, so byte order does not matter. Trailing zeros do not count, so
 * the unused end of a state costs almost nothing. */
uint32_t arena_hash(const uint32_t *words, uint32_t count);
