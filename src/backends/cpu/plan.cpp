#include "backends/cpu/plan.h"

#include <utility>

#include "backends/cpu/clock.h"
#include "backends/cpu/device.h"
#include "backends/cpu/kernel.h"
#include "backends/cpu/signals.h"

namespace heddle::cpu {
namespace {

/// How long the queue's runner waits for another thread's chain before it leaves the rest to the workers.
constexpr uint64_t kJoinSpinNs = 30'000;

}  // namespace

Plan::Plan(std::span<const backend::PlanStep> steps) {
  std::vector<uint32_t> dependent_counts(steps.size());
  for (const backend::PlanStep& step : steps) {
    for (const uint32_t earlier : step.dependencies) ++dependent_counts[earlier];
  }
  std::vector<uint32_t> chain_of;
  for (const backend::PlanStep& step : steps) {
    const bool continues = step.dependencies.size() == 1 && dependent_counts[step.dependencies.front()] == 1;
    const uint32_t chain = continues ? chain_of[step.dependencies.front()] : chains.size();
    chain_of.push_back(chain);
    if (!continues) {
      chains.emplace_back();
      dependency_counts.push_back(step.dependencies.size());
      for (const uint32_t earlier : step.dependencies) chains[chain_of[earlier]].dependents.push_back(chain);
    }
    if (!std::holds_alternative<Marker>(step.command->work)) chains[chain].commands.push_back(*step.command);
    needs_worker |= cpu::needs_worker(*step.command);
    may_print |= cpu::may_print(*step.command);
  }
}

PlanRun::PlanRun(std::shared_ptr<const Plan> plan, CommandRunner runner)
    : Runnable(runner.level),
      plan_(std::move(plan)),
      runner_(runner),
      unfinished_(plan_->chains.size()),
      blockers_(plan_->dependency_counts) {
  for (uint32_t chain = 0; chain < blockers_.size(); ++chain) {
    if (blockers_[chain] == 0) ready_.push_back({chain});
  }
  ready_count_ = ready_.size();
}

bool PlanRun::lead(Role role, std::function<void()> resume) {
  Lock lock(mutex_);
  for (bool is_of_use = true; is_of_use && unfinished_ != 0;) {
    if (!ready_.empty()) {
      is_of_use = run_next(lock, role);
      continue;
    }
    lock.unlock();
    is_of_use = spin_until(kJoinSpinNs, [&] { return ready_count_ != 0 || unfinished_ == 0; });
    lock.lock();
  }
  if (unfinished_ == 0) return true;
  resume_ = std::move(resume);
  return false;
}

bool PlanRun::claim() {
  is_posted_ = false;
  return ready_count_ != 0;
}

void PlanRun::run() {
  recheck_signal_handlers();
  Lock lock(mutex_);
  while (!ready_.empty()) run_next(lock, Role::worker);
  const std::function<void()> resume = unfinished_ == 0 ? std::exchange(resume_, nullptr) : nullptr;
  lock.unlock();
  if (resume) resume();
}

bool PlanRun::run_next(Lock& lock, Role role) {
  Cursor cursor = ready_.front();
  ready_.pop_front();
  offer_to_workers(lock);

  const Plan::Chain& chain = plan_->chains[cursor.chain];
  while (cursor.next_command < chain.commands.size() && runner_.run(chain.commands[cursor.next_command], role)) {
    ++cursor.next_command;
  }

  lock.lock();
  if (cursor.next_command < chain.commands.size()) {
    ready_.push_front(cursor);
    offer_to_workers(lock);
    lock.lock();
    return false;
  }
  for (const uint32_t later : chain.dependents) {
    if (--blockers_[later] == 0) ready_.push_back({later});
  }
  --unfinished_;
  return true;
}

/// Releases the lock, and asks for one worker if a chain is ready. That worker asks for the next in the same way.
void PlanRun::offer_to_workers(Lock& lock) {
  const size_t ready = ready_count_ = ready_.size();
  lock.unlock();
  Workers& workers = runner_.device.workers();
  if (ready != 0 && !is_posted_ && workers.has_thread() && !is_posted_.exchange(true)) workers.post(shared_from_this());
}

}  // namespace heddle::cpu
