// Barriers across the blocks of a cooperative launch, built from atomics.
#include <heddle/grid_primitives.h>
#include <heddle/service_primitives.h>

#include "abi/grid_state.h"

/// The address of the launch's GridState, or 0. The compiler supplies it.
HEDDLE_PRIMITIVE unsigned long __heddle_grid_state();

namespace {

using heddle::GridState;

GridState& state() {
  auto* found = reinterpret_cast<GridState*>(__heddle_grid_state());
  if (found == nullptr) __heddle_assert_fail("the launch is cooperative", "cooperative groups", 0, "grid");
  return *found;
}

unsigned load(uint32_t& word, int scope) {
  return __heddle_atomic_u32(__heddle_atomic_load, &word, 0, __ATOMIC_ACQUIRE, scope);
}

void store(uint32_t& word, unsigned value, int scope) {
  __heddle_atomic_u32(__heddle_atomic_store, &word, value, __ATOMIC_RELEASE, scope);
}

// The barrier between a team's grids. Each grid writes only its own counter, since a GPU may lack atomic updates of
// host memory.
void meet_team(const GridState& grid) {
  const unsigned reached = load(grid.team_barriers[grid.rank], __heddle_scope_system) + 1;
  store(grid.team_barriers[grid.rank], reached, __heddle_scope_system);
  for (unsigned other = 0; other < grid.team_grids; ++other) {
    while (static_cast<int>(load(grid.team_barriers[other], __heddle_scope_system) - reached) < 0) {
    }
  }
}

/// The first thread of each block takes part on its behalf, and the last block to arrive releases the others.
[[gnu::always_inline]] void barrier(int scope) {
  GridState& grid = state();
  __heddle_barrier();
  if ((__heddle_thread_id_x() | __heddle_thread_id_y() | __heddle_thread_id_z()) == 0) {
    const unsigned blocks = __heddle_grid_size_x() * __heddle_grid_size_y() * __heddle_grid_size_z();
    const unsigned passed = load(grid.passed, scope);
    __heddle_fence(__ATOMIC_SEQ_CST, scope);
    if (__heddle_atomic_u32(__heddle_atomic_increment, &grid.arrived, blocks - 1, __ATOMIC_ACQ_REL, scope) ==
        blocks - 1) {
      if (scope == __heddle_scope_system && grid.team_grids > 1) meet_team(grid);
      store(grid.passed, passed + 1, scope);
    }
    while (load(grid.passed, scope) == passed) {
    }
    __heddle_fence(__ATOMIC_SEQ_CST, scope);
  }
  __heddle_barrier();
}

}  // namespace

bool __heddle_is_cooperative() { return __heddle_grid_state() != 0; }
void __heddle_grid_barrier() { barrier(__heddle_scope_device); }
void __heddle_team_barrier() { barrier(__heddle_scope_system); }
unsigned __heddle_team_rank() { return state().rank; }
unsigned __heddle_team_grids() { return state().team_grids; }
unsigned long long __heddle_team_first_thread() { return state().first_thread; }
unsigned long long __heddle_team_threads() { return state().team_threads; }
