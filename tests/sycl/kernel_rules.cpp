// The parts of SYCL that need the compiler's help: kernel attributes, work-group scope and device globals. Also the
// spellings of SYCL 1.2.1.
#include <CL/sycl.hpp>
#include <tuple>

#include "expect_error.h"
#include "in_kernels.h"

namespace {

using sycl::handler;
using sycl::ext::oneapi::experimental::device_global;

template <class T>
using Shared = std::vector<T, sycl::usm_allocator<T, sycl::usm::alloc::shared>>;

constexpr auto kExecutable = sycl::bundle_state::executable;

/// The work-group's last sub-group is short, and there are more of the narrow ones than a warp has lanes.
template <unsigned Requested>
void expect_sub_groups_of() {
  expect_no_failed_line([](sycl::queue& queue, int* line) {
    constexpr unsigned kWidth = Requested, kItems = 323;
    return queue.parallel_for(
        sycl::nd_range<1>(2UL * kItems, kItems), [=](auto item) [[sycl::reqd_sub_group_size(kWidth)]] {
          int& failed_line = *line;
          const sycl::sub_group members = item.get_sub_group();
          const unsigned at = item.get_local_id(0), own = at % kWidth, first = at - own;
          const unsigned count = first + kWidth > kItems ? kItems - first : kWidth;
          REQUIRE(members.get_max_local_range()[0] == kWidth && members.get_local_linear_range() == count);
          REQUIRE(members.get_local_linear_id() == own && members.get_group_linear_id() == at / kWidth);
          REQUIRE(sycl::group_broadcast(members, at, 1) == first + 1);
          REQUIRE(sycl::reduce_over_group(members, own, sycl::plus<>()) == count * (count - 1) / 2);
          REQUIRE(sycl::inclusive_scan_over_group(members, 1U, sycl::plus<>()) == own + 1);
          REQUIRE(sycl::any_of_group(members, at == 0) == (first == 0));
          REQUIRE(sycl::ext::oneapi::group_ballot(members, own == 2).find_low() == 2);
          if (at / kWidth % 2 == 1)
            REQUIRE(sycl::select_from_group(members, at, count - 1 - own) == first + count - 1 - own);
          REQUIRE(sycl::exclusive_scan_over_group(item.get_group(), 1U, sycl::plus<>()) == at);
        });
  });
}

TEST(KernelAttribute, SetsTheSizeOfSubGroups) {
  expect_sub_groups_of<8>();
  expect_sub_groups_of<32>();
  if (sycl::cpu_selector_v(sycl::device()) > 0) {
    expect_sub_groups_of<64>();
  } else {
    EXPECT_ERROR(kernel_not_supported, expect_sub_groups_of<64>());
  }
}

struct Shaped {
  [[sycl::reqd_work_group_size(2, 8), intel::reqd_sub_group_size(4)]] void operator()(sycl::nd_item<2> item) const;
  size_t* out;
};

void Shaped::operator()(sycl::nd_item<2> item) const {
  if (item.get_global_linear_id() == 0) *out = item.get_sub_group().get_group_linear_range();
}

class Unfit;
[[sycl::device_has(sycl::aspect::fp64, sycl::aspect::accelerator)]] void needs_an_accelerator() {}

TEST(KernelAttribute, IsCheckedAtTheLaunchAndInBundles) {
  sycl::queue queue;
  Shared<size_t> result(1, 0, queue);
  queue.parallel_for(sycl::nd_range<2>({4, 8}, {2, 8}), Shaped{result.data()}).wait();
  EXPECT_EQ(result[0], 4U);
  EXPECT_ERROR(nd_range, queue.parallel_for(sycl::nd_range<2>({8, 8}, {8, 2}), Shaped{result.data()}));
  EXPECT_ERROR(kernel_not_supported, queue.single_task([]() [[sycl::reqd_sub_group_size(3)]] -> void {}));
  EXPECT_ERROR(kernel_not_supported,
               queue.parallel_for(sycl::nd_range<1>(2048, 2048), [](auto) [[sycl::reqd_work_group_size(2048)]] {}));
  EXPECT_ERROR(kernel_not_supported, queue.single_task<Unfit>([] { needs_an_accelerator(); }));

  const auto bundle = sycl::get_kernel_bundle<kExecutable>(queue.get_context());
  EXPECT_FALSE(sycl::is_compatible<Unfit>(queue.get_device()) || bundle.has_kernel<Unfit>());
  EXPECT_ERROR(invalid, sycl::get_kernel_bundle<Unfit, kExecutable>(queue.get_context()));
  EXPECT_EQ(bundle.get_kernel<Shaped>().get_info<sycl::info::kernel::attributes>(),
            "reqd_work_group_size(2,8) reqd_sub_group_size(4)");
}

TEST(HierarchicalKernel, RunsGroupScopeOnceAndLoopsOverItsItems) {
  sycl::queue queue;
  Shared<int> sums(3, 0, queue);
  Shared<int> visits(3UL * 5 * 70, 0, queue);
  queue
      .submit([&](handler& group) {
        group.parallel_for_work_group(
            sycl::range(3, 1), sycl::range(2, 32), [sum = sums.data(), seen = visits.data()](sycl::group<2> members) {
              int tree[64];
              const size_t own = members.get_group_id(0);
              sum[own] += 1000;
              members.parallel_for_work_item(
                  [&](sycl::h_item<2> item) { tree[item.get_local().get_linear_id()] = int(own); });
              for (size_t half = 32; half != 0; half /= 2) {
                members.parallel_for_work_item({1, half}, [&](sycl::h_item<2> item) {
                  tree[item.get_local_id(1)] += tree[item.get_local_id(1) + half];
                });
              }
              sum[own] += tree[0];
              if (own == 1) return;
              members.parallel_for_work_item(
                  {5, 70}, [&](sycl::h_item<2> item) { ++seen[own * 350 + item.get_local().get_linear_id()]; });
            });
      })
      .wait();
  EXPECT_EQ(sums, Shared<int>({1000, 1064, 1128}, queue));
  for (size_t at = 0; at < visits.size(); ++at) ASSERT_EQ(visits[at], at / 350 == 1 ? 0 : 1) << at;
}

TEST(HierarchicalKernel, HasOneItemInAGroupOfNoGivenSize) {
  sycl::queue queue;
  Shared<int> visits(4, 0, queue);
  queue.submit([&](handler& group) {
    group.parallel_for_work_group(sycl::range(3), [seen = visits.data()](sycl::group<1> members) {
      members.parallel_for_work_item(2, [&](sycl::h_item<1> item) { ++seen[item.get_global_id(0) % 4]; });
    });
  });
  queue.wait();
  EXPECT_EQ(visits, Shared<int>({2, 2, 2, 0}, queue));
}

device_global<int> counter;
device_global<const float[3]> weights{0.5, 2, 4};
template <class T>
inline device_global<T[4]> table;

TEST(DeviceGlobal, KeepsItsValueOnTheDevice) {
  sycl::queue queue{sycl::property::queue::in_order()};
  const double given[] = {6, 7};
  queue.copy(given, table<double>, 2, 1);
  for (int round = 0; round < 2; ++round)
    queue.single_task([] {
      counter = counter + int(table<double>[0] + table<double>[1] * weights[0] + table<double>[2] * weights[2]);
    });
  int total = 0;
  queue.memcpy(&total, counter).wait();
  EXPECT_EQ(total, 62);
  EXPECT_ERROR(invalid, queue.copy(given, table<double>, 2, 3));
  EXPECT_ERROR(invalid, counter.get());
}

struct Counted {
  explicit Counted(int given) : value(given) {}
  Counted(const Counted& other) noexcept : value(other.value) {}  // NOLINT(modernize-use-equals-default)
  int value;
};

}  // namespace

template <>
struct sycl::is_device_copyable<Counted> : std::true_type {};

constexpr sycl::specialization_id<int> kUsed(3), kUnused(4);
template <class T, int Default>
constexpr sycl::specialization_id<T> kOneOfMany(Default);

namespace {

TEST(Group, AnswersOnTheHostOnceCopiedThere) {
  sycl::queue queue;
  auto* copy = sycl::malloc_shared<sycl::group<1>>(1, queue);
  queue
      .parallel_for(sycl::nd_range<1>(12, 4),
                    [=](sycl::nd_item<1> item) {
                      if (item.get_global_id(0) == 8) *copy = item.get_group();
                    })
      .wait();
  EXPECT_EQ(copy->get_group_linear_id(), 2U);
  EXPECT_EQ(copy->get_global_range(0), 12U);
  sycl::free(copy, queue);
}

TEST(KernelBundle, MayHaveNoKernels) {
  EXPECT_TRUE(sycl::has_kernel_bundle<kExecutable>(sycl::queue().get_context(), std::vector<sycl::kernel_id>()));
  EXPECT_TRUE(sycl::join<kExecutable>({}).empty());
}

TEST(Kernel, CapturesWhatIsDeclaredCopyableAndNamesConstantsByReference) {
  sycl::queue queue;
  Shared<int> result(1, 0, queue);
#ifdef __clang_analyzer__  // clang-tidy does not load the plug-in that allows the local reference.
  static
#endif
      constexpr const auto& constant = kUsed;
  queue
      .single_task<class Reader>(
          [out = result.data(), pair = std::tuple(Counted(5), 2)](sycl::kernel_handler constants) {
            *out = std::get<0>(pair).value * std::get<1>(pair);
            *out += [=] { return constants.get_specialization_constant<constant>(); }();
          })
      .wait();
  EXPECT_EQ(result[0], 13);

  const auto bundle = sycl::get_kernel_bundle<Reader, kExecutable>(queue.get_context());
  EXPECT_TRUE(bundle.has_specialization_constant<kUsed>());
  EXPECT_FALSE(bundle.has_specialization_constant<kUnused>());
  EXPECT_ERROR(kernel_not_supported, queue.submit([&](handler& group) {
    group.use_kernel_bundle(bundle);
    group.single_task([] {});
  }));
}

TEST(SpecializationConstant, DiffersForEachInstanceOfATemplate) {
  sycl::queue queue;
  Shared<double> result(3, 0, queue);
  queue.submit([&](handler& group) {
    group.set_specialization_constant<kOneOfMany<int, 1>>(7);
    group.set_specialization_constant<kOneOfMany<double, 1>>(0.5);
    group.single_task([out = result.data()](sycl::kernel_handler constants) {
      out[0] = constants.get_specialization_constant<kOneOfMany<int, 1>>();
      out[1] = constants.get_specialization_constant<kOneOfMany<int, 2>>();
      out[2] = constants.get_specialization_constant<kOneOfMany<double, 1>>();
    });
  });
  queue.wait();
  EXPECT_EQ(result, Shared<double>({7, 2, 0.5}, queue));
}

struct Scale {
  void operator()(sycl::id<1> at) const { values[at] *= factor; }
  char factor;
  sycl::accessor<int> values;
};

TEST(KernelObject, TakesTheMembersAsArguments) {
  sycl::queue queue;
  sycl::program program(queue.get_context());
  program.build_with_kernel_type<Scale>();
  const sycl::kernel kernel = program.get_kernel<Scale>();
  std::vector<int> values{1, 2, 3};
  {
    sycl::buffer buffer(values);
    queue.submit([&](handler& group) { group.parallel_for(kernel, sycl::range(3), Scale{2, {buffer, group}}); });
    queue.submit([&](handler& group) {
      group.set_args(char{5}, sycl::accessor(buffer, group));
      group.parallel_for(sycl::range(2), kernel);
    });
  }
  EXPECT_EQ(values, (std::vector{10, 20, 6}));
  EXPECT_THROW(queue.submit([&](handler& group) {
    group.set_arg(0, 1);
    group.parallel_for(sycl::range(2), kernel);
  }),
               sycl::invalid_parameter_error);
  EXPECT_THROW(queue.submit([&](handler& group) { group.single_task(kernel); }), sycl::nd_range_error);
}

TEST(Image, HasItsOlderFormWithFewerChannels) {
  using sycl::access_mode, sycl::image_channel_order, sycl::image_channel_type;
  const float source[] = {0, 1, -1, 0.5};
  std::int8_t written[4] = {};
  {
    sycl::image<2> from(source, image_channel_order::r, image_channel_type::fp32, {2, 2});
    sycl::image<1> to(written, image_channel_order::rg, image_channel_type::snorm_int8, 2);
    const sycl::sampler blend(sycl::coordinate_normalization_mode::unnormalized, sycl::addressing_mode::clamp_to_edge,
                              sycl::filtering_mode::linear);
    sycl::queue().submit([&](handler& group) {
      const auto in = from.get_access<sycl::float4, access_mode::read>(group);
      const auto out = to.get_access<sycl::float4, access_mode::write>(group);
      group.single_task([=] {
        const sycl::float4 between = in.read(sycl::float2(1, 1.5), blend);
        out.write(1, {between[0], between[3], 0.0F, 0.0F});
        out.write(0, in.read(sycl::int2(0, 1)));
      });
    });
  }
  EXPECT_EQ(std::vector<int>(written, written + 4), (std::vector{-127, 0, -32, 127}));
  EXPECT_ERROR(feature_not_supported, sycl::image<1>(image_channel_order::rgb, image_channel_type::unorm_short_565, 2));
}

TEST(Queue, GoesWithoutWaiting) {
  if (!sycl::device().has(sycl::aspect::usm_atomic_shared_allocations)) return;
  using Flag = sycl::atomic_ref<int, sycl::memory_order::seq_cst, sycl::memory_scope::system>;
  Shared<int> flag(1, 0, sycl::queue());
  const sycl::event spinning = sycl::queue().single_task([at = flag.data()] {
    while (Flag(*at) == 0) {
    }
    Flag(*at).store(2);
  });
  Flag(flag[0]).store(1);
  spinning.wait();
  EXPECT_EQ(flag[0], 2);
}

}  // namespace
