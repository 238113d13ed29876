// The process's memory follows what the program has allocated on a CPU device.
#include <hip/hip_runtime.h>
#include <sys/resource.h>

#include <atomic>
#include <chrono>
#include <cstring>
#include <thread>
#include <vector>

#include "check.h"
#include "usage.h"

namespace {

char* allocate(size_t size) {
  char* block = nullptr;
  CHECK(hipMalloc(&block, size) == hipSuccess);
  return block;
}

void free_all(const std::vector<char*>& blocks) {
  for (char* block : blocks) CHECK(hipFree(block) == hipSuccess);
}

long count_page_faults() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_minflt;
}

void survivors_keep_only_their_own_pages() {
  const long before = resident_bytes();
  std::vector<char*> survivors;
  for (const size_t size : {2000, 5000, 70'000, 300'000, 3'000'000}) {
    std::vector<char*> blocks(96 * kMiB / size);
    for (char*& block : blocks) std::memset(block = allocate(size), 1, size);
    for (size_t index = 0; index < blocks.size(); index += 50)
      survivors.push_back(std::exchange(blocks[index], nullptr));
    free_all(blocks);
  }
  CHECK(!kCanMeasureMemory || resident_bytes() - before < 128 * kMiB);
  for (const char* block : survivors) CHECK(block[0] == 1 && block[1999] == 1);
  free_all(survivors);
}

void a_loop_reuses_resident_pages() {
  for (const size_t size : {100, 64 << 10, 1 << 20, 8 << 20}) {
    long before = 0;
    for (int round = 0; round < 140; ++round) {
      if (round == 40) before = count_page_faults();
      char* block = allocate(size);
      std::memset(block, 1, size);
      CHECK(hipFree(block) == hipSuccess);
    }
    CHECK(!kCanMeasureMemory || count_page_faults() - before < 50);
  }
}

void allocations_take_few_mappings_and_no_pages() {
  const long mappings = count_mappings();
  const long resident = resident_bytes();
  std::vector<char*> blocks(2000);
  for (char*& block : blocks) block = allocate(300'000);
  CHECK(!kCanMeasureMemory || (count_mappings() - mappings < 50 && resident_bytes() - resident < 4 * kMiB));
  free_all(blocks);
}

void tiny_blocks_are_packed_and_apart() {
  const long before = resident_bytes();
  std::vector<char*> blocks(40'000);
  const auto size_of = [](size_t index) { return 1 + index * 37 % 700; };
  for (size_t index = 0; index < blocks.size(); ++index)
    std::memset(blocks[index] = allocate(size_of(index)), static_cast<char>(index), size_of(index));
  CHECK(!kCanMeasureMemory || resident_bytes() - before < 64 * kMiB);
  for (size_t index = 0; index < blocks.size(); ++index)
    CHECK(blocks[index][0] == static_cast<char>(index) && blocks[index][size_of(index) - 1] == blocks[index][0]);
  free_all(blocks);
}

void small_overruns_do_not_fault() {
  for (const long size : {1L, 4096L, kMiB, 64 * kMiB, 100 * kMiB}) {
    char* block = allocate(size);
    for (volatile char* outside : {block - 8192, block + size + 8192}) {
      *outside = 5;
      CHECK(*outside == 5);
    }
    CHECK(hipFree(block) == hipSuccess);
  }
}

void a_backlog_of_staged_copies_goes_back() {
  constexpr size_t kSize = 60'000;
  char* block = allocate(kSize);
  std::vector<char> source(kSize);
  std::vector<std::vector<char>> survivors;  // They keep the C heap from shrinking.
  std::atomic<bool> is_open = false;
  const long before = resident_bytes();
  const auto wait = [](void* flag) {
    while (!*static_cast<std::atomic<bool>*>(flag)) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  CHECK(hipLaunchHostFunc(nullptr, wait, &is_open) == hipSuccess);
  for (int copy = 0; copy <= 2000; ++copy) {
    source.back() = static_cast<char>(copy);
    CHECK(hipMemcpyAsync(block, source.data(), kSize, hipMemcpyHostToDevice) == hipSuccess);
    if (copy % 500 == 0) survivors.emplace_back(kSize);
  }
  source.back() = 0;
  is_open = true;
  CHECK(hipDeviceSynchronize() == hipSuccess && block[kSize - 1] == static_cast<char>(2000));
  CHECK(!kCanMeasureMemory || resident_bytes() - before < 48 * kMiB);
  CHECK(hipFree(block) == hipSuccess);
}

/// Some memory goes back only after a pause.
bool settles_below(long bytes) {
  for (int looks = 0; kCanMeasureMemory && resident_bytes() >= bytes; ++looks) {
    if (looks == 3000) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

constexpr int kLocalWords = 64 << 10;

__global__ void fill_large_locals(int* sum, int step) {
  int words[kLocalWords];
  for (int index = 0; index < kLocalWords; index += step) words[index] = index;
  __syncthreads();
  atomicAdd(sum, words[step * (threadIdx.x % 2)]);
}

void a_large_kernels_locals_go_back() {
  int* sum = reinterpret_cast<int*>(allocate(sizeof(int)));
  for (const int launches : {1, 3}) {
    const long before = resident_bytes();
    *sum = 0;
    for (int launch = 0; launch < launches; ++launch) fill_large_locals<<<2, 512>>>(sum, 32);
    CHECK(hipDeviceSynchronize() == hipSuccess && *sum == launches * 512 * 32);
    CHECK(settles_below(before + 32 * kMiB));
  }
  CHECK(hipFree(sum) == hipSuccess);
}

__global__ void fill_heap(char** blocks, int size) {
  char* block = blocks[blockIdx.x * blockDim.x + threadIdx.x] = static_cast<char*>(malloc(size));
  if (block != nullptr) memset(block, 1, size);
}

__global__ void free_blocks(char** blocks, int first) {
  const int lane = threadIdx.x;
  if (lane >= first) free(std::exchange(blocks[blockIdx.x * blockDim.x + lane], nullptr));
}

void the_device_heap_goes_back() {
  CHECK(hipDeviceSetLimit(hipLimitMallocHeapSize, 256 * kMiB) == hipSuccess);
  auto** blocks = reinterpret_cast<char**>(allocate(64 * 256 * sizeof(char*)));
  const long before = resident_bytes();
  fill_heap<<<64, 256>>>(blocks, 8000);
  free_blocks<<<64, 256>>>(blocks, 1);
  CHECK(hipDeviceSynchronize() == hipSuccess && blocks[256][7999] == 1);
  CHECK(settles_below(before + 32 * kMiB));
  free_blocks<<<64, 256>>>(blocks, 0);
  CHECK(hipFree(blocks) == hipSuccess);
}

}  // namespace

int main() {
  CHECK(hipFree(nullptr) == hipSuccess);
  a_large_kernels_locals_go_back();
  the_device_heap_goes_back();
  a_backlog_of_staged_copies_goes_back();
  small_overruns_do_not_fault();
  tiny_blocks_are_packed_and_apart();
  allocations_take_few_mappings_and_no_pages();
  survivors_keep_only_their_own_pages();
  a_loop_reuses_resident_pages();
}
