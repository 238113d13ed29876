// The forms of kernels, reductions, images and kernel bundles.
#include <numeric>
#include <sycl/sycl.hpp>

#include "expect_error.h"

namespace {

using sycl::handler;

template <class T>
using Shared = std::vector<T, sycl::usm_allocator<T, sycl::usm::alloc::shared>>;

template <int Dimensions>
void expect_each_item_once(sycl::range<Dimensions> extent) {
  sycl::queue queue;
  Shared<int> visits(extent.size() + 1, 0, queue);
  queue.parallel_for(extent, [counts = visits.data()](sycl::item<Dimensions> item) { ++counts[item.get_linear_id()]; })
      .wait();
  EXPECT_EQ(size_t(std::count(visits.begin(), visits.end() - 1, 1)), extent.size());
  EXPECT_EQ(visits.back(), 0);
}

TEST(RangeKernel, VisitsEachItemOnce) {
  for (const size_t size : {0, 1, 33, 1'000'003}) expect_each_item_once<1>(size);
  // The third needs more rows of blocks than an NVIDIA GPU's grid has.
  for (const sycl::range<2> extent : {sycl::range{301, 515}, {3, 0}, {600'000, 17}, {5000, 1}})
    expect_each_item_once(extent);
  for (const sycl::range<3> extent : {sycl::range{7, 9, 35}, {900, 3, 3}, {700, 1, 1}}) expect_each_item_once(extent);
}

TEST(RangeKernel, TakesEachKindOfIndexAndAnOffset) {
  sycl::queue queue{sycl::property::queue::in_order()};
  Shared<size_t> values(6, 0, queue);
  size_t* out = values.data();
  queue.parallel_for(4, [=](int at) { out[at] += at; });
  queue.parallel_for({2, 3}, [=](auto& item) { out[item[0] * 3 + item[1]] += 10 * item.get_range(1); });
  queue.parallel_for(sycl::range{2}, sycl::id{4}, [=](sycl::item<1> item) { out[item] += 100 + item.get_linear_id(); });
  queue.wait();
  EXPECT_EQ(values, Shared<size_t>({30, 31, 32, 33, 130, 131}, queue));
}

TEST(NdRangeKernel, KnowsWhereEachItemIs) {
  sycl::queue queue;
  const sycl::nd_range<3> space{{4, 6, 14}, {2, 3, 7}, {1, 0, 5}};
  const size_t warp = queue.get_device().get_info<sycl::info::device::sub_group_sizes>().front();
  using Seen = std::array<size_t, 6>;
  Shared<Seen> seen(space.get_global_range().size(), queue);
  queue
      .parallel_for(space,
                    [out = seen.data()](sycl::nd_item<3> item) {
                      const sycl::sub_group lanes = item.get_sub_group();
                      out[item.get_global_linear_id()] = {item.get_global_id(0),       item.get_global_id(2),
                                                          item.get_local_linear_id(),  item.get_group_linear_id(),
                                                          lanes.get_local_linear_id(), lanes.get_local_linear_range()};
                    })
      .wait();
  for (size_t at = 0; at < seen.size(); ++at) {
    const size_t z = at / 84, y = at / 14 % 6, x = at % 14;
    const size_t local = (z % 2 * 3 + y % 3) * 7 + x % 7;
    ASSERT_EQ(seen[at], (Seen{z + 1, x + 5, local, (z / 2 * 2 + y / 3) * 2 + x / 7, local % warp,
                              std::min(warp, 42 - local / warp * warp)}));
  }
}

TEST(NdRangeKernel, CopiesThroughLocalMemory) {
  sycl::queue queue;
  std::vector<int> data(2 * 100);
  std::iota(data.begin(), data.end(), 0);
  sycl::buffer buffer{data};
  queue.submit([&](handler& group) {
    const sycl::accessor global{buffer, group};
    const sycl::local_accessor<char> padding{3, group};
    const sycl::local_accessor<int> local{50, group};
    group.parallel_for(sycl::nd_range<1>{2 * 40, 40}, [=](sycl::nd_item<1> item) {
      constexpr auto kYes = sycl::access::decorated::yes;
      const auto own = global.get_multi_ptr<kYes>() + 100 * item.get_group(0);
      padding[item.get_local_id(0) % 3] = -1;
      item.async_work_group_copy(local.get_multi_ptr<kYes>(), own + 1, 50, 2).wait();
      item.async_work_group_copy(own, local.get_multi_ptr<kYes>(), 50).wait();
    });
  });
  const sycl::host_accessor result{buffer};
  for (int at = 0; at < 200; ++at) ASSERT_EQ(result[at], at % 100 < 50 ? at + at % 100 + 1 : at);
}

TEST(NdRangeKernel, RefusesWhatTheDeviceCannotRun) {
  sycl::queue queue;
  const auto launch = [&](size_t global, size_t local, size_t bytes) {
    queue.submit([&](handler& group) {
      const sycl::local_accessor<char> memory{bytes, group};
      group.parallel_for(sycl::nd_range<1>{global, local}, [=](sycl::nd_item<1>) { memory[0] = 0; });
    });
  };
  EXPECT_ERROR(success, launch(0, 0, 1));
  EXPECT_ERROR(nd_range, launch(10, 4, 1));
  EXPECT_ERROR(nd_range, launch(10, 0, 1));
  EXPECT_ERROR(nd_range, launch(2048, 2048, 1));
  EXPECT_ERROR(nd_range, launch(size_t{1} << 40, 1, 1));
  EXPECT_ERROR(memory_allocation, launch(1, 1, 1 << 30));
  EXPECT_ERROR(kernel_argument, queue.submit([](handler& group) {
    group.single_task([memory = sycl::local_accessor<int>{1, group}] { memory[0] = 0; });
  }));
}

TEST(HierarchicalKernel, SharesGroupScopeAndKeepsPrivateMemory) {
  sycl::queue queue;
  Shared<size_t> values(3 * 8, queue);
  queue
      .submit([out = values.data()](handler& group) {
        group.parallel_for_work_group(sycl::range{3, 1}, sycl::range{2, 4}, [=](sycl::group<2> team) {
          size_t shared[8];
          size_t logical_items = 0;
          sycl::private_memory<size_t, 2> own{team};
          team.parallel_for_work_item([&](sycl::h_item<2> item) {
            own(item) = item.get_local().get_linear_id();
            shared[own(item)] = item.get_global().get_linear_id();
          });
          team.parallel_for_work_item({5, 1}, [&](sycl::h_item<2> item) {
            if (item.get_logical_local_id(0) == 4) logical_items = 500 + item.get_physical_local_id(0);
          });
          team.parallel_for_work_item([&](sycl::h_item<2> item) {
            out[item.get_global().get_linear_id()] = shared[7 - own(item)] + logical_items;
          });
        });
      })
      .wait();
  for (size_t at = 0; at < values.size(); ++at) ASSERT_EQ(values[at], 500 + (at ^ 7));
}

constexpr int kPrimes[] = {2, 3, 5, 7};
const double kScale = 0.5;

TEST(Kernel, UsesConstantsAndTheStandardLibrary) {
  sycl::queue queue;
  Shared<double> values(4, 9.0, queue);
  queue
      .parallel_for(4,
                    [out = values.data(), pair = std::pair(1, 2.0F)](size_t at) {
                      static const int kOffsets[] = {10, 20, 30, 40};
                      out[at] = std::max(std::sqrt(out[at]) * kScale, std::floor(std::erf(out[at]))) +
                                kPrimes[at] * pair.second + kOffsets[at];
                    })
      .wait();
  EXPECT_EQ(values, Shared<double>({15.5, 27.5, 41.5, 55.5}, queue));
}

struct Span {
  int low, high;
};

TEST(Reduction, CombinesSeveralAtAnySize) {
  sycl::queue queue;
  Shared<long> totals(2, queue);
  Shared<Span> span(1, queue);
  const auto widen = [](Span a, Span b) { return Span{std::min(a.low, b.low), std::max(a.high, b.high)}; };
  for (const long count : {0, 1, 31, 100'003}) {
    totals = {7, 99};
    span[0] = {5, 5};
    queue
        .parallel_for(
            sycl::range<1>(count), sycl::reduction(&totals[0], sycl::plus<>()),
            sycl::reduction(&totals[1], -3, sycl::maximum<long>(), sycl::property::reduction::initialize_to_identity()),
            sycl::reduction(span.data(), widen),
            [](sycl::id<1> at, auto& sum, auto& most, auto& both) {
              sum += at;
              most.combine(at);
              if (at % 2 == 0) both.combine({int(at) + 10, int(at) + 10});
            })
        .wait();
    EXPECT_EQ(totals[0], 7 + count * (count - 1) / 2);
    EXPECT_EQ(totals[1], count == 0 ? -3 : count - 1);
    EXPECT_EQ(span[0].low, 5);
    EXPECT_EQ(span[0].high, count == 0 ? 5 : count + 9);
  }
}

TEST(Reduction, TakesSpansBuffersAndGroupsOfAnySize) {
  sycl::queue queue;
  for (const size_t width : {1, 35, 512}) {
    Shared<int> bins(4, 1, queue);
    int bits = 0;
    {
      sycl::buffer<int> buffer{&bits, 1};
      queue.submit([&](handler& group) {
        group.parallel_for(sycl::nd_range<2>{{6, 2 * width}, {2, width}},
                           sycl::reduction(sycl::span<int, 4>(bins.data(), 4), sycl::plus<>()),
                           sycl::reduction(buffer, group, sycl::bit_or<>()),
                           [](sycl::nd_item<2> item, auto& counts, auto& mask) {
                             if (item.get_global_id(0) == 5) return;
                             ++counts[item.get_global_id(0) % 3];
                             mask |= 1 << item.get_group_linear_id();
                           });
      });
    }
    const int row = 2 * width;
    EXPECT_EQ(bins, Shared<int>({1 + 2 * row, 1 + 2 * row, 1 + row, 1}, queue));
    EXPECT_EQ(bits, 63);
  }
}

struct Best {
  int score, where;
};

// A wrong identity, such as 0, would win against each of these values.
TEST(Reduction, StartsFromAKnownOrAGivenIdentity) {
  sycl::queue queue;
  Shared<int> least(1, -5, queue);
  Shared<Best> best(1, {-2000, -1}, queue);
  float peak = -1e9F;
  const auto better = [](Best a, Best b) {
    return a.score > b.score || (a.score == b.score && a.where < b.where) ? a : b;
  };
  {
    sycl::buffer<float> buffer{&peak, 1};
    queue.submit([&](handler& group) {
      group.parallel_for(
          sycl::range{103, 97},
          sycl::reduction(least.data(), sycl::minimum<>(), sycl::property::reduction::initialize_to_identity()),
          sycl::reduction(best.data(), Best{-2000, -1}, better), sycl::reduction(buffer, group, sycl::maximum<float>()),
          [](sycl::item<2> item, auto& low, auto& top, auto& high) {
            const int at = item.get_linear_id();
            low.combine(100 + (at + 3) % 977);
            top.combine({at % 1000 - 1000, at});
            high.combine(-2.5F - at);
          });
    });
  }
  queue.wait();
  EXPECT_EQ(least[0], 100);
  EXPECT_EQ(std::pair(best[0].score, best[0].where), std::pair(-1, 999));
  EXPECT_EQ(peak, -2.5F);
}

TEST(Image, ConvertsWhatAKernelWritesAndKeepsItsPadding) {
  using sycl::image_format;
  sycl::queue queue;
  std::vector<uint8_t> colors(2 * 12, 9);
  sycl::unsampled_image<3> numbers{image_format::r8g8b8a8_sint, {2, 2, 2}};
  {
    sycl::unsampled_image<2> image{colors.data(), image_format::b8g8r8a8_unorm, {2, 2}, sycl::range{12}};
    queue.submit([&](handler& group) {
      const auto out = image.get_access<sycl::float4, sycl::access_mode::write>(group);
      const auto integers = numbers.get_access<sycl::int4, sycl::access_mode::write>(group);
      group.single_task([=] {
        out.write({1, 1}, {0.2F, 2.0F, -1.0F, 0.4F});
        out.write({2, 0}, sycl::float4(1));
        integers.write({0, 1, 1, 0}, {-300, -5, 5, 300});
      });
    });
    EXPECT_FLOAT_EQ(image.get_host_access<const sycl::float4>().read({1, 1}).x(), 0.2F);
  }
  std::vector<uint8_t> expected(2 * 12, 9);
  std::ranges::copy(std::array<uint8_t, 4>{0, 255, 51, 102}, &expected[16]);
  EXPECT_EQ(colors, expected);
  EXPECT_TRUE(sycl::all(numbers.get_host_access<sycl::int4>().read({0, 1, 1, 0}) == sycl::int4(-128, -5, 5, 127)));
  EXPECT_ERROR(invalid, sycl::unsampled_image<2>(image_format::r8g8b8a8_uint, {4, 4}, sycl::range{15}));
}

TEST(Image, SamplesInEachAddressingMode) {
  using enum sycl::addressing_mode;
  using enum sycl::filtering_mode;
  struct Case {
    sycl::addressing_mode addressing;
    sycl::filtering_mode filtering;
    float x;
    float expected;
  };
  sycl::queue queue;
  Shared<float> result(1, queue);
  std::vector<sycl::float4> texels;
  for (const float value : {10, 20, 30, 40, 12, 22, 32, 42}) texels.emplace_back(value);
  for (const Case& each : {Case{none, nearest, 0.6F, 32},
                           {clamp, nearest, 1.1F, 0},
                           {clamp_to_edge, nearest, 7, 42},
                           {repeat, nearest, -0.1F, 42},
                           {mirrored_repeat, nearest, 1.3F, 32},
                           {none, linear, 0.5F, 26},
                           {clamp, linear, 0, 5.5F},
                           {clamp_to_edge, linear, 0, 11},
                           {repeat, linear, 0, 26}}) {
    const sycl::image_sampler sampler{each.addressing, sycl::coordinate_normalization_mode::normalized, each.filtering};
    sycl::sampled_image<2> image{texels.data(), sycl::image_format::r32g32b32a32_sfloat, sampler, {4, 2}};
    const sycl::float2 at{each.x, 0.5F};
    queue
        .submit([&, out = result.data()](handler& group) {
          group.single_task([=, in = image.get_access<sycl::float4>(group)] { *out = in.read(at).w(); });
        })
        .wait();
    EXPECT_EQ(result[0], each.expected) << each.x;
    EXPECT_EQ(image.get_host_access<sycl::float4>().read(at).x(), each.expected) << each.x;
  }
}

TEST(Image, ReadsEveryHalf) {
  constexpr int kCount = 1 << 16;
  std::vector<uint16_t> halves(kCount);
  std::iota(halves.begin(), halves.end(), 0);
  sycl::queue queue;
  Shared<float> values(kCount, queue);
  sycl::image<1> image{halves.data(), sycl::image_channel_order::r, sycl::image_channel_type::fp16, {kCount}};
  queue
      .submit([&, out = values.data()](handler& group) {
        const auto in = image.get_access<sycl::float4, sycl::access_mode::read>(group);
        group.parallel_for(kCount, [=](sycl::id<1> at) { out[at] = in.read(int(at)).x(); });
      })
      .wait();
  for (int bits = 0; bits < kCount; ++bits) {
    const float expected = sycl::bit_cast<sycl::half>(uint16_t(bits));
    ASSERT_TRUE(values[bits] == expected || (sycl::isnan(values[bits]) && sycl::isnan(expected))) << bits;
  }
}

constexpr sycl::specialization_id<int> kFactor{3};
constexpr sycl::specialization_id<Span> kLimits{1, 2};
class Specialized;

TEST(KernelBundle, CarriesSpecializationConstants) {
  sycl::queue queue;
  Shared<int> value(1, queue);
  const auto run = [&](const std::function<void(handler&)>& prepare) {
    queue
        .submit([&, out = value.data()](handler& group) {
          prepare(group);
          group.single_task<Specialized>([=](sycl::kernel_handler constants) {
            *out = constants.get_specialization_constant<kFactor>() *
                   constants.get_specialization_constant<kLimits>().high;
          });
        })
        .wait();
    return value[0];
  };
  EXPECT_EQ(run([](handler&) {}), 6);
  EXPECT_EQ(run([](handler& group) { group.set_specialization_constant<kLimits>({0, 5}); }), 15);

  auto input = sycl::get_kernel_bundle<Specialized, sycl::bundle_state::input>(queue.get_context());
  input.set_specialization_constant<kFactor>(10);
  const auto built = sycl::link(sycl::compile(input));
  EXPECT_EQ(run([&](handler& group) { group.use_kernel_bundle(built); }), 20);
  EXPECT_ERROR(invalid, run([&](handler& group) {
                 group.use_kernel_bundle(built), group.set_specialization_constant<kFactor>(1);
               }));

  const sycl::kernel_id name = sycl::get_kernel_id<Specialized>();
  EXPECT_EQ(built.get_kernel_ids(), std::vector{name});
  EXPECT_TRUE(sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context()).has_kernel(name));
  EXPECT_EQ(built.get_kernel(name).get_info<sycl::info::kernel_device_specific::work_group_size>(queue.get_device()),
            1024U);
  EXPECT_ERROR(runtime, sycl::get_kernel_id<Span>());
}

}  // namespace
