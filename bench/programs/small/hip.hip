// About the least that a HIP program can do, so that its build time and its memory are Heddle's own.
#include <hip/hip_runtime.h>

__global__ void answer(int* result) { *result = 42; }

int main() {
  int* result = nullptr;
  if (hipMallocManaged(&result, sizeof *result) != hipSuccess) return 1;
  answer<<<1, 1>>>(result);
  return hipDeviceSynchronize() == hipSuccess && *result == 42 ? 0 : 1;
}
