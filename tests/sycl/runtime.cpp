// Devices, queues, events and USM.
#include <atomic>
#include <future>
#include <numeric>
#include <sycl/detail/core.hpp>
#include <thread>

#include "expect_error.h"
#include "helpers.h"

namespace {

using sycl::handler;

TEST(Device, AgreesWithItsPlatformAndSelectors) {
  const sycl::device device;
  EXPECT_EQ(device, sycl::device(sycl::gpu_selector_v));
  EXPECT_EQ(device, sycl::default_selector().select_device());
  EXPECT_EQ(device, sycl::platform().get_devices().front());
  EXPECT_EQ(device, sycl::device(sycl::aspect_selector<sycl::aspect::fp64>()));
  EXPECT_EQ(sycl::queue().get_context(), sycl::queue(device).get_context());
  EXPECT_FALSE(device.get_info<sycl::info::device::name>().empty());
  EXPECT_EQ(device.get_info<sycl::info::device::max_work_item_sizes<3>>()[2], 1024U);
  for (const sycl::aspect each : device.get_info<sycl::info::device::aspects>()) EXPECT_TRUE(device.has(each));

  const sycl::device last = sycl::device::get_devices().back();
  EXPECT_EQ(sycl::device([&](const sycl::device& each) { return each == last ? 5 : 0; }), last);
  EXPECT_ERROR(runtime, sycl::device{sycl::accelerator_selector_v});
  EXPECT_ERROR(runtime, sycl::device{[](const sycl::device&) { return -1; }});
  EXPECT_ERROR(invalid, sycl::context{std::vector<sycl::device>()});
  EXPECT_ERROR(invalid, sycl::queue().get_property<sycl::property::queue::in_order>());
  if (last != device) EXPECT_ERROR(invalid, sycl::queue(sycl::context(device), last));
}

TEST(Usm, KnowsItsMemoryAndChecksBounds) {
  sycl::queue queue;
  int* device = sycl::aligned_alloc_device<int>(4096, 10, queue);
  Numbers host(11, 7);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(device) % 4096, 0U);
  EXPECT_EQ(sycl::get_pointer_type(device + 9, queue.get_context()), sycl::usm::alloc::device);
  EXPECT_EQ(sycl::get_pointer_type(host.data(), queue.get_context()), sycl::usm::alloc::unknown);
  EXPECT_EQ(sycl::malloc_shared<double>(SIZE_MAX / 4, queue), nullptr);
  EXPECT_EQ(sycl::malloc_host(0, queue), nullptr);
  EXPECT_EQ(sycl::malloc_device(size_t{1} << 50, queue), nullptr);
  EXPECT_EQ(sycl::get_pointer_device(device, queue.get_context()), queue.get_device());

  queue.copy(device, host.data(), 10, queue.fill(device, 3, 10)).wait();
  EXPECT_EQ(std::accumulate(host.begin(), host.end(), 0), 37);
  EXPECT_ERROR(invalid, queue.copy(host.data(), device, 11));
  EXPECT_ERROR(invalid, sycl::free(host.data(), queue));
  sycl::free(device, queue);
}

TEST(Usm, CommandsOnEachKindOfMemoryFollowTheirEvents) {
  using sycl::usm::alloc;
  using Triple = std::array<char, 3>;
  constexpr size_t kCount = 5003;
  sycl::queue queue;
  int* device = sycl::malloc_device<int>(kCount, queue);
  int* host = sycl::malloc_host<int>(kCount, queue);
  auto* shared = sycl::malloc_shared<Triple>(kCount, queue);
  std::vector<int, sycl::usm_allocator<int, alloc::shared>> result(kCount, 0, queue);
  EXPECT_EQ(sycl::get_pointer_type(host + 1, queue.get_context()), alloc::host);
  EXPECT_EQ(sycl::get_pointer_type(result.data(), queue.get_context()), alloc::shared);

  Numbers ordinary(kCount);
  std::iota(ordinary.begin(), ordinary.end(), 0);
  const sycl::event copied = queue.copy(ordinary.data(), device, kCount);
  const sycl::event set = queue.memset(host, 1, kCount * sizeof(int));
  const sycl::event filled = queue.fill(shared, Triple{1, 2, 3}, kCount);  // The pattern's size is no power of two.
  const sycl::event summed = queue.parallel_for(sycl::range{kCount}, {copied, set, filled},
                                                [=](sycl::id<1> at) { device[at] += host[at] + shared[at][at % 3]; });
  const sycl::event empty = queue.memcpy(host, device, 0, summed);  // It copies nothing, but passes the wait on.
  queue.memcpy(result.data(), device, kCount * sizeof(int), empty).wait();
  for (size_t at = 0; at < kCount; ++at) ASSERT_EQ(result[at], static_cast<int>(at + 0x01010101 + at % 3 + 1));
  for (void* memory : std::initializer_list<void*>{device, host, shared}) sycl::free(memory, queue);
}

TEST(Queue, InOrderCoversHostTasks) {
  sycl::queue queue{sycl::property::queue::in_order()};
  auto* digits = sycl::malloc_host<unsigned>(1, queue);
  *digits = 0;
  unsigned expected = 0;
  for (unsigned step = 0; step < 300; ++step) {
    const auto work = [=] { *digits = *digits * 3 + step; };
    queue.submit([&](handler& group) { step % 5 < 2 ? group.host_task(work) : group.single_task(work); });
    expected = expected * 3 + step;
  }
  queue.wait();
  EXPECT_TRUE(queue.ext_oneapi_empty());
  EXPECT_EQ(*digits, expected);
  sycl::free(digits, queue);
}

TEST(Queue, OutOfOrderWorkPassesAHostTaskButABarrierDoesNot) {
  sycl::queue queue;
  int* value = sycl::malloc_shared<int>(2, queue);
  std::promise<void> go;
  const sycl::event held = queue.submit([&](handler& group) { group.host_task([&] { go.get_future().wait(); }); });
  const sycl::event dependent = queue.fill(value, 1, 1, held);
  queue.fill(value + 1, 2, 1).wait();
  queue.ext_oneapi_submit_barrier();
  const sycl::event behind = queue.copy(value, value + 1, 1);
  EXPECT_FALSE(is_complete(dependent));
  EXPECT_FALSE(is_complete(behind));
  EXPECT_EQ(dependent.get_wait_list(), std::vector{held});
  go.set_value();
  behind.wait();
  EXPECT_EQ(value[1], 1);
  sycl::free(value, queue);
}

TEST(Queue, ALongChainBehindAHostAccessorDoesNotRecurse) {
  sycl::queue queue{sycl::property::queue::in_order()};
  sycl::buffer<int> buffer{1};
  sycl::event last;
  {
    const sycl::host_accessor held{buffer};
    held[0] = 4;
    append_digit(queue, buffer, 2);
    for (int step = 0; step < 50'000; ++step) last = queue.submit([](handler&) {});
    EXPECT_FALSE(is_complete(last));
  }
  last.wait();
  EXPECT_EQ(contents(buffer), Numbers{42});
}

TEST(Queue, DeliversEachAsynchronousErrorOnce) {
  size_t heard = 0;
  const auto fail = [](handler& group) { group.host_task([] { throw 1; }); };
  {
    const sycl::context context{[&](const sycl::exception_list& errors) { heard += errors.size(); }};
    sycl::queue queue{context, sycl::device()};
    queue.submit(fail).wait();
    EXPECT_EQ(heard, 0U);
    queue.submit(fail).wait_and_throw();
    queue.wait_and_throw();
    EXPECT_EQ(heard, 2U);
    const sycl::event failed = queue.submit(fail);
    sycl::queue().ext_oneapi_submit_barrier({failed}).wait_and_throw();
    EXPECT_EQ(heard, 3U);
    queue.submit(fail).wait();
  }
  EXPECT_EQ(heard, 4U);
  EXPECT_DEATH(sycl::queue().submit(fail).wait_and_throw(), "asynchronous SYCL error has no handler");
}

TEST(Queue, ItsOwnHandlerGetsAHostTasksExceptionButNoSynchronousError) {
  std::string heard;
  sycl::queue queue{[&](const sycl::exception_list& errors) {
    for (const std::exception_ptr& error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const std::runtime_error& thrown) {
        heard += thrown.what();
      }
    }
  }};
  const auto fail = [&](const char* message) {
    return queue.submit([&](handler& group) { group.host_task([=] { throw std::runtime_error(message); }); });
  };
  fail("first");
  queue.wait();
  EXPECT_EQ(heard, "");
  queue.throw_asynchronous();
  EXPECT_EQ(heard, "first");
  queue.wait_and_throw();
  fail(" second").wait_and_throw();
  EXPECT_EQ(heard, "first second");

  // A launch that is refused throws at once, runs nothing, and leaves the queue usable.
  int* value = sycl::malloc_shared<int>(1, queue);
  *value = 0;
  const auto launch = [&](size_t size) {
    return queue.parallel_for(sycl::nd_range<1>{size, size}, [=](sycl::nd_item<1>) { *value += 7; });
  };
  EXPECT_ERROR(nd_range, launch(2 * queue.get_device().get_info<sycl::info::device::max_work_group_size>()));
  launch(1).wait_and_throw();
  EXPECT_EQ(*value, 7);
  EXPECT_EQ(heard, "first second");
  sycl::free(value, queue);
}

TEST(Queue, ReportsAKernelsFault) {
  const auto fault = [] {
    sycl::queue queue;
    queue.single_task([null = static_cast<volatile int*>(nullptr)] { *null = 1; });
    std::_Exit(error_of([&] { queue.wait(); }) == sycl::errc::runtime ? 3 : 0);
  };
  EXPECT_EXIT(fault(), testing::ExitedWithCode(3), "");
}

TEST(Queue, TheChildOfAForkDoesNotWaitForItsParentsHostTask) {
  sycl::queue queue;
  std::atomic<bool> may_end = false;
  const sycl::event pending = queue.submit([&](handler& group) {
    group.host_task([&] {
      while (!may_end) std::this_thread::yield();
    });
  });
  GTEST_FLAG_SET(death_test_style, "fast");
  EXPECT_EXIT(std::_Exit(error_of([&] { pending.wait(); }) == sycl::errc::runtime), testing::ExitedWithCode(1), "");
  may_end = true;
  queue.wait();
}

TEST(Event, HasOrderedTimesOnlyWhenProfiling) {
  namespace when = sycl::info::event_profiling;
  sycl::queue queue{sycl::property::queue::enable_profiling()};
  sycl::buffer<int> buffer{100'000};
  const sycl::event kernel = append_digit(queue, buffer, 1);
  const sycl::event host = queue.submit([](handler& group) { group.host_task([] { std::this_thread::yield(); }); });
  for (const sycl::event& each : {kernel, host}) {
    EXPECT_LE(each.get_profiling_info<when::command_submit>(), each.get_profiling_info<when::command_start>());
    EXPECT_LT(each.get_profiling_info<when::command_start>(), each.get_profiling_info<when::command_end>());
  }
  EXPECT_TRUE(is_complete(sycl::event()));
  EXPECT_ERROR(invalid, sycl::queue().submit([](handler&) {}).get_profiling_info<when::command_end>());
}

}  // namespace
