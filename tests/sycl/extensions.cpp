// DPC++'s extensions.
#include <complex>
#include <numeric>

#include "expect_error.h"
#include "in_kernels.h"

namespace {

namespace dpcpp = sycl::ext::oneapi::experimental;

// Programs expect these of <sycl/sycl.hpp> alone.
static_assert(std::is_same_v<sycl::opencl::cl_half, sycl::half> && std::is_same_v<sycl::cl_int4, sycl::int4>);
static_assert(std::is_same_v<decltype(dpcpp::printf("%d", 1)), int>);

/// Each command appends a decimal digit, so the number tells the order.
class Graph : public testing::Test {
 protected:
  Graph() { *digits = 0; }
  ~Graph() override { sycl::free(digits, queue); }

  auto append(int digit) const {
    return [=, number = digits](sycl::handler& group) { group.single_task([=] { *number = *number * 10 + digit; }); };
  }

  sycl::queue queue{sycl::property::queue::in_order()};
  long* digits = sycl::malloc_shared<long>(1, queue);
};

TEST_F(Graph, RunsWhatWasRecordedOnlyWhenAsked) {
  sycl::queue other;
  long copy = 0;
  dpcpp::command_graph graph{queue.get_context(), queue.get_device()};
  graph.begin_recording(queue);
  queue.submit(append(1));
  const sycl::event recorded =
      queue.submit([&](sycl::handler& group) { group.host_task([&] { *digits = *digits * 10 + 2; }); });
  queue.submit(append(3));
  other.memcpy(&copy, digits, sizeof copy, queue.submit(append(4)));
  EXPECT_EQ(other.ext_oneapi_get_state(), dpcpp::queue_state::recording);
  EXPECT_ERROR(invalid, queue.wait());
  EXPECT_ERROR(invalid, recorded.wait());
  EXPECT_ERROR(invalid, graph.begin_recording(queue));
  graph.end_recording();
  queue.wait();
  EXPECT_EQ(*digits, 0);

  const auto executable = graph.finalize();
  other.ext_oneapi_graph(executable);
  queue.ext_oneapi_graph(executable);
  queue.submit(append(5)).wait();
  EXPECT_EQ(copy, 12341234);
  EXPECT_EQ(*digits, 123412345);
}

TEST_F(Graph, ObeysItsEdgesNestsAndUpdates) {
  dpcpp::command_graph graph{queue};
  const dpcpp::node last = graph.add(append(3));
  const dpcpp::node first = graph.add(append(1));
  const dpcpp::node middle = graph.add(append(2), {dpcpp::property::node::depends_on(first)});
  graph.make_edge(middle, last);
  EXPECT_ERROR(invalid, graph.make_edge(last, first));
  EXPECT_EQ(graph.get_root_nodes(), std::vector{first});
  EXPECT_EQ(last.get_predecessors(), std::vector{middle});

  auto executable = graph.finalize({dpcpp::property::graph::updatable()});
  dpcpp::command_graph outer{queue};
  outer.add([&](sycl::handler& group) { group.ext_oneapi_graph(executable); });
  outer.add(append(4), {dpcpp::property::node::depends_on_all_leaves()});
  queue.ext_oneapi_graph(executable);
  executable.update(outer);
  queue.ext_oneapi_graph(executable).wait();
  EXPECT_EQ(*digits, 1231234);
  EXPECT_ERROR(invalid, graph.finalize().update(outer));
}

TEST_F(Graph, ReducesIntoBuffers) {
  sycl::buffer<int> total{1};
  sycl::host_accessor(total).begin()[0] = 0;
  const auto sum = [&](sycl::handler& group) {
    group.parallel_for(sycl::range<2>(37, 71), sycl::reduction(total, group, sycl::plus<>()),
                       [](sycl::item<2> item, auto& part) { part += item.get_linear_id(); });
  };
  EXPECT_ERROR(invalid, dpcpp::command_graph{queue}.add(sum));
  dpcpp::command_graph graph{queue, {dpcpp::property::graph::assume_buffer_outlives_graph()}};
  graph.add(sum);
  const auto executable = graph.finalize();
  for (int runs = 1; runs <= 3; ++runs) {
    queue.ext_oneapi_graph(executable);
    EXPECT_EQ(sycl::host_accessor(total)[0], runs * (37 * 71) * (37 * 71 - 1) / 2);
  }
}

TEST(Extensions, DescribeQueuesKernelsAndDevices) {
  namespace priorities = sycl::ext::oneapi::property::queue;
  EXPECT_ERROR(invalid, sycl::queue({priorities::priority_low(), priorities::priority_high()}));
  sycl::queue queue{{priorities::priority_high(), priorities::discard_events()}};
  EXPECT_TRUE(queue.has_property<priorities::discard_events>());
  queue.single_task<class Described>([] {}).wait();

  const sycl::device device = queue.get_device();
  const auto kernel =
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context()).get_kernel<Described>();
  using MostGroups = dpcpp::info::kernel_queue_specific::max_num_work_groups;
  EXPECT_GE(kernel.ext_oneapi_get_info<MostGroups>(queue, sycl::range<2>(2, 16), 0),
            device.get_info<sycl::info::device::max_compute_units>());
  EXPECT_EQ(kernel.ext_oneapi_get_info<MostGroups>(queue, 4096, 0), 0U);
  EXPECT_EQ(device.get_info<dpcpp::info::device::max_work_groups<2>>(), sycl::id<2>(65535, INT_MAX));
  const auto free_bytes = device.get_info<sycl::ext::intel::info::device::free_memory>();
  EXPECT_GT(free_bytes, 0U);
  EXPECT_LE(free_bytes, device.get_info<sycl::info::device::global_mem_size>());
}

TEST(Extensions, GroupsLoadStoreAndSplit) {
  check_in_groups(sycl::nd_range<1>(32, 32), [](int& failed_line, sycl::nd_item<1> item) {
    const auto g = item.get_group();
    const int own = item.get_local_id(0);
    int* memory = *sycl::ext::oneapi::group_local_memory_for_overwrite<int[64]>(g);
    dpcpp::group_store(g, sycl::int2(2 * own, 2 * own + 1), memory);
    int striped[2];
    dpcpp::group_load(g, memory, sycl::span{striped}, dpcpp::properties{dpcpp::data_placement_striped});
    REQUIRE(striped[0] == own && striped[1] == own + 32);

    const bool is_chosen = own % 4 == 1;
    const auto part = dpcpp::get_ballot_group(item.get_sub_group(), is_chosen);
    REQUIRE(part.get_local_linear_range() == (is_chosen ? 8 : 24));
    REQUIRE(sycl::inclusive_scan_over_group(g, 1, 10, sycl::plus<>()) == 11 + own);
    if (!is_chosen) return;
    REQUIRE(part.get_local_id() == own / 4 && sycl::group_broadcast(part, own, 2) == 9);
    REQUIRE(sycl::reduce_over_group(part, own, sycl::plus<>()) == 120 && sycl::all_of_group(part, own % 2 == 1));
    const auto together = dpcpp::this_kernel::get_opportunistic_group();
    REQUIRE(sycl::group_broadcast(together, own, together.get_local_id()) == own);
  });
}

/// Adds its sub-group's size to what a work-item of another work-group stored.
struct AcrossGroups {
  int* values;

  auto get(dpcpp::properties_tag) const { return dpcpp::properties{dpcpp::use_root_sync, dpcpp::sub_group_size<8>}; }

  void operator()(sycl::nd_item<1> item) const {
    const auto root = item.ext_oneapi_get_root_group();
    const int own = root.get_local_id();
    values[own] = own;
    sycl::group_barrier(root);
    const int opposite = values[root.get_local_linear_range() - 1 - own];
    sycl::group_barrier(root);
    values[own] = opposite + item.get_sub_group().get_local_linear_range();
  }
};

TEST(Extensions, KernelsHavePropertiesAndRootGroups) {
  sycl::queue queue{sycl::property::queue::in_order()};
  int* values = sycl::malloc_shared<int>(64, queue);
  dpcpp::nd_launch(queue, sycl::nd_range<1>(64, 32), AcrossGroups{values});
  queue.wait();
  for (int at = 0; at < 64; ++at) EXPECT_EQ(values[at], 63 - at + 8);
  EXPECT_ERROR(nd_range, queue.parallel_for(sycl::nd_range<1>(1 << 30, 32), AcrossGroups{values}));

  const auto in_fours = [&](size_t size) {
    queue.parallel_for(sycl::nd_range<1>(8, size), dpcpp::properties{dpcpp::work_group_size<4>},
                       [=](sycl::nd_item<1> item) { values[item.get_global_id(0)] = item.get_group(0); });
  };
  EXPECT_ERROR(nd_range, in_fours(8));
  in_fours(4);
  int last = 0;
  dpcpp::submit_with_event(queue, [&](sycl::handler& group) { dpcpp::copy(group, values + 7, &last, 1); }).wait();
  EXPECT_EQ(last, 1);
  sycl::free(values, queue);
}

TEST(Extensions, ClustersOfSeveralWorkGroupsAreRefused) {
  sycl::queue queue;
  int* launches = sycl::malloc_shared<int>(1, queue);
  *launches = 0;
  const auto count = [=](sycl::nd_item<1> item) {
    if (item.get_global_id(0) == 0) ++*launches;
  };
  const sycl::nd_range<1> range(2, 1);
  const auto clusters = [](size_t size) { return dpcpp::properties{dpcpp::cuda::cluster_size<1>(size)}; };
  EXPECT_ERROR(feature_not_supported, queue.parallel_for(range, clusters(2), count));
  EXPECT_ERROR(feature_not_supported, dpcpp::nd_launch(queue, dpcpp::launch_config(range, clusters(2)), count));
  queue.parallel_for(range, clusters(1), count).wait();
  EXPECT_EQ(*launches, 1);
  sycl::free(launches, queue);
}

TEST(Kernel, UsesComplexNumbersAndAssert) {
  check_on_both_sides([](int& failed_line, int one) {
    assert(one == 1);
    const auto is = [](auto z, double real, double imaginary) {
      return near(z.real(), real) && near(z.imag(), imaginary);
    };
    const std::complex<float> z(3 * one, 4), infinite(INFINITY * one, NAN);
    REQUIRE(is(z * z, -7, 24) && is(z / std::complex<float>(1, 2), 2.2, -0.4) && near(std::abs(z), 5));
    REQUIRE(is(std::sqrt(-z), 1, -2) && is(std::exp(std::log(std::complex<double>(z))), 3, 4));
    REQUIRE(is(std::complex<double>(1e300 * one, 1e300) / std::complex<double>(0, 2e300), 0.5, -0.5));
    REQUIRE(sycl::isinf((z * infinite).real()) && is(z / infinite, 0, 0));
  });
}

template <sycl::access::address_space Space>
bool lies_in(int* address) {
  return sycl::address_space_cast<Space, sycl::access::decorated::no>(address).get() == address;
}

TEST(MultiPtr, IsNullOutsideItsSpace) {
  check_in_groups(sycl::nd_range<1>(96, 48), [](int& failed_line, sycl::nd_item<1> item) {
    const auto spaces_of = [](int* address) {
      using enum sycl::access::address_space;
      return lies_in<global_space>(address) + 2 * lies_in<local_space>(address) + 4 * lies_in<private_space>(address);
    };
    int own = 0;
    int* shared = sycl::ext::oneapi::group_local_memory_for_overwrite<int>(item.get_group());
    REQUIRE(spaces_of(&failed_line) == 1 && spaces_of(shared) == 2 && spaces_of(&own) == 4);
    // The compiler cannot see where these lie.
    int* const addresses[] = {&failed_line, shared, &own};
    const size_t which = item.get_global_id(0) % 3;
    REQUIRE(spaces_of(addresses[which]) == 1 << which);
  });
}

TEST(Vec, IsClearedByBracesAndConvertsToClangsVectors) {
  check_on_both_sides([](int& failed_line, int one) {
    sycl::half2 halves(one);
    sycl::mint2 pair(one);
    halves = {};
    pair = {};
    REQUIRE(same(halves, 0) && same(pair, 0));
    const sycl::float3::vector_t native = sycl::float3(one, 2, 3);
    REQUIRE(same(sycl::float3(native.zyx), sycl::float3(3, 2, 1)));
  });
}

}  // namespace
