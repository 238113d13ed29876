// The part of a queue that really runs work, and the ordering among a device's queues.
#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "core/backend/queue.h"
#include "core/queue/queue.h"
#include "core/queue/timeline.h"

namespace heddle {

/// A back end's queue, with what the core must know about it. It outlives its Queue while work is pending.
/// Make it with std::make_shared.
class CommandStream : public std::enable_shared_from_this<CommandStream> {
 public:
  CommandStream(Device& device, QueueKind kind, int32_t priority = 0);

  Device& device() const { return device_; }
  QueueKind kind() const { return kind_; }
  const QueueTimeline& timeline() const { return timeline_; }
  int32_t priority() const { return priority_; }

  /// Adds the waits between the default queue and the blocking ones. It comes before any new work.
  void order();

  /// Any command but an Allocate or a ChildGraph.
  void submit(Command&& command);
  void launch(const std::shared_ptr<backend::Plan>& plan);
  std::shared_ptr<Fence> record(bool timed);
  void wait(const std::shared_ptr<Fence>& fence);
  void keep_alive(std::shared_ptr<const void> object);

  /// These cover this stream alone.
  void synchronize();
  bool is_idle();
  bool has_drained();

  /// Lets the device forget the stream if it has no more work.
  void retire_if_idle() noexcept;

 private:
  friend class ActiveStreams;

  struct Kept {
    std::shared_ptr<Fence> until;
    std::shared_ptr<const void> object;
  };

  void note_work();
  void note_finished(uint64_t count);
  void drop_finished_objects();

  Device& device_;
  const QueueKind kind_;
  const int32_t priority_;
  const std::shared_ptr<backend::Queue> queue_;
  QueueTimeline timeline_;

  // Counts of submissions. One is counted once the back end has it, so a later fence covers it.
  std::atomic<uint64_t> submitted_ = 0;
  std::atomic<uint64_t> finished_ = 0;
  std::atomic<uint64_t> default_awaited_ = 0;  // Of the default stream's, which this one has waited for.
  uint64_t awaited_by_default_ = 0;

  std::atomic<bool> is_active_ = false;
  size_t active_index_ = 0;

  std::atomic<bool> keeps_objects_ = false;
  std::mutex kept_mutex_;
  std::list<Kept> kept_;
};

/// A device's streams that may have unfinished work. Idle streams are not in it, so they cost no time.
class ActiveStreams {
 public:
  std::vector<std::shared_ptr<CommandStream>> all();
  std::vector<std::shared_ptr<CommandStream>> blocking();

  /// How many of the device's blocking queues are in a capture.
  std::atomic<uint32_t> capturing_blocking_queues = 0;

 private:
  friend class CommandStream;

  void activate(CommandStream& stream);
  void retire(CommandStream& stream, uint64_t finished);
  void order_default(CommandStream& stream);

  std::mutex mutex_;
  std::vector<std::shared_ptr<CommandStream>> active_;
  size_t prune_size_ = 0;

  std::atomic<CommandStream*> default_stream_ = nullptr;
  std::mutex order_mutex_;
  std::atomic<uint64_t> blocking_submissions_ = 0;
  std::atomic<uint64_t> awaited_submissions_ = 0;
};

}  // namespace heddle
