// What spans the blocks of a cooperative launch. The device library defines these, and like those of primitives.h they
// never change. A team is the grids that were launched together on several devices, or else this grid alone.
#pragma once

#include <heddle/primitives.h>

HEDDLE_PRIMITIVE bool __heddle_is_cooperative();

// Every thread of the grid, or of the team, must call these. They fail a launch that is not cooperative.
HEDDLE_PRIMITIVE void __heddle_grid_barrier();
HEDDLE_PRIMITIVE void __heddle_team_barrier();

// These too need a cooperative launch.
HEDDLE_PRIMITIVE unsigned __heddle_team_rank();
HEDDLE_PRIMITIVE unsigned __heddle_team_grids();
HEDDLE_PRIMITIVE unsigned long long __heddle_team_first_thread();
HEDDLE_PRIMITIVE unsigned long long __heddle_team_threads();
