// A GPU's queue passes work straight to a driver stream, until it meets something that needs the host: a host call, a
// wait for a word or for another back end, or a kernel that cannot be loaded yet. The queue is then *held*: that entry
// and all later ones go to a backlog, which a host thread runs in order. So the GPU itself never waits for the runtime.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <variant>

#include "backends/cuda/driver_graph.h"
#include "backends/cuda/fence.h"
#include "backends/cuda/printer.h"
#include "backends/cuda/word_reader.h"
#include "core/queue/exit_wait.h"

namespace heddle::cuda {

/// Make it with std::make_shared.
class Queue final : public backend::Queue, public std::enable_shared_from_this<Queue> {
 public:
  Queue(Context& context, Clock& clock, Printer& printer, int32_t priority);
  ~Queue() override;

  void submit(Command&& command) override;
  void prefetch(const Prefetch& range) override;
  void launch(const std::shared_ptr<backend::Plan>& plan) override;
  std::shared_ptr<heddle::Fence> record(bool timed) override;
  void wait(const std::shared_ptr<heddle::Fence>& fence) override;
  void synchronize() override;
  bool is_idle() override;

 private:
  struct Record {
    std::shared_ptr<Fence> fence;
  };
  struct Await {
    std::shared_ptr<heddle::Fence> fence;
  };
  using Entry = std::variant<Command, WordOperation, Prefetch, std::shared_ptr<DriverGraph>, Record, Await>;

  void add(auto&& work);
  void hold(Entry&& entry, std::unique_lock<std::mutex>& lock);

  /// Whether the work can be passed to the stream now, with no help from the host.
  bool can_issue(const Command& command);
  bool can_issue(const WordOperation& operation);
  bool can_issue(const Await& await);
  bool can_issue(const Record&) { return true; }
  bool can_issue(const auto&) { return !context_.activity().is_draining(); }

  void issue(const Command& command);
  void issue(const std::shared_ptr<DriverGraph>& graph);
  void issue(const Record& record);
  void issue(const Await& await);
  void issue(const auto& work) { stream_->issue(work); }
  void note_printing();
  static bool may_print(const Entry& entry);

  // These handle the entry at the front of the backlog.
  bool is_ready(const Entry& entry) noexcept;
  bool check_ready(const Entry& entry);
  void run(const Entry& entry) noexcept;
  void run_held(const Command& command);
  void run_held(const WordOperation& operation);
  void run_held(const auto& work) { issue(work); }
  void work_off_backlog();

  Context& context_;
  Clock& clock_;
  Printer& printer_;
  const std::shared_ptr<Stream> stream_;
  WordReader words_{context_, *stream_};
  ExitWait exit_wait_;

  // While the queue is held, only the thread that runs the backlog uses the stream. Otherwise only the holder of this
  // mutex does.
  std::mutex mutex_;
  std::atomic<bool> is_held_ = false;
  std::condition_variable progress_;
  std::deque<Entry> backlog_;
  uint64_t finished_entries_ = 0;
  bool is_front_ready_ = false;
  std::shared_ptr<const void> host_thread_;  // Reserved while the queue is held.
};

}  // namespace heddle::cuda
