/* Plays matches with the core alone, and prints digests to compare between builds.
 *
 * Its one argument is a file of little-endian words. For each match: the core's number, the count
 * and the spans to hash, whether to damage it, the config's length and words, the number of ticks,
 * and the inputs. Every buffer has its exact size, so that a sanitizer sees any access outside it.
 */
#include "games.h"
#include "hash.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TICKS_AFTER_DAMAGE 8u

static ArenaEvents events;

static void fail(const char *why) {
    fprintf(stderr, "runner: %s\n", why);
    exit(2);
}

static uint32_t *new_words(size_t count) {
    uint32_t *words = malloc(count ? count * sizeof *words : 1);
    if (!words) {
        fail("out of memory");
    }
    return words;
}

static uint32_t *read_words(FILE *file, size_t count) {
    uint32_t *words = new_words(count);
    for (size_t i = 0; i < count; i++) {
        uint8_t b[4];
        if (fread(b, 1, sizeof b, file) != sizeof b) {
            fail("the file is cut short");
        }
        words[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return words;
}

static uint32_t read_word(FILE *file) {
    uint32_t *words = read_words(file, 1);
    uint32_t word = words[0];
    free(words);
    return word;
}

static uint32_t chain(uint32_t digest, uint32_t word) {
    return arena_hash((uint32_t[]){digest, word, 1}, 3);
}

/* Steps on from every word changed in five ways, and digests where that leads. */
static uint32_t damage_every_word(const ArenaGame *game, const uint32_t *state, const void *config,
                                  const uint32_t *inputs) {
    uint32_t *copy = new_words(game->state_words), digest = 0;
    for (uint32_t at = 0; at < game->state_words; at++) {
        const uint32_t values[] = {state[at] ^ 1, state[at] ^ 1u << 20, state[at] ^ 1u << 30,
                                   0x7FFFFFFF, 0x80000000};
        for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
            memcpy(copy, state, game->state_words * sizeof *copy);
            copy[at] = values[i];
            arena_run(game, copy, config, inputs, TICKS_AFTER_DAMAGE, 0, &events);
            digest = chain(digest, arena_hash(copy, game->state_words));
        }
    }
    free(copy);
    return digest;
}

static void play(FILE *file, const ArenaGame *game) {
    uint32_t damage = read_word(file);
    uint32_t *config = read_words(file, read_word(file));
    if (arena_check(game, config)) {
        fail(arena_check(game, config));
    }
    size_t seats = (size_t)((const ArenaSetup *)config)->seats;
    uint32_t ticks = read_word(file);
    uint32_t *inputs = read_words(file, ticks * seats);
    uint32_t *state = new_words(game->state_words), *hashes = new_words(ticks);
    uint32_t heard = 0, damaged = 0;
    arena_start(game, state, config);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const uint32_t *row = inputs + tick * seats;
        if (damage && tick == ticks / 2 && ticks - tick >= TICKS_AFTER_DAMAGE) {
            damaged = damage_every_word(game, state, config, row);
        }
        arena_run(game, state, config, row, 1, hashes + tick, &events);
        uint32_t words = events.count * (uint32_t)(sizeof(ArenaEvent) / sizeof(uint32_t));
        heard = words ? chain(heard, arena_hash((const uint32_t *)events.items, words)) : heard;
    }
    printf("%08" PRIx32 " %08" PRIx32 " %08" PRIx32 "\n", arena_hash(hashes, ticks), heard,
           damaged);
    free(config);
    free(inputs);
    free(state);
    free(hashes);
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : 0;
    if (!file) {
        fail("usage: runner FILE");
    }
    for (uint32_t matches = read_word(file); matches > 0; matches--) {
        uint32_t core = read_word(file);
        if (core >= GAME_COUNT) {
            fail("no such core");
        }
        ArenaGame game = *GAMES[core];
        game.span_count = read_word(file);
        uint32_t *spans = read_words(file, 2 * (size_t)game.span_count);
        game.spans = (const ArenaSpan *)spans;
        play(file, &game);
        free(spans);
    }
    fclose(file);
    return 0;
}
