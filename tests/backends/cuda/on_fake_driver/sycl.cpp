// SYCL on the fake driver's GPUs.
#include <sycl/sycl.hpp>

#include "../../../sycl/expect_error.h"
#include "process.h"

using namespace fake_cuda;

PROCESS_TEST(Sycl, EachGpuReportsWhatItsDriverSays) {
  machine().gpus[0].attributes[kManagedMemory] = 0;
  for (const int extra : {kHostAtomics, kPageableAccess}) machine().gpus[1].attributes[extra] = 1;
  machine().has_peer_atomics = false;
  const std::vector<sycl::device> gpus = sycl::device::get_devices();
  using enum sycl::aspect;
  for (const sycl::aspect aspect :
       {usm_shared_allocations, usm_atomic_host_allocations, usm_atomic_shared_allocations, usm_system_allocations}) {
    EXPECT_FALSE(gpus[0].has(aspect));
    EXPECT_TRUE(gpus[1].has(aspect));
  }
  EXPECT_ERROR(feature_not_supported, sycl::malloc_shared<int>(1, sycl::queue(gpus[0])));
  EXPECT_TRUE(gpus[0].ext_oneapi_can_access_peer(gpus[1]));
  EXPECT_FALSE(gpus[0].ext_oneapi_can_access_peer(gpus[1], sycl::ext::oneapi::peer_access::atomics_supported));
}

PROCESS_TEST(Sycl, ABufferFollowsItsCommandsAmongGpusAndACpuDevice) {
  setenv("HEDDLE_DEVICES", "cuda,cpu", 1);
  std::array<int, 3> values{};
  {
    sycl::buffer<int> buffer(values.data(), values.size());
    for (size_t index = 0; const sycl::device& device : sycl::device::get_devices()) {
      sycl::queue(device).submit([&](sycl::handler& group) {
        group.fill(sycl::accessor(buffer, group, sycl::range(1), sycl::id(index)), static_cast<int>(7 + index));
      });
      ++index;
    }
  }
  EXPECT_EQ(values, (std::array{7, 8, 9}));
}

PROCESS_TEST(Sycl, AHostTaskOnOneGpuFollowsAKernelOnTheOther) {
  HeldKernel held("Linger");
  const std::vector<sycl::device> gpus = sycl::device::get_devices();
  const sycl::event kernel = sycl::queue(gpus[0]).single_task<class Linger>([] {});
  std::atomic<bool> is_released = false;
  bool came_after = false;
  sycl::queue other(gpus[1]);
  sycl::event task = other.submit([&](sycl::handler& group) {
    group.depends_on(kernel);
    group.host_task([&] { came_after = is_released; });
  });
  EXPECT_TRUE(eventually([] { return !launches().empty(); }));
  is_released = true;
  held.release();
  task.wait();
  EXPECT_TRUE(came_after);
}

PROCESS_TEST(Sycl, AGraphIsOneOfTheDriversAndAPrefetchReachesIt) {
  sycl::queue queue(sycl::property::queue::in_order{});
  int* shared = sycl::malloc_shared<int>(64, queue);
  queue.prefetch(shared, 64 * sizeof(int)).wait();
  EXPECT_EQ(call_count("cuMemPrefetchAsync"), 1U);

  sycl::ext::oneapi::experimental::command_graph graph{queue};
  graph.begin_recording(queue);
  for (int kernel = 0; kernel < 3; ++kernel) queue.single_task([] {});
  graph.end_recording();
  const auto executable = graph.finalize();
  for (int run = 0; run < 2; ++run) queue.ext_oneapi_graph(executable).wait();
  EXPECT_EQ(launches().size(), 6U);
  EXPECT_EQ(call_count("cuGraphLaunch"), 2U);
  EXPECT_EQ(call_count("cuLaunchKernel"), 0U);
}

PROCESS_TEST(Sycl, CopiesWithOrdinaryMemoryWaitForTheirTurnOffTheCallersThread) {
  HeldKernel held("Stall");
  sycl::queue queue(sycl::property::queue::in_order{});
  int* on_gpu = sycl::malloc_device<int>(2, queue);
  int between = 0;
  int last = 0;
  queue.fill(on_gpu, 7, 1);
  queue.single_task<class Stall>([] {});
  queue.copy(on_gpu, &between, 1);
  queue.copy(&between, on_gpu + 1, 1);
  queue.copy(on_gpu + 1, &last, 1);
  EXPECT_FALSE(queue.ext_oneapi_empty());
  held.release();
  sycl::free(on_gpu, queue);
  EXPECT_EQ(last, 7);
}
