// Planted faults in HIP, other than races. cases.h explains the form.
#include "device_ints.h"

namespace {

// CHECK-LABEL: == overflow
// CHECK:      error: out-of-bounds: a write of 4 bytes at offset 256 in a device allocation of 256 bytes
// CHECK-NEXT:   write by thread (63, 0, 0) of block (0, 0, 0) in kernel {{.*}}fill(int*, long)
// CHECK-NEXT:     at {{.*}}faults.hip:[[@LINE+6]]:{{[0-9]+}} in put
// CHECK-NEXT:     by {{.*}}faults.hip:[[@LINE+6]]:{{[0-9]+}} in fill
// CHECK-NEXT:   the memory was allocated
// CHECK-NEXT:     at {{.*}}device_ints.h:14:
// CHECK:      heddle check: 1 error and no warnings in 1 launch
// CHECK-NEXT: status 1
__device__ void put(int* out, long index) { out[index] = 1; }
__global__ void fill(int* out, long shift) { put(out, threadIdx.x + shift); }

FAULT(overflow) { fill<<<1, kCount>>>(Ints().data, bad ? 1 : 0); }

// The allocation's size is no multiple of its alignment, so the write lands in its padding.
// CHECK-LABEL: == overflow_into_padding
// CHECK:      error: out-of-bounds: a write of 4 bytes at offset 4000 in a device allocation of 4000 bytes
// CHECK-NEXT:   write by thread (232, 0, 0) of block (3, 0, 0)
// CHECK-NEXT:     at {{.*}}faults.hip:[[@LINE+3]]:
__global__ void number(unsigned* out, unsigned count) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) out[index] = index;
}

FAULT(overflow_into_padding) {
  unsigned* data = nullptr;
  (void)hipMalloc(&data, 1000 * sizeof(unsigned));
  number<<<4, 256>>>(data, bad ? 1001 : 1000);
  (void)hipFree(data);
}

// CHECK-LABEL: == into_neighbour
// CHECK: error: out-of-bounds: a write {{.*}} (64 times)
FAULT(into_neighbour) {
  const Ints own;
  const Ints neighbour;
  fill<<<1, kCount>>>(own.data, bad ? neighbour.data - own.data : 0);
}

// CHECK-LABEL: == shared_overflow
// CHECK:      error: out-of-bounds: a write of 4 bytes at offset 256 in first, a shared variable of 256 bytes
// CHECK:        at {{.*}}faults.hip:[[@LINE+7]]:
// CHECK-NEXT: Test the index
__global__ void shift_shared(int* out, int shift) {
  __shared__ int first[kCount];
  __shared__ int second[kCount];
  first[threadIdx.x] = second[threadIdx.x] = 0;
  __syncthreads();
  first[threadIdx.x + shift] = 1;
  __syncthreads();
  out[threadIdx.x] = first[0] + second[0];
}

FAULT(shared_overflow) { shift_shared<<<1, kCount>>>(Ints().data, bad ? 1 : 0); }

// CHECK-LABEL: == dynamic_overflow
// CHECK: error: out-of-bounds: a write of 4 bytes at offset 64 in shared memory of 64 bytes (48 times)
__global__ void use_dynamic() {
  extern __shared__ int dynamic[];
  dynamic[threadIdx.x] = 1;
}

FAULT(dynamic_overflow) { use_dynamic<<<1, kCount, bad ? kCount : kBytes>>>(); }

// CHECK-LABEL: == constant_and_private_overflow
// CHECK-DAG: error: out-of-bounds: a read of 4 bytes at offset 16 in table, a constant of 16 bytes
// CHECK-DAG: error: out-of-bounds: a read of 4 bytes at offset 16 in a private variable of 16 bytes
__constant__ int table[4] = {1, 2, 3, 4};

__global__ void look_up(int* out, int index) {
  int own[4];
  for (int at = 0; at < 4; ++at) own[at] = out[threadIdx.x] + at;
  out[threadIdx.x] = table[index] + own[index];
}

FAULT(constant_and_private_overflow) { look_up<<<1, kCount>>>(Ints().data, bad ? 4 : 3); }

// CHECK-LABEL: == misaligned
// CHECK: error: misaligned: a write of 4 bytes at offset 2 in {{.*}}, where its type needs a multiple of 4
FAULT(misaligned) { fill<<<1, 1>>>(reinterpret_cast<int*>(reinterpret_cast<char*>(Ints().data) + (bad ? 2 : 4)), 0); }

// CHECK-LABEL: == use_after_free
// CHECK: error: use-after-free: a write {{.*}} that was freed
// CHECK:      the memory was freed
// CHECK-NEXT:   at {{.*}}faults.hip:[[@LINE+4]]:
FAULT(use_after_free) {
  int* data = nullptr;
  (void)hipMallocAsync(&data, kBytes, nullptr);
  if (bad) (void)hipFreeAsync(data, nullptr);
  fill<<<1, kCount>>>(data, 0);
  if (!bad) (void)hipFreeAsync(data, nullptr);
}

// CHECK-LABEL: == use_after_plain_free
// CHECK: error: use-after-free: a write {{.*}} that was freed
// CHECK:   at {{.*}}faults.hip:[[@LINE+1]]:
__global__ void clear(int* out) { out[threadIdx.x] = 0; }

FAULT(use_after_plain_free) {
  int* data = nullptr;
  (void)hipMalloc(&data, kBytes);
  if (bad) (void)hipFree(data);
  clear<<<1, kCount>>>(data);
  (void)hipDeviceSynchronize();
  if (!bad) (void)hipFree(data);
}

// CHECK-LABEL: == host_pointer
// CHECK: error: invalid-address: a write of 4 bytes at 0x{{.*}}, which no device can reach
FAULT(host_pointer) {
  static int on_host[kCount];
  fill<<<1, kCount>>>(bad ? on_host : Ints().data, 0);
}

// CHECK-LABEL: == uninitialized
// CHECK: error: uninitialized: a read of memory that nothing has written, at offset 128 in {{.*}} (32 times)
// CHECK:   at {{.*}}faults.hip:[[@LINE+1]]:
__global__ void increment(int* values) { values[threadIdx.x] += 1; }

FAULT(uninitialized) {
  const Ints source(bad ? kBytes / 2 : kBytes);
  const Ints copy;
  (void)hipMemcpy(copy.data, source.data, kBytes, hipMemcpyDeviceToDevice);
  increment<<<1, kCount>>>(copy.data);
}

// CHECK-LABEL: == shared_uninitialized
// CHECK: error: uninitialized: {{.*}} in tile, a shared variable
// CHECK-NEXT: of block (1, 0, 0)
__global__ void read_tile(int* out, unsigned writing_blocks) {
  __shared__ int tile[kCount];
  if (blockIdx.x < writing_blocks) tile[threadIdx.x] = 1;
  __syncthreads();
  atomicAdd(out, tile[kCount - 1 - threadIdx.x]);
}

FAULT(shared_uninitialized) { read_tile<<<2, kCount>>>(Ints().data, bad ? 1 : 2); }

// CHECK-LABEL: == host_access
// CHECK: error: host-access: the host reads at offset 20 in a device allocation of 256 bytes
// CHECK: at {{.*}}faults.hip:[[@LINE+3]]:
FAULT(host_access) {
  const Ints values;
  LOOK_AT(bad ? values.data[5] : 0);
}

// CHECK-LABEL: == different_barriers
// CHECK: error: divergent-barrier: the threads of a block wait at different barriers
// CHECK-DAG: at {{.*}}faults.hip:[[@LINE+4]]:
// CHECK-DAG: at {{.*}}faults.hip:[[@LINE+6]]:
__global__ void split(int* out, unsigned bit) {
  if ((threadIdx.x & bit) == 0) {
    __syncthreads();
  } else {
    out[threadIdx.x] = 1;
    __syncthreads();
  }
}

FAULT(different_barriers) { split<<<1, kCount>>>(Ints().data, bad ? 1 : 0); }

// CHECK-LABEL: == barrier_skipped_by_lanes
// CHECK: error: divergent-barrier: thread (1, 0, 0) goes round a barrier
// CHECK: at {{.*}}faults.hip:[[@LINE+2]]:
__global__ void skip(int* out, unsigned bit) {
  if ((threadIdx.x & bit) == 0) __syncthreads();
  out[threadIdx.x] = 1;
}

FAULT(barrier_skipped_by_lanes) { skip<<<1, kCount>>>(Ints().data, bad ? 1 : 0); }

// CHECK-LABEL: == barrier_skipped_by_warp
// CHECK: error: divergent-barrier: thread (32, 0, 0) goes round a barrier
FAULT(barrier_skipped_by_warp) { skip<<<1, kCount>>>(Ints().data, bad ? 32 : 0); }

// CHECK-LABEL: == warp_mask
// CHECK: error: warp-mask: lane 16 takes part in a warp operation whose mask, 0xffff, leaves it out (16 times)
// CHECK: at {{.*}}faults.hip:[[@LINE+1]]:
__global__ void broadcast(int* values) { values[threadIdx.x] = __shfl_sync(0xffffULL, values[threadIdx.x], 0); }

FAULT(warp_mask) { broadcast<<<1, bad ? 32 : 16>>>(Ints().data); }

// CHECK-LABEL: == leak
// CHECK: error: leak: a device allocation of 256 bytes was not freed before the program ended
// CHECK: at {{.*}}faults.hip:[[@LINE+3]]:
FAULT(leak) {
  int* data = nullptr;
  (void)hipMalloc(&data, kBytes);
  if (!bad) (void)hipFree(data);
}

// CHECK-LABEL: == leak_before_reset
// CHECK: error: leak: a device allocation of 256 bytes was not freed
// CHECK: at {{.*}}faults.hip:[[@LINE+3]]:
FAULT(leak_before_reset) {
  int* data = nullptr;
  (void)hipMalloc(&data, kBytes);
  fill<<<1, kCount>>>(data, 0);
  (void)hipDeviceSynchronize();
  if (!bad) (void)hipFree(data);
  (void)hipDeviceReset();
}

// CHECK-LABEL: == ignored_error
// CHECK-NOT: hipSetDevice
// CHECK: warning: ignored-error: hipLaunchKernel failed with hipErrorInvalidConfiguration
// CHECK: at {{.*}}faults.hip:[[@LINE+5]]:
// CHECK: heddle check: no errors and 1 warning
// CHECK-NEXT: status 0
FAULT(ignored_error) {
  if (hipSetDevice(-1) == hipSuccess) return;
  fill<<<1, 4096>>>(nullptr, 0);
  if (!bad) (void)hipGetLastError();
}

// CHECK-LABEL: == wild_address
// CHECK: error: invalid-address: a write of 4 bytes at 0x0,
// CHECK: error: kernel-failure:
FAULT(wild_address) { fill<<<1, 1>>>(bad ? nullptr : Ints().data, 0); }

}  // namespace

int main(int count, char** words) { return run_cases(count, words); }
