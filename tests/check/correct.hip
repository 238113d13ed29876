// Correct kernels that look like faults. The checker must be quiet, and must not change their results.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <new>

namespace {

constexpr int kThreads = 128;

__global__ void lockstep_sum(int* out) {
  __shared__ volatile int sums[kThreads + 16];
  sums[threadIdx.x] = 1;
  for (unsigned step = 16; step != 0; step /= 2) sums[threadIdx.x] = sums[threadIdx.x] + sums[threadIdx.x + step];
  if (threadIdx.x % 32 == 0) atomicAdd(out, sums[threadIdx.x]);
}

__global__ void exchange_in_warp(int* out) {
  __shared__ int values[kThreads];
  values[threadIdx.x] = 1;
  __syncwarp();
  const int neighbour = values[threadIdx.x ^ 1];
  __threadfence_block();
  values[threadIdx.x] = 0;
  atomicAdd(out, neighbour);
}

__global__ void raise_one_flag(int* out) { *out = 7; }

__global__ void leave_early(int* out, unsigned staying) {
  __shared__ int value;
  const int first = threadIdx.x == kThreads ? value : 0;
  if (threadIdx.x >= staying) return;
  if (threadIdx.x == 0) value = 1;
  __syncthreads();
  atomicAdd(out, value + first);
}

__global__ void count_under_lock(int* out) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(out + 1, 0, 1) != 0) continue;
  __threadfence();
  *out += 1;
  __threadfence();
  atomicExch(out + 1, 0);
}

__global__ void add_by_swapping(int* out) {
  for (int old = *out, assumed = ~old; old != assumed;) {
    assumed = old;
    old = atomicCAS(out, assumed, assumed + 1);
  }
}

__global__ void meet_across_grid(int* out) {
  out[1 + blockIdx.x] = 1;
  cooperative_groups::this_grid().sync();
  atomicAdd(out, out[2 - blockIdx.x]);
}

struct Padded {
  char tag;
  double value;
  unsigned low : 4;
  unsigned high : 4;
};

__global__ void copy_with_padding(int* out) {
  __shared__ Padded items[kThreads];
  items[threadIdx.x].tag = 1;
  items[threadIdx.x].value = 0;
  items[threadIdx.x].low = 0;
  const Padded copy = items[threadIdx.x];
  atomicAdd(out, copy.tag + static_cast<int>(copy.low));
}

__global__ void write_own_byte(int* out) { reinterpret_cast<char*>(out)[blockIdx.x] = blockIdx.x == 0 ? 9 : 0; }

__global__ void count_from_one(int* out) { out[1] = 5; }

__global__ void use_heap(int* out) {
  auto* own = static_cast<int*>(malloc(sizeof(int)));
  *own = 1;
  atomicAdd(out, *own);
  free(own);
}

__global__ void wait_for_host(const volatile int* go, int* out) {
  while (*go == 0) continue;
  *out = 3;
}

__global__ void tell_host(int* message, volatile int* is_ready) {
  *message = 6;
  __threadfence_system();
  *is_ready = 1;
}

struct Shape {
  __device__ virtual int sides() const { return 4; }
};

__global__ void make_shape(void* place) { new (place) Shape; }
__global__ void count_sides(const Shape* shape, int* out) { *out = shape->sides(); }

int* out = nullptr;

void show(const char* name) {
  int result = 0;
  if (hipMemcpy(&result, out, sizeof result, hipMemcpyDeviceToHost) == hipSuccess) std::printf("%s %d\n", name, result);
  (void)hipMemset(out, 0, 3 * sizeof(int));
}

}  // namespace

int main() {
  (void)hipMalloc(&out, 3 * sizeof(int));
  (void)hipMemset(out, 0, 3 * sizeof(int));
  lockstep_sum<<<2, kThreads>>>(out);
  show("lockstep");  // CHECK: lockstep 256
  exchange_in_warp<<<2, kThreads>>>(out);
  show("warp");  // CHECK: warp 256
  raise_one_flag<<<8, kThreads>>>(out);
  show("flag");  // CHECK: flag 7
  leave_early<<<2, kThreads>>>(out, 40);
  show("early");  // CHECK: early 80
  count_under_lock<<<8, kThreads>>>(out);
  show("lock");  // CHECK: lock 8
  add_by_swapping<<<2, kThreads>>>(out);
  show("swap");  // CHECK: swap 256
  void* arguments[] = {static_cast<void*>(&out)};
  (void)hipLaunchCooperativeKernel(meet_across_grid, 2, kThreads, arguments, 0, nullptr);
  show("grid");  // CHECK: grid 256
  copy_with_padding<<<1, kThreads>>>(out);
  show("padding");  // CHECK: padding 128
  write_own_byte<<<4, 1>>>(out);
  show("bytes");  // CHECK: bytes 9
  count_from_one<<<1, 1>>>(out - 1);
  show("from one");  // CHECK: from one 5
  use_heap<<<1, 4>>>(out);
  show("heap");  // CHECK: heap 4

  void* place = nullptr;
  (void)hipMalloc(&place, sizeof(Shape));
  make_shape<<<1, 1>>>(place);
  count_sides<<<1, 1>>>(static_cast<Shape*>(place), out);
  show("vtable");  // CHECK: vtable 4
  (void)hipFree(place);

  hipStream_t first = nullptr;
  hipStream_t second = nullptr;
  (void)hipStreamCreate(&first);
  (void)hipStreamCreate(&second);
  (void)hipStreamWaitValue32(second, out + 1, 1, hipStreamWaitValueEq);
  count_from_one<<<1, 1, 0, second>>>(out - 1);
  raise_one_flag<<<1, 1, 0, first>>>(out);
  (void)hipStreamWriteValue32(first, out + 1, 1, 0);
  show("word");  // CHECK: word 5
  (void)hipStreamDestroy(first);
  (void)hipStreamDestroy(second);

  int* go = nullptr;
  (void)hipHostMalloc(&go, 2 * sizeof(int));
  *go = 0;
  wait_for_host<<<1, 1>>>(go, out);
  *static_cast<volatile int*>(go) = 1;
  show("host");  // CHECK: host 3
  *go = 0;
  tell_host<<<1, 1>>>(go + 1, go);
  while (*static_cast<volatile int*>(go) == 0) continue;
  std::printf("told %d\n", go[1]);  // CHECK: told 6
  (void)hipHostFree(go);
  (void)hipFree(out);
}
