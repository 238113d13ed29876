// Modules, libraries and contexts, and sharing memory and events between processes.
#include "guest.h"
#include "sample_module.h"

namespace conformance {
namespace {

struct AddArguments {
  char unused;
  int* values;
};

TEST(Modules, LaunchInEverySpellingWithVariablesOfTheirOwn) {
  const Module module;
  const Module twin;
  const hipFunction_t add = module.function("add");
  const DeviceBuffer<int> values(8);
  AddArguments packed{0, values};
  size_t packed_bytes = sizeof packed;
  void* listed[] = {&packed.unused, &packed.values};
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE, &packed_bytes,
                   HIP_LAUNCH_PARAM_END};

  ASSERT_HIP(hipMemsetD32(module.variable("addend"), 10, 1));
  EXPECT_HIP(hipModuleLaunchKernel(add, 2, 1, 1, 4, 1, 1, 0, nullptr, listed, nullptr));
  EXPECT_HIP(hipModuleLaunchKernel(add, 2, 1, 1, 4, 1, 1, 0, nullptr, nullptr, extra));
  EXPECT_HIP(hipExtModuleLaunchKernel(add, 8, 1, 1, 4, 1, 1, 0, nullptr, listed, nullptr));
  EXPECT_HIP(hipModuleLaunchCooperativeKernel(add, 2, 1, 1, 4, 1, 1, 0, nullptr, listed));
  EXPECT_HIP(hipModuleLaunchKernel(twin.function("add"), 2, 1, 1, 4, 1, 1, 0, nullptr, listed, nullptr));
  EXPECT_EQ(values.read(), Ints(8, 45));
  EXPECT_EQ(*module.variable("launches"), 104);
  EXPECT_EQ(*twin.variable("launches"), 101);

  EXPECT_HIP_ERROR(hipModuleLaunchKernel(add, 0, 1, 1, 4, 1, 1, 0, nullptr, listed, nullptr), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleLaunchKernel(add, 1, 1, 1, 4, 1, 1, 0, nullptr, listed, extra), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipExtModuleLaunchKernel(add, 7, 1, 1, 4, 1, 1, 0, nullptr, listed, nullptr), hipErrorInvalidValue);
}

TEST(Modules, BindTextureReferences) {
  const Module module;
  const DeviceBuffer<float> samples({3, 1, 4, 1});
  const DeviceBuffer<int> values(4);
  hipTexRef reference = nullptr;
  ASSERT_HIP(hipModuleGetTexRef(&reference, module, "samples"));
  ASSERT_HIP(hipTexRefSetFormat(reference, HIP_AD_FORMAT_FLOAT, 1));
  ASSERT_HIP(hipTexRefSetAddress(nullptr, reference, samples, samples.bytes()));
  int* address = values;
  void* arguments[] = {&address};
  ASSERT_HIP(hipModuleLaunchKernel(module.function("fetch"), 1, 1, 1, 4, 1, 1, 0, nullptr, arguments, nullptr));
  EXPECT_EQ(values.read(), (Ints{3, 1, 4, 1}));
}

TEST(Modules, RefuseWhatIsMissingDamagedOrUnloaded) {
  hipModule_t module = nullptr;
  hipFunction_t function = nullptr;
  std::vector<unsigned char> damaged(std::begin(kImage), std::end(kImage));
  damaged[damaged.size() / 2] ^= 1;
  EXPECT_HIP_ERROR(hipModuleLoadData(&module, damaged.data()), hipErrorInvalidImage);
  EXPECT_HIP_ERROR(hipModuleLoadData(&module, ""), hipErrorInvalidImage);
  EXPECT_HIP_ERROR(hipModuleLoad(&module, "no such file"), hipErrorFileNotFound);

  ASSERT_HIP(hipModuleLoadData(&module, kImage));
  EXPECT_HIP_ERROR(hipModuleGetFunction(&function, module, "addend"), hipErrorNotFound);
  ASSERT_HIP(hipModuleGetFunction(&function, module, "add"));
  ASSERT_HIP(hipModuleUnload(module));
  EXPECT_HIP_ERROR(hipModuleUnload(module), hipErrorNotFound);
  EXPECT_HIP_ERROR(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr),
                   hipErrorInvalidHandle);
}

TEST(Libraries, DescribeTheirKernels) {
  Owned<hipLibrary_t, hipLibraryUnload> library;
  ASSERT_HIP(hipLibraryLoadData(library.out(), kImage, nullptr, nullptr, 0, nullptr, nullptr, 0));
  unsigned count = 0;
  EXPECT_HIP(hipLibraryGetKernelCount(&count, library));
  EXPECT_EQ(count, 2U);
  hipKernel_t kernel = nullptr;
  ASSERT_HIP(hipLibraryGetKernel(&kernel, library, "add"));
  const char* name = nullptr;
  hipLibrary_t owner = nullptr;
  size_t offset = 0;
  int threads = 0;
  EXPECT_HIP(hipKernelGetName(&name, kernel));
  EXPECT_HIP(hipKernelGetLibrary(&owner, kernel));
  EXPECT_HIP(hipKernelGetParamInfo(kernel, 1, &offset, nullptr));
  EXPECT_HIP(hipKernelGetAttribute(&threads, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel, 0));
  EXPECT_STREQ(name, "add");
  EXPECT_EQ(owner, library);
  EXPECT_EQ(offset, offsetof(AddArguments, values));
  EXPECT_EQ(threads, device_properties().maxThreadsPerBlock);
}

TEST(Contexts, ChooseTheDeviceUntilPopped) {
  const int last = device_count() - 1;
  hipCtx_t context = nullptr;
  hipCtx_t popped = nullptr;
  int device = -1;
  EXPECT_HIP_ERROR(hipCtxPopCurrent(&popped), hipErrorInvalidContext);
  ASSERT_HIP(hipCtxCreate(&context, 0, last));
  EXPECT_HIP(hipGetDevice(&device));
  EXPECT_EQ(device, last);
  EXPECT_HIP(hipCtxPopCurrent(&popped));
  EXPECT_EQ(popped, context);
  EXPECT_HIP(hipCtxGetDevice(&device));
  EXPECT_EQ(device, 0);
  EXPECT_HIP(hipCtxDestroy(context));
  EXPECT_HIP_ERROR(hipCtxPushCurrent(reinterpret_cast<hipCtx_t>(&device)), hipErrorInvalidContext);
}

TEST(Functions, AreFoundByName) {
  void* function = nullptr;
  ASSERT_HIP(hipGetProcAddress("hipGetDeviceCount", &function, HIP_VERSION, 0));
  int count = 0;
  EXPECT_HIP(reinterpret_cast<hipError_t (*)(int*)>(function)(&count));
  EXPECT_EQ(count, device_count());
  EXPECT_HIP_ERROR(hipGetProcAddress("malloc", &function, HIP_VERSION, 0), hipErrorInvalidValue);
}

struct Handles {
  hipIpcMemHandle_t small, large;
  hipIpcEventHandle_t event;
};

constexpr size_t kLargeCount = 1 << 20;

// The other process of the next test. It gets the handles on its standard input.
TEST(Sharing, DISABLED_Guest) {
  Handles handles{};
  ASSERT_EQ(read(STDIN_FILENO, &handles, sizeof handles), ssize_t{sizeof handles});
  void* small = nullptr;
  void* large = nullptr;
  hipEvent_t event = nullptr;
  ASSERT_HIP(hipIpcOpenMemHandle(&small, handles.small, hipIpcMemLazyEnablePeerAccess));
  ASSERT_HIP(hipIpcOpenMemHandle(&large, handles.large, hipIpcMemLazyEnablePeerAccess));
  ASSERT_HIP(hipIpcOpenEventHandle(&event, handles.event));
  EXPECT_HIP_ERROR(hipEventQuery(event), hipErrorNotReady);

  // The owner writes the memory only after this process has sent it the byte below.
  EXPECT_HIP(hipStreamWaitEvent(nullptr, event, 0));
  EXPECT_HIP(hipMemcpyAsync(static_cast<int*>(large) + kLargeCount - 1, small, sizeof(int), hipMemcpyDefault));
  ASSERT_EQ(write(STDIN_FILENO, "", 1), 1);
  EXPECT_HIP(hipIpcCloseMemHandle(small));
  EXPECT_HIP(hipIpcCloseMemHandle(large));
  EXPECT_HIP_ERROR(hipIpcCloseMemHandle(large), hipErrorInvalidValue);
  EXPECT_HIP(hipEventDestroy(event));
}

TEST(Sharing, AnotherProcessUsesMemoryAfterAnEvent) {
  const DeviceBuffer<int> small(1);
  const DeviceBuffer<int> large(ramp(kLargeCount));
  const Event event(hipEventInterprocess | hipEventDisableTiming);
  const PinnedInt go;
  Handles handles{};
  ASSERT_HIP(hipIpcGetMemHandle(&handles.small, small));
  ASSERT_HIP(hipIpcGetMemHandle(&handles.large, large));
  ASSERT_HIP(hipIpcGetEventHandle(&handles.event, event));
  void* opened = nullptr;
  EXPECT_HIP_ERROR(hipIpcOpenMemHandle(&opened, handles.small, 0), hipErrorInvalidContext);
  EXPECT_HIP_ERROR(hipIpcOpenMemHandle(&opened, {}, 0), hipErrorInvalidValue);

  EXPECT_HIP(hipStreamWaitValue32(nullptr, go, 1, hipStreamWaitValueEq));
  EXPECT_HIP(hipMemsetD32Async(small, -7, 1));
  EXPECT_HIP(hipEventRecord(event));

  const Guest guest("Sharing.DISABLED_Guest");
  guest.send(handles);
  guest.expect_byte();
  go.value() = 1;
  guest.expect_to_pass();

  Ints expected = ramp(kLargeCount);
  expected.back() = -7;
  EXPECT_TRUE(large.read() == expected);
}

}  // namespace
}  // namespace conformance
