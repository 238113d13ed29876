// The runtime serves a constructor that runs before main, and destructors that run after it.
#include <hip/hip_runtime.h>

#include "check.h"

namespace {

__global__ void increment(int* value) { ++*value; }

/// It is built first, and so is destroyed last.
struct Early {
  Early() noexcept {
    CHECK(hipMalloc(&value, sizeof(int)) == hipSuccess && hipMemset(value, 0, sizeof(int)) == hipSuccess);
  }
  Early(const Early&) = delete;
  ~Early() { CHECK(hipFree(value) == hipSuccess); }

  int* value = nullptr;
};

const Early early;

struct Late {
  Late() { CHECK(hipStreamCreate(&stream) == hipSuccess); }
  Late(const Late&) = delete;
  ~Late() {
    int count = 0;
    increment<<<1, 1, 0, stream>>>(early.value);
    CHECK(hipMemcpyAsync(&count, early.value, sizeof count, hipMemcpyDeviceToHost, stream) == hipSuccess);
    CHECK(hipStreamSynchronize(stream) == hipSuccess && hipStreamDestroy(stream) == hipSuccess);
    CHECK(count == 3);
  }

  hipStream_t stream = nullptr;
};

}  // namespace

int main() {
  increment<<<1, 1>>>(early.value);
  CHECK(hipGetLastError() == hipSuccess && hipDeviceSynchronize() == hipSuccess);
  static const Late late;
  increment<<<1, 1, 0, late.stream>>>(early.value);  // It may still be queued when main returns.
}
