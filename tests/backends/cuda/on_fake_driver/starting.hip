// Machines whose driver or GPUs cannot be used.
#include <cstdlib>

#include "../gpu_presence.h"
#include "kernels.h"

using namespace fake_cuda;

namespace {

constexpr cu::Result kDriverMismatch{803};

/// A program that insists on a GPU is told the cause, and any other runs on the CPU.
void expect_no_usable_gpu(const std::function<void()>& set_up, const std::string& cause) {
  EXPECT_TRUE(passes_in_child([&] {
    set_up();
    testing::internal::CaptureStderr();
    int count = -1;
    const hipError_t result = hipGetDeviceCount(&count);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, testing::internal::GetCapturedStderr());
    EXPECT_HIP_ERROR(result, hipErrorNoDevice);
    EXPECT_EQ(count, 0);
    void* memory = nullptr;
    EXPECT_HIP_ERROR(hipMalloc(&memory, 1), hipErrorNoDevice);
  }));
  EXPECT_TRUE(passes_in_child([&] {
    set_up();
    unsetenv("HEDDLE_DEVICES");
    EXPECT_EQ(device_count(), 1);
    DeviceBuffer<int> number(1);
    append_digit<<<1, 1>>>(number.data(), 7);
    EXPECT_EQ(number.read(), Ints{7});
    EXPECT_TRUE(live_objects().empty());
  }));
}

}  // namespace

TEST(Starting, AnOldDriverIsNamedRatherThanTheSymbolsThatItLacks) {
  expect_no_usable_gpu([] { machine().driver_version = 11020; }, "supports CUDA 11.2, and Heddle needs 12.0");
}

TEST(Starting, AnOldGpuIsNamed) {
  expect_no_usable_gpu([] { machine().gpus = {Gpu(61)}; }, "Fake sm_61 is sm_61, and Heddle needs sm_70");
}

TEST(Starting, TheDriverMayFindNoGpu) {
  expect_no_usable_gpu([] { machine().gpus.clear(); }, "error 100");
}

TEST(Starting, TheDriverMayFailToStart) {
  expect_no_usable_gpu([] { fail_call("cuInit", kDriverMismatch); }, "does not start: cuInit");
}

PROCESS_TEST(Starting, AnOldGpuIsLeftOutFromAmongNewerOnes) {
  machine().gpus = {Gpu(61), Gpu(70)};
  ASSERT_EQ(device_count(), 1);
  EXPECT_STREQ(device_properties().name, "Fake sm_70");
  linger<<<1, 1>>>();
  finish_kernels();
  EXPECT_EQ(launches().back().gpu, 1);
}

PROCESS_TEST(Starting, TheOldestDriverThatIsSupportedLoadsKernels) {
  machine().driver_version = 12000;
  define_append_digit();
  DeviceBuffer<int> number(1);
  append_digit<<<1, 1>>>(number.data(), 7);
  EXPECT_EQ(number.read(), Ints{7});
}

PROCESS_TEST(Starting, AskingAboutDevicesStartsNoContext) {
  for (int device = 0; device < device_count(); ++device) {
    hipDeviceProp_t properties{};
    EXPECT_HIP(hipGetDeviceProperties(&properties, device));
  }
  EXPECT_TRUE(live_objects().empty());
}

PROCESS_TEST(TestsForRealGpus, SkipOnlyWhereThereIsNone) {
  machine().gpus.clear();
  EXPECT_TRUE(machine_has_no_gpu());
  fail_call("cuInit", kDriverMismatch);
  EXPECT_FALSE(machine_has_no_gpu());
  machine().gpus = {Gpu(61)};
  machine().driver_version = 11020;
  EXPECT_FALSE(machine_has_no_gpu());
}
