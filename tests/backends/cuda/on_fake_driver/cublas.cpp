// The choice among versions of cuBLAS. Their stand-ins, in fake_cublas.cpp, tell which of them ran.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <hipblas/hipblas.h>

#include "core/device/device_info.h"
#include "libraries/blas/handle.h"
#include "process.h"
#include "support/error.h"

using namespace fake_cuda;

namespace {

/// Runs a routine on the device, once in a stream and once in a graph.
int version_used_on(int device) {
  EXPECT_EQ(hipSetDevice(device), hipSuccess);
  hipblasHandle_t handle = nullptr;
  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  float* memory = nullptr;
  const float factor = 1;
  EXPECT_EQ(hipMalloc(reinterpret_cast<void**>(&memory), 2 * sizeof(float)), hipSuccess);
  EXPECT_EQ(hipStreamCreate(&stream), hipSuccess);
  EXPECT_EQ(hipblasCreate(&handle), HIPBLAS_STATUS_SUCCESS);
  EXPECT_EQ(hipblasSetStream(handle, stream), HIPBLAS_STATUS_SUCCESS);
  EXPECT_EQ(hipblasSscal(handle, 1, &factor, memory, 1), HIPBLAS_STATUS_SUCCESS);
  EXPECT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipSuccess);
  EXPECT_EQ(hipblasSscal(handle, 1, &factor, memory + 1, 1), HIPBLAS_STATUS_SUCCESS);
  EXPECT_EQ(hipStreamEndCapture(stream, &graph), hipSuccess);
  EXPECT_EQ(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0), hipSuccess);
  EXPECT_EQ(hipGraphLaunch(executable, stream), hipSuccess);
  int versions[2] = {};
  EXPECT_EQ(hipMemcpy(versions, memory, sizeof versions, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_EQ(versions[0], versions[1]);
  return versions[0];
}

/// Where only the given versions are installed, in that order of search.
int version_opened(uint32_t architecture, uint32_t driver, std::vector<std::string> installed) {
  for (std::string& place : installed) place.insert(0, FAKE_CUBLAS_FOLDER).push_back('/');
  const heddle::DeviceInfo gpu{.name = "A GPU",
                               .architecture = "sm_" + std::to_string(architecture),
                               .version_major = architecture / 10,
                               .version_minor = architecture % 10,
                               .driver_version = driver};
  return *static_cast<const int*>(
      dlsym(heddle::libraries::nvidia::open(heddle::blas::kCublas, gpu, installed), "fake_version"));
}

}  // namespace

PROCESS_TEST(Cublas, EachGpuGetsTheNewestThatItCanRun) {
  machine().gpus = {Gpu(75), Gpu(70)};
  EXPECT_EQ(version_used_on(0), 1300);
  EXPECT_EQ(version_used_on(1), 1208);
}

PROCESS_TEST(Cublas, ADriverForCuda12GetsCublas12) {
  machine().driver_version = 12090;
  EXPECT_EQ(version_used_on(0), 1208);
}

PROCESS_TEST(Cublas, AnOlderOneServesANewerDriver) { EXPECT_EQ(version_opened(90, 13000, {"1204", "1208"}), 1204); }

PROCESS_TEST(Cublas, OneThatPredatesTheGpuIsTheLastResort) {
  EXPECT_EQ(version_opened(120, 12080, {"1204", "1208"}), 1208);
  EXPECT_EQ(version_opened(120, 12080, {"1204"}), 1204);
}

PROCESS_TEST(Cublas, IfNoneSuitsTheErrorSaysWhichWould) {
  try {
    version_opened(70, 13000, {"1300"});
    ADD_FAILURE() << "cuBLAS 13 was opened for sm_70";
  } catch (const heddle::Error& error) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "(sm_70) with a driver for CUDA 13.0, hipBLAS needs libcublas.so.12.",
                        error.what());
  }
}

// The stand-in has only scal. The swapped vectors interleave, and the gaps between the elements must be left alone.
PROCESS_TEST(Cublas, ARoutineThatItLacksRunsOnCopies) {
  float values[] = {1, -1, 2, -1, 10, -1, 20, -1}, *memory = nullptr, **lists = nullptr;
  const float factor = 2;
  hipblasHandle_t handle = nullptr;
  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  EXPECT_EQ(hipMalloc(&memory, sizeof values), hipSuccess);
  const float* const items[] = {memory, memory + 2, memory + 4, memory + 6};
  EXPECT_EQ(hipMalloc(&lists, sizeof items), hipSuccess);
  EXPECT_EQ(hipMemcpy(memory, values, sizeof values, hipMemcpyHostToDevice), hipSuccess);
  EXPECT_EQ(hipMemcpy(lists, items, sizeof items, hipMemcpyHostToDevice), hipSuccess);
  EXPECT_EQ(hipStreamCreate(&stream), hipSuccess);
  EXPECT_EQ(hipblasCreate(&handle), HIPBLAS_STATUS_SUCCESS);
  EXPECT_EQ(hipblasSetStream(handle, stream), HIPBLAS_STATUS_SUCCESS);
  EXPECT_EQ(hipblasSaxpyBatched(handle, 1, &factor, lists, 1, lists + 2, 1, 2), HIPBLAS_STATUS_SUCCESS);
  EXPECT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipSuccess);
  EXPECT_EQ(hipblasSswap(handle, 2, memory, 4, memory + 2, 4), HIPBLAS_STATUS_SUCCESS);
  EXPECT_EQ(hipStreamEndCapture(stream, &graph), hipSuccess);
  EXPECT_EQ(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0), hipSuccess);
  EXPECT_EQ(hipGraphLaunch(executable, stream), hipSuccess);
  float sum = 0;
  EXPECT_EQ(hipblasSasum(handle, 4, memory, 2, &sum), HIPBLAS_STATUS_SUCCESS);
  EXPECT_EQ(sum, 39);
  EXPECT_EQ(hipMemcpy(values, memory, sizeof values, hipMemcpyDeviceToHost), hipSuccess);
  EXPECT_EQ(std::vector(values, values + 8), (std::vector<float>{2, -1, 1, -1, 24, -1, 12, -1}));
}
