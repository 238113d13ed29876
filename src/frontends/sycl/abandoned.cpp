#include "frontends/sycl/abandoned.h"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "core/fork.h"

namespace heddle::sycl_runtime {
namespace {

/// A kernel may be waiting for something that the program will no longer do.
constexpr std::chrono::seconds kPatience{5};

using Channels = std::vector<std::shared_ptr<Channel>>;

struct Abandoned {
  std::mutex mutex;
  Channels channels;
  size_t next_sweep = 0;
  pid_t waiting_process = 0;  // Whose exit will wait. The child of a fork does not have the parent's workers.
};

Abandoned& abandoned() {
  static Abandoned& instance = *new Abandoned;
  return instance;
}

bool has_ended(const std::shared_ptr<Channel>& channel) {
  try {
    if (!channel->queue().is_idle()) return false;
    channel->queue().synchronize();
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
  const Channels channels = std::exchange(abandoned().channels, {});
  lock.unlock();
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  for (const auto& channel : channels) {
    while (!has_ended(channel)) {
      if (std::chrono::steady_clock::now() > deadline) {
        std::fputs("heddle: the program ends while a SYCL queue still has work\n", stderr);
        return;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
}

}  // namespace

void finish_by_exit(std::shared_ptr<Channel> channel) noexcept {
  if (was_forked_during_a_call() || has_ended(channel)) return;
  Abandoned& list = abandoned();
  std::unique_lock lock(list.mutex);
  if (std::exchange(list.waiting_process, getpid()) == 0) std::atexit(wait_at_exit);
  Channels ended;  // Their memory goes after the lock.
  if (list.channels.size() >= list.next_sweep) {
    ended = list.channels;
    std::erase_if(list.channels, has_ended);
    list.next_sweep = 2 * list.channels.size();
  }
  list.channels.push_back(std::move(channel));
  lock.unlock();
}

}  // namespace heddle::sycl_runtime
