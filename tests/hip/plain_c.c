// The host API serves a C compiler that knows nothing of HIP.
#include <hip/hip_runtime_api.h>

#include "check.h"

int main(void) {
  void* memory = NULL;
  // Twice, since a bad setting must be explained only once.
  hipInit(0);
  const hipError_t error = hipMalloc(&memory, sizeof(int));
  if (error != hipSuccess) {
    fprintf(stderr, "hipMalloc gave %s\n", hipGetErrorName(error));
    return 1;
  }

  int value = 0;
  CHECK(hipMemsetD32Async(memory, 42, 1, NULL) == hipSuccess);
  CHECK(hipMemcpy(&value, memory, sizeof value, hipMemcpyDeviceToHost) == hipSuccess);
  CHECK(value == 42);
  CHECK(hipFree(memory) == hipSuccess);
  return 0;
}
