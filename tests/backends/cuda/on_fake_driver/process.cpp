#include "process.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <mutex>

namespace fake_cuda {
namespace {

constexpr unsigned kHangSeconds = 120;
constexpr int kPatienceMilliseconds = 20'000;

}  // namespace

testing::AssertionResult passes_in_child(const std::function<void()>& body) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    alarm(kHangSeconds);
    // The parent's failures so far are not the child's.
    const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    const int inherited = result.total_part_count();
    try {
      body();
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
    std::exit(result.total_part_count() != inherited);
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child) return testing::AssertionFailure() << "the process cannot be started";
  if (status == 0) return testing::AssertionSuccess();
  if (!WIFSIGNALED(status)) return testing::AssertionFailure() << "the process failed";
  return testing::AssertionFailure() << (WTERMSIG(status) == SIGALRM ? "it hung" : strsignal(WTERMSIG(status)));
}

bool eventually(const std::function<bool()>& condition) {
  for (int waited = 0; waited < kPatienceMilliseconds; ++waited) {
    if (condition()) return true;
    usleep(1000);
  }
  return false;
}

struct HeldKernel::State {
  std::promise<cu::Result> promise;
  std::once_flag released;
};

HeldKernel::HeldKernel(const std::string& name) : state_(std::make_shared<State>()) {
  define_kernel(name, [result = state_->promise.get_future().share()](const Launch&) { return result.get(); });
}

void HeldKernel::release(cu::Result result) {
  std::call_once(state_->released, [&] { state_->promise.set_value(result); });
}

}  // namespace fake_cuda
