#pragma once

#include <map>
#include <memory>
#include <span>
#include <thread>
#include <vector>

#include "core/graph/capture.h"
#include "core/queue/command.h"

namespace heddle {

class Queue;

/// One capture in progress. The static functions implement Queue's capture methods, and throw as queue.h describes. One
/// mutex guards all captures, and calls that involve no capture do not take it.
class Capture : public std::enable_shared_from_this<Capture> {
 public:
  Capture(Queue& origin, CaptureMode mode, std::shared_ptr<Graph> graph);

  static bool any_exists();
  static void begin(Queue& queue, CaptureMode mode, std::shared_ptr<Graph> graph, std::span<const Handle> dependencies);
  static std::shared_ptr<Graph> end(Queue& queue);
  static CaptureInfo info(const Queue& queue);
  static void update_dependencies(Queue& queue, std::span<const Handle> nodes, bool replace);

  /// Records the command in a capture, if it belongs in one. Otherwise returns false, and the caller runs the command.
  static bool divert(Queue& queue, Command& command, bool is_external);

  /// These invalidate the captures that forbid an operation, and throw if there were any. The operation is, in turn, on
  /// a capturing queue, on the default queue, or anywhere in the calling thread.
  static void refuse_on(const Queue& queue);
  static void refuse_default_queue(const Queue& queue);
  static void refuse_for_thread(Status status, bool heeds_relaxed);

  /// For a queue that is being destroyed.
  static void abandon(Queue& queue);

  void invalidate();

 private:
  struct Member {
    std::vector<Handle> dependencies;
    bool has_added_nodes = false;
  };

  static std::shared_ptr<Capture> of(const Queue& queue);
  void check_valid() const;
  void check_nodes(std::span<const Handle> nodes) const;
  void join(Queue& queue);
  void leave(Queue& queue);
  void finish();
  void depend_on(Queue& queue, std::span<const Handle> nodes);
  void add_node(Queue& queue, Command&& command);
  bool is_joined() const;

  Queue& origin_;
  const CaptureMode mode_;
  const std::shared_ptr<Graph> graph_;
  const uint64_t id_;
  const std::thread::id thread_ = std::this_thread::get_id();
  bool is_invalidated_ = false;
  std::map<Queue*, Member, std::less<>> members_;
};

}  // namespace heddle
