// The threads that run queued work.
#include "tasks.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <thread>
#include <utility>

namespace fake_cuda {
namespace {

constexpr std::chrono::microseconds kPollingInterval{200};

struct Scheduler {
  Scheduler() {
    std::thread([this] { run_gpus(); }).detach();
    std::thread([this] { run_callbacks(); }).detach();
  }

  void make_ready(std::shared_ptr<Task> task) {
    ready.push_back(std::move(task));
    has_ready.notify_one();
  }

  void finish(const std::shared_ptr<Task>& task) {
    task->is_done = true;
    task->done_ms =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
    task->work = {};
    pending.erase(task);
    for (auto& follower : std::exchange(task->followers, {}))
      if (--follower->awaited == 0) make_ready(std::move(follower));
    has_finished.notify_all();
  }

  static bool is_dropped(const Task& task) {
    return task.context->fault != Result::success && !task.work.runs_after_fault;
  }

  void run_unlocked(const std::shared_ptr<Task>& task) {
    if (!is_dropped(*task)) {
      const Result fault = task->context->fault;
      driver_mutex().unlock();
      const Result result = task->work.run(fault);
      driver_mutex().lock();
      if (result != Result::success) raise_fault(*task->context, result);
    }
    finish(task);
  }

  void start(const std::shared_ptr<Task>& task) {
    const Work& work = task->work;
    set_activity(work.signature.c_str());
    if (is_dropped(*task)) {
      finish(task);
    } else if (work.is_ready && !work.is_ready()) {
      polled.push_back(task);
    } else if (work.runner == Runner::callback_thread) {
      callbacks.push_back(task);
      has_callback.notify_one();
    } else if (work.runner == Runner::own_thread) {
      std::thread([this, task] {
        const std::lock_guard lock(driver_mutex());
        run_unlocked(task);
      }).detach();
    } else {
      if (work.run) work.run(Result::success);
      finish(task);
    }
  }

  // Of the tasks that are ready, the newest runs first, since that order is the most likely to expose a missing wait.
  [[noreturn]] void run_gpus() {
    std::unique_lock lock(driver_mutex());
    for (;;) {
      while (!ready.empty()) {
        const std::shared_ptr<Task> task = std::move(ready.back());
        ready.pop_back();
        start(task);
      }
      if (polled.empty()) {
        has_ready.wait(lock);
      } else {
        has_ready.wait_for(lock, kPollingInterval);
        for (const auto& task : std::exchange(polled, {})) start(task);
      }
    }
  }

  [[noreturn]] void run_callbacks() {
    forbid_calls_on_this_thread();
    std::unique_lock lock(driver_mutex());
    for (;;) {
      has_callback.wait(lock, [this] { return !callbacks.empty(); });
      const std::shared_ptr<Task> task = std::move(callbacks.front());
      callbacks.pop_front();
      run_unlocked(task);
    }
  }

  std::set<std::shared_ptr<Task>> pending;
  Tasks ready, polled;
  std::deque<std::shared_ptr<Task>> callbacks;
  std::condition_variable has_ready, has_callback, has_finished;
};

Scheduler& scheduler() { return lasting<Scheduler>(); }

}  // namespace

Work gpu_work(std::string signature, std::function<void()> run) {
  return {std::move(signature), [body = std::move(run)](Result) {
            body();
            return Result::success;
          }};
}

std::shared_ptr<Task> add_task(Context& context, Work work, const Tasks& after) {
  auto task = std::make_shared<Task>(Task{&context, std::move(work)});
  scheduler().pending.insert(task);
  for (const auto& earlier : after) {
    if (is_done(earlier)) continue;
    earlier->followers.push_back(task);
    ++task->awaited;
  }
  if (task->awaited == 0) scheduler().make_ready(task);
  return task;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): another thread may replace the caller's meanwhile.
void wait_for(const Context& context, std::shared_ptr<Task> task) {
  std::unique_lock lock(driver_mutex(), std::adopt_lock);
  scheduler().has_finished.wait(lock, [&] { return is_done(task) || context.fault != Result::success; });
  lock.release();
  context.check();
}

void wait_until_idle(const Context& context) {
  const Tasks pending(scheduler().pending.begin(), scheduler().pending.end());
  for (const auto& task : pending)
    if (task->context == &context) wait_for(context, task);
}

void raise_fault(Context& context, Result fault) {
  if (context.fault == Result::success) context.fault = fault;
  scheduler().has_finished.notify_all();
}

}  // namespace fake_cuda
