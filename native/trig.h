/* Integer trigonometry. Angles run counter-clockwise from +x, and any integer is a valid one. */
#pragma once
#include "fixed.h"

#define ARENA_TURN 65536

Fixed arena_sin(int32_t angle);
Fixed arena_cos(int32_t angle);
ArenaVec arena_polar(int32_t angle, Fixed length);
/* From 0 to just under a turn. The zero vector gives any. */
int32_t arena_angle_of(ArenaVec vector);
/* The same direction, from minus half a turn to just under half a turn. */
int32_t arena_signed_angle(int64_t angle);
