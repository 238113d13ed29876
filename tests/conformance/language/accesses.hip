// Patterns of memory access for which the vectoriser emits special code.
#include <cstdint>

#include "harness.h"

using namespace conformance;

namespace {

constexpr int kThreads = 128;

int scrambled(int thread) { return thread * 37 % kThreads; }

/// The address `count` elements earlier, which need not be in any allocation.
template <class T>
T* before(T* address, int64_t count) {
  return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(address) - count * sizeof(T));
}

template <class T, class Index>
__global__ void look_up(T* out, const T* table, const Index* indices) {
  out[threadIdx.x] = table[indices[threadIdx.x]];
}

template <class T, class Index>
void check_lookups_from(Index lowest) {
  DeviceBuffer<T> table(tabulate(kThreads + 3, [](int at) { return T(at); }));
  DeviceBuffer<Index> indices(tabulate(kThreads, [&](int thread) { return Index(lowest + scrambled(thread)); }));
  DeviceBuffer<T> out(kThreads);
  for (int start = 0; start < 4; ++start) {
    look_up<<<1, kThreads>>>(out.data(), before(table.data() + start, lowest), indices.data());
    finish_kernels();
    EXPECT_EQ(out.read(), tabulate(kThreads, [&](int thread) { return T(start + scrambled(thread)); }))
        << "from " << int64_t{lowest} << " with the table at " << start;
  }
}

template <class T>
void check_lookups() {
  for (const int lowest : {INT32_MIN, -61, INT32_MAX - kThreads + 1}) check_lookups_from<T>(lowest);
  for (const unsigned lowest : {0U, (1U << 31) - 61, UINT32_MAX - kThreads + 1}) check_lookups_from<T>(lowest);
  check_lookups_from<T>(uint8_t{100});
}

TEST(Accesses, AnIndexMayBeAnyOfItsType) {
  check_lookups<uint8_t>();
  check_lookups<int16_t>();
  check_lookups<float>();
  check_lookups<double>();
}

template <class T, int kCount>
struct Members {
  T values[kCount];
};

template <class T, int kCount>
__global__ void reverse_members(Members<T, kCount>* out, const Members<T, kCount>* in, const int* order) {
  const Members<T, kCount> picked = in[order[threadIdx.x]];
  const Members<T, kCount> own = in[threadIdx.x];
  for (int member = 0; member < kCount; ++member) {
    out[order[threadIdx.x]].values[member] = T(picked.values[kCount - 1 - member] + 1);
  }
  for (int member = 0; member < kCount; ++member) {
    out[kThreads + threadIdx.x].values[member] = T(own.values[kCount - 1 - member] + 1);
  }
}

template <class T, int kCount>
void check_members() {
  constexpr int kValues = kThreads * kCount;
  DeviceBuffer<T> in(tabulate(kValues, [](int at) { return T(at % 101); }));
  DeviceBuffer<T> out(2 * kValues);
  DeviceBuffer<int> order(tabulate(kThreads, scrambled));
  using Struct = Members<T, kCount>;
  reverse_members<<<1, kThreads>>>(reinterpret_cast<Struct*>(out.data()), reinterpret_cast<Struct*>(in.data()),
                                   order.data());
  finish_kernels();
  const auto expected = [](int at) { return T((at % kValues + kCount - 1 - 2 * (at % kCount)) % 101 + 1); };
  EXPECT_EQ(out.read(), tabulate(2 * kValues, expected)) << kCount << " of " << sizeof(T) << " bytes";
}

TEST(Accesses, StructsMoveWholeInOrderOrNot) {
  check_members<uint8_t, 7>();
  check_members<uint8_t, 12>();
  check_members<int16_t, 8>();
  check_members<float, 2>();
  check_members<double, 3>();
}

__global__ void mark_after_steps(int* marks, const int* wants_step) {
  int at = threadIdx.x;
  if (wants_step[threadIdx.x] != 0) {
    marks[at] = 1;
    at += kThreads;
  }
  marks[at] += 2;
}

TEST(Accesses, AllSomeOrNoLanesMayAdvanceAnIndex) {
  const auto wants_step = [](int thread) { return int(thread < 32 || (thread >= 64 && thread % 3 == 0)); };
  DeviceBuffer<int> marks(2 * kThreads);
  DeviceBuffer<int> wishes(tabulate(kThreads, wants_step));
  mark_after_steps<<<1, kThreads>>>(marks, wishes);
  finish_kernels();
  EXPECT_EQ(marks.read(), tabulate(2 * kThreads, [&](int at) {
              return at < kThreads ? 2 - wants_step(at) : 2 * wants_step(at - kThreads);
            }));
}

/// Counts how often a stack must be popped to keep it rising.
__host__ __device__ int count_pops(const int* values, int count) {
  int stack[kThreads];
  int depth = 0;
  int pops = 0;
  for (int at = 0; at < count; ++at) {
    for (; depth != 0 && stack[depth - 1] > values[at]; --depth) ++pops;
    if (values[at] % 5 != 0) stack[depth++] = values[at];
  }
  return pops;
}

__global__ void count_pops_of_tails(int* pops, const int* values) {
  pops[threadIdx.x] = count_pops(values + values[threadIdx.x], kThreads - values[threadIdx.x]);
}

TEST(Accesses, EachThreadMayKeepAStack) {
  const std::vector<int> values = tabulate(kThreads, scrambled);
  DeviceBuffer<int> on_device(values);
  DeviceBuffer<int> pops(kThreads);
  count_pops_of_tails<<<1, kThreads>>>(pops, on_device);
  finish_kernels();
  EXPECT_EQ(pops.read(), tabulate(kThreads, [&](int thread) {
              return count_pops(values.data() + values[thread], kThreads - values[thread]);
            }));
}

}  // namespace
