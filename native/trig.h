/* Integer trigonometry. Angles run counter-clockwise from +x, and any integer is a valid one. */
#pragma once
#include "fixed.h"

#define ARENA_TURN 65536

Fixed arena_sin(int32_t angle);
Fixed arena_cos(int32_t angle);
ArenaVec arena_polar(int32_t angle, Fixed length);
