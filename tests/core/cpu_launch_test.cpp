// How the CPU back end runs kernels. The kernels here are plain C++ that follows abi/cpu_kernel.h, so no kernel
// compiler is involved.

#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstring>
#include <deque>
#include <numeric>

#include "abi/cpu_kernel.h"
#include "abi/sites.h"
#include "backends/cpu/kernel.h"
#include "core/module/print_format.h"
#include "fixtures.h"

namespace heddle::cpu {
namespace {

constexpr uint64_t kAllLanes = ~uint64_t{0};

uint32_t site(uint32_t position) { return make_site(position, Overtaking::never); }
void step(uint32_t position, Overtaking overtaking = Overtaking::never) {
  heddle_cpu_step(make_site(position, overtaking), 0);
}
void spin(uint32_t position) { heddle_cpu_step(make_site(position, Overtaking::soon, kEndsWaitingLoop), 0); }

const std::function<void(const ThreadContext&)>*& thread_body() {
  static const std::function<void(const ThreadContext&)>* body = nullptr;
  return body;
}

void run(const LaunchShape& shape, const std::function<void(const ThreadContext&)>& body,
         const CompiledKernel& needs = {.needs_fibers = true}, uint32_t warp_size = 32) {
  // A real launch owns its kernel. This one must outlive the call, which throws at a fault while workers may still run.
  static auto& variants = *new std::deque<Variant>;
  Variant& variant = variants.emplace_back();
  variant.name = "by_hand";
  variant.compiled = needs;
  variant.compiled.mode = CpuMode::scalar;
  variant.warp_size = warp_size;
  const ScalarEntry entry = [](const ThreadContext* thread) { (*thread_body())(*thread); };
  variant.entry = reinterpret_cast<void*>(entry);
  thread_body() = &body;
  const auto queue = new_queue();
  queue->submit({Launch{.shape = shape, .device = &device(), .executable = &variant}});
  queue->synchronize();
}

TEST(CpuLaunch, EveryThreadOfEveryBlockRunsOnce) {
  for (const bool needs_fibers : {false, true}) {
    std::vector<int> visits(5 * 7 * 3 * 30);
    run({.grid = {5, 7, 3}, .block = {3, 5, 2}},
        [&](const ThreadContext& thread) {
          const uint32_t* block = thread.block->id;
          const uint32_t index = (thread.id[2] * 5 + thread.id[1]) * 3 + thread.id[0];
          visits[((block[2] * 7 + block[1]) * 5 + block[0]) * 30 + index] += thread.lane == index;
        },
        {.needs_fibers = needs_fibers});
    EXPECT_EQ(visits, std::vector(visits.size(), 1));
  }
}

TEST(CpuLaunch, ABlockMayWaitForTheOneBeforeIt) {
  std::atomic<uint32_t> finished = 0;
  run({.grid = {200, 1, 1}}, [&](const ThreadContext& thread) {
    while (finished != thread.block->id[0]) spin(0);
    ++finished;
  });
  EXPECT_EQ(finished, 200u);
}

TEST(CpuLaunch, KernelsRoundToNearestWhateverTheCallerChose) {
  volatile float one = 1;
  float sum = 0;
  std::fesetround(FE_UPWARD);
  run({}, [&](const ThreadContext&) { sum = one + 1e-20f; });
  EXPECT_GT(one + 1e-20f, 1.0f);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(sum, 1.0f);
}

TEST(CpuLaunch, LargeLocalsFitInEveryThreadOfAFullBlock) {
  constexpr size_t kBytes = 1 << 20;
  int intact = 0;
  run({.block = {1024, 1, 1}},
      [&](const ThreadContext& thread) {
        volatile uint32_t locals[kBytes / 4];
        locals[0] = thread.id[0];
        locals[kBytes / 4 - 1] = thread.id[0];
        heddle_cpu_barrier(0);
        intact += locals[0] == thread.id[0] && locals[kBytes / 4 - 1] == thread.id[0];
      },
      {.needs_fibers = true, .stack_bytes = kBytes});
  EXPECT_EQ(intact, 1024);
}

TEST(Fibers, ABarrierCountsVotesAndIgnoresThreadsThatReturned) {
  std::vector<uint32_t> counts;
  run({.block = {100, 1, 1}}, [&](const ThreadContext& thread) {
    if (thread.id[0] >= 70) return;
    const uint32_t even = heddle_cpu_barrier(thread.id[0] % 2 == 0);
    const uint32_t all = heddle_cpu_barrier(1);
    counts.push_back(even * 100 + all);
  });
  EXPECT_EQ(counts, std::vector(70, 3570u));
}

TEST(Fibers, LanesReconvergeForShufflesAndVotes) {
  for (const uint32_t warp_size : {32, 64}) {
    int right = 0;
    const auto body = [&](const ThreadContext& thread) {
      for (uint32_t turn = 0; turn < thread.lane % 5; ++turn) step(0);
      const bool odd_alone = thread.lane % 2 == 0 || (heddle_cpu_shuffle(site(1), kAllLanes, 9, 0) == 0);
      const uint32_t neighbour = heddle_cpu_shuffle(site(2), kAllLanes, thread.id[0], thread.lane ^ 1);
      const uint64_t votes = heddle_cpu_ballot(site(3), kAllLanes, thread.lane != 1);
      right += odd_alone && neighbour == (thread.id[0] ^ 1) && votes == (~uint64_t{0} >> (64 - warp_size)) - 2;
    };
    run({.block = {128, 1, 1}}, body, {.needs_fibers = true}, warp_size);
    EXPECT_EQ(right, 128);
  }
}

TEST(Fibers, AVolatileScanRunsInLockstep) {
  std::vector<int> sums(32, 1);
  run({.block = {32, 1, 1}}, [&](const ThreadContext& thread) {
    for (uint32_t gap = 1; gap < 32; gap *= 2) {
      if (thread.lane >= gap) {
        step(0);
        const int left = sums[thread.lane - gap];
        step(1);
        sums[thread.lane] += left;
      }
      step(2);
    }
  });
  std::vector<int> expected(32);
  std::iota(expected.begin(), expected.end(), 1);
  EXPECT_EQ(sums, expected);
}

TEST(Fibers, ALaneThatHoldsALockOvertakesThoseThatSpinAndThenWaitsForThem) {
  bool is_locked = false;
  int total = 0;
  int reconverged = 0;
  run({.block = {96, 1, 1}}, [&](const ThreadContext&) {
    for (step(0); std::exchange(is_locked, true); step(0)) spin(1);
    const int before = total;
    step(2, Overtaking::soon);
    total = before + 1;
    is_locked = false;
    reconverged += heddle_cpu_ballot(site(3), kAllLanes, 1) == UINT32_MAX;
  });
  EXPECT_EQ(total, 96);
  EXPECT_EQ(reconverged, 96);
}

TEST(Fibers, LanesThatCanSignalNothingStayBehindHoweverLongOthersSpin) {
  int value = 0;
  int saw_it = 0;
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
  run({.block = {32, 1, 1}}, [&](const ThreadContext& thread) {
    if (thread.lane == 0) {
      while (std::chrono::steady_clock::now() < end) spin(0);
      value = 42;
    }
    step(1);
    saw_it += value == 42;
  });
  EXPECT_EQ(saw_it, 32);
}

TEST(Fibers, IndependentLanesMeetByTheirMasksAtDifferentSites) {
  std::vector<uint32_t> got(32);
  run({.block = {32, 1, 1}}, [&](const ThreadContext& thread) {
    const uint64_t pair = uint64_t{3} << (thread.lane & ~1U);
    if (thread.lane % 2 != 0) step(1);
    const uint32_t own_site = make_site(thread.lane % 2 * 2, Overtaking::never, kMeetsByMask);
    got[thread.lane] = heddle_cpu_shuffle(own_site, pair, 100 + thread.lane, thread.lane ^ 1);
  });
  for (uint32_t lane = 0; lane < 32; ++lane) EXPECT_EQ(got[lane], 100 + (lane ^ 1));
}

TEST(Print, ArgumentsAreReadAtTheirNaturalAlignment) {
  const struct {
    int width = 5;
    double real = 2.5;
    int letter = 'x';
    const char* text = "abc";
    long big = -(1L << 40);
    int small = 0x1ff;
  } packed;
  EXPECT_EQ(format_packed("%*.1f|%c|%-4s|%ld|%hhx|100%%|%y|%", &packed), "  2.5|x|abc |-1099511627776|ff|100%|%y|%");
}

int recurse(const volatile int* depth) {
  const volatile int next = *depth + 1;
  return next < 0 ? 0 : recurse(&next) + next;
}

/// Ends the process with 0 if the kernel's failure has that status, and lasts.
void fail_with(Status status, void (*culprit)()) {
  const auto body = [&](const ThreadContext& thread) {
    if (thread.block->id[0] == 3 && thread.id[0] == 40) culprit();
    heddle_cpu_barrier(0);
    while (thread.block->id[0] > 3) spin(0);
  };
  const Status first =
      status_of([&] { run({{8, 1, 1}, {64, 1, 1}}, body, {.needs_fibers = true, .is_recursive = true}); });
  std::exit(first == status && status_of([] { Buffer(1); }) == status && Fault::any().is_raised() ? 0 : 1);
}

void write_to_null() {
  volatile int* volatile nowhere = nullptr;
  *nowhere = 1;
}

TEST(CpuFaultDeathTest, AFailedKernelGivesALastingErrorAndTheProcessLives) {
  const auto lives = testing::ExitedWithCode(0);
  EXPECT_EXIT(fail_with(Status::illegal_address, write_to_null), lives, "");
  EXPECT_EXIT(fail_with(Status::illegal_address, [] { recurse(&errno); }), lives, "");
  EXPECT_EXIT(fail_with(Status::kernel_aborted, [] { __builtin_trap(); }), lives, "");
  EXPECT_EXIT(fail_with(Status::kernel_aborted, [] { heddle_cpu_assert_fail("x > 0", "a.hip", 7, "f"); }), lives,
              "a.hip:7: f: .*x > 0");
}

TEST(CpuFaultDeathTest, ADisplacedHandlerIsPutBackAndStillGetsTheHostsOwnCrash) {
  const auto displace = [] {
    run({}, [](const ThreadContext&) {});
    std::signal(SIGSEGV, [](int) { std::_Exit(42); });
    run({}, [](const ThreadContext&) {});
  };
  EXPECT_EXIT((displace(), fail_with(Status::illegal_address, write_to_null)), testing::ExitedWithCode(0), "");
  EXPECT_EXIT((displace(), write_to_null()), testing::ExitedWithCode(42), "");
}

}  // namespace
}  // namespace heddle::cpu
