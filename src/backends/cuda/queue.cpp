#include "backends/cuda/queue.h"

#include <thread>

#include "backends/cuda/executable.h"
#include "backends/cuda/poller.h"
#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/queue/host_threads.h"

namespace heddle::cuda {
namespace {

constexpr size_t kMaxBacklog = 16384;

/// How long the backlog's thread spins on an entry that is not ready, before it hands the wait to the poller. Most
/// waits are shorter.
constexpr uint64_t kRunnerPatienceNs = 50'000;

/// One thread polls all the backlogs that are waiting, so that they do not need a thread each.
Poller& poller() {
  static Poller& instance = *new Poller("heddle-gpu");
  return instance;
}

/// Downcasts a fence of this back end. Returns null for another back end's.
Fence* own_kind(heddle::Fence& fence) {
  return fence.device().info().target == Target::cuda ? static_cast<Fence*>(&fence) : nullptr;
}

/// Whether the operation is a write that the stream itself can do: to its own GPU's memory, or to pinned memory.
bool is_stream_write(const WordOperation& operation, Context& context) {
  const Place& word = operation.word;
  return !operation.is_wait() && !is_pageable(word) &&
         (word.kind == MemoryKind::pinned ||
          (word.kind == MemoryKind::device && &word.allocation->device->backend() == &context.device()));
}

/// The fault to raise for a failure in a backlog, where there is no caller to throw to.
Status fault_for(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  const Status status = error != nullptr ? error->status() : Status::out_of_resources;
  return status == Status::illegal_address || status == Status::kernel_aborted ? status : Status::out_of_resources;
}

/// Retries on out_of_memory. Work in a backlog has been accepted, so a brief shortage must not lose it.
auto with_retries(const auto& attempt) {
  constexpr int kMostRetries = 20;
  for (int retries = 0;; ++retries) {
    try {
      return attempt();
    } catch (const Error& error) {
      if (error.status() != Status::out_of_memory || retries == kMostRetries) throw;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(retries * retries));
  }
}

void write_from_host(const WordOperation& write) {
  if (write.host_can_reach()) return write.write_on_host();
  const std::shared_ptr<backend::Queue> owners = write.word.allocation->device->backend().create_queue(0);
  owners->submit({Words{{write}}});
  owners->synchronize();
}

}  // namespace

Queue::Queue(Context& context, Clock& clock, Printer& printer, int32_t priority)
    : context_(context), clock_(clock), printer_(printer), stream_(std::make_shared<Stream>(context, priority)) {}

Queue::~Queue() { context_.activity().retire(*stream_); }

void Queue::add(auto&& work) {
  std::unique_lock lock(mutex_);
  if (!is_held_.load(std::memory_order_relaxed) && can_issue(work)) return issue(work);
  hold(std::forward<decltype(work)>(work), lock);
}

void Queue::submit(Command&& command) {
  const auto* words = std::get_if<Words>(&command.work);
  if (words == nullptr) return add(std::move(command));
  for (const WordOperation& operation : words->operations) add(operation);
}

void Queue::prefetch(const Prefetch& range) { add(range); }

void Queue::launch(const std::shared_ptr<backend::Plan>& plan) {
  auto graph = std::static_pointer_cast<DriverGraph>(plan);
  if (graph->try_build()) return add(std::move(graph));
  // A kernel of the graph cannot be loaded yet, so submit the commands one by one, which lets the backlog wait for it.
  for (const Command& command : graph->commands()) {
    if (!std::holds_alternative<Marker>(command.work)) submit(Command(command));
  }
}

void Queue::wait(const std::shared_ptr<heddle::Fence>& fence) { add(Await{fence}); }

std::shared_ptr<heddle::Fence> Queue::record(bool timed) {
  auto fence = std::make_shared<Fence>(context_, clock_, timed);
  add(Record{fence});
  return fence;
}

void Queue::synchronize() {
  if (is_held_) {
    context_.device().fault().check();
    std::unique_lock lock(mutex_);
    const uint64_t last = finished_entries_ + backlog_.size();
    progress_.wait(lock, [&] { return finished_entries_ >= last; });
  }
  stream_->synchronize();
  context_.activity().try_releases();
}

bool Queue::is_idle() {
  context_.device().fault().check();
  return !is_held_ && stream_->is_idle();
}

// A library call is issued even during a drain, because its errors reach the caller only if it is not held.
bool Queue::can_issue(const Command& command) {
  if (std::holds_alternative<LibraryCall>(command.work)) return !is_host_work(command);
  if (context_.activity().is_draining()) return false;
  if (const auto* launch = std::get_if<Launch>(&command.work)) return code_of(*launch).try_load();
  return !is_host_work(command);
}

bool Queue::can_issue(const WordOperation& operation) { return is_stream_write(operation, context_); }

bool Queue::can_issue(const Await& await) {
  const Fence* fence = own_kind(*await.fence);
  return fence != nullptr ? fence->is_recorded() : await.fence->is_done();
}

void Queue::issue(const Command& command) {
  if (const auto* launch = std::get_if<Launch>(&command.work)) {
    const Executable& code = code_of(*launch);
    stream_->issue(*launch, code.function());
    if (code.prints()) note_printing();
  } else if (const auto* copy = std::get_if<Copy>(&command.work)) {
    stream_->issue(*copy);
  } else if (const auto* fill = std::get_if<Fill>(&command.work)) {
    stream_->issue(*fill);
  } else {
    stream_->issue(std::get<LibraryCall>(command.work));
  }
}

void Queue::issue(const std::shared_ptr<DriverGraph>& graph) {
  graph->launch(*stream_);
  if (graph->prints()) note_printing();
}

void Queue::issue(const Record& record) { record.fence->record(stream_->handle()); }

void Queue::issue(const Await& await) {
  Fence* fence = own_kind(*await.fence);
  if (fence == nullptr) return;
  fence->device().fault().check();
  stream_->wait_for(fence->event());
}

void Queue::note_printing() {
  printer_.serve(stream_);
  exit_wait_.include(*this);
}

void Queue::hold(Entry&& entry, std::unique_lock<std::mutex>& lock) {
  progress_.wait(lock, [&] { return backlog_.size() < kMaxBacklog; });
  const auto* operation = std::get_if<WordOperation>(&entry);
  if (operation != nullptr && operation->is_wait() && !operation->host_can_reach()) words_.prepare();
  if (may_print(entry)) exit_wait_.include(*this);
  if (!is_held_) {
    poller().start();
    host_thread_ = reserve_host_thread();
  }
  backlog_.push_back(std::move(entry));
  if (!is_held_.exchange(true)) run_on_host_thread([self = shared_from_this()] { self->work_off_backlog(); });
}

void Queue::work_off_backlog() {
  for (std::unique_lock lock(mutex_); !backlog_.empty();) {
    Entry& entry = backlog_.front();
    lock.unlock();
    for (const uint64_t deadline = Clock::now_ns() + kRunnerPatienceNs; !is_ready(entry);) {
      if (Clock::now_ns() < deadline) continue;
      return poller().add([self = shared_from_this(), &entry] {
        if (!self->is_ready(entry)) return Poller::Outcome::no_news;
        run_on_host_thread([self] { self->work_off_backlog(); });
        return Poller::Outcome::finished;
      });
    }
    run(entry);
    entry = Prefetch{};  // Destroy the entry outside the lock, since what it owns may call the runtime.
    is_front_ready_ = false;
    lock.lock();
    backlog_.pop_front();
    ++finished_entries_;
    if (backlog_.empty()) {
      is_held_ = false;
      host_thread_ = nullptr;
    }
    progress_.notify_all();
  }
}

// A true result is remembered, since an awaited word may change again. After a fault every entry is ready, so that
// nothing hangs.
bool Queue::is_ready(const Entry& entry) noexcept {
  try {
    is_front_ready_ =
        is_front_ready_ || context_.device().fault().is_raised() || with_retries([&] { return check_ready(entry); });
  } catch (const Error& error) {
    context_.device().fault().raise(fault_for(error), error.what());
    is_front_ready_ = true;
  }
  return is_front_ready_;
}

bool Queue::check_ready(const Entry& entry) {
  if (const auto* await = std::get_if<Await>(&entry)) {
    if (can_issue(*await)) return true;
    stream_->is_idle();  // Only to learn of a fault.
    return false;
  }
  if (const auto* operation = std::get_if<WordOperation>(&entry)) {
    if (can_issue(*operation)) return true;
    if (!stream_->is_idle()) return false;
    return !operation->is_wait() || Fault::any().is_raised() || words_.is_met(*operation);
  }
  if (const auto* command = std::get_if<Command>(&entry)) {
    const auto* launch = std::get_if<Launch>(&command->work);
    if (is_host_work(*command) || (launch != nullptr && !code_of(*launch).is_loaded())) return stream_->is_idle();
  }
  return std::holds_alternative<Record>(entry) || !context_.activity().is_draining();
}

void Queue::run(const Entry& entry) noexcept {
  Fault& fault = context_.device().fault();
  const auto* command = std::get_if<Command>(&entry);
  try {
    if (const auto* call = command != nullptr ? std::get_if<HostCall>(&command->work) : nullptr) {
      if (!context_.has_ended()) call->function();
    } else if (!fault.is_raised()) {
      with_retries([&] { std::visit([this](const auto& work) { run_held(work); }, entry); });
    }
  } catch (const std::exception& error) {
    fault.raise(fault_for(error), error.what());
  }
  if (const auto* record = std::get_if<Record>(&entry)) record->fence->release_waiters();
}

void Queue::run_held(const Command& command) {
  if (is_host_work(command)) return run_on_host(command);
  const auto* launch = std::get_if<Launch>(&command.work);
  if (launch == nullptr || code_of(*launch).load_or_run_aside(*launch)) issue(command);
}

void Queue::run_held(const WordOperation& operation) {
  if (can_issue(operation)) return issue(operation);
  if (!operation.is_wait()) write_from_host(operation);
}

bool Queue::may_print(const Entry& entry) {
  if (const auto* graph = std::get_if<std::shared_ptr<DriverGraph>>(&entry)) return (*graph)->prints();
  const auto* command = std::get_if<Command>(&entry);
  const auto* launch = command != nullptr ? std::get_if<Launch>(&command->work) : nullptr;
  return launch != nullptr && code_of(*launch).prints();
}

}  // namespace heddle::cuda
