#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>

namespace heddle::cuda {

/// A thread that polls for changes that raise no signal. It spins for a moment after a task reports progress (`news`),
/// then sleeps for longer and longer, and costs nothing while it has no task. It is never destroyed.
class Poller {
 public:
  enum class Outcome : uint8_t { no_news, news, finished };

  /// A task is called repeatedly until it returns `finished`. It must not throw, and delays the other tasks while it
  /// runs.
  using Task = std::function<Outcome()>;

  explicit Poller(const char* thread_name) : thread_name_(thread_name) {}

  /// Throws Status::system if the thread has not started and cannot.
  void start();

  /// Only after `start`.
  void add(Task task);

 private:
  void run();

  const char* const thread_name_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Task> added_;
  bool has_started_ = false;
};

}  // namespace heddle::cuda
