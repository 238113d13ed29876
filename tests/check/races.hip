// Planted races in HIP. This file is linked with faults.hip, and cases.h explains the form.
#include "device_ints.h"

namespace {

struct Stream {
  Stream() { (void)hipStreamCreate(&handle); }
  Stream(const Stream&) = delete;
  ~Stream() { (void)hipStreamDestroy(handle); }

  /// Records an event in the other stream, and waits for the event unless `waits` is false.
  void follow(const Stream& other, bool waits = true) const {
    hipEvent_t event = nullptr;
    (void)hipEventCreate(&event);
    (void)hipEventRecord(event, other.handle);
    if (waits) (void)hipStreamWaitEvent(handle, event, 0);
    (void)hipEventDestroy(event);
  }

  hipStream_t handle = nullptr;
};

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

// CHECK-LABEL: == shared_race
// CHECK:     error: shared-race:
// CHECK-DAG:   at {{.*}}races.hip:[[@LINE+6]]:
// CHECK-DAG:   at {{.*}}races.hip:[[@LINE+7]]:
__global__ void rotate(int* out, bool waits) {
  __shared__ unsigned char tile[kCount];
  tile[threadIdx.x] = 1;
  __syncthreads();
  const unsigned char next = tile[(threadIdx.x + 1) % kCount];
  if (waits) __syncthreads();
  tile[threadIdx.x] = next + 1;
  __syncthreads();
  out[threadIdx.x] = tile[0];
}

FAULT(shared_race) { rotate<<<1, kCount>>>(Ints().data, !bad); }

// CHECK-LABEL: == shared_read_too_early
// CHECK:     error: shared-race:
// CHECK-DAG:   at {{.*}}races.hip:[[@LINE+4]]:
// CHECK-DAG:   at {{.*}}races.hip:[[@LINE+5]]:
__global__ void reverse(int* out, bool waits) {
  __shared__ int tile[256];
  tile[threadIdx.x] = threadIdx.x;
  if (waits) __syncthreads();
  atomicAdd(out, tile[255 - threadIdx.x]);
}

FAULT(shared_read_too_early) { reverse<<<1, 256>>>(Ints().data, !bad); }

// CHECK-LABEL: == global_race
// CHECK: error: global-race: a read races with a write at offset 0 in
// CHECK-NEXT: read by thread (0, 0, 0) of block
// CHECK-NEXT: at {{.*}}races.hip:[[#INCREMENT:@LINE+2]]:
// CHECK: write by thread (0, 0, 0) of block
__global__ void increment(int* values) { values[threadIdx.x] += 1; }

__global__ void increment_atomically(int* values) { atomicAdd(&values[threadIdx.x], 1); }

FAULT(global_race) { (bad ? increment : increment_atomically)<<<32, 1>>>(Ints().data); }

// CHECK-LABEL: == missing_fence
// CHECK: error: global-race:
__global__ void last_block_sums(int* values, bool fences) {
  values[1 + blockIdx.x] = 1;
  if (fences) __threadfence();
  if (atomicAdd(values, 1) == 1) values[3] = values[1] + values[2];
}

FAULT(missing_fence) { last_block_sums<<<2, 1>>>(Ints().data, !bad); }

// CHECK-LABEL: == stream_race
// CHECK: error: stream-race: a read races with a write
// CHECK: at {{.*}}races.hip:[[#INCREMENT]]:
// CHECK: kernel {{.*}}increment(int*) was submitted to queue
// CHECK-NEXT: at {{.*}}races.hip:[[@LINE+7]]:
FAULT(stream_race) {
  const Ints values;
  const Stream first;
  const Stream second;
  fill<<<1, kCount, 0, first.handle>>>(values.data);
  second.follow(first, !bad);
  increment<<<1, kCount, 0, second.handle>>>(values.data);
}

// CHECK-LABEL: == overwrites_input
// CHECK: error: stream-race: a write races with a read
// CHECK: read by a copy in queue
FAULT(overwrites_input) {
  const Ints values;
  const Ints copy;
  const Stream first;
  const Stream second;
  (void)hipMemcpyAsync(copy.data, values.data, kBytes, hipMemcpyDeviceToDevice, first.handle);
  if (!bad) second.follow(first);
  increment<<<1, kCount, 0, second.handle>>>(values.data);
}

// CHECK-LABEL: == graph_race
// CHECK: error: graph-race:
FAULT(graph_race) {
  const Ints values;
  const Stream first;
  const Stream second;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  (void)hipStreamBeginCapture(first.handle, hipStreamCaptureModeGlobal);
  second.follow(first);
  (void)hipMemsetAsync(values.data, 1, kBytes, first.handle);
  if (!bad) second.follow(first);
  increment<<<1, kCount, 0, second.handle>>>(values.data);
  first.follow(second);
  (void)hipStreamEndCapture(first.handle, &graph);
  (void)hipGraphInstantiateWithFlags(&executable, graph, 0);
  for (int run = 0; run < 2; ++run) (void)hipGraphLaunch(executable, first.handle);
  (void)hipGraphExecDestroy(executable);
  (void)hipGraphDestroy(graph);
}

// CHECK-LABEL: == missing_graph_edge
// CHECK: error: graph-race:
// CHECK: at {{.*}}races.hip:[[#INCREMENT]]:
FAULT(missing_graph_edge) {
  Ints values;
  int* pinned = nullptr;
  (void)hipHostMalloc(&pinned, kBytes);
  std::memset(pinned, 1, kBytes);
  void* arguments[] = {static_cast<void*>(&values.data)};
  hipKernelNodeParams call{};
  call.func = reinterpret_cast<void*>(increment);
  call.gridDim = dim3(1);
  call.blockDim = dim3(kCount);
  call.kernelParams = arguments;

  hipGraph_t graph = nullptr;
  hipGraphNode_t upload = nullptr;
  hipGraphNode_t compute = nullptr;
  hipGraphExec_t executable = nullptr;
  (void)hipGraphCreate(&graph, 0);
  (void)hipGraphAddMemcpyNode1D(&upload, graph, nullptr, 0, values.data, pinned, kBytes, hipMemcpyHostToDevice);
  (void)hipGraphAddKernelNode(&compute, graph, &upload, bad ? 0 : 1, &call);
  (void)hipGraphInstantiateWithFlags(&executable, graph, 0);
  (void)hipGraphLaunch(executable, nullptr);
  (void)hipDeviceSynchronize();
  (void)hipGraphExecDestroy(executable);
  (void)hipGraphDestroy(graph);
  (void)hipHostFree(pinned);
}

// CHECK-LABEL: == host_reads_early
// CHECK: error: host-race: the host reads memory that kernel {{.*}} may still be writing, at offset 20 in a managed
// CHECK-NEXT: read by the host
// CHECK-NEXT: at {{.*}}races.hip:[[@LINE+6]]:
FAULT(host_reads_early) {
  int* values = nullptr;
  (void)hipMallocManaged(&values, kBytes);
  fill<<<1, kCount>>>(values);
  while (!bad && hipStreamQuery(nullptr) == hipErrorNotReady) continue;
  LOOK_AT(values[5]);
  (void)hipFree(values);
}

// CHECK-LABEL: == host_reads_copy_early
// CHECK: error: host-race: the host reads memory that a copy may still be writing, at offset 20 in a host allocation
// CHECK-NEXT: read by the host
// CHECK-NEXT: at {{.*}}races.hip:[[@LINE+9]]:
FAULT(host_reads_copy_early) {
  const Ints values;
  const Stream stream;
  int* pinned = nullptr;
  (void)hipHostMalloc(&pinned, kBytes);
  fill<<<1, kCount, 0, stream.handle>>>(values.data);
  (void)hipMemcpyAsync(pinned, values.data, kBytes, hipMemcpyDeviceToHost, stream.handle);
  if (!bad) (void)hipStreamSynchronize(stream.handle);
  LOOK_AT(pinned[5]);
  (void)hipHostFree(pinned);
}

// CHECK-LABEL: == host_writes_early
// CHECK: error: host-race: the host writes memory that a copy may still be reading, at offset 4 in a host allocation
FAULT(host_writes_early) {
  const Ints values;
  int* pinned = nullptr;
  (void)hipHostMalloc(&pinned, 2 * kBytes);
  (void)hipMemcpyAsync(values.data, pinned, kBytes, hipMemcpyHostToDevice);
  pinned[bad ? 1 : kCount] = 1;
  (void)hipHostFree(pinned);
}

}  // namespace
