#include "backends/cpu/handlers.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "backends/cpu/clock.h"

namespace heddle::cpu {
namespace {

constexpr int kStopSignals[] = {SIGINT, SIGTERM, SIGALRM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
constexpr uint64_t kTightLoopNs = 50'000;
constexpr uint64_t kOldestAnswerNs = 1'000'000;

std::atomic<bool> has_handlers = false;
[[gnu::tls_model("initial-exec")]] thread_local uint64_t asked_ns = 0;
[[gnu::tls_model("initial-exec")]] thread_local uint64_t looked_ns = 0;

bool is_handled(int number) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

}  // namespace

bool program_handles_signals() {
  const uint64_t now = steady_ns();
  if (now - std::exchange(asked_ns, now) > kTightLoopNs || now - looked_ns > kOldestAnswerNs) {
    has_handlers.store(std::ranges::any_of(kStopSignals, is_handled), std::memory_order_relaxed);
    looked_ns = now;
  }
  return has_handlers.load(std::memory_order_relaxed);
}

DeferredSignals::DeferredSignals() : is_active_(has_handlers.load(std::memory_order_relaxed)) {
  if (!is_active_) return;
  sigset_t deferred;
  sigemptyset(&deferred);
  for (const int number : kStopSignals) sigaddset(&deferred, number);
  pthread_sigmask(SIG_BLOCK, &deferred, &before_);
}

}  // namespace heddle::cpu
