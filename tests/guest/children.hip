// The kernel compiler and hipRTC run as other processes. They work however the program handles SIGCHLD, and the
// program's calls of wait never see them.
#include <hip/hiprtc.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <atomic>

#include "guest.h"

namespace {

std::atomic<int> signals;

hiprtcResult compile(const char* source) {
  hiprtcProgram program;
  CHECK(hiprtcCreateProgram(&program, source, "k.hip", 0, nullptr, nullptr) == HIPRTC_SUCCESS);
  const hiprtcResult result = hiprtcCompileProgram(program, 0, nullptr);
  hiprtcDestroyProgram(&program);
  return result;
}

void use_both_compilers() {
  use_no_cache();
  run_a_kernel();
  CHECK(compile("__global__ void k() {}") == HIPRTC_SUCCESS);
  CHECK(compile("nonsense") == HIPRTC_ERROR_COMPILATION);
}

void expect_only_own_child() {
  signal(SIGCHLD, [](int) { ++signals; });
  use_both_compilers();
  CHECK(signals == 0);
  const pid_t child = fork();
  if (child == 0) _exit(0);
  CHECK(wait(nullptr) == child);
  CHECK(wait(nullptr) == -1 && errno == ECHILD);
}

}  // namespace

GUEST_TEST(Children, AProgramSeesOnlyItsOwn) { expect_only_own_child(); }

GUEST_TEST(Children, ASubreaperSeesOnlyItsOwn) {
  CHECK(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
  expect_only_own_child();
  CHECK(waitpid(-1, nullptr, WNOHANG | __WALL) <= 0);  // The compilers leave no zombie either.
}

GUEST_TEST(Children, TheirSignalMayBeIgnored) {
  signal(SIGCHLD, SIG_IGN);
  use_both_compilers();
}

GUEST_TEST(Children, TheCompilerHoldsNoStreamOpen) {
  int ends[2];
  CHECK(pipe(ends) == 0);
  const int error = dup(STDERR_FILENO);
  dup2(ends[1], STDERR_FILENO);
  close(ends[1]);
  use_no_cache();
  run_a_kernel();
  dup2(error, STDERR_FILENO);
  char byte = 0;
  CHECK(read(ends[0], &byte, 1) == 0);
}
