// Buffers and accessors: write-back, the order of their users, and the forms of accessors.
#include <numeric>
#include <random>
#include <sycl/detail/core.hpp>
#include <thread>

#include "expect_error.h"
#include "helpers.h"

namespace {

using sycl::handler;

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

TEST(Buffer, NeverWritesBackThroughIteratorsOrAConstPointer) {
  constexpr size_t kCount = 1000;
  sycl::queue queue;
  Numbers source(kCount, 1), target(kCount, 0);
  {
    sycl::buffer<int> iterated{source.begin(), source.end()}, redirected{source.begin(), source.end()};
    sycl::buffer<int> constant{static_cast<const int*>(source.data()), kCount};
    redirected.set_final_data(target.begin());
    for (auto* buffer : {&iterated, &constant, &redirected, &redirected}) append_digit(queue, *buffer, 2);
    EXPECT_EQ(contents(constant), Numbers(kCount, 12));
  }
  queue.wait();
  EXPECT_EQ(source, Numbers(kCount, 1));
  EXPECT_EQ(target, Numbers(kCount, 122));
}

TEST(Buffer, ItsLastCopyWaitsAndWritesBack) {
  sycl::queue queue;
  Numbers numbers(1000, 1);
  auto survivor = std::make_unique<sycl::buffer<int>>(numbers.data(), numbers.size());
  {
    sycl::buffer<int> copy = *survivor;
    append_digit(queue, copy, 2);
  }
  append_digit(queue, *survivor, 3);
  survivor.reset();
  EXPECT_EQ(numbers, Numbers(1000, 123));
}

TEST(Buffer, KernelsHostTasksAndHostAccessorsTakeTurnsAcrossQueues) {
  const auto pause = [] { std::this_thread::sleep_for(std::chrono::milliseconds(50)); };
  sycl::queue first, second{first.get_context(), first.get_device()};
  sycl::buffer<int> buffer{1};
  const auto append_on_host = [&](sycl::queue& queue, int digit) {
    queue.submit([&](handler& group) {
      group.host_task([=, digits = sycl::accessor{buffer, group, sycl::read_write_host_task}] {
        pause();
        digits[0] = digits[0] * 10 + digit;
      });
    });
  };
  sycl::host_accessor{buffer}[0] = 0;
  append_digit(first, buffer, 1);
  append_on_host(second, 2);
  append_digit(first, buffer, 3);
  {
    // While the host accessor lives, submit must return and the commands must not start.
    const sycl::host_accessor digits{buffer};
    EXPECT_EQ(digits[0], 123);
    const sycl::event held = append_digit(second, buffer, 5);
    append_on_host(first, 6);
    pause();
    EXPECT_FALSE(is_complete(held));
    digits[0] = digits[0] * 10 + 4;
  }
  EXPECT_EQ(contents(buffer), Numbers{123456});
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

TEST(Accessor, ARangedOneIndexesFromItsOffsetAndTouchesOnlyItsBox) {
  sycl::queue queue;
  Numbers grid(6 * 8), corner(2 * 3);
  std::iota(grid.begin(), grid.end(), 0);
  Numbers expected = grid;
  {
    sycl::buffer<int, 2> buffer{grid.data(), {6, 8}};
    queue.submit([&](handler& group) {
      const sycl::accessor box{buffer, group, sycl::range{2, 3}, sycl::id{1, 4}};
      group.parallel_for(box.get_range(), [=](sycl::item<2> at) {
        box[at.get_id()] += 100;
        box[at[0]][at[1]] += 1000 * static_cast<int>(box.get_offset()[1]);
      });
    });
    queue.submit([&](handler& group) {
      group.fill(sycl::accessor{buffer, group, sycl::range{2, 2}, sycl::id{4, 1}, sycl::write_only, sycl::no_init}, -1);
    });
    sycl::event copied = queue.submit([&](handler& group) {
      group.copy(sycl::accessor{buffer, group, sycl::range{2, 3}, sycl::id{2, 5}, sycl::read_only}, corner.data());
    });
    copied.wait();
    EXPECT_EQ(corner, (Numbers{4121, 4122, 23, 29, 30, 31}));

    const sycl::host_accessor column{buffer, sycl::range{3, 1}, sycl::id{3, 2}, sycl::read_only};
    EXPECT_EQ(column.size(), 3U);
    EXPECT_EQ(Numbers(column.begin(), column.end()), (Numbers{26, -1, -1}));
  }
  for (const int raised : {12, 13, 14, 20, 21, 22}) expected[raised] += 4100;
  for (const int filled : {33, 34, 41, 42}) expected[filled] = -1;
  EXPECT_EQ(grid, expected);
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
