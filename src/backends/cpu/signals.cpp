#include "backends/cpu/signals.h"

#include <signal.h>

#include <atomic>
#include <mutex>
#include <utility>

#include "backends/cpu/executor.h"
#include "backends/cpu/x86.h"
#include "support/settings.h"

namespace heddle::cpu {
namespace {

constexpr size_t kSignalStackBytes = 128 << 10;

struct sigaction displaced[NSIG];
std::atomic<bool (*)(const BadAccess&)> bad_access_filter = nullptr;
[[gnu::tls_model("initial-exec")]] thread_local bool must_recheck = true;

void abandon_kernel(void* address, int signal) {
  if (signal == SIGILL) Executor::running()->abandon(Status::kernel_aborted, "trapped");
  Executor::running()->abandon(Status::illegal_address, "accessed the illegal address", address);
}

void on_signal(int number, siginfo_t* info, void* context) {
  const bool was_sent = info->si_code <= 0;
  if (const auto filter = bad_access_filter.load(); filter && number == SIGSEGV && !was_sent) {
    const auto& state = *static_cast<const ucontext_t*>(context);
    if (filter({info->si_addr, interrupted_instruction(state), was_writing(state)})) return;
  }
  if (Executor::running() && !was_sent) {
    // The handler returns first, or ThreadSanitizer would take all that follows to be inside it. The kernel's own stack
    // may be full, so the thread goes on with the handler's.
    call_after_handler(*static_cast<ucontext_t*>(context), __builtin_frame_address(0), abandon_kernel, info->si_addr,
                       number);
    return;
  }
  // The previous handler gets the signal back, and sees the fault when the instruction runs again. It is forgotten
  // here, since it may in turn pass the signal to the handler that it displaced, which may be this one.
  const struct sigaction previous = std::exchange(displaced[number], {});
  sigaction(number, &previous, nullptr);
  if (was_sent) raise(number);
}

bool is_handled(int number) {
  struct sigaction current{};
  sigaction(number, nullptr, &current);
  return current.sa_sigaction == on_signal;
}

}  // namespace

void set_bad_access_filter(bool (*filter)(const BadAccess&)) { bad_access_filter = filter; }

void recheck_signal_handlers() { must_recheck = true; }

void arm_signal_handlers() {
  if (!std::exchange(must_recheck, false)) return;
  if (!(settings().recovers_from_faults || bad_access_filter) || is_handled(SIGSEGV)) return;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;  // The handler may raise the signal for its predecessor.
  for (const int number : {SIGBUS, SIGILL, SIGSEGV}) {
    if (!is_handled(number)) sigaction(number, &action, &displaced[number]);
  }
}

SignalStack::SignalStack() {
  memory_.reserve(1, kSignalStackBytes);
  install();
}

SignalStack::~SignalStack() {
  stack_t current{};
  sigaltstack(nullptr, &current);
  const stack_t none{.ss_flags = SS_DISABLE};
  if (current.ss_sp == memory_.begin(0)) sigaltstack(&none, nullptr);
}

void SignalStack::install() {
  stack_t current{};
  sigaltstack(nullptr, &current);
  const stack_t own{.ss_sp = memory_.begin(0), .ss_size = kSignalStackBytes};
  if (current.ss_flags & SS_DISABLE) sigaltstack(&own, nullptr);
}

}  // namespace heddle::cpu
