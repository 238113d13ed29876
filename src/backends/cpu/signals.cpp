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

// A program that installs a handler keeps the one that it found, to call it or to put it back. So each of ours must go
// on standing for the action that it displaced, and there is one for each such action. Say the program has A, we put
// ours[1] in front, it installs B, and we put ours[2] in front. A fault then goes ours[2], B, ours[1], A.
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

/// It has the displaced action's mask and flags, so the system calls it as it would have called the program's handler.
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

/// Whether this signal has come through the slot before, as when a handler that was installed twice calls the one that
/// it found. The record is in a word that the system clears for each signal, so it is right after a longjmp too.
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
    // A fault comes again when its instruction does, and ends the process there.
    sigaction(number, &displaced[kDefaultSlot], nullptr);
    if (was_sent) raise(number);
    return;
  }
  if ((action.sa_flags & SA_RESETHAND) != 0 && current_action(number).sa_sigaction == kOurs[slot]) {
    const Action reset = action_for(kDefaultSlot);
    sigaction(number, &reset, nullptr);
  }
  // The system passes all three without SA_SIGINFO too, and old programs rely on it.
  action.sa_sigaction(number, info, &state);
}

void on_signal(size_t slot, int number, siginfo_t* info, ucontext_t& state) {
  const bool is_fault = info->si_code > 0;
  if (is_fault && number == SIGSEGV && is_filtered(*info, state)) return;
  if (!is_fault || !Executor::running()) return pass_on(slot, number, info, state);
  // The handler returns first, or ThreadSanitizer would take all that follows to be inside it. The kernel's own stack
  // may be full, so the thread goes on with the handler's.
  call_after_handler(state, __builtin_frame_address(0), abandon_kernel, info->si_addr, number);
}

bool is_same(const Action& a, const Action& b) {
  constexpr size_t kUsedMaskBytes = (NSIG - 1) / 8;
  return a.sa_sigaction == b.sa_sigaction && a.sa_flags == b.sa_flags &&
         std::memcmp(&a.sa_mask, &b.sa_mask, kUsedMaskBytes) == 0;
}

/// When all are taken, the oldest is used again.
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
  // signal() puts a handler of ours back without its flags.
  const auto is_ours = [](const Action& action) {
    return (action.sa_flags & SA_SIGINFO) != 0 && std::ranges::find(kOurs, action.sa_sigaction) != kOurs.end();
  };
  if (is_ours(current_action(number))) return;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  // Another thread may install a handler between the look and the change. Then that is the one to stand for.
  for (Action expected = current_action(number), wanted = expected;;) {
    const Action ours = action_for(slot_for(wanted));
    sigaction(number, &ours, &wanted);
    if (wanted.sa_sigaction == expected.sa_sigaction) return;
    expected = ours;
  }
}

/// Returns those of the faults that were blocked.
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

/// Looking at all that can have changed takes four system calls, which is more than a small launch costs. So a thread
/// that has gone on launching at a great rate looks at the mask and at the rarer signals only at intervals.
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
