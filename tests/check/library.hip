// Planted faults in calls of hipBLAS. cases.h explains the form.
#include <hip/hip_runtime.h>
#include <hipblas.h>

#include <cstdlib>
#include <vector>

#include "cases.h"

namespace {

constexpr int kSide = 8;
constexpr int kCount = kSide * kSide;
constexpr size_t kBytes = kCount * sizeof(float);
constexpr float kOne = 1;
constexpr float kZero = 0;

template <class T = float>
struct Memory {
  explicit Memory(bool is_set = true) {
    (void)hipMalloc(&data, kBytes);
    if (is_set) (void)hipMemset(data, 0, kBytes);
    (void)hipDeviceSynchronize();
  }
  Memory(const Memory&) = delete;
  ~Memory() { (void)hipFree(data); }

  T* data = nullptr;
};

/// Routines run in one stream, and kernels in another.
struct Scene {
  Scene() {
    (void)hipStreamCreate(&own);
    (void)hipStreamCreate(&other);
    hipblasCreate(&blas);
    hipblasSetStream(blas, own);
  }
  Scene(const Scene&) = delete;
  ~Scene() {
    (void)hipDeviceSynchronize();
    hipblasDestroy(blas);
    (void)hipStreamDestroy(own);
    (void)hipStreamDestroy(other);
  }

  const Memory<> a;
  const Memory<> b;
  hipStream_t own = nullptr;
  hipStream_t other = nullptr;
  hipblasHandle_t blas = nullptr;
};

__global__ void store(float* place) { *place = 2; }
__global__ void add_to(float* place) { *place += 2; }

// CHECK-LABEL: == result_in_other_stream
// CHECK:      error: stream-race: a read races with a write at offset 252 in a device allocation of 256 bytes
// CHECK:        write by hipblasSscal in queue
// CHECK-NEXT:     at {{.*}}library.hip:[[@LINE+4]]:
// CHECK:      status 1
FAULT(result_in_other_stream) {
  const Scene scene;
  hipblasSscal(scene.blas, kCount, &kOne, scene.a.data, 1);
  if (!bad) (void)hipStreamSynchronize(scene.own);
  add_to<<<1, 1, 0, scene.other>>>(scene.a.data + kCount - 1);
}

// CHECK-LABEL: == input_in_other_stream
// CHECK:      error: stream-race: a read races with a write at offset 24
// CHECK-NEXT:   read by hipblasScopy in queue
FAULT(input_in_other_stream) {
  const Scene scene;
  store<<<1, 1, 0, scene.other>>>(scene.a.data + (bad ? 6 : 7));  // Between two elements is no race.
  hipblasScopy(scene.blas, kSide, scene.a.data, -3, scene.b.data, 1);
}

// CHECK-LABEL: == triangle
// CHECK:     error: stream-race: {{.*}} at offset 32 in
// CHECK:     heddle check: 1 error
FAULT(triangle) {
  const Scene scene;
  store<<<1, 1, 0, scene.other>>>(scene.a.data + 1);
  store<<<1, 1, 0, scene.other>>>(scene.a.data + kSide + 1);
  if (bad) store<<<1, 1, 0, scene.other>>>(scene.a.data + kSide);
  hipblasStrmv(scene.blas, HIPBLAS_FILL_MODE_UPPER, HIPBLAS_OP_N, HIPBLAS_DIAG_UNIT, kSide, scene.a.data, kSide,
               scene.b.data, 1);
}

// With one diagonal below and two above, the storage's corners hold no elements.
// CHECK-LABEL: == band
// CHECK:     error: stream-race: {{.*}} at offset 20 in
// CHECK:     heddle check: 1 error
FAULT(band) {
  const Scene scene;
  for (const int unused : {0, 1, 4, 4 * kSide - 1}) store<<<1, 1, 0, scene.other>>>(scene.a.data + unused);
  if (bad) store<<<1, 1, 0, scene.other>>>(scene.a.data + 5);
  hipblasSgbmv(scene.blas, HIPBLAS_OP_N, kSide, kSide, 1, 2, &kOne, scene.a.data, 4, scene.b.data, 1, &kZero,
               scene.b.data + kSide, 1);
}

// CHECK-LABEL: == device_scalar
// CHECK:      error: stream-race: a read races with a write at offset 0
// CHECK-NEXT:   read by hipblasSscal in queue
FAULT(device_scalar) {
  const Scene scene;
  store<<<1, 1, 0, bad ? scene.other : scene.own>>>(scene.b.data);
  hipblasSetPointerMode(scene.blas, HIPBLAS_POINTER_MODE_DEVICE);
  hipblasSscal(scene.blas, kCount, scene.b.data, scene.a.data, 1);
}

// CHECK-LABEL: == strided_batch
// CHECK:      error: stream-race: a write races with another write at offset 140
// CHECK-NEXT:   write by hipblasSgemmStridedBatched in queue
FAULT(strided_batch) {
  const Scene scene;
  store<<<1, 1, 0, scene.other>>>(scene.b.data + (bad ? 35 : 36));
  hipblasSgemmStridedBatched(scene.blas, HIPBLAS_OP_N, HIPBLAS_OP_N, 2, 2, 2, &kOne, scene.a.data, 2, 0, scene.a.data,
                             2, 4, &kZero, scene.b.data, 2, 16, 3);
}

// CHECK-LABEL: == graph_branches
// CHECK:      error: graph-race:
// CHECK:        write by hipblasSscal in queue
FAULT(graph_branches) {
  const Scene scene;
  hipGraph_t graph = nullptr;
  (void)hipStreamBeginCapture(scene.own, hipStreamCaptureModeGlobal);
  hipblasSscal(scene.blas, kCount, &kOne, scene.a.data, 1);
  if (bad) (void)hipStreamUpdateCaptureDependencies(scene.own, nullptr, 0, hipStreamSetCaptureDependencies);
  store<<<1, 1, 0, scene.own>>>(scene.a.data);
  (void)hipStreamEndCapture(scene.own, &graph);
  hipGraphExec_t executable = nullptr;
  (void)hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0);
  (void)hipGraphLaunch(executable, scene.own);
  (void)hipStreamSynchronize(scene.own);
  (void)hipGraphExecDestroy(executable);
  (void)hipGraphDestroy(graph);
}

// CHECK-LABEL: == host_reads_result
// CHECK: error: host-race: the host reads memory that hipblasScopy may still be writing
FAULT(host_reads_result) {
  const Scene scene;
  float* managed = nullptr;
  (void)hipMallocManaged(&managed, kBytes);
  hipblasScopy(scene.blas, kCount, scene.a.data, 1, managed, 1);
  if (!bad) (void)hipStreamSynchronize(scene.own);
  LOOK_AT(managed[3]);
  (void)hipFree(managed);
}

// The routine writes the lower triangle alone.
// CHECK-LABEL: == beside_result
// CHECK: error: uninitialized: a read of memory that nothing has written, at offset 32
FAULT(beside_result) {
  const Scene scene;
  const Memory<> result(false);
  hipblasSsyrk(scene.blas, HIPBLAS_FILL_MODE_LOWER, HIPBLAS_OP_N, kSide, kSide, &kOne, scene.a.data, kSide, &kZero,
               result.data, kSide);
  add_to<<<1, 1, 0, scene.own>>>(result.data + (bad ? kSide : kSide + 1));
}

// CHECK-LABEL: == freed
// CHECK: error: use-after-free: hipblasScopy reads a device allocation of 256 bytes that was freed
// CHECK:   the memory was freed
FAULT(freed) {
  const Scene scene;
  const float* from = bad ? Memory().data : scene.a.data;
  hipblasScopy(scene.blas, kCount, from, 1, scene.b.data, 1);
}

// CHECK-LABEL: == pageable
// CHECK: error: invalid-address: hipblasScopy reads 256 bytes at 0x{{.*}}, which no device can reach
FAULT(pageable) {
  const std::vector<float> on_host(kCount);
  const Scene scene;
  hipblasScopy(scene.blas, kCount, bad ? on_host.data() : scene.a.data, 1, scene.b.data, 1);
  float sum = 1;  // A result may be the host's.
  hipblasSasum(scene.blas, kCount, scene.b.data, 1, &sum);
  if (sum != 0) std::abort();
}

// CHECK-LABEL: == item_too_short
// CHECK: error: out-of-bounds: hipblasSgemmBatched writes 16 bytes at offset 244 in a device allocation of 256 bytes
FAULT(item_too_short) {
  const Scene scene;
  const Memory<float*> lists;
  const float* const items[] = {scene.a.data, scene.a.data, scene.b.data, scene.b.data + kCount - (bad ? 3 : 4)};
  (void)hipMemcpy(lists.data, items, sizeof items, hipMemcpyHostToDevice);
  hipblasSgemmBatched(scene.blas, HIPBLAS_OP_N, HIPBLAS_OP_N, 2, 2, 2, &kOne, lists.data, 2, lists.data, 2, &kZero,
                      lists.data + 2, 2, 2);
}

// As a copy is, a routine is refused if it plainly leaves its memory. That is not HIP's last error.
// CHECK-LABEL: == refused
// CHECK: warning: ignored-error: hipblasSscal failed with HIPBLAS_STATUS_INVALID_VALUE
// CHECK: no errors and 1 warning
FAULT(refused) {
  const Scene scene;
  if (hipblasSscal(scene.blas, 2 * kCount, &kOne, scene.a.data, 1) == HIPBLAS_STATUS_SUCCESS) std::abort();
  hipblasSscal(scene.blas, kCount + (bad ? 1 : 0), &kOne, scene.a.data, 1);
  (void)hipGetLastError();
}

}  // namespace

int main(int count, char** words) { return run_cases(count, words); }
