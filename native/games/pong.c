#include "pong.h"
#include "../sweep.h"
#include "../trig.h"

/* The ranges in `check` leave room for two walls and a paddle in one tick, at most. */
#define MAX_CONTACTS 4

static const char *check(const void *any_config) {
    const PongConfig *config = any_config;
    const ArenaRange ranges[] = {
        {"points", config->points, 1, 99},
        {"half_board.x", config->half_board.x, 200 * ARENA_ONE, 1000 * ARENA_ONE},
        {"half_board.y", config->half_board.y, 100 * ARENA_ONE, 1000 * ARENA_ONE},
        {"half_paddle.x", config->half_paddle.x, ARENA_ONE, 20 * ARENA_ONE},
        {"half_paddle.y", config->half_paddle.y, ARENA_ONE, config->half_board.y},
        {"paddle_inset", config->paddle_inset, config->half_paddle.x, 50 * ARENA_ONE},
        {"ball_radius", config->ball_radius, ARENA_ONE, 30 * ARENA_ONE},
        {"paddle_speed", config->paddle_speed, 0, 2 * (int64_t)config->ball_radius},
        {"top_speed", config->top_speed, ARENA_ONE, 100 * ARENA_ONE},
        {"serve_speed", config->serve_speed, ARENA_ONE, config->top_speed},
        {"speed_gain", config->speed_gain, ARENA_ONE, 2 * ARENA_ONE},
        {"steepest_angle", config->steepest_angle, 1, ARENA_TURN / 5},
        {"flattest_angle", config->flattest_angle, 1, config->steepest_angle},
        {"steepest_serve", config->steepest_serve, config->flattest_angle, config->steepest_angle},
        {"serve_ticks", config->serve_ticks, 1, 10 * ARENA_TICKS_PER_SECOND},
        {"shrink_after_hits", config->shrink_after_hits, 0, 1000},
        {"shrink_per_hit", config->shrink_per_hit, 1, config->half_paddle.y},
    };
    return ARENA_FIRST_FAULT(ranges);
}

static int32_t one_more(int32_t count) {
    return arena_saturate((int64_t)count + 1);
}

/* -1 for the left seat's half of the board, +1 for the right seat's. */
static int32_t side_of(int32_t seat) {
    return seat == 0 ? -1 : 1;
}

static void begin_round(PongState *state, const PongConfig *config, int32_t receiver) {
    state->ball = (PongBall){.speed = config->serve_speed};
    state->half_length = config->half_paddle.y;
    state->round = one_more(state->round);
    state->rally_hits = 0;
    state->serve_in_ticks = config->serve_ticks;
    state->receiver = (uint32_t)receiver;
}

static void start(void *any_state, const void *config) {
    PongState *state = any_state;
    begin_round(state, config, arena_random_between(&state->match.random, 0, 1));
}

/* A damaged state must step without overflow too. */
static void keep_in_range(PongState *state, const PongConfig *config) {
    PongBall *ball = &state->ball;
    ball->pos.x = arena_clamp(ball->pos.x, -config->half_board.x, config->half_board.x);
    ball->pos.y = arena_clamp(ball->pos.y, -config->half_board.y, config->half_board.y);
    ball->vel.x = arena_clamp(ball->vel.x, -config->top_speed, config->top_speed);
    ball->vel.y = arena_clamp(ball->vel.y, -config->top_speed, config->top_speed);
    ball->speed = arena_clamp(ball->speed, config->serve_speed, config->top_speed);
    state->half_length = arena_clamp(state->half_length, 0, config->half_paddle.y);
}

static void move_paddles(PongState *state, const PongConfig *config, const uint32_t *inputs) {
    /* The limit is the full length's, so a paddle that grows back never has to jump. */
    Fixed limit = config->half_board.y - config->half_paddle.y;
    for (int32_t seat = 0; seat < 2; seat++) {
        int32_t way = arena_way(inputs[seat], ARENA_PONG_UP, ARENA_PONG_DOWN);
        Fixed *y = &state->paddles[seat].y;
        *y = arena_clamp((int64_t)*y + way * config->paddle_speed, -limit, limit);
    }
}

static void send_ball(PongBall *ball, int32_t toward_seat, int32_t angle) {
    ball->vel = arena_polar(angle, ball->speed);
    ball->vel.x *= side_of(toward_seat);
}

static void serve(PongState *state, const PongConfig *config, ArenaEvents *events) {
    ArenaRandom *random = &state->match.random;
    int32_t receiver = state->receiver != 0;
    int32_t angle = arena_random_between(random, config->flattest_angle, config->steepest_serve);
    send_ball(&state->ball, receiver, arena_random(random) & 1 ? angle : -angle);
    arena_report(events, ARENA_PONG_SERVE, receiver, ARENA_NOBODY, 0, (ArenaVec){0, 0});
}

static void return_ball(PongState *state, const PongConfig *config, int32_t seat,
                        ArenaEvents *events) {
    PongBall *ball = &state->ball;
    PongPaddle *paddle = &state->paddles[seat];
    Fixed offset = arena_div(ball->pos.y - paddle->y, state->half_length + config->ball_radius);
    int32_t angle = arena_clamp(arena_mul(arena_abs(offset), config->steepest_angle),
                                config->flattest_angle, config->steepest_angle);
    int32_t upward = offset != 0 ? offset > 0 : ball->vel.y > 0;
    ball->speed = arena_clamp(arena_mul(ball->speed, config->speed_gain), 0, config->top_speed);
    send_ball(ball, 1 - seat, upward ? angle : -angle);

    paddle->returns = one_more(paddle->returns);
    state->rally_hits = one_more(state->rally_hits);
    if (state->rally_hits > config->shrink_after_hits) {
        state->half_length = arena_clamp(state->half_length - config->shrink_per_hit, 0, INT32_MAX);
    }
    arena_report(events, ARENA_PONG_RETURN, seat, ARENA_NOBODY, state->rally_hits, ball->pos);
}

static void concede(PongState *state, const PongConfig *config, int32_t seat, ArenaEvents *events) {
    PongPaddle *scorer = &state->paddles[1 - seat];
    scorer->score = one_more(scorer->score);
    arena_report(events, ARENA_PONG_POINT, 1 - seat, seat, scorer->score, state->ball.pos);
    if (scorer->score >= config->points) {
        state->match.over = 1;
    } else {
        begin_round(state, config, seat);
    }
}

static Fixed sweep_paddle(const PongState *state, const PongConfig *config, int32_t seat,
                          ArenaVec move) {
    /* A paddle that has shrunk to nothing returns nothing, so even perfect play ends a rally. */
    if (state->half_length == 0) {
        return ARENA_MISS;
    }
    Fixed x = side_of(seat) * (config->half_board.x - config->paddle_inset);
    ArenaBox box = {{x, state->paddles[seat].y}, {config->half_paddle.x, state->half_length}};
    return arena_sweep_box(state->ball.pos, move, config->ball_radius, box);
}

static void move_ball(PongState *state, const PongConfig *config, ArenaEvents *events) {
    PongBall *ball = &state->ball;
    Fixed left = ARENA_ONE;
    for (int32_t contact = 0; contact < MAX_CONTACTS; contact++) {
        /* Only what the ball is heading for can touch it. That makes one bounce of each contact,
         * and lets a pinched ball leave through the paddle. */
        int32_t seat = ball->vel.x > 0;
        int32_t up = ball->vel.y > 0 ? 1 : -1;
        ArenaVec move = arena_scale(ball->vel, left);
        Fixed paddle = sweep_paddle(state, config, seat, move);
        Fixed wall = arena_sweep_limit(up * ball->pos.y, up * move.y,
                                       config->half_board.y - config->ball_radius);
        Fixed border = arena_sweep_limit(side_of(seat) * ball->pos.x, side_of(seat) * move.x,
                                         config->half_board.x - config->ball_radius);
        Fixed time = arena_earlier(paddle, arena_earlier(wall, border));
        ball->pos = arena_add(ball->pos, arena_scale(move, arena_earlier(time, ARENA_ONE)));
        if (time == ARENA_MISS) {
            return;
        }
        left = arena_mul(left, ARENA_ONE - time);
        if (time == paddle) {
            return_ball(state, config, seat, events);
        } else if (time == wall) {
            ball->vel.y = -ball->vel.y;
            arena_report(events, ARENA_PONG_WALL, ARENA_NOBODY, ARENA_NOBODY, 0, ball->pos);
        } else {
            concede(state, config, seat, events);
            return;
        }
    }
}

static void step(void *any_state, const void *config, const uint32_t *inputs, ArenaEvents *events) {
    PongState *state = any_state;
    ARENA_PHASE(events, keep_in_range(state, config));
    ARENA_PHASE(events, move_paddles(state, config, inputs));
    if (state->serve_in_ticks <= 0) {
        ARENA_PHASE(events, move_ball(state, config, events));
    } else if (--state->serve_in_ticks == 0) {
        ARENA_PHASE(events, serve(state, config, events));
    }
}

const ArenaGame arena_pong = {
    .state_words = sizeof(PongState) / sizeof(uint32_t),
    .rules_version = 1,
    .min_seats = 2,
    .max_seats = 2,
    .check = check,
    .start = start,
    .step = step,
};
