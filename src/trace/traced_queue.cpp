#include "trace/traced_queue.h"

#include <mutex>

#include "core/device/device.h"
#include "trace/fence_timer.h"
#include "trace/log.h"
#include "trace/work.h"

namespace heddle::trace {
namespace {

/// On a GPU, a fence costs about as much as a launch. So a command that is submitted this soon after another reuses
/// that one's end fence as its start.
constexpr uint64_t kBurstGapNs = 3000;

/// Times commands as a CPU runs them. They run in the order of their submission, so a counter gives each one's sequence
/// number.
class RunTimer final : public backend::RunListener {
 public:
  explicit RunTimer(Reference queue) : queue_(queue) {}

  void advance() override { ++sequence_; }

  void* starting(const Command& command) override {
    Record description{};
    describe(command, description);
    return &publish_work(description, Kind::execution, queue_, sequence_, now_ns());
  }

  void finished(void* note) override { finish(*static_cast<Record*>(note)); }

 private:
  const Reference queue_;
  uint64_t sequence_ = 0;
};

/// A command, by its queue and its number.
struct Position {
  Reference queue = 0;
  uint64_t sequence = 0;
};

/// A shared_ptr deleter that remembers which command a fence follows. The fence is not wrapped, because the back end
/// downcasts it to its own type.
struct Origin {
  void operator()(Fence*) { fence.reset(); }

  std::shared_ptr<Fence> fence;
  Position behind;
};

class TracedQueue final : public backend::Queue {
 public:
  TracedQueue(std::shared_ptr<backend::Queue> queue, Device& device, QueueKind kind) : queue_(std::move(queue)) {
    const Reference name = intern(device.info().name);
    Record& record = new_record();
    record.name = name;
    record.begin_ns = now_ns();
    record.details[0] = device.index();
    record.details[1] = uint32_t(kind);
    id_ = reference_to(publish(record, Kind::queue));
    if (device.info().target == Target::cpu) {
      queue_->listener = std::make_shared<RunTimer>(id_);
    } else {
      timer_ = FenceTimer::create();
    }
  }

  void submit(Command&& command) override {
    Record description{};
    describe(command, description);
    enqueue(description, [&] { queue_->submit(std::move(command)); });
  }

  void launch(const std::shared_ptr<backend::Plan>& plan) override {
    Record description{};
    describe({}, description);
    enqueue(description, [&] { queue_->launch(plan); });
  }

  std::shared_ptr<Fence> record(bool timed) override {
    const Position behind{id_, submitted_};
    std::shared_ptr<Fence> fence = queue_->record(timed);
    Fence* address = fence.get();
    return {address, Origin{std::move(fence), behind}};
  }

  void wait(const std::shared_ptr<Fence>& fence) override {
    queue_->wait(fence);
    has_paused_ = true;
    const Origin* origin = std::get_deleter<Origin>(fence);
    if (origin == nullptr || origin->behind.queue == id_ || origin->behind.sequence == 0) return;
    Record& record = new_record();
    record.queue = id_;
    record.sequence = submitted_ + 1;
    record.details[0] = origin->behind.queue;
    record.details[1] = uint32_t(origin->behind.sequence);  // The log is full long before that overflows.
    publish(record, Kind::wait);
  }

  void synchronize() override {
    has_paused_ = true;
    queue_->synchronize();
    if (timer_ != nullptr) timer_->collect();
  }

  void prefetch(const Prefetch& range) override { queue_->prefetch(range); }
  bool is_idle() override { return queue_->is_idle(); }

 private:
  void enqueue(const Record& description, const auto& send) {
    const std::lock_guard lock(mutex_);
    const Record& submission = publish_work(description, Kind::submission, id_, ++submitted_, now_ns());
    if (timer_ == nullptr) return send();
    if (reference_to(submission) == 0) return send();
    const bool follows_closely = !has_paused_.exchange(false) && submission.begin_ns < last_fence_ns_ + kBurstGapNs;
    std::shared_ptr<Fence> before = follows_closely ? last_fence_ : queue_->record(true);
    send();
    last_fence_ = queue_->record(true);
    last_fence_ns_ = now_ns();
    timer_->add(submission, std::move(before), last_fence_);
  }

  const std::shared_ptr<backend::Queue> queue_;
  Reference id_ = 0;
  std::shared_ptr<FenceTimer> timer_;  // Null on a CPU.
  std::mutex mutex_;                   // Keeps sequence numbers in the back end's order of submission.
  std::atomic<uint64_t> submitted_ = 0;
  std::shared_ptr<Fence> last_fence_;
  uint64_t last_fence_ns_ = 0;
  std::atomic<bool> has_paused_ = false;  // The queue or the host has waited since last_fence_ was recorded.
};

}  // namespace

std::shared_ptr<backend::Queue> make_traced_queue(std::shared_ptr<backend::Queue> queue, Device& device,
                                                  QueueKind kind) {
  return std::make_shared<TracedQueue>(std::move(queue), device, kind);
}

}  // namespace heddle::trace
