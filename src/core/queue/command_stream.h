// The layer between a Queue and its back end: passes commands on, and orders the default queue with the blocking ones.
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

  /// Adds the implicit waits between the default queue and the blocking ones. Call it before submitting new work.
  void order();

  /// Any command but an Allocate or a ChildGraph.
  void submit(Command&& command);
  void launch(const std::shared_ptr<backend::Plan>& plan);
  std::shared_ptr<Fence> record(bool timed);
  void wait(const std::shared_ptr<Fence>& fence);
  void keep_alive(std::shared_ptr<const void> object);

  /// Unlike Queue's, these cover this stream alone, even if it is the default one.
  void synchronize();
  bool is_idle();
  bool has_drained();

  /// Removes the stream from the device's ActiveStreams if it has no more work.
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

  // Counts of submissions. A submission is counted only once the back end has it, so any fence recorded after reading a
  // count covers that many.
  std::atomic<uint64_t> submitted_ = 0;
  std::atomic<uint64_t> finished_ = 0;
  // How many of the default stream's submissions this stream has waited for.
  std::atomic<uint64_t> default_awaited_ = 0;
  uint64_t awaited_by_default_ = 0;

  std::atomic<bool> is_active_ = false;
  size_t active_index_ = 0;

  std::atomic<bool> keeps_objects_ = false;
  std::mutex kept_mutex_;
  std::list<Kept> kept_;
};

/// The set of a device's streams that may have unfinished work. Idle streams leave it, so they do not slow a
/// device-wide wait.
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
