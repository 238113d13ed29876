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

std::string read_all(FILE* file) {
  std::string text(lseek(fileno(file), 0, SEEK_END), '\0');
  return pread(fileno(file), text.data(), text.size(), 0) >= 0 ? text : "";
}

}  // namespace

testing::AssertionResult passes_in_child(const std::function<void()>& body) {
  std::fflush(nullptr);
  const std::unique_ptr<FILE, int (*)(FILE*)> messages(std::tmpfile(), std::fclose);
  const pid_t child = fork();
  if (child == 0) {
    dup2(fileno(messages.get()), STDERR_FILENO);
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
  const char* ending = !WIFSIGNALED(status)          ? "It failed"
                       : WTERMSIG(status) == SIGALRM ? "It hung"
                                                     : strsignal(WTERMSIG(status));
  return testing::AssertionFailure() << ending << ". Its standard error:\n" << read_all(messages.get());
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
