#include "frontends/sycl/abandoned.h"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "core/fork.h"
#include "frontends/sycl/errors.h"

namespace heddle::sycl_runtime {
namespace {

/// A kernel may be waiting for something that the program will no longer do.
constexpr std::chrono::seconds kPatience{5};

using TaskQueues = std::vector<std::shared_ptr<TaskQueue>>;

struct Abandoned {
  std::mutex mutex;
  TaskQueues queues;
  size_t next_sweep = 0;
  pid_t waiting_process = 0;  // Whose exit will wait. The child of a fork does not have the parent's workers.
};

Abandoned& abandoned() {
  static Abandoned& instance = *new Abandoned;
  return instance;
}

bool has_ended(const std::shared_ptr<TaskQueue>& queue) {
  try {
    if (has_deferred_tasks(*queue) || !queue->streams_are_idle()) return false;
    queue->synchronize_streams();
  } catch (const Error&) {
    print_error("a SYCL queue's device has failed", std::current_exception());
  }
  return true;
}

void wait_at_exit() {
  if (was_forked_during_a_call()) return;
  std::unique_lock lock(abandoned().mutex);
  // A later destructor may abandon another queue, and then asks for another call of this.
  if (std::exchange(abandoned().waiting_process, 0) != getpid()) return;
  const TaskQueues queues = std::exchange(abandoned().queues, {});
  lock.unlock();
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  for (const auto& queue : queues) {
    while (!has_ended(queue)) {
      if (std::chrono::steady_clock::now() > deadline) {
        std::fputs("heddle: the program ends while a SYCL queue still has work\n", stderr);
        return;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
}

}  // namespace

void finish_by_exit(std::shared_ptr<TaskQueue> queue) noexcept {
  if (was_forked_during_a_call() || has_ended(queue)) return;
  Abandoned& list = abandoned();
  std::unique_lock lock(list.mutex);
  if (std::exchange(list.waiting_process, getpid()) == 0) std::atexit(wait_at_exit);
  TaskQueues ended;  // Their memory goes after the lock.
  if (list.queues.size() >= list.next_sweep) {
    ended = list.queues;
    std::erase_if(list.queues, has_ended);
    list.next_sweep = 2 * list.queues.size();
  }
  list.queues.push_back(std::move(queue));
  lock.unlock();
}

}  // namespace heddle::sycl_runtime
