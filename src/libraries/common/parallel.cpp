#include "libraries/common/parallel.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>

#include "backends/cpu/workers.h"
#include "support/floating_point.h"
#include "support/settings.h"

namespace heddle::libraries {
namespace {

using Body = std::function<void(int64_t, int64_t)>;

thread_local bool is_in_loop = false;

class Loop final : public cpu::Job {
 public:
  Loop(int64_t count, int64_t grain, const Body& body)
      : Job((count - 1) / grain + 1, UINT32_MAX), count_(count), grain_(grain), body_(body) {}

  void run(cpu::Share& share) noexcept override {
    const DefaultFloatingPoint mode;
    is_in_loop = true;
    try {
      for (cpu::Batch batch; share.take(batch);) {
        share.give_way();
        body_(int64_t(batch.begin) * grain_, std::min(int64_t(batch.end) * grain_, count_));
      }
    } catch (...) {
      if (!has_failed_.exchange(true)) failure_ = std::current_exception();
      cancel();
    }
    is_in_loop = false;
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const int64_t count_;
  const int64_t grain_;
  const Body& body_;
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr failure_;
};

std::atomic<bool> has_begun_exit = false;
std::atomic<pid_t> running_in = 0;
std::atomic<int> running = 0;

// OpenBLAS frees its buffers at exit, even if a routine is still using them. This runs first, and waits for those.
[[gnu::destructor]] void finish_running_routines() {
  has_begun_exit = true;
  while (running != 0 && running_in == getpid()) std::this_thread::yield();
}

}  // namespace

uint32_t thread_count() { return settings().threads; }

void parallel_for(int64_t count, int64_t grain, const Body& body) {
  if (count <= 0) return;
  grain = std::max<int64_t>(grain, 1);
  if (count <= grain || is_in_loop || thread_count() == 1) return body(0, count);
  Loop loop(count, grain, body);
  cpu::Workers::instance().run(loop);
  loop.rethrow();
}

bool is_exiting() { return has_begun_exit; }

RunningRoutine::RunningRoutine() {
  running_in = getpid();
  ++running;
}

RunningRoutine::~RunningRoutine() { --running; }

}  // namespace heddle::libraries
