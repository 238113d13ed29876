// The main of a generated program: PROGRAM [SECONDS]. It launches each kernel in each of its shapes, and compares
// global memory with what the interpreter left. A launch that takes more than SECONDS, with its compilation, has hung.
#pragma once

#include <hip/hip_runtime.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <vector>

#include "inputs.h"

namespace random_kernels {

struct Output {
  const char* name;
  unsigned offset, length, element_bytes;
  unsigned per_thread;  // How many elements in a row belong to each thread, if any do.
};

struct Launch {
  unsigned x, y, z;
  /// Global memory in hexadecimal, for warps of 32 and of 64. The second is null if they are the same.
  const char *for_32, *for_64;
};

struct Case {
  const char* name;
  unsigned seed;
  void (*kernel)(char*, const unsigned*, unsigned);
  unsigned argument;
  std::span<const Output> outputs;
  std::span<const Launch> launches;
};

/// The generated source defines this.
std::span<const Case> all_cases();

/// Kernels run in a child process, so that the next can run after one hangs or crashes. The parent sees this.
struct Progress {
  size_t kernel = 0, launch = 0;
  unsigned failures = 0;
  int warp_size = 0;
};

inline void begin_failure(Progress& progress) {
  const Case& failed = all_cases()[progress.kernel];
  const Launch& launch = failed.launches[progress.launch];
  std::printf("FAIL seed %u, %s, block %ux%ux%u, warps of %d: ", failed.seed, failed.name, launch.x, launch.y, launch.z,
              progress.warp_size);
  ++progress.failures;
}

inline void must(hipError_t status) {
  if (status == hipSuccess) return;
  std::fprintf(stderr, "%s\n", hipGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

inline std::vector<uint8_t> decode(const char* hexadecimal) {
  const auto digit = [](char letter) { return letter <= '9' ? letter - '0' : letter - 'a' + 10; };
  std::vector<uint8_t> bytes;
  for (const char* at = hexadecimal; *at != 0; at += 2) bytes.push_back(digit(at[0]) << 4 | digit(at[1]));
  return bytes;
}

/// Reports the first element that differs, and returns whether there is none.
inline bool compare(const uint8_t* found, const uint8_t* expected, Progress& progress) {
  const Case& test = all_cases()[progress.kernel];
  const Launch& launch = test.launches[progress.launch];
  const unsigned threads = launch.x * launch.y * launch.z;
  for (const Output& output : test.outputs) {
    for (unsigned index = 0; index < output.length; ++index) {
      unsigned long long is = 0, should_be = 0;
      const unsigned offset = output.offset + index * output.element_bytes;
      std::memcpy(&is, found + offset, output.element_bytes);
      std::memcpy(&should_be, expected + offset, output.element_bytes);
      if (is == should_be) continue;
      begin_failure(progress);
      if (output.per_thread != 0) {
        const unsigned id = index / output.per_thread;
        std::printf("thread %u of block %u: ", id % threads, id / threads);
      }
      std::printf("%s[%u] is %#llx, expected %#llx\n", output.name, index, is, should_be);
      return false;
    }
  }
  return true;
}

inline bool launch_and_compare(const unsigned* table, Progress& progress) {
  const Case& test = all_cases()[progress.kernel];
  const Launch& launch = test.launches[progress.launch];
  const std::vector<uint8_t> expected =
      decode(progress.warp_size == 64 && launch.for_64 ? launch.for_64 : launch.for_32);
  std::vector<uint8_t> found(expected.size());
  char* memory = nullptr;
  must(hipMalloc(&memory, found.size()));
  must(hipMemset(memory, 0, found.size()));
  test.kernel<<<kBlocks, dim3(launch.x, launch.y, launch.z), kDynamicSharedBytes>>>(memory, table, test.argument);
  must(hipGetLastError());
  must(hipMemcpy(found.data(), memory, found.size(), hipMemcpyDeviceToHost));
  must(hipFree(memory));
  return compare(found.data(), expected.data(), progress);
}

inline void run_remaining_kernels(Progress& progress, unsigned seconds) {
  std::vector<unsigned> words(kTableWords);
  for (unsigned index = 0; index < kTableWords; ++index) words[index] = table_word(index);
  unsigned* table = nullptr;
  must(hipMalloc(&table, kTableWords * sizeof *table));
  must(hipMemcpy(table, words.data(), kTableWords * sizeof *table, hipMemcpyHostToDevice));
  must(hipDeviceGetAttribute(&progress.warp_size, hipDeviceAttributeWarpSize, 0));

  for (; progress.kernel < all_cases().size(); ++progress.kernel) {
    for (progress.launch = 0; progress.launch < all_cases()[progress.kernel].launches.size(); ++progress.launch) {
      alarm(seconds);
      if (!launch_and_compare(table, progress)) break;
    }
  }
  must(hipFree(table));
}

inline int run_all_kernels(unsigned seconds) {
  void* page = mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) return EXIT_FAILURE;
  Progress& progress = *new (page) Progress;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);

  for (; progress.kernel < all_cases().size(); ++progress.kernel) {
    progress.warp_size = 0;
    const pid_t child = fork();
    if (child == 0) {
      run_remaining_kernels(progress, seconds);
      return EXIT_SUCCESS;
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) return EXIT_FAILURE;
    if (status == 0) break;
    // No kernel is to blame if there is no device, or if the process fails as it ends.
    if (progress.warp_size == 0 || progress.kernel == all_cases().size()) return EXIT_FAILURE;
    begin_failure(progress);
    if (!WIFSIGNALED(status)) {
      std::puts("the launch failed");
    } else {
      std::puts(WTERMSIG(status) == SIGALRM ? "it hangs" : strsignal(WTERMSIG(status)));
    }
  }
  std::printf("%zu kernels, %u failed\n", all_cases().size(), progress.failures);
  return progress.failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace random_kernels

int main(int argc, char** argv) {
  return random_kernels::run_all_kernels(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 120);
}
