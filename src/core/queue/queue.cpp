#include "core/queue/queue.h"

#include <algorithm>

#include "core/device/device.h"
#include "core/graph/capture_state.h"
#include "core/graph/executable_graph.h"
#include "core/memory/deferred_frees.h"
#include "core/memory/pool.h"
#include "core/queue/command_stream.h"
#include "core/queue/event.h"
#include "core/queue/pageable.h"
#include "support/settings.h"

namespace heddle {
namespace {

int32_t nearest_priority(const Device& device, int32_t wanted) {
  const PriorityRange range = device.priority_range();
  return std::clamp(wanted, range.greatest, range.least);
}

uint64_t next_queue_id() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

}  // namespace

Queue::Queue(Device& device, QueueKind kind, int32_t priority)
    : device_(device),
      kind_(kind),
      priority_(nearest_priority(device, priority)),
      id_(next_queue_id()),
      blocks_launches_(settings().blocks_launches),
      blocks_copies_(settings().blocks_copies),
      stream_(std::make_shared<CommandStream>(device, kind, priority_)) {}

Queue::~Queue() {
  if (is_capturing()) Capture::abandon(*this);
  stream_->retire_if_idle();
}

const QueueTimeline& Queue::timeline() const { return stream_->timeline(); }

void Queue::submit(Command&& command) {
  check_command(command);
  const bool may_join = std::holds_alternative<Wait>(command.work) && Capture::any_exists();
  if ((is_capturing() || may_join) && Capture::divert(*this, command, false)) return;
  const bool must_wait = (blocks_launches_ || blocks_copies_) && is_blocking(command);
  ordered_stream().submit(std::move(command));
  if (must_wait) stream_->synchronize();
}

void Queue::submit_copy(Command command) {
  auto* copy = std::get_if<Copy>(&command.work);
  if (!copy || is_capturing()) return submit(std::move(command));
  CommandStream& stream = ordered_stream();
  const bool must_wait = blocks_copies_ || copy->to.kind == MemoryKind::pageable ||
                         (copy->from.kind == MemoryKind::pageable && !stage_source(*copy));
  stream.submit(std::move(command));
  if (must_wait) stream.synchronize();
}

void Queue::submit_external(Command command) {
  check_command(command);
  if (!is_capturing() || !Capture::divert(*this, command, true)) submit(std::move(command));
}

void Queue::launch(ExecutableGraph& graph) {
  if (is_capturing()) {
    Command child{ChildGraph{graph.snapshot()}};
    if (Capture::divert(*this, child, false)) return;
  }
  ordered_stream();
  graph.launch(stream_);
  if (blocks_launches_) stream_->synchronize();
}

std::shared_ptr<Fence> Queue::record(bool timed) { return ordered_stream().record(timed); }

void Queue::wait(const std::shared_ptr<Fence>& fence) { ordered_stream().wait(fence); }

void Queue::keep_alive(std::shared_ptr<const void> object) { ordered_stream().keep_alive(std::move(object)); }

void Queue::synchronize() {
  check_usable();
  stream_->synchronize();  // First, so that no copy into the caller's memory outlives an error from another stream.
  if (kind_ == QueueKind::device_default) {
    for (const auto& stream : device_.streams().blocking()) stream->synchronize();
  }
  MemoryPool::trim_all(device_);
}

bool Queue::is_idle() {
  check_usable();
  if (kind_ == QueueKind::device_default) {
    for (const auto& stream : device_.streams().blocking()) {
      if (!stream->is_idle()) return false;
    }
  }
  if (!stream_->is_idle()) return false;
  finish_some_deferred_frees(device_);
  return true;
}

bool Queue::has_drained() { return stream_->has_drained(); }

void Queue::begin_capture(CaptureMode mode, std::shared_ptr<Graph> graph, std::span<const Handle> dependencies) {
  Capture::begin(*this, mode, std::move(graph), dependencies);
}

std::shared_ptr<Graph> Queue::end_capture() { return Capture::end(*this); }

CaptureInfo Queue::capture_info() const {
  require(kind_ != QueueKind::device_default || device_.streams().capturing_blocking_queues == 0,
          Status::capture_implicit, "a blocking queue is capturing");
  return is_capturing() ? Capture::info(*this) : CaptureInfo{};
}

void Queue::update_capture_dependencies(std::span<const Handle> nodes, bool replace) {
  Capture::update_dependencies(*this, nodes, replace);
}

void Queue::refuse_capture() {
  if (is_capturing()) Capture::refuse_on(*this);
}

CommandStream& Queue::ordered_stream() {
  check_usable();
  stream_->order();
  return *stream_;
}

void Queue::check_usable() {
  device_.fault().check();
  refuse_capture();
  if (kind_ == QueueKind::device_default && device_.streams().capturing_blocking_queues != 0) {
    Capture::refuse_default_queue(*this);
  }
}

bool Queue::is_blocking(const Command& command) const {
  // The grids of a multi-device launch wait for each other, so blocking on one before the last is submitted would
  // deadlock.
  if (const auto* launch = std::get_if<Launch>(&command.work)) return blocks_launches_ && launch->team == nullptr;
  if (std::holds_alternative<LibraryCall>(command.work)) return blocks_launches_;
  return blocks_copies_ && (std::holds_alternative<Copy>(command.work) || std::holds_alternative<Fill>(command.work));
}

void Queue::check_command(const Command& command) const {
  if (const auto* launch = std::get_if<Launch>(&command.work)) {
    require(launch->device == &device_, Status::invalid_device, "the launch was made for another device");
  } else if (const auto* signal = std::get_if<Signal>(&command.work)) {
    require(&signal->event->device() == &device_, Status::invalid_handle, "the event belongs to another device");
  } else if (std::holds_alternative<Allocate>(command.work)) {
    require(is_capturing(), Status::invalid_value, "only a graph can allocate a graph's memory");
  } else {
    require(!std::holds_alternative<ChildGraph>(command.work), Status::invalid_value,
            "a graph must be instantiated before it can run");
  }
}

}  // namespace heddle
