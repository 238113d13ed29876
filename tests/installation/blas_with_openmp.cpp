// Needs the two libraries that the archive brings for users' programs: OpenMP's runtime and OpenBLAS.
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#include <omp.h>

#include <cstdio>

int main() {
  constexpr int kThreads = 3;
  float* values = nullptr;
  if (hipMallocManaged(&values, kThreads * sizeof *values) != hipSuccess) return 1;
#pragma omp parallel for schedule(dynamic) num_threads(kThreads)
  for (int index = 0; index < kThreads; ++index) values[index] = static_cast<float>(omp_get_num_threads());

  hipblasHandle_t handle = nullptr;
  float product = 0;
  if (hipblasCreate(&handle) != HIPBLAS_STATUS_SUCCESS ||
      hipblasSdot(handle, kThreads, values, 1, values, 1, &product) != HIPBLAS_STATUS_SUCCESS)
    return 2;
  std::printf("hipBLAS's product is %g\n", product);
  return product == 27 ? 0 : 3;
}
