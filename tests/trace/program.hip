// Work on three streams and in a graph. An argument makes it end badly.
#include <hip/hip_runtime.h>
#include <hipblas.h>
#include <roctracer/roctx.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string_view>

#pragma clang diagnostic ignored "-Wunused-value"

template <class>
struct Tag {};

template <char Letter>
__global__ void produce(float* values, Tag<int&>) {
  values[blockIdx.x * blockDim.x + threadIdx.x] = Letter;
}

__global__ void consume(float* values) { values[threadIdx.x] += 1; }

__global__ void spin(volatile int* started) {
  for (*started = 1; *started != 0;) continue;
}

void end_badly(std::string_view how, float* values) {
  if (how == "fault") {
    consume<<<1, 32>>>(nullptr);
    std::exit(hipDeviceSynchronize() == hipErrorIllegalAddress ? 4 : 0);
  }
  volatile int* started = nullptr;
  hipHostMalloc(const_cast<int**>(&started), sizeof(int));
  *started = 0;
  consume<<<1, 32>>>(values);
  spin<<<1, 1>>>(started);
  consume<<<1, 32>>>(values);
  while (*started == 0) usleep(1000);
  if (how == "exit") std::exit(3);
  if (how == "kill") raise(SIGKILL);
  kill(getppid(), SIGINT);  // As a user would interrupt `heddle trace`.
  hipDeviceSynchronize();
}

int main(int count, char** arguments) {
  if (count == 1 && fork() == 0) return roctxMark("child"), 0;
  wait(nullptr);

  float host[256] = {}, *values = nullptr;
  hipMalloc(&values, sizeof host);
  if (count > 1) {
    consume<<<1, 32>>>(values);
    hipDeviceSynchronize();
    end_badly(arguments[1], values);
  }
  hipStream_t first = nullptr, second = nullptr;
  hipEvent_t event = nullptr;
  hipStreamCreate(&first);
  hipStreamCreateWithFlags(&second, hipStreamNonBlocking);
  hipEventCreate(&event);

  const roctx_range_id_t range = roctxRangeStart("whole");
  roctxRangePush("\"quoted\\\n</script> caf\xc3\xa9 \xff");
  hipMemsetAsync(values, 0, sizeof host);
  produce<'a'><<<4, 64, 16, first>>>(values, {});
  hipEventRecord(event, first);
  hipStreamWaitEvent(second, event);
  consume<<<1, 32, 0, second>>>(values);
  roctxRangePop();
  hipFree(host);

  hipblasHandle_t blas = nullptr;
  const float factor = 2;
  hipblasCreate(&blas);
  hipblasSetStream(blas, second);
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  hipStreamBeginCapture(second, hipStreamCaptureModeGlobal);
  produce<'b'><<<4, 64, 0, second>>>(values, {});
  hipblasSscal(blas, 256, &factor, values, 1);
  hipStreamEndCapture(second, &graph);
  hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0);
  hipGraphLaunch(executable, second);
  hipGraphCreate(&graph, 0);
  hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0);
  hipGraphLaunch(executable, second);
  hipMemcpyAsync(host, values, sizeof host, hipMemcpyDeviceToHost, second);
  hipStreamSynchronize(second);
  roctxRangeStop(range);
  return host[255] == 2 * 'b' ? 0 : 1;
}
