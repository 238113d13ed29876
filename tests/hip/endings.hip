// Forks and exits at awkward moments. Each child must end by itself, with the status that it chose.
#include <hip/hip_runtime.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "check.h"

namespace {

constexpr int kStatus = 7;

struct Flags {
  int has_begun;
  int may_end;
};

volatile Flags* flags = nullptr;
bool has_lost_threads = false;

__global__ void hold(volatile Flags* shared) {
  shared->has_begun = 1;
  while (shared->may_end == 0) {
  }
}

void start_holding() {
  if (flags == nullptr) CHECK(hipHostMalloc((void**)&flags, sizeof *flags) == hipSuccess);
  flags->has_begun = 0;
  flags->may_end = 0;
  hold<<<1, 1>>>(flags);
}

void wait_until_held() {
  while (flags->has_begun == 0) sched_yield();
}

void stop_holding() {
  flags->may_end = 1;
  CHECK(hipDeviceSynchronize() == hipSuccess && flags->has_begun == 1);
}

void in_child(void (*body)()) {
  const pid_t child = fork();
  if (child == 0) {
    has_lost_threads = flags != nullptr;
    alarm(100);
    body();
    exit(kStatus);
  }
  int status = 0;
  CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == kStatus);
}

void use_runtime() {
  start_holding();
  stop_holding();
}

void expect_refusal() { CHECK(hipDeviceSynchronize() == hipErrorOperatingSystem); }

}  // namespace

// A forked child has lost the parent's worker threads, and LeakSanitizer would report their memory as leaked.
extern "C" int __lsan_is_turned_off() { return has_lost_threads; }

int main() {
  in_child(use_runtime);
  in_child([] {
    start_holding();
    wait_until_held();
  });
  in_child([] {
    has_lost_threads = true;  // LeakSanitizer knows this thread by its id in the parent, and so cannot read its stack.
    start_holding();
    std::thread([] { exit(kStatus); }).detach();
    CHECK(hipDeviceSynchronize() != hipSuccess);
  });

  use_runtime();
  in_child(use_runtime);

  start_holding();
  in_child(expect_refusal);
  wait_until_held();
  in_child(expect_refusal);
  stop_holding();
  in_child(use_runtime);

  // The kernel compiler is no child of the program's.
  CHECK(wait(nullptr) == -1);
}
