// The addresses of variables: large alignments, and constants that hold addresses.
#include <cstdint>

#include "checks.h"

using namespace conformance;

namespace {

template <size_t bytes>
struct alignas(bytes) Aligned {
  unsigned words[64];
};

/// The address goes through a volatile variable, or the optimiser would assume the declared alignment.
template <class T>
__device__ bool is_aligned(const T& object) {
  const volatile uintptr_t address = reinterpret_cast<uintptr_t>(&object);
  return address % alignof(T) == 0;
}

__device__ Aligned<4096> in_device_memory;
__constant__ Aligned<4096> in_constant_memory;

__device__ bool arrives_aligned(Aligned<1024> value) { return is_aligned(value) && value.words[0] == 7; }

template <size_t bytes>
void check_alignment() {
  constexpr unsigned kThreads = 40;
  check_on_device(2, kThreads, [] __device__(Checker check) {
    __shared__ char before;
    __shared__ Aligned<bytes> shared;
    Aligned<bytes> local;
    static constexpr Aligned<bytes> kConstant = {{1, 2}};
    if (threadIdx.x == 0) before = 5;
    shared.words[threadIdx.x] = threadIdx.x;
    local.words[check(3)] = threadIdx.x;
    __syncthreads();
    VERIFY(is_aligned(shared) && shared.words[kThreads - 1 - threadIdx.x] == kThreads - 1 - threadIdx.x);
    VERIFY(is_aligned(local) && local.words[3] == threadIdx.x && before == 5);
    VERIFY(is_aligned(kConstant) && kConstant.words[threadIdx.x % 2] == 1 + threadIdx.x % 2);
  });
}

TEST(Addresses, VariablesHaveTheAlignmentThatTheyAskFor) {
  check_alignment<256>();
  check_alignment<2048>();
  check_alignment<16384>();
  check_on_device(
      1, 1, [] __device__(Checker check) { VERIFY(is_aligned(in_device_memory) && is_aligned(in_constant_memory)); });
}

TEST(Addresses, SoDoesDynamicSharedMemory) {
  check_on_device(
      2, 64,
      [] __device__(Checker check) {
        extern __shared__ Aligned<4096> pages[];
        __shared__ unsigned fixed[64];
        unsigned* last = reinterpret_cast<unsigned*>(pages + 2) - 64;
        fixed[threadIdx.x] = 1;
        pages[0].words[threadIdx.x] = 2;
        last[threadIdx.x] = 3;
        __syncthreads();
        const unsigned other = 63 - threadIdx.x;
        VERIFY(is_aligned(pages[0]) && fixed[other] == 1 && pages[0].words[other] == 2 && last[other] == 3);
      },
      2 * 4096);
}

TEST(Addresses, SoDoArguments) {
  const Aligned<1024> captured = {{7}};
  check_on_device(1, 8, [captured] __device__(Checker check) {
    VERIFY(is_aligned(captured) && captured.words[0] == 7 && arrives_aligned(captured));
  });
}

struct Large {
  char tag;
  unsigned short counts[5000];
};

__device__ Large large;

__device__ Large count_one(Large value, unsigned index) {
  ++value.counts[index];
  return value;
}

TEST(Addresses, ALargeStructPassesByValue) {
  check_on_device(1, 1, [] __device__(Checker check) {
    large.tag = 'x';
    large.counts[4999] = 5;
    large = count_one(large, check(0U));
    VERIFY(large.tag == 'x' && large.counts[0] == 1 && large.counts[1] == 0 && large.counts[4999] == 5);
  });
}

__device__ int in_global_memory[4];

TEST(Addresses, AConstantMayPointToSharedMemory) {
  check_on_device(3, 64, [] __device__(Checker check) {
    __shared__ int front[64];
    __shared__ int back[64];
    int* buffers[] = {front, back};
    struct Named {
      char name;
      int* place;
    };
    static const Named kNamed[] = {{'g', in_global_memory}, {'b', back + 1}};
    static const Named* const kIndirect[] = {nullptr, kNamed};
    const unsigned side = (blockIdx.x + threadIdx.x) % 2;
    buffers[side][threadIdx.x] = 1;
    buffers[1 - side][threadIdx.x] = 2;
    __syncthreads();
    VERIFY(front[threadIdx.x] == 1 + int(side) && back[threadIdx.x] == 2 - int(side));
    const Named& named = kIndirect[check(1)][side];
    VERIFY(side == 0 ? named.name == 'g' && named.place == in_global_memory
                     : named.name == 'b' && named.place == back + 1);
  });
}

}  // namespace
