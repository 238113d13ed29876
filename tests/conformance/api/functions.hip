// Loading and linking modules in the ways that modules.hip leaves out, the lifetimes of handles, queries about
// functions, and launches on several devices.
#include <sys/mman.h>
#include <unistd.h>

#include <deque>
#include <set>

#include "answer.h"
#include "sample_module.h"

extern "C" __global__ __launch_bounds__(128) void reverse_in_shared_memory(int* values) {
  __shared__ int copy[128];
  copy[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = copy[blockDim.x - 1 - threadIdx.x];
}

namespace conformance {
namespace {

const void* const kReverse = reinterpret_cast<const void*>(reverse_in_shared_memory);

/// The sample module as a file.
struct ModuleFile {
  ModuleFile() { EXPECT_EQ(write(descriptor, kImage, sizeof kImage), ssize_t{sizeof kImage}); }
  ModuleFile(const ModuleFile&) = delete;
  ~ModuleFile() { close(descriptor); }

  const int descriptor = memfd_create("module", MFD_CLOEXEC);
  const std::string path = "/proc/self/fd/" + std::to_string(descriptor);
};

void expect_to_add_five(hipFunction_t add) {
  const DeviceBuffer<int> values(ramp(4));
  char unused = 0;
  int* address = values;
  void* arguments[] = {&unused, &address};
  EXPECT_HIP(hipModuleLaunchKernel(add, 1, 1, 1, 4, 1, 1, 0, nullptr, arguments, nullptr));
  EXPECT_EQ(values.read(), ramp(4, 5));
}

/// Checks that the module behaves as the sample should, and then unloads it.
void expect_sample(hipModule_t module) {
  EXPECT_EQ(ANSWER(unsigned, hipModuleGetFunctionCount(&answer, module)), 2U);
  expect_to_add_five(ANSWER(hipFunction_t, hipModuleGetFunction(&answer, module, "add")));
  EXPECT_HIP(hipModuleUnload(module));
}

TEST(Loading, EverySpellingGivesAWorkingModule) {
  hipJitOption option = hipJitOptionOptimizationLevel;
  void* level = nullptr;
  expect_sample(ANSWER(hipModule_t, hipModuleLoadDataEx(&answer, kImage, 1, &option, &level)));
  expect_sample(ANSWER(hipModule_t, hipModuleLoadFatBinary(&answer, kImage)));
  expect_sample(ANSWER(hipModule_t, hipModuleLoad(&answer, ModuleFile().path.c_str())));

  hipModule_t refused = nullptr;
  unsigned count = 0;
  EXPECT_INVALID_VALUE(hipModuleLoadDataEx(&refused, nullptr, 0, nullptr, nullptr));
  EXPECT_HIP_ERROR(hipModuleLoadFatBinary(&refused, ""), hipErrorInvalidImage);
  EXPECT_HIP_ERROR(hipModuleGetFunctionCount(&count, refused), hipErrorInvalidHandle);
}

TEST(Loading, ALibraryFromAFileListsItsKernels) {
  Owned<hipLibrary_t, hipLibraryUnload> library;
  const auto load = [&](const char* path) {
    return hipLibraryLoadFromFile(library.out(), path, nullptr, nullptr, 0, nullptr, nullptr, 0);
  };
  EXPECT_HIP_ERROR(load("no such file"), hipErrorFileNotFound);
  ASSERT_HIP(load(ModuleFile().path.c_str()));

  hipKernel_t kernels[2] = {};
  ASSERT_HIP(hipLibraryEnumerateKernels(kernels, 1, library));
  EXPECT_EQ(kernels[1], nullptr);
  ASSERT_HIP(hipLibraryEnumerateKernels(kernels, 2, library));
  std::set<std::string> names;
  for (const hipKernel_t kernel : kernels) names.insert(ANSWER(const char*, hipKernelGetName(&answer, kernel)));
  EXPECT_EQ(names, (std::set<std::string>{"add", "fetch"}));
  expect_to_add_five(
      reinterpret_cast<hipFunction_t>(ANSWER(hipKernel_t, hipLibraryGetKernel(&answer, library, "add"))));
}

// tests/hip/rtc.c links parts that need each other.
TEST(Loading, ALinkTakesDataOrAFile) {
  for (const bool is_file : {false, true}) {
    const auto link = ANSWER(hipLinkState_t, hipLinkCreate(0, nullptr, nullptr, &answer));
    const auto add_data = [&](hipJitInputType type, size_t bytes) {
      return hipLinkAddData(link, type, const_cast<unsigned char*>(kImage), bytes, "sample", 0, nullptr, nullptr);
    };
    const auto add_file = [&](const char* path) {
      return hipLinkAddFile(link, hipJitInputObject, path, 0, nullptr, nullptr);
    };
    void* image = nullptr;
    size_t bytes = 0;
    EXPECT_INVALID_VALUE(add_data(hipJitInputPtx, sizeof kImage));
    EXPECT_HIP_ERROR(add_data(hipJitInputObject, sizeof kImage / 2), hipErrorInvalidImage);
    EXPECT_HIP_ERROR(add_file("no such file"), hipErrorFileNotFound);
    EXPECT_INVALID_VALUE(hipLinkComplete(link, &image, &bytes));

    ASSERT_HIP(is_file ? add_file(ModuleFile().path.c_str()) : add_data(hipJitInputObject, sizeof kImage));
    ASSERT_HIP(hipLinkComplete(link, &image, &bytes));
    const std::string linked(static_cast<const char*>(image), bytes);
    EXPECT_HIP(hipLinkDestroy(link));
    EXPECT_INVALID_VALUE(hipLinkDestroy(link));
    expect_sample(ANSWER(hipModule_t, hipModuleLoadData(&answer, linked.data())));
  }
}

TEST(Destroying, EndsEachKindOfHandle) {
  const auto expect_once = [](auto destroy, auto handle) {
    EXPECT_HIP(destroy(handle));
    EXPECT_NE(destroy(handle), hipSuccess) << __PRETTY_FUNCTION__;
  };
  const hipChannelFormatDesc texel = hipCreateChannelDesc<int>();
  const Array array(texel, {4, 4, 0}, hipArraySurfaceLoadStore);
  const hipResourceDesc resource{hipResourceTypeArray, {.array = {array}}};
  const hipTextureDesc sampling{};
  expect_once(hipEventDestroy, ANSWER(hipEvent_t, hipEventCreate(&answer)));
  expect_once(hipGraphDestroy, ANSWER(hipGraph_t, hipGraphCreate(&answer, 0)));
  expect_once(hipHostFree, ANSWER(void*, hipHostMalloc(&answer, 4)));
  expect_once(hipArrayDestroy, ANSWER(hipArray_t, hipMallocArray(&answer, &texel, 4)));
  expect_once(hipFreeMipmappedArray,
              ANSWER(hipMipmappedArray_t, hipMallocMipmappedArray(&answer, &texel, {4, 4, 0}, 2)));
  expect_once(hipDestroySurfaceObject, ANSWER(hipSurfaceObject_t, hipCreateSurfaceObject(&answer, &resource)));
  expect_once(hipTexObjectDestroy,
              ANSWER(hipTextureObject_t, hipCreateTextureObject(&answer, &resource, &sampling, nullptr)));
  expect_once(hipLibraryUnload,
              ANSWER(hipLibrary_t, hipLibraryLoadData(&answer, kImage, nullptr, nullptr, 0, nullptr, nullptr, 0)));
}

TEST(FunctionQueries, GiveTheKernelsNameAndNeeds) {
  hipFunction_t function = ANSWER(hipFunction_t, hipGetFuncBySymbol(&answer, kReverse));
  EXPECT_STREQ(hipKernelNameRef(function), "reverse_in_shared_memory");
  EXPECT_STREQ(hipKernelNameRefByPtr(kReverse, nullptr), "reverse_in_shared_memory");
  EXPECT_STREQ(hipKernelNameRef(Module().function("fetch")), "fetch");
  EXPECT_EQ(ANSWER(int, hipFuncGetAttribute(&answer, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function)), 128);
  EXPECT_EQ(ANSWER(int, hipFuncGetAttribute(&answer, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function)), 512);

  int value = 0;
  EXPECT_INVALID_VALUE(hipFuncGetAttribute(&value, HIP_FUNC_ATTRIBUTE_MAX, function));
  EXPECT_HIP_ERROR(hipFuncGetAttribute(&value, HIP_FUNC_ATTRIBUTE_NUM_REGS, nullptr), hipErrorInvalidHandle);
  EXPECT_HIP_ERROR(hipGetFuncBySymbol(&function, &value), hipErrorInvalidDeviceFunction);
  EXPECT_EQ(hipKernelNameRefByPtr(&value, nullptr), nullptr);
}

TEST(FunctionQueries, HintsAreCheckedAndLeaveTheKernelItsSharedMemory) {
  EXPECT_HIP(hipFuncSetCacheConfig(kReverse, hipFuncCachePreferL1));
  EXPECT_HIP(hipFuncSetSharedMemConfig(kReverse, hipSharedMemBankSizeEightByte));
  const DeviceBuffer<int> values(ramp(4));
  reverse_in_shared_memory<<<1, 4>>>(values);
  EXPECT_EQ(values.read(), (Ints{3, 2, 1, 0}));

  EXPECT_HIP_ERROR(hipFuncSetCacheConfig(values, hipFuncCachePreferL1), hipErrorInvalidDeviceFunction);
  EXPECT_INVALID_VALUE(hipFuncSetSharedMemConfig(kReverse, static_cast<hipSharedMemConfig>(3)));
}

TEST(FunctionQueries, AttributesThatAreSetComeBack) {
  const Module module;
  const hipFunction_t function = module.function("add");
  ASSERT_HIP(hipFuncSetAttribute(function, hipFuncAttributeMaxDynamicSharedMemorySize, 1024));
  ASSERT_HIP(hipFuncSetAttribute(function, hipFuncAttributePreferredSharedMemoryCarveout, 50));
  EXPECT_INVALID_VALUE(hipFuncSetAttribute(function, hipFuncAttributePreferredSharedMemoryCarveout, 101));
  const auto kept = ANSWER(hipFuncAttributes, hipFuncGetAttributes(&answer, function));
  EXPECT_EQ((Ints{kept.maxDynamicSharedSizeBytes, kept.preferredShmemCarveout}), (Ints{1024, 50}));
}

TEST(FunctionQueries, EverySpellingOfOccupancyAgrees) {
  const hipDeviceProp_t properties = device_properties();
  const hipFunction_t function = ANSWER(hipFunction_t, hipGetFuncBySymbol(&answer, kReverse));
  const auto resident = [&](int threads, size_t bytes) {
    const int blocks =
        ANSWER(int, hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&answer, kReverse, threads, bytes));
    EXPECT_EQ(ANSWER(int, hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&answer, function, threads, bytes)),
              blocks);
    EXPECT_EQ(
        ANSWER(int, hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&answer, function, threads, bytes, 0)),
        blocks);
    return blocks;
  };
  EXPECT_GE(resident(64, 0), 1);
  EXPECT_LE(resident(64, 0) * 64, properties.maxThreadsPerMultiProcessor);

  const int wanted = std::min(resident(64, 0), 8);
  const size_t room = ANSWER(size_t, hipOccupancyAvailableDynamicSMemPerBlock(&answer, kReverse, wanted, 64));
  EXPECT_GE(resident(64, room), wanted);
  EXPECT_LT(resident(64, room + 1), wanted);

  // The best block is within the launch bounds, and the grid is the least that fills the device.
  int grid = 0;
  int threads = ANSWER(int, hipModuleOccupancyMaxPotentialBlockSize(&grid, &answer, function, 0, 0));
  EXPECT_TRUE(threads > 0 && threads <= 128) << threads;
  EXPECT_EQ(grid, resident(threads, 0) * properties.multiProcessorCount);
  threads = ANSWER(int, hipModuleOccupancyMaxPotentialBlockSizeWithFlags(&grid, &answer, function, 0, 32, 0));
  EXPECT_EQ(threads, 32);
  EXPECT_EQ(grid, resident(32, 0) * properties.multiProcessorCount);

  EXPECT_INVALID_VALUE(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&grid, function, 0, 0));
  EXPECT_INVALID_VALUE(hipModuleOccupancyMaxPotentialBlockSizeWithFlags(&grid, &threads, function, 0, 0, 2));
}

/// A stream and an int on each device.
struct PerDevice {
  PerDevice() {
    for (int device = 0; device < device_count(); ++device) {
      REQUIRE_HIP(hipSetDevice(device));
      members.emplace_back();
    }
  }

  struct Member {
    const Stream stream;
    const DeviceBuffer<int> values{ramp(4)};
    int* address = values;
    void* argument = &address;
  };
  std::deque<Member> members;
};

TEST(MultiDeviceLaunches, RunOnceOnEachDevice) {
  PerDevice devices;
  const hipFunction_t function = ANSWER(hipFunction_t, hipGetFuncBySymbol(&answer, kReverse));
  std::vector<hipLaunchParams> kernels;
  std::vector<hipFunctionLaunchParams> functions;
  for (PerDevice::Member& member : devices.members) {
    kernels.push_back({const_cast<void*>(kReverse), 1, 4, &member.argument, 0, member.stream});
    functions.push_back({function, 1, 1, 1, 2, 1, 1, 0, member.stream, &member.argument});
  }
  EXPECT_HIP(hipExtLaunchMultiKernelMultiDevice(kernels.data(), device_count()));
  EXPECT_HIP(hipModuleLaunchCooperativeKernelMultiDevice(functions.data(), functions.size(), 0));

  // No device can take part twice.
  kernels.push_back(kernels[0]);
  EXPECT_INVALID_VALUE(hipExtLaunchMultiKernelMultiDevice(kernels.data(), device_count() + 1));
  EXPECT_INVALID_VALUE(hipModuleLaunchCooperativeKernelMultiDevice(functions.data(), functions.size(), 4));
  for (const PerDevice::Member& member : devices.members) EXPECT_EQ(member.values.read(), (Ints{2, 3, 1, 0}));
}

}  // namespace
}  // namespace conformance
