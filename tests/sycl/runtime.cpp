// Devices, queues, events, USM and buffers.
#include <atomic>
#include <future>
#include <numeric>
#include <random>
#include <sycl/detail/core.hpp>
#include <thread>

#include "expect_error.h"

namespace {

using sycl::handler;
using Numbers = std::vector<int>;

sycl::event append_digit(sycl::queue& queue, sycl::buffer<int>& buffer, int digit) {
  return queue.submit([&](handler& group) {
    const sycl::accessor digits{buffer, group};
    group.parallel_for(digits.get_range(), [=](sycl::id<1> at) { digits[at] = digits[at] * 10 % 1000003 + digit; });
  });
}

template <int Dimensions>
Numbers contents(sycl::buffer<int, Dimensions>& buffer) {
  const sycl::host_accessor values{buffer, sycl::read_only};
  return {values.begin(), values.end()};
}

bool is_complete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() == sycl::info::event_command_status::complete;
}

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

  queue.copy(device, host.data(), 10, queue.fill(device, 3, 10)).wait();
  EXPECT_EQ(std::accumulate(host.begin(), host.end(), 0), 37);
  EXPECT_ERROR(invalid, queue.copy(host.data(), device, 11));
  EXPECT_ERROR(invalid, sycl::free(host.data(), queue));
  sycl::free(device, queue);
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

TEST(Buffer, WorksInAnyContext) {
  sycl::queue queue;
  Numbers numbers{1};
  {
    sycl::buffer buffer{numbers, {sycl::property::buffer::context_bound(sycl::context(queue.get_device()))}};
    append_digit(queue, buffer, 2);
  }
  EXPECT_EQ(numbers[0], 12);
}

TEST(Buffer, WritesBackWhereItIsTold) {
  sycl::queue queue;
  Numbers plain{1}, muted{1}, source{1}, target{0};
  const Numbers constant{1};
  const auto shared = std::make_shared<int>(0);
  {
    sycl::buffer first{plain}, second{muted}, third{source}, fourth{constant};
    second.set_write_back(false);
    third.set_final_data(target.data());
    fourth.set_final_data(std::weak_ptr(shared));
    for (auto* buffer : {&first, &second, &third, &fourth}) append_digit(queue, *buffer, 2);
  }
  EXPECT_EQ((Numbers{plain[0], muted[0], source[0], target[0], constant[0], *shared}), (Numbers{12, 1, 1, 12, 1, 12}));

  queue.submit([&](handler& group) {
    sycl::buffer short_lived{plain};
    group.fill(sycl::accessor{short_lived, group}, 9);
  });
  EXPECT_EQ(plain[0], 9);
}

TEST(Buffer, FollowsAModelAcrossDevicesAndSubBuffers) {
  constexpr size_t kSize = 96;
  std::vector<sycl::queue> queues;
  for (const sycl::device& device : sycl::device::get_devices())
    queues.insert(queues.end(), {sycl::queue(device), sycl::queue(device)});
  Numbers data(kSize, 1), model = data;
  std::mt19937 random(7);
  {
    sycl::buffer whole{data};
    for (int step = 0; step < 400; ++step) {
      const size_t begin = random() % 6 * 16;
      const size_t count = std::min<size_t>(kSize - begin, (1 + random() % 6) * 16);
      sycl::buffer<int> part{whole, begin, count};
      sycl::queue& queue = queues[random() % queues.size()];
      const auto expected = model.begin() + begin;
      switch (random() % 5) {
        case 0:
          ASSERT_EQ(contents(part), Numbers(expected, expected + count));
          break;
        case 1:
          queue.submit([&](handler& group) {
            group.fill(sycl::accessor{part, group, 8, sycl::write_only, sycl::no_init}, step);
          });
          std::fill_n(expected, 8, step);
          break;
        case 2:
          queue.submit([&](handler& group) {
            group.host_task([values = sycl::accessor{part, group, sycl::read_write_host_task}] { ++values[1]; });
          });
          ++expected[1];
          break;
        default:
          append_digit(queue, part, step % 10);
          std::for_each_n(expected, count, [&](int& value) { value = value * 10 % 1000003 + step % 10; });
      }
    }
  }
  EXPECT_EQ(data, model);
}

TEST(Buffer, LosesNoWriteAmongThreads) {
  sycl::buffer<int> counter{1};
  sycl::host_accessor{counter}[0] = 0;
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int thread = 0; thread < 4; ++thread) {
    threads.emplace_back([&, thread] {
      sycl::queue queue{sycl::device::get_devices()[thread % sycl::device::get_devices().size()]};
      for (int step = 0; step < 100; ++step) {
        queue.submit(
            [&](handler& group) { group.single_task([value = sycl::accessor{counter, group}] { ++value[0]; }); });
        if (step % 10 == 0) ++sycl::host_accessor{counter}[0];
      }
    });
  }
  threads.clear();
  EXPECT_EQ(contents(counter), Numbers{440});
}

TEST(Buffer, AHostAccessorHoldsBackOnlyWhatOverlaps) {
  sycl::queue queue;
  Numbers data(64, 1);
  sycl::buffer whole{data};
  sycl::buffer<int> front{whole, 0, 32}, back{whole, 32, 32};
  const sycl::host_accessor held{front};
  const sycl::host_accessor second{front, sycl::read_only};
  append_digit(queue, back, 5).wait();
  {
    // It has no host memory, so its destructor must not wait for the kernel that is held back.
    sycl::buffer<int> temporary{32};
    queue.submit([&](handler& group) {
      group.copy(sycl::accessor{front, group, sycl::read_only}, sycl::accessor{temporary, group});
    });
  }
  held[0] = 3;
  EXPECT_EQ(second[0], 3);
  EXPECT_EQ(contents(back).back(), 15);
}

TEST(Accessor, APlaceholderTakesTheAddressOfEachCommand) {
  Numbers data{1, 2};
  sycl::buffer buffer{data};
  const sycl::accessor second{buffer, 1, 1};
  const auto twice = [=] { second[0] *= 2; };
  EXPECT_TRUE(second.is_placeholder());
  for (const sycl::device& device : {sycl::device::get_devices().back(), sycl::device()}) {
    sycl::queue queue{device};
    queue.submit([&](handler& group) { group.require(second), group.single_task(twice); });
    queue.submit([&](handler& group) { group.require(second), group.host_task(twice); });
    EXPECT_ERROR(kernel_argument, queue.single_task(twice));
  }
  EXPECT_EQ(contents(buffer), (Numbers{1, 32}));
}

TEST(Accessor, CopiesBetweenBoxesOfAnyShape) {
  sycl::queue queue;
  Numbers from(4 * 5), to(3 * 3 * 4, -1);
  std::iota(from.begin(), from.end(), 0);
  sycl::buffer<int, 2> source{from.data(), {4, 5}};
  sycl::buffer<int, 3> target{to.data(), {3, 3, 4}};
  queue.copy(sycl::accessor{source, sycl::range{3, 3}, sycl::id{1, 1}, sycl::read_only},
             sycl::accessor{target, sycl::range{3, 2, 2}, sycl::id{0, 1, 1}});
  const sycl::host_accessor box{target, sycl::range{3, 2, 2}, sycl::id{0, 1, 1}};
  EXPECT_EQ(Numbers(box.begin(), box.end()), (Numbers{6, 7, 8, 11, 12, 13, 16, 17, 18, -1, -1, -1}));
  EXPECT_EQ(box[1][1][0], 16);
  EXPECT_EQ(box.get_pointer()[5], 6);
  EXPECT_EQ(std::count(to.begin(), to.end(), -1), 36 - 9);
}

TEST(Accessor, HasItsOlderAndScalarForms) {
  using mode = sycl::access::mode;
  sycl::queue queue;
  int total = 5;
  sycl::buffer<int> buffer{&total, 1};
  queue.submit([&](handler& group) {
    const auto counter = buffer.get_access<mode::atomic>(group);
    const sycl::accessor<int, 1, mode::read_write, sycl::access::target::local> local{4, group};
    group.parallel_for<class Older>(sycl::nd_range<1>{8, 4}, [=](sycl::nd_item<1> item) {
      local[item.get_local_id()] = item.get_global_id(0);
      item.barrier(sycl::access::fence_space::local_space);
      counter[0].fetch_add(local.get_pointer()[3]);
    });
  });
  EXPECT_EQ(buffer.get_access<mode::read>()[0], 45);
  queue.submit([&](handler& group) {
    const sycl::accessor<int, 0> scalar{buffer, group};
    const sycl::accessor<const int, 0> view = scalar;
    group.single_task([=] { scalar = view + 1; });
  });
  auto bytes = buffer.reinterpret<unsigned char>();
  EXPECT_EQ(bytes.size(), 4U);
  EXPECT_EQ(bytes.get_host_access(sycl::read_only)[0], 46);
}

TEST(Buffer, RefusesMisuse) {
  sycl::queue queue;
  sycl::buffer<int, 2> grid{{4, 4}};
  EXPECT_ERROR(invalid, sycl::buffer<int, 2>(grid, {0, 0}, {2, 2}));
  EXPECT_ERROR(invalid, sycl::buffer<int, 2>(grid, {3, 0}, {2, 4}));
  EXPECT_ERROR(invalid, sycl::host_accessor(grid, sycl::range{2, 2}, sycl::id{3, 0}));
  EXPECT_ERROR(invalid, sycl::host_accessor(grid, sycl::read_only, sycl::no_init));
  EXPECT_ERROR(invalid, grid.reinterpret<int>(sycl::range{15}));
  EXPECT_ERROR(memory_allocation, sycl::buffer<int, 2>({size_t{1} << 40, size_t{1} << 40}));
  EXPECT_ERROR(invalid, queue.submit([](handler& group) { group.require(sycl::accessor<int>()); }));
  EXPECT_ERROR(runtime, queue.submit([](handler& group) { group.host_task([] {}), group.host_task([] {}); }));
}

}  // namespace
