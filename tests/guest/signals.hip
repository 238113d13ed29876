// The program keeps its handlers, kernels' faults are still caught, and the host's own crashes still kill it.
#include <dlfcn.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>

#include <atomic>
#include <thread>
#include <vector>

#include "guest.h"

namespace {

constexpr size_t kPage = 4096;

std::atomic<int> calls;
struct sigaction found;
sigjmp_buf escape;

char* protected_page() {
  return static_cast<char*>(mmap(nullptr, kPage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

/// Returns a page past the end of its file, so that an access raises SIGBUS.
char* missing_page() {
  return static_cast<char*>(mmap(nullptr, kPage, PROT_READ | PROT_WRITE, MAP_SHARED, memfd_create("empty", 0), 0));
}

void touch(char* page) { *static_cast<volatile char*>(page) = 1; }

void unprotect(int, siginfo_t* info, void*) {
  mprotect(info->si_addr, kPage, PROT_READ | PROT_WRITE);
  ++calls;
}

void count_and_chain(int number, siginfo_t* info, void* context) {
  calls += 100;
  found.sa_sigaction(number, info, context);
}

void jump_out(int number) { siglongjmp(escape, number); }

struct sigaction install(void (*handler)(int, siginfo_t*, void*), int flags = 0, int masked = 0) {
  struct sigaction action{}, before{};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | flags;
  if (masked != 0) sigaddset(&action.sa_mask, masked);
  sigaction(SIGSEGV, &action, &before);
  return before;
}

bool is_blocked(int number) {
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, nullptr, &mask);
  return sigismember(&mask, number) == 1;
}

void expect_kernel_fault(char* page = protected_page()) {
  CHECK(launch_store(reinterpret_cast<int*>(page)) == hipErrorIllegalAddress);
}

/// Turns off core files, and removes the handler that a sanitizer has installed.
void prepare_to_crash() {
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  signal(SIGSEGV, SIG_DFL);
}

}  // namespace

GUEST_TEST(Signals, ManyThreadsFaultWhileKernelsRun) {
  install(unprotect);
  run_a_kernel();
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([page = protected_page()] {
      for (int round = 0; round < 500; ++round) {
        touch(page);
        mprotect(page, kPage, PROT_NONE);
      }
    });
  }
  for (int round = 0; round < 500; ++round) run_a_kernel();
  threads.clear();
  expect_kernel_fault();
  CHECK(calls == 2000);
}

GUEST_TEST(Signals, ALaterHandlerChainsToAnEarlierOneAndCanBeRemoved) {
  install(unprotect);
  run_a_kernel();
  found = install(count_and_chain);
  for (int round = 1; round <= 3; ++round) {
    touch(protected_page());
    CHECK(calls == 101 * round);
    run_a_kernel();
  }
  sigaction(SIGSEGV, &found, nullptr);
  run_a_kernel();
  touch(protected_page());
  expect_kernel_fault();
  CHECK(calls == 304);
}

GUEST_TEST(Signals, APlainHandlerJumpsOutOfEachKindOfFault) {
  run_a_kernel();
  for (const int number : {SIGSEGV, SIGBUS, SIGILL}) {
    signal(number, jump_out);
    run_a_kernel();
    for (int round = 0; round < 3; ++round) {
      const int caught = sigsetjmp(escape, 1);
      if (caught == 0 && number == SIGILL) __builtin_trap();
      if (caught == 0) touch(number == SIGBUS ? missing_page() : protected_page());
      CHECK(caught == number);
    }
  }
  expect_kernel_fault();
}

GUEST_TEST(Signals, ALaterHandlerOfBusErrorsDoesNotGetAKernels) {
  run_a_kernel();
  signal(SIGBUS, [](int) { _exit(2); });
  expect_kernel_fault(missing_page());
}

GUEST_TEST(Signals, AHandlerHasTheMaskThatItAskedFor) {
  // ThreadSanitizer runs each handler with a mask of its own.
  if (dlsym(RTLD_DEFAULT, "__tsan_init") != nullptr) return;
  static bool defers;
  const auto handler = [](int number, siginfo_t* info, void* context) {
    CHECK(is_blocked(SIGUSR1) && !is_blocked(SIGUSR2) && is_blocked(SIGSEGV) == defers);
    unprotect(number, info, context);
  };
  for (const int flags : {0, SA_NODEFER}) {
    defers = flags == 0;
    install(handler, flags, SIGUSR1);
    run_a_kernel();
    touch(protected_page());
  }
  CHECK(calls == 2 && !is_blocked(SIGUSR1));
}

GUEST_TEST(Signals, AHandlerRunsOnTheProgramsOwnAlternateStack) {
  static char memory[256 << 10];
  const stack_t stack{.ss_sp = memory, .ss_flags = 0, .ss_size = sizeof memory};
  sigaltstack(&stack, nullptr);
  install(
      [](int number, siginfo_t* info, void* context) {
        CHECK(size_t(static_cast<char*>(__builtin_frame_address(0)) - memory) < sizeof memory);
        unprotect(number, info, context);
      },
      SA_ONSTACK);
  for (int round = 0; round < 100; ++round) run_a_kernel();
  touch(protected_page());
  expect_kernel_fault();
  CHECK(calls == 1);
}

GUEST_TEST_ENDING(Signals, AOneShotHandlerRunsOnce, testing::KilledBySignal(SIGSEGV)) {
  prepare_to_crash();
  install(unprotect, SA_RESETHAND);
  run_a_kernel();
  touch(protected_page());
  expect_kernel_fault();
  CHECK(calls == 1);
  touch(protected_page());
}

GUEST_TEST_ENDING(Signals, ACrashKillsThroughAHandlerThatWasInstalledTwice, testing::KilledBySignal(SIGSEGV)) {
  prepare_to_crash();
  for (int round = 0; round < 2; ++round) {
    run_a_kernel();
    found = install(count_and_chain);
  }
  run_a_kernel();
  touch(protected_page());
}

GUEST_TEST(Signals, AnIgnoredOneStaysIgnoredWhenItIsSent) {
  signal(SIGSEGV, SIG_IGN);
  run_a_kernel();
  raise(SIGSEGV);
  expect_kernel_fault();
}

GUEST_TEST(Signals, AThreadThatBlocksThemAllSurvivesAKernelsFault) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  for (int round = 0; round < 100; ++round) run_a_kernel();  // By now the waiting thread runs them itself.
  expect_kernel_fault();
  CHECK(is_blocked(SIGSEGV) && is_blocked(SIGBUS) && is_blocked(SIGILL));
}

GUEST_TEST(Signals, ATimerDoesNotDisturbTheCompiler) {
  use_no_cache();
  struct sigaction interrupt{};
  interrupt.sa_handler = [](int) { ++calls; };
  sigaction(SIGALRM, &interrupt, nullptr);
  const itimerval often{{0, 200}, {0, 200}};
  setitimer(ITIMER_REAL, &often, nullptr);
  run_a_kernel<1>();
  run_a_kernel<2>();
  CHECK(calls > 0);
}
