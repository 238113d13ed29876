// Atomic operations: the value that each returns, and their results under contention.
#include <hip/hip_fp16.h>

#include "checks.h"

namespace conformance {
namespace {

template <class T>
__device__ void verify_arithmetic_atomics(const Checker& check, T* cell) {
  *cell = 10;
  VERIFY(atomicAdd(cell, 5) == 10);
  VERIFY(atomicSub_system(cell, 3) == 15);
  VERIFY(atomicMax(cell, 20) == 12);
  VERIFY(atomicMin_block(cell, 7) == 20);
  VERIFY(atomicCAS(cell, 8, 1) == 7);
  VERIFY(atomicCAS_system(cell, 7, 9) == 7);
  VERIFY(atomicExch(cell, 6) == 9);
  VERIFY(atomicMin(cell, static_cast<T>(-1)) == 6);
  VERIFY(*cell == (std::is_signed_v<T> ? static_cast<T>(-1) : 6));
  if constexpr (std::is_integral_v<T>) {
    *cell = 0b1100;
    VERIFY(atomicAnd(cell, 0b1010) == 0b1100);
    VERIFY(atomicOr_block(cell, 0b0011) == 0b1000);
    VERIFY(atomicXor_system(cell, 0b0110) == 0b1011);
    VERIFY(*cell == 0b1101);
  }
}

TEST(Atomics, EachReturnsTheOldValue) {
  DeviceBuffer<double> cells(6 * 40);
  check_on_device(1, 40, [cells = cells.data()] __device__(Checker check) {
    __shared__ unsigned counters[40];
    double* own = cells + 6 * threadIdx.x;
    verify_arithmetic_atomics(check, reinterpret_cast<int*>(own));
    verify_arithmetic_atomics(check, reinterpret_cast<unsigned long*>(own + 1));
    verify_arithmetic_atomics(check, reinterpret_cast<float*>(own + 2));
    verify_arithmetic_atomics(check, own + 3);
    unsigned* counter = &counters[threadIdx.x];
    verify_arithmetic_atomics(check, counter);
    *counter = 1;
    VERIFY(atomicInc(counter, 2) == 1 && atomicInc(counter, 2) == 2 && atomicDec(counter, 5) == 0);
    VERIFY(atomicDec(counter, 3) == 5 && *counter == 3);
    VERIFY(atomicMin(reinterpret_cast<long long*>(own + 4), -(1LL << 40)) == 0);
    VERIFY(atomicMax(reinterpret_cast<long long*>(own + 4), 1LL) == -(1LL << 40));
    auto* pair = reinterpret_cast<unsigned short*>(own + 5);
    VERIFY(atomicCAS(pair + 1, 0, 0xabcd) == 0 && pair[0] == 0 && pair[1] == 0xabcd);
  });
}

constexpr int kBlocks = 60;
constexpr int kThreads = 100;
constexpr int kCount = kBlocks * kThreads;

struct Totals {
  unsigned long long wide, wide_largest, by_loop, displaced;
  double precise, unsafe;
  float real, safe;
  int next_ticket, down, least, largest, swapped, from_shared, built_in;
  unsigned unsigned_largest, wrapped_up, wrapped_down, cleared, set, toggled;
  half2 halves;
};

__global__ void contend(Totals* totals, int* tickets) {
  __shared__ int count;
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  atomicAdd(&count, 1);
  atomicAdd(&tickets[atomicAdd(&totals->next_ticket, 1)], 1);
  if (i % 3 == 0) atomicSub(&totals->down, 2);
  __hip_atomic_fetch_add(&totals->built_in, 2, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  atomicAdd(&totals->wide, 1ULL << 31);

  atomicMin(&totals->least, 50 - i);
  atomicMax(&totals->largest, i);
  atomicMax(&totals->unsigned_largest, 0x7ffffff0U + i);  // The values cross the sign bit.
  atomicMax(&totals->wide_largest, static_cast<unsigned long long>(i) << 33);

  atomicInc(&totals->wrapped_up, 6);
  atomicDec(&totals->wrapped_down, 6);
  atomicAnd(&totals->cleared, ~(1U << i % 20));
  atomicOr(&totals->set, 1U << i % 20);
  atomicXor(&totals->toggled, i + 1U);

  atomicAdd(&totals->real, 0.25F);
  safeAtomicAdd(&totals->safe, 0.5F);
  atomicAdd(&totals->precise, 1 + 0x1p-30);
  unsafeAtomicAdd(&totals->unsafe, 0.25);
  if (i < 1600) unsafeAtomicAdd(&totals->halves, __floats2half2_rn(1, -0.5F));  // Larger sums would be rounded.

  atomicAdd(&totals->displaced, static_cast<unsigned long long>(atomicExch(&totals->swapped, i + 1)));
  for (unsigned long long guess = 0; threadIdx.x < 4;) {
    const unsigned long long old = atomicCAS(&totals->by_loop, guess, guess + 3);
    if (old == guess) break;
    guess = old;
  }
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&totals->from_shared, count);
}

TEST(Atomics, NoUpdateIsLostUnderContention) {
  Totals start{};
  start.cleared = ~0U;
  const DeviceBuffer<Totals> totals(std::vector{start});
  const DeviceBuffer<int> tickets(kCount);
  contend<<<kBlocks, kThreads>>>(totals, tickets);
  finish_kernels();
  const Totals seen = totals.read()[0];

  EXPECT_EQ(tickets.read(), std::vector(kCount, 1)) << "each thread must get a different old value";
  EXPECT_EQ(seen.from_shared, kCount);
  EXPECT_EQ(seen.down, -2 * kCount / 3);
  EXPECT_EQ(seen.built_in, 2 * kCount);
  EXPECT_EQ(seen.wide, (1ULL << 31) * kCount);

  EXPECT_EQ(seen.least, 51 - kCount);
  EXPECT_EQ(seen.largest, kCount - 1);
  EXPECT_EQ(seen.unsigned_largest, 0x7ffffff0U + kCount - 1);
  EXPECT_EQ(seen.wide_largest, (kCount - 1ULL) << 33);

  EXPECT_EQ(seen.wrapped_up, kCount % 7U);
  EXPECT_EQ(seen.wrapped_down, 7 - kCount % 7U);
  EXPECT_EQ(seen.cleared, 0xfff00000U);
  EXPECT_EQ(seen.set, 0xfffffU);
  EXPECT_EQ(seen.toggled, unsigned{kCount});  // 1 ^ 2 ^ ... ^ n is n when 4 divides n.

  EXPECT_EQ(seen.real, kCount * 0.25F);
  EXPECT_EQ(seen.safe, kCount * 0.5F);
  EXPECT_EQ(seen.precise, kCount * (1 + 0x1p-30));
  EXPECT_EQ(seen.unsafe, kCount * 0.25);
  EXPECT_EQ(__half22float2(seen.halves), make_float2(1600, -800));

  EXPECT_EQ(seen.displaced + seen.swapped, kCount * (kCount + 1ULL) / 2);
  EXPECT_EQ(seen.by_loop, 4 * 3ULL * kBlocks);
}

}  // namespace
}  // namespace conformance
