// Fault injection. Each scenario runs many times, and a different one of its driver calls fails each time. No run may
// crash, hang, give a wrong result or leak a driver object.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "kernels.h"

using namespace fake_cuda;

namespace {

/// Ends a scenario at its first error, as a careful program would, and undoes what it has done.
class Steps {
 public:
  struct Failed {};

  Steps() = default;
  Steps(const Steps&) = delete;
  ~Steps() {
    for (; !undo_.empty(); undo_.pop_back()) {
      // Releasing may wait first, and so may meet the failure.
      if (undo_.back()() != hipSuccess) (void)undo_.back()();
    }
  }

  void operator()(hipError_t result) const {
    if (result != hipSuccess) throw Failed();
  }

  /// `create` gets the address of the handle.
  template <class Handle>
  Handle make(auto create, hipError_t (*destroy)(Handle)) {
    Handle handle{};
    (*this)(create(&handle));
    defer([=] { return destroy(handle); });
    return handle;
  }

  void defer(std::function<hipError_t()> undo) { undo_.push_back(std::move(undo)); }

  int* device_ints(size_t count) {
    return static_cast<int*>(make([&](void** out) { return hipMalloc(out, count * sizeof(int)); }, hipFree));
  }
  hipStream_t stream() {
    const hipStream_t made = make(hipStreamCreate, hipStreamDestroy);
    defer([=] { return hipStreamSynchronize(made); });
    return made;
  }
  hipEvent_t event() { return make(hipEventCreate, hipEventDestroy); }

  /// If no call has reported an error, the result must be right.
  void expect(const int* memory, int expected) const {
    int value = 0;
    (*this)(hipMemcpy(&value, memory, sizeof value, hipMemcpyDefault));
    // One GPU's fault is learnt only from a call in its own context.
    for (int device = 0; value != expected && device < std::ssize(machine().gpus); ++device) {
      (*this)(hipSetDevice(device));
      (*this)(hipDeviceSynchronize());
    }
    EXPECT_EQ(value, expected);
  }

  void append(int* number, int digit, hipStream_t stream) const {
    void* arguments[] = {&number, &digit};
    (*this)(hipLaunchKernel(reinterpret_cast<void*>(append_digit<int>), 1, 1, arguments, 0, stream));
  }

 private:
  std::vector<std::function<hipError_t()>> undo_;
};

using Scenario = void (*)(Steps&);

bool completes(Scenario scenario) {
  try {
    Steps steps;
    steps(hipSetDevice(0));
    scenario(steps);
    return true;
  } catch (const Steps::Failed&) {
    return false;
  }
}

/// Fails each driver call of the scenario in turn. Objects that the runtime keeps for the life of the process are made
/// only once, so the counts of live objects must be the same after a failure as after a clean run.
void sweep(Scenario scenario) {
  struct Shared {
    char kept[512];
    char failed_function[64];
  };
  auto& shared =
      *static_cast<Shared*>(mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  const auto start = [] {
    define_append_digit();
    device_count();
  };
  const auto objects_after_a_run = [&] {
    EXPECT_TRUE(completes(scenario));
    for (int device = 0; device < device_count(); ++device) {
      EXPECT_HIP(hipSetDevice(device));
      EXPECT_HIP(hipDeviceSynchronize());
    }
    return testing::PrintToString(live_objects());
  };
  ASSERT_TRUE(passes_in_child([&] {
    start();
    // A host thread may hold on to a queue for a moment after its work is done, so the least count is the true one.
    objects_after_a_run();
    std::map<std::string, size_t> least = live_objects();
    for (int run = 0; run < 10; ++run) {
      objects_after_a_run();
      usleep(10'000);
      for (const auto& [kind, count] : std::map(least)) least[kind] = std::min(count, live_objects()[kind]);
    }
    std::erase_if(least, [](const auto& entry) { return entry.second == 0; });
    testing::PrintToString(least).copy(shared.kept, sizeof shared.kept - 1);
  }));

  for (const cu::Result result : {cu::Result::out_of_memory, cu::Result::illegal_address}) {
    size_t calls = 0;
    do {
      shared.failed_function[0] = '\0';
      EXPECT_TRUE(passes_in_child([&] {
        start();
        fail_call("", result, calls);
        completes(scenario);
        const std::string function = stop_failing();
        std::snprintf(shared.failed_function, sizeof shared.failed_function, "%s", function.c_str());
        if (result != cu::Result::out_of_memory) return;  // Nothing works after a fault, so ending is enough.
        std::string kept;
        EXPECT_TRUE(
            eventually([&] { return (kept = objects_after_a_run()) == shared.kept || testing::Test::HasFailure(); }));
        EXPECT_EQ(kept, shared.kept);
      })) << "with error "
          << static_cast<int>(result) << " from call " << calls << ", " << shared.failed_function;
      ++calls;
    } while (shared.failed_function[0] != '\0');
    EXPECT_GT(calls, 5U);
  }
  munmap(&shared, sizeof shared);
}

__device__ int variable;

__global__ void touch_variable() { ++variable; }

}  // namespace

TEST(FailingCalls, WhileStarting) {
  bool has_failed = true;
  for (size_t calls = 0; has_failed; ++calls) {
    ASSERT_LT(calls, 1000U);
    has_failed = passes_in_child([&] {
      machine().gpus.pop_back();
      testing::internal::CaptureStderr();
      fail_call("", cu::Result::out_of_memory, calls);
      int count = 0;
      const hipError_t result = hipGetDeviceCount(&count);
      const std::string function = stop_failing();
      const bool is_named = testing::internal::GetCapturedStderr().find(function) != std::string::npos;
      std::_Exit(result == hipErrorNoDevice && is_named ? EXIT_SUCCESS : EXIT_FAILURE);
    });
    // The first run that is not refused must be the one in which no call failed.
    if (has_failed) continue;
    EXPECT_TRUE(passes_in_child([&] {
      machine().gpus.pop_back();
      fail_call("", cu::Result::out_of_memory, calls);
      EXPECT_EQ(device_count(), 1);
      EXPECT_EQ(stop_failing(), "");
    }));
  }
}

TEST(FailingCalls, Memory) {
  sweep([](Steps& step) {
    static int registered[64];
    int* device = step.device_ints(64);
    void* pinned = step.make([](void** out) { return hipHostMalloc(out, 256); }, hipHostFree);
    void* managed = step.make([](void** out) { return hipMallocManaged(out, 256); }, hipFree);
    step(hipHostRegister(registered, sizeof registered, hipHostRegisterDefault));
    step.defer([] { return hipHostUnregister(registered); });
    registered[15] = 0;
    step(hipMemsetD32(device, 7, 64));
    step(hipMemPrefetchAsync(managed, 256, 0, nullptr));
    step(hipMemcpy2D(managed, 128, device, 64, 64, 2, hipMemcpyDefault));
    step(hipMemcpy(pinned, managed, 64, hipMemcpyDefault));
    step(hipMemcpy(registered, pinned, 64, hipMemcpyDefault));
    step.expect(registered + 15, 7);
  });
}

TEST(FailingCalls, Pools) {
  sweep([](Steps& step) {
    const hipStream_t stream = step.stream();
    void* memory = nullptr;
    step(hipMallocAsync(&memory, 64, stream));
    step.defer([=] { return hipFreeAsync(memory, stream); });
    step(hipMemsetD32Async(memory, 7, 1, stream));
    step.expect(static_cast<int*>(memory), 7);
  });
}

TEST(FailingCalls, VirtualMemory) {
  sweep([](Steps& step) {
    constexpr size_t kBytes = 4 << 20;
    hipMemAllocationProp properties{};
    properties.type = hipMemAllocationTypePinned;
    properties.location = {hipMemLocationTypeDevice, 0};
    void* address = nullptr;
    step(hipMemAddressReserve(&address, kBytes, 0, nullptr, 0));
    step.defer([=] { return hipMemAddressFree(address, kBytes); });
    const auto memory = step.make([&](auto* out) { return hipMemCreate(out, kBytes, &properties, 0); }, hipMemRelease);
    step(hipMemMap(address, kBytes, 0, memory, 0));
    step.defer([=] { return hipMemUnmap(address, kBytes); });
    const hipMemAccessDesc access{properties.location, hipMemAccessFlagsProtReadWrite};
    step(hipMemSetAccess(address, kBytes, &access, 1));
    step(hipMemsetD32(address, 7, 1));
    step.expect(static_cast<int*>(address), 7);
  });
}

TEST(FailingCalls, StreamsEventsAndHostFunctions) {
  sweep([](Steps& step) {
    static std::atomic<int> calls;
    int* number = step.device_ints(1);
    const hipStream_t first = step.stream();
    const hipStream_t second = step.stream();
    const hipEvent_t start = step.event();
    const hipEvent_t end = step.event();
    const int before = calls;
    step(hipEventRecord(start, first));
    step(hipMemsetD32Async(number, 7, 1, first));
    step(hipLaunchHostFunc(first, [](void*) { ++calls; }, nullptr));
    step(hipEventRecord(end, first));
    step(hipStreamWaitEvent(second, end, 0));
    step(hipStreamAddCallback(second, [](hipStream_t, hipError_t, void*) { ++calls; }, nullptr, 0));
    step(hipStreamSynchronize(second));
    EXPECT_GE(calls - before, 2);
    float milliseconds = 0;
    step(hipEventElapsedTime(&milliseconds, start, end));
    step.expect(number, 7);
  });
}

TEST(FailingCalls, Kernels) {
  sweep([](Steps& step) {
    int* number = step.device_ints(1);
    step(hipMemset(number, 0, sizeof(int)));
    step.append(number, 7, nullptr);
    step(hipLaunchCooperativeKernel(reinterpret_cast<void*>(touch_variable), 2, 32, nullptr, 0, nullptr));
    step.expect(number, 7);
  });
}

TEST(FailingCalls, Images) {
  sweep([](Steps& step) {
    const hipChannelFormatDesc format = hipCreateChannelDesc<int>();
    hipResourceDesc resource{};
    resource.resType = hipResourceTypeArray;
    const hipArray_t array = resource.res.array.array = step.make(
        [&](auto* out) { return hipMallocArray(out, &format, 1, 1, hipArraySurfaceLoadStore); }, hipFreeArray);
    const hipTextureDesc sampler{};
    step.make([&](auto* out) { return hipCreateTextureObject(out, &resource, &sampler, nullptr); },
              hipDestroyTextureObject);
    step.make([&](auto* out) { return hipCreateSurfaceObject(out, &resource); }, hipDestroySurfaceObject);
    const int value = 7;
    int* number = step.device_ints(1);
    step(hipMemcpy2DToArray(array, 0, 0, &value, 4, 4, 1, hipMemcpyDefault));
    step(hipMemcpy2DFromArray(number, 4, array, 0, 0, 4, 1, hipMemcpyDefault));
    step.expect(number, 7);
  });
}

TEST(FailingCalls, Graphs) {
  sweep([](Steps& step) {
    int* numbers = step.device_ints(2);
    const hipStream_t stream = step.stream();
    const hipGraph_t graph = step.make([](auto* out) { return hipGraphCreate(out, 0); }, hipGraphDestroy);
    hipGraphNode_t nodes[4] = {};
    hipMemsetParams fill{.dst = numbers, .elementSize = sizeof(int), .height = 1, .pitch = 0, .value = 1, .width = 1};
    step(hipGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &fill));
    int digit = 2;
    void* arguments[] = {&numbers, &digit};
    const hipKernelNodeParams kernel{1, nullptr, reinterpret_cast<void*>(append_digit<int>), 1, arguments, 0};
    step(hipGraphAddKernelNode(&nodes[1], graph, &nodes[0], 1, &kernel));
    const hipHostNodeParams host{[](void*) {}, nullptr};
    step(hipGraphAddHostNode(&nodes[2], graph, &nodes[0], 1, &host));
    step(hipGraphAddMemcpyNode1D(&nodes[3], graph, &nodes[1], 2, numbers + 1, numbers, 4, hipMemcpyDefault));
    const hipGraphExec_t executable =
        step.make([&](auto* out) { return hipGraphInstantiate(out, graph, nullptr, nullptr, 0); }, hipGraphExecDestroy);
    step(hipGraphLaunch(executable, stream));
    step.expect(numbers + 1, 12);
    fill.value = 3;
    step(hipGraphExecMemsetNodeSetParams(executable, nodes[0], &fill));
    step(hipGraphLaunch(executable, stream));
    step.expect(numbers + 1, 32);
  });
}

PROCESS_TEST(FailingCalls, ACopyIsOverWhenItReturnsAnError) {
  Steps step;
  int* number = step.device_ints(1);
  const hipStream_t stream = step.stream();
  step(hipLaunchHostFunc(stream, [](void*) { usleep(50'000); }, nullptr));
  step(hipMemsetD32Async(number, 7, 1, stream));
  fail_call("cuStreamSynchronize", cu::Result::out_of_memory);
  int copied = 0;
  EXPECT_NE(hipMemcpy(&copied, number, sizeof copied, hipMemcpyDefault), hipSuccess);
  copied = 1;
  step(hipDeviceSynchronize());
  EXPECT_EQ(copied, 1);
}

TEST(FailingCalls, Peers) {
  sweep([](Steps& step) {
    int* near = step.device_ints(1);
    step(hipMemsetD32(near, 7, 1));
    step(hipSetDevice(1));
    int* far = step.device_ints(1);
    step(hipMemcpyPeer(far, 1, near, 0, sizeof(int)));
    step(hipDeviceEnablePeerAccess(0, 0));
    step.defer([] { return hipDeviceDisablePeerAccess(0); });
    step.expect(far, 7);
  });
}
