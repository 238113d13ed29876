#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_set>
#include <utility>

#include "core/device/device.h"
#include "core/graph/capture_state.h"
#include "core/graph/graph.h"
#include "core/queue/command_stream.h"
#include "core/queue/event.h"
#include "core/queue/queue.h"

namespace heddle {
namespace {

struct Captures {
  std::mutex mutex;
  std::map<const Queue*, std::shared_ptr<Capture>> by_queue;
  uint64_t last_id = 0;
};

Captures& captures() {
  static Captures& all = *new Captures;
  return all;
}

std::atomic<uint32_t> capturing_queues = 0;
thread_local CaptureMode thread_mode = CaptureMode::global;

}  // namespace

CaptureMode exchange_thread_capture_mode(CaptureMode mode) { return std::exchange(thread_mode, mode); }

void refuse_unsafe_during_capture(Status status) {
  if (Capture::any_exists() && thread_mode != CaptureMode::relaxed) Capture::refuse_for_thread(status, false);
}

void refuse_during_any_capture(Status status) {
  if (Capture::any_exists()) Capture::refuse_for_thread(status, true);
}

Capture::Capture(Queue& origin, CaptureMode mode, std::shared_ptr<Graph> graph)
    : origin_(origin), mode_(mode), graph_(graph ? std::move(graph) : Graph::create()), id_(++captures().last_id) {}

bool Capture::any_exists() { return capturing_queues.load(std::memory_order_acquire) != 0; }

void Capture::begin(Queue& queue, CaptureMode mode, std::shared_ptr<Graph> graph,
                    std::span<const Handle> dependencies) {
  require(queue.kind() != QueueKind::device_default, Status::capture_unsupported,
          "the default queue cannot be captured");
  const std::lock_guard lock(captures().mutex);
  require(!of(queue), Status::illegal_state, "the queue is capturing already");
  const auto capture = std::make_shared<Capture>(queue, mode, std::move(graph));
  capture->check_nodes(dependencies);
  capture->join(queue);
  capture->depend_on(queue, dependencies);
}

std::shared_ptr<Graph> Capture::end(Queue& queue) {
  const std::lock_guard lock(captures().mutex);
  const std::shared_ptr<Capture> capture = of(queue);
  require(capture != nullptr, Status::illegal_state, "the queue is not capturing");
  require(&capture->origin_ == &queue, Status::capture_unmatched, "the capture began on another queue");
  require(capture->mode_ == CaptureMode::relaxed || capture->thread_ == std::this_thread::get_id(),
          Status::capture_wrong_thread, "the capture began in another thread");
  const bool is_joined = capture->is_joined();
  capture->finish();
  capture->check_valid();
  require(is_joined, Status::capture_unjoined, "a branch of the capture was never joined");
  return capture->graph_;
}

CaptureInfo Capture::info(const Queue& queue) {
  const std::lock_guard lock(captures().mutex);
  const std::shared_ptr<Capture> capture = of(queue);
  if (!capture) return {};
  return {capture->is_invalidated_ ? CaptureStatus::invalidated : CaptureStatus::active, capture->id_, capture->graph_,
          capture->members_.find(&queue)->second.dependencies};
}

void Capture::update_dependencies(Queue& queue, std::span<const Handle> nodes, bool replace) {
  const std::lock_guard lock(captures().mutex);
  const std::shared_ptr<Capture> capture = of(queue);
  require(capture != nullptr, Status::illegal_state, "the queue is not capturing");
  capture->check_valid();
  capture->check_nodes(nodes);
  if (replace) capture->members_.at(&queue).dependencies.clear();
  capture->depend_on(queue, nodes);
}

bool Capture::divert(Queue& queue, Command& command, bool is_external) {
  const std::lock_guard lock(captures().mutex);
  const std::shared_ptr<Capture> capture = of(queue);
  if (capture) capture->check_valid();

  if (const auto* wait = std::get_if<Wait>(&command.work); wait && !is_external) {
    const Event::Record record = wait->event->record();
    if (const std::shared_ptr<Capture> source = record.capture.lock()) {
      source->check_valid();
      if (capture && capture != source) {
        capture->is_invalidated_ = source->is_invalidated_ = true;
        fail(Status::capture_merge, "the wait would merge two captures");
      }
      if (queue.kind() == QueueKind::device_default) {
        source->is_invalidated_ = true;
        fail(Status::capture_implicit, "the default queue cannot join a capture");
      }
      if (!capture) source->join(queue);
      source->depend_on(queue, record.nodes);
      return true;
    }
    if (capture && !record.fence) return true;
  }
  if (!capture) return false;

  if (const auto* signal = std::get_if<Signal>(&command.work); signal && !is_external) {
    signal->event->set_record({nullptr, capture, capture->members_.at(&queue).dependencies});
  } else {
    capture->add_node(queue, std::move(command));
  }
  return true;
}

void Capture::refuse_on(const Queue& queue) {
  const std::lock_guard lock(captures().mutex);
  const std::shared_ptr<Capture> capture = of(queue);
  if (!capture) return;
  capture->check_valid();
  capture->is_invalidated_ = true;
  fail(Status::capture_unsupported, "the operation cannot be captured");
}

void Capture::refuse_default_queue(const Queue& queue) {
  const std::lock_guard lock(captures().mutex);
  bool is_refused = false;
  for (const auto& [member, capture] : captures().by_queue) {
    if (member->kind() != QueueKind::blocking || &member->device() != &queue.device()) continue;
    is_refused = capture->is_invalidated_ = true;
  }
  require(!is_refused, Status::capture_implicit, "the default queue would have to wait for a capturing queue");
}

void Capture::refuse_for_thread(Status status, bool heeds_relaxed) {
  const std::lock_guard lock(captures().mutex);
  bool is_refused = false;
  for (const auto& [member, capture] : captures().by_queue) {
    const bool forbids = capture->thread_ == std::this_thread::get_id()
                             ? heeds_relaxed || capture->mode_ != CaptureMode::relaxed
                             : capture->mode_ == CaptureMode::global && thread_mode == CaptureMode::global;
    if (forbids) is_refused = capture->is_invalidated_ = true;
  }
  require(!is_refused, status, "the call is not allowed during a capture");
}

void Capture::abandon(Queue& queue) {
  const std::lock_guard lock(captures().mutex);
  const std::shared_ptr<Capture> capture = of(queue);
  if (!capture) return;
  if (&capture->origin_ == &queue) {
    capture->finish();
  } else {
    capture->leave(queue);
  }
}

void Capture::invalidate() {
  const std::lock_guard lock(captures().mutex);
  is_invalidated_ = true;
}

std::shared_ptr<Capture> Capture::of(const Queue& queue) {
  const auto found = captures().by_queue.find(&queue);
  return found == captures().by_queue.end() ? nullptr : found->second;
}

void Capture::check_valid() const {
  require(!is_invalidated_, Status::capture_invalidated, "an earlier error invalidated the capture");
}

void Capture::check_nodes(std::span<const Handle> nodes) const {
  for (const Handle node : nodes) graph_->node(node);
}

void Capture::join(Queue& queue) {
  members_.try_emplace(&queue);
  captures().by_queue.emplace(&queue, shared_from_this());
  if (queue.kind() == QueueKind::blocking) ++queue.device().streams().capturing_blocking_queues;
  ++capturing_queues;
  queue.is_capturing_ = true;
}

void Capture::leave(Queue& queue) {
  queue.is_capturing_ = false;
  --capturing_queues;
  if (queue.kind() == QueueKind::blocking) --queue.device().streams().capturing_blocking_queues;
  members_.erase(&queue);
  captures().by_queue.erase(&queue);
}

void Capture::finish() {
  while (!members_.empty()) leave(*members_.begin()->first);
}

void Capture::depend_on(Queue& queue, std::span<const Handle> nodes) {
  std::vector<Handle>& dependencies = members_.at(&queue).dependencies;
  for (const Handle node : nodes) {
    // Kept sorted. New nodes have the highest ids, so this mostly appends.
    const auto place = std::ranges::lower_bound(dependencies, node);
    if (place == dependencies.end() || *place != node) dependencies.insert(place, node);
  }
}

void Capture::add_node(Queue& queue, Command&& command) {
  Member& member = members_.at(&queue);
  const Handle node = graph_->add(queue.device(), std::move(command), member.dependencies).id();
  member.dependencies.assign(1, node);
  member.has_added_nodes = true;
}

bool Capture::is_joined() const {
  if (members_.size() == 1) return true;
  std::vector<Handle> pending = members_.at(&origin_).dependencies;
  std::unordered_set<Handle> reached(pending.begin(), pending.end());
  while (!pending.empty()) {
    const Node* node = Node::find(pending.back());
    pending.pop_back();
    if (!node) continue;
    for (const Handle earlier : node->dependencies()) {
      if (reached.insert(earlier).second) pending.push_back(earlier);
    }
  }
  return std::ranges::all_of(members_, [&](const auto& entry) {
    const Member& member = entry.second;
    return !member.has_added_nodes ||
           std::ranges::all_of(member.dependencies, [&](Handle node) { return reached.contains(node); });
  });
}

}  // namespace heddle
