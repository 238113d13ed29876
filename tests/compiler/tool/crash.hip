// When the compiler's process crashes, the launch fails with the kernel's and the pass's names, and the program goes
// on. Nothing prints a stack trace first, since that can hang in a process that crashed.
// RUN: rm -rf "%t" && mkdir "%t" && cd "%t" && hipcc "%s" $LDFLAGS -o program
// RUN: env HEDDLE_CACHE_DIR="%t/cache" HEDDLE_SAVE_IR=saved ./program > output 2>&1
// RUN: FileCheck "%s" --implicit-check-not "Stack dump" < output
// RUN: heddle-kernelc opt --list-passes > passes
// RUN: sed -n 's/.* in the pass \([a-z-]*\) on .*: it crashed$/\1/p' output | grep -xFf passes
//
// A crash of opt on the saved IR names the pass too. The signal comes as it prints past a limit on a file's size.
// RUN: export LLVM_DISABLE_SYMBOLIZATION=1 && lengthy=$(grep -l lengthy saved/*.ll)
// RUN: (prlimit --core=0 --fsize=1 heddle-kernelc opt --show=inline-into-kernel $lengthy 2>&1 > cut || true) \
// RUN:   | FileCheck "%s" --check-prefix OPT
// OPT: In the pass inline-into-kernel{{$}}
#include <hip/hip_runtime.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

using namespace std::chrono_literals;

#define TIMES_4(code) code code code code
#define TIMES_1024(code) TIMES_4(TIMES_4(TIMES_4(TIMES_4(TIMES_4(code)))))

// Its compilation would take many seconds, so the signal arrives in the middle.
extern "C" __global__ void lengthy(double* data) {
  TIMES_1024(data[threadIdx.x] = sin(data[threadIdx.x]) * cos(*data); ++data;)
}

extern "C" __global__ void brief() {}

namespace {

pid_t only_child_of(pid_t parent) {
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const auto process = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    std::ifstream status(entry.path() / "status");
    for (std::string line; process > 0 && std::getline(status, line);) {
      if (line == "PPid:\t" + std::to_string(parent)) return process;
    }
  }
  std::abort();
}

std::chrono::nanoseconds time_used(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) std::abort();
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

void crash_the_compiler() {
  // It saves the IR just before its first pass.
  while (!std::filesystem::exists("saved") || std::filesystem::is_empty("saved")) std::this_thread::sleep_for(1ms);
  const pid_t compiler = only_child_of(only_child_of(getpid()));
  const auto start = time_used(compiler);
  while (time_used(compiler) < start + 20ms) std::this_thread::sleep_for(1ms);
  kill(compiler, SIGSEGV);
}

}  // namespace

int main() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // The compiler is then a grandchild, and no orphan.
  std::thread saboteur(crash_the_compiler);
  lengthy<<<1, 1>>>(nullptr);
  saboteur.join();
  // CHECK: cannot compile the kernel lengthy: {{.*}} in the pass {{[a-z-]+}} on the kernel lengthy: it crashed
  // CHECK: lengthy: hipError
  std::printf("lengthy: %s\n", hipGetErrorName(hipGetLastError()));

  brief<<<1, 1>>>();
  const hipError_t launched = hipGetLastError();
  // CHECK: brief: hipSuccess, hipSuccess
  std::printf("brief: %s, %s\n", hipGetErrorName(launched), hipGetErrorName(hipDeviceSynchronize()));
}
