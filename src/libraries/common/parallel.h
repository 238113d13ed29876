// Parallel loops for routines' CPU bodies. They run on the threads that also run kernels.
#pragma once

#include <cstdint>
#include <functional>

namespace heddle::libraries {

/// The most threads that a loop uses, which is HEDDLE_THREADS.
uint32_t thread_count();

/// Calls `body` for ranges that together cover [0, count), on the calling thread and on idle workers. Ranges start at
/// multiples of `grain`, which should stand for some microseconds of work. A loop inside another runs on one thread.
/// If a body throws, the ranges that have not begun are dropped, and the first exception is rethrown.
void parallel_for(int64_t count, int64_t grain, const std::function<void(int64_t begin, int64_t end)>& body);

/// Whether the process is ending. It waits for running routines, so a long loop should then stop.
bool is_exiting();

/// Marks the calling thread as running a routine, for which the process's exit waits.
class RunningRoutine {
 public:
  RunningRoutine();
  RunningRoutine(const RunningRoutine&) = delete;
  ~RunningRoutine();
};

}  // namespace heddle::libraries
