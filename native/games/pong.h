/* Pong. The origin is the centre of the board, y points up, and seat 0 is on the left. */
#pragma once
#include "../match.h"

enum {
    ARENA_PONG_UP = 1,
    ARENA_PONG_DOWN = 2,
};

enum {
    ARENA_PONG_SERVE,  /* seat: who receives */
    ARENA_PONG_WALL,   /* the ball met the top or the bottom */
    ARENA_PONG_RETURN, /* seat: whose paddle; value: hits in this rally */
    ARENA_PONG_POINT,  /* seat: who scored; other_seat: who conceded; value: the new score */
};

typedef struct {
    ArenaSetup setup;
    int32_t points;
    ArenaVec half_board;
    ArenaVec half_paddle;
    Fixed paddle_inset; /* from the border to a paddle's centre */
    Fixed paddle_speed;
    Fixed ball_radius;
    Fixed serve_speed, top_speed;
    Fixed speed_gain; /* a factor for each hit */
    int32_t flattest_angle, steepest_angle, steepest_serve;
    int32_t serve_ticks;
    int32_t shrink_after_hits;
    Fixed shrink_per_hit; /* off each end */
} PongConfig;

typedef struct {
    Fixed y;
    int32_t score;
    int32_t returns;
} PongPaddle;

typedef struct {
    ArenaVec pos, vel;
    Fixed speed;
} PongBall;

typedef struct {
    ArenaMatch match;
    PongPaddle paddles[2];
    PongBall ball;
    Fixed half_length; /* of both paddles */
    int32_t round;
    int32_t rally_hits;
    int32_t serve_in_ticks; /* 0 while the ball is in play */
    uint32_t receiver;
} PongState;

extern const ArenaGame arena_pong;
