/* A libFuzzer target for the core's config and inputs.
 *
 * The data is a word that picks the core, its config, and packed inputs. The build defines
 * CONFIG_WORDS as the length of each core's config. */
#include "games.h"
#include "inputs.h"
#include <stdlib.h>
#include <string.h>

#define TICKS 600u

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const size_t config_words[] = {CONFIG_WORDS};
static ArenaEvents events;

static void play(const ArenaGame *game, const void *config, const uint8_t *packed, size_t size) {
    uint32_t seats = (uint32_t)((const ArenaSetup *)config)->seats;
    uint32_t *rows = calloc((TICKS + 1) * seats + 1, sizeof *rows);
    uint32_t *state = malloc(game->state_words * sizeof *state);
    if (arena_unpack_inputs(rows, seats, TICKS, packed, (uint32_t)size)) {
        arena_start(game, state, config);
        for (uint32_t done = 0; done < TICKS;) {
            done +=
                arena_run(game, state, config, rows + (done + 1) * seats, TICKS - done, 0, &events);
        }
    }
    free(rows);
    free(state);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t core = size ? data[0] % GAME_COUNT : 0;
    size_t head = 4 + 4 * config_words[core];
    if (size < head) {
        return 0;
    }
    void *config = malloc(head - 4);
    memcpy(config, data + 4, head - 4);
    if (!arena_check(GAMES[core], config)) {
        play(GAMES[core], config, data + head, size - head);
    }
    free(config);
    return 0;
}
