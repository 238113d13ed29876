#include "backends/cpu/signals.h"

#include <signal.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstring>
#include <mutex>
#include <utility>

#include "backends/cpu/clock.h"
#include "backends/cpu/executor.h"
#include "backends/cpu/x86.h"
#include "support/settings.h"

namespace heddle::cpu {
namespace {

using Action = struct sigaction;
using Handler = void (*)(int, siginfo_t*, void*);

constexpr int kFaults[] = {SIGSEGV, SIGBUS, SIGILL};

// The program's handlers run on it too, even those that did not ask to. It costs only the pages that are touched.
constexpr size_t kSignalStackBytes = 1 << 20;

// A program that installs a handler saves the previous one, to chain to it or to restore it. So each of our handlers
// must always forward to the action that it displaced, and we need a distinct handler function, or *slot*, for each
// such action. Say the program has A, we put kOurs[1] in front, it installs B, and we put kOurs[2] in front. A fault
// then goes to kOurs[2], B, kOurs[1] and A, in that order.
constexpr size_t kSlots = 64;
constexpr size_t kDefaultSlot = 0;
Action displaced[kSlots];

std::atomic<bool (*)(const BadAccess&)> bad_access_filter = nullptr;
[[gnu::tls_model("initial-exec")]] thread_local bool must_recheck = true;
[[gnu::tls_model("initial-exec")]] thread_local uint32_t blocked_faults = 0;

void on_signal(size_t slot, int number, siginfo_t* info, ucontext_t& state);

template <size_t kSlot>
void handler(int number, siginfo_t* info, void* state) {
  on_signal(kSlot, number, info, *static_cast<ucontext_t*>(state));
}

constexpr auto kOurs = []<size_t... kSlot>(std::index_sequence<kSlot...>) {
  return std::array<Handler, kSlots>{handler<kSlot>...};
}(std::make_index_sequence<kSlots>());

/// The action that installs a slot's handler. It takes the displaced action's mask and flags, so that the program's
/// handler runs as it would have without ours.
Action action_for(size_t slot) {
  Action action = displaced[slot];
  action.sa_sigaction = kOurs[slot];
  action.sa_flags = (action.sa_flags & (SA_NODEFER | SA_RESTART)) | SA_SIGINFO | SA_ONSTACK;
  if (displaced[slot].sa_handler == SIG_IGN) action.sa_flags |= SA_RESTART;
  return action;
}

Action current_action(int number) {
  Action action{};
  sigaction(number, nullptr, &action);
  return action;
}

void abandon_kernel(void* address, int signal) {
  if (signal == SIGILL) Executor::running()->abandon(Status::kernel_aborted, "trapped");
  Executor::running()->abandon(Status::illegal_address, "accessed the illegal address", address);
}

bool is_filtered(const siginfo_t& info, const ucontext_t& state) {
  const auto filter = bad_access_filter.load();
  const int error = errno;
  const bool is_mended = filter && filter({info.si_addr, interrupted_instruction(state), was_writing(state)});
  errno = error;
  return is_mended;
}

/// Detects a cycle of handlers: whether this signal has passed through the slot before, as when a handler that was
/// installed twice chains to its predecessor. The visited slots are recorded in `uc_link`, which Linux clears for each
/// signal, so a handler's longjmp leaves no stale record.
bool is_going_round(size_t slot, ucontext_t& state) {
  const auto visited = std::bit_cast<uint64_t>(state.uc_link);
  state.uc_link = std::bit_cast<ucontext_t*>(visited | uint64_t{1} << slot);
  return ((visited >> slot) & 1) != 0;
}

[[clang::no_sanitize("function")]] void pass_on(size_t slot, int number, siginfo_t* info, ucontext_t& state) {
  const bool was_sent = info->si_code <= 0;
  const Action action = displaced[is_going_round(slot, state) ? kDefaultSlot : slot];
  if (action.sa_handler == SIG_IGN && was_sent) return;
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    // On return the faulting instruction runs again, and the default action ends the process there.
    sigaction(number, &displaced[kDefaultSlot], nullptr);
    if (was_sent) raise(number);
    return;
  }
  if ((action.sa_flags & SA_RESETHAND) != 0 && current_action(number).sa_sigaction == kOurs[slot]) {
    const Action reset = action_for(kDefaultSlot);
    sigaction(number, &reset, nullptr);
  }
  // Linux passes all three arguments even without SA_SIGINFO, and old programs rely on that.
  action.sa_sigaction(number, info, &state);
}

void on_signal(size_t slot, int number, siginfo_t* info, ucontext_t& state) {
  const bool is_fault = info->si_code > 0;
  if (is_fault && number == SIGSEGV && is_filtered(*info, state)) return;
  if (!is_fault || !Executor::running()) return pass_on(slot, number, info, state);
  // Return from the handler before abandoning the kernel, or ThreadSanitizer would think that the thread is still
  // inside it. The kernel's own stack may have overflowed, so the call is made on the signal stack.
  call_after_handler(state, __builtin_frame_address(0), abandon_kernel, info->si_addr, number);
}

bool is_same(const Action& a, const Action& b) {
  constexpr size_t kUsedMaskBytes = (NSIG - 1) / 8;
  return a.sa_sigaction == b.sa_sigaction && a.sa_flags == b.sa_flags &&
         std::memcmp(&a.sa_mask, &b.sa_mask, kUsedMaskBytes) == 0;
}

/// Finds or assigns the slot that forwards to an action. When all slots are taken, the oldest is reused.
size_t slot_for(const Action& action) {
  static size_t last_taken = 0;
  if (action.sa_handler == SIG_DFL) return kDefaultSlot;
  for (size_t slot = 0; slot < kSlots; ++slot) {
    if (action.sa_sigaction == kOurs[slot] || is_same(action, displaced[slot])) return slot;
  }
  last_taken = last_taken % (kSlots - 1) + 1;
  displaced[last_taken] = action;
  return last_taken;
}

void install_handler(int number) {
  // A program that restores our handler with signal() loses its flags, so it must be installed again.
  const auto is_ours = [](const Action& action) {
    return (action.sa_flags & SA_SIGINFO) != 0 && std::ranges::find(kOurs, action.sa_sigaction) != kOurs.end();
  };
  if (is_ours(current_action(number))) return;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  // Another thread may install a handler between our read and our write. Then loop, and forward to that handler
  // instead.
  for (Action expected = current_action(number), wanted = expected;;) {
    const Action ours = action_for(slot_for(wanted));
    sigaction(number, &ours, &wanted);
    if (wanted.sa_sigaction == expected.sa_sigaction) return;
    expected = ours;
  }
}

/// Blocks or unblocks the signals whose bits are in `faults`. Returns the fault signals that were blocked before.
uint32_t change_mask(int how, uint32_t faults) {
  sigset_t changed, before;
  sigemptyset(&changed);
  for (const int number : kFaults) {
    if (((faults >> number) & 1) != 0) sigaddset(&changed, number);
  }
  pthread_sigmask(how, &changed, &before);
  uint32_t blocked = 0;
  for (const int number : kFaults) blocked |= sigismember(&before, number) == 1 ? 1U << number : 0;
  return blocked;
}

/// A token bucket for the full check of handlers and mask, whose four system calls cost more than a small launch. A
/// thread that keeps launching at a high rate checks the mask, SIGBUS and SIGILL only at intervals.
bool has_time_for_full_check() {
  constexpr uint64_t kIntervalNs = 50'000;
  constexpr uint64_t kChecksInHand = 1024;
  [[gnu::tls_model("initial-exec")]] thread_local uint64_t paid_until_ns = 0;
  const uint64_t now = steady_ns();
  if (paid_until_ns > now + kChecksInHand * kIntervalNs) return false;
  paid_until_ns = std::max(paid_until_ns, now) + kIntervalNs;
  return true;
}

}  // namespace

void set_bad_access_filter(bool (*filter)(const BadAccess&)) { bad_access_filter = filter; }

void recheck_signal_handlers() { must_recheck = true; }

FaultTrap::FaultTrap() {
  const bool rechecks = std::exchange(must_recheck, false);
  if ((!rechecks && blocked_faults == 0) || !(settings().recovers_from_faults || bad_access_filter)) return;
  const bool checks_all = rechecks && has_time_for_full_check();
  for (const int number : kFaults) {
    if (number == SIGSEGV ? rechecks : checks_all) install_handler(number);
  }
  if (checks_all || blocked_faults != 0) unblocked_ = blocked_faults = change_mask(SIG_UNBLOCK, UINT32_MAX);
}

FaultTrap::~FaultTrap() {
  if (unblocked_ != 0) change_mask(SIG_BLOCK, unblocked_);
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
