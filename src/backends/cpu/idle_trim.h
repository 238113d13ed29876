#pragma once

#include <chrono>
#include <cstddef>
#include <functional>

namespace heddle::cpu {

/// Releases the memory that one thread's kernels have left resident, such as their stacks. After an isolated large
/// kernel that happens at once. While large kernels follow each other closely it waits for a pause, or each would fault
/// the pages in again. A timer thread exists only during such a wait.
class IdleTrim {
 public:
  /// `trim` is called on any thread, but never during a Use.
  explicit IdleTrim(std::function<void()> trim) : trim_(std::move(trim)) {}
  IdleTrim(const IdleTrim&) = delete;
  ~IdleTrim();

  /// A scope in which the owning thread is using the memory. Uses may nest.
  class Use {
   public:
    explicit Use(IdleTrim& owner) : owner_(owner) {
      if (owner_.uses_++ == 0 && owner_.may_be_due_) owner_.stop_timer();
    }
    Use(const Use&) = delete;
    ~Use() {
      if (--owner_.uses_ == 0 && (owner_.is_large_ || owner_.may_be_due_)) owner_.end_use();
    }

   private:
    IdleTrim& owner_;
  };

  /// Call this during a Use that may leave `bytes` resident.
  void note(size_t bytes) { is_large_ |= bytes > kLargeBytes; }

 private:
  using Clock = std::chrono::steady_clock;
  class Timer;

  static constexpr size_t kLargeBytes = 8 << 20;

  void stop_timer();
  void end_use() noexcept;

  const std::function<void()> trim_;
  unsigned uses_ = 0;
  bool is_large_ = false;    // The current Use may leave more than kLargeBytes resident.
  bool may_be_due_ = false;  // A trim was postponed, and the timer may not have run it yet.
  Clock::time_point due_{};  // When the pause after the last large Use ends.
};

}  // namespace heddle::cpu
