#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>

namespace heddle::cuda {

/// A thread that looks again and again at what gives no signal when it changes. It spins for a moment after any news,
/// then sleeps for longer and longer, and costs nothing while it has no task. It is never destroyed.
class Poller {
 public:
  enum class Outcome : uint8_t { no_news, news, finished };

  /// It must not throw, and holds up the other tasks for as long as it takes.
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
