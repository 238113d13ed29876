// Primitives that span all the blocks of a cooperative launch. The device library defines them, and like those of
// primitives.h they never change. A team is the set of grids that were launched together on several devices. A grid
// that was launched alone is a team of one.
#pragma once

#include <heddle/primitives.h>

HEDDLE_PRIMITIVE bool __heddle_is_cooperative();

// Every thread of the grid, or of the team, must call these. They fail a launch that is not cooperative.
HEDDLE_PRIMITIVE void __heddle_grid_barrier();
HEDDLE_PRIMITIVE void __heddle_team_barrier();

// This grid's index in the team, the number of grids, the number of threads in the grids before this one, and the
// number in all grids. These also need a cooperative launch.
HEDDLE_PRIMITIVE unsigned __heddle_team_rank();
HEDDLE_PRIMITIVE unsigned __heddle_team_grids();
HEDDLE_PRIMITIVE unsigned long long __heddle_team_first_thread();
HEDDLE_PRIMITIVE unsigned long long __heddle_team_threads();
