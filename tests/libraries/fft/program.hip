// Runs hipFFT with callbacks that pad the input with zeros and reverse the output. With an argument, it then races.
#include <hip/hip_runtime.h>
#include <hipfft/hipfftXt.h>

#include "../../hip/check.h"

namespace {

__device__ float load_padded(void* input, size_t offset, void* length, void*) {
  return offset < *static_cast<size_t*>(length) ? static_cast<float*>(input)[offset] : 0;
}

__device__ void store_reversed(void* output, size_t offset, hipfftComplex element, void*, void*) {
  static_cast<hipfftComplex*>(output)[2 - offset] = element;
}

}  // namespace

__device__ hipfftCallbackLoadR load_address = load_padded;
__device__ hipfftCallbackStoreC store_address = store_reversed;

int main(int argc, char**) {
  float* input = nullptr;
  hipfftComplex* output = nullptr;
  size_t* length = nullptr;
  CHECK(!hipMallocManaged(&input, 2 * sizeof *input) && !hipMallocManaged(&length, sizeof *length));
  CHECK(!hipMallocManaged(&output, 3 * sizeof *output));
  input[0] = 1, input[1] = 2, *length = 2;
  void *load = nullptr, *store = nullptr, *data = length;
  CHECK(!hipMemcpyFromSymbol(&load, HIP_SYMBOL(load_address), sizeof load));
  CHECK(!hipMemcpyFromSymbol(&store, HIP_SYMBOL(store_address), sizeof store));

  hipfftHandle plan = nullptr;
  CHECK(!hipfftPlan1d(&plan, 4, HIPFFT_R2C, 1));
  CHECK(!hipfftXtSetCallback(plan, &load, HIPFFT_CB_LD_REAL, &data));
  CHECK(!hipfftXtSetCallback(plan, &store, HIPFFT_CB_ST_COMPLEX, nullptr));
  CHECK(!hipfftExecR2C(plan, input, output) && !hipfftDestroy(plan) && !hipDeviceSynchronize());
  CHECK(output[2].x == 3 && output[1].x == 1 && output[1].y == -2 && output[0].x == -1);

  hipStream_t stream = nullptr;
  CHECK(!hipStreamCreateWithFlags(&stream, hipStreamNonBlocking) && !hipfftPlan1d(&plan, 2, HIPFFT_C2C, 1));
  CHECK(!hipfftExecC2C(plan, output, output, HIPFFT_FORWARD));
  CHECK(!hipMemsetAsync(output + (argc > 1 ? 1 : 2), 0, sizeof *output, stream));
  CHECK(!hipDeviceSynchronize() && !hipfftDestroy(plan) && !hipStreamDestroy(stream));
  CHECK(!hipFree(input) && !hipFree(output) && !hipFree(length));
  puts("done");
}
