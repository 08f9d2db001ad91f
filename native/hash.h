#pragma once
#include <stdint.h>

/* A hash of words, not bytes, so byte order does not matter. Trailing zeros do not count: newer
 * rules can add fields to the end of a state and keep the hashes of older ones. */
uint32_t arena_hash(const uint32_t *words, uint32_t count);
