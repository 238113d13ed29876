// The syclcompat library: devices, memory, launches, maths and group functions.
#include <numeric>
#include <syclcompat.hpp>
#include <thread>

#include "in_kernels.h"

namespace {

namespace sc = syclcompat;
namespace properties = sycl::ext::oneapi::experimental;

template <class T>
std::vector<T> read(const T* memory, size_t count) {
  std::vector<T> values(count);
  sc::memcpy<T>(values.data(), memory, count);
  return values;
}

TEST(CompatDevices, EachThreadHasItsOwnCurrentOne) {
  const unsigned last = sc::device_count() - 1;
  std::thread([&] {
    sc::select_device(last);
    EXPECT_EQ(sc::get_device_id(sc::get_default_queue().get_device()), last);
  }).join();
  EXPECT_EQ(sc::get_current_device_id(), 0U);
  EXPECT_THROW(sc::select_device(last + 1), std::runtime_error);
  EXPECT_EQ(sc::get_current_device().get_device_info().get_name(),
            sc::get_current_device().get_info<sycl::info::device::name>());
}

// In a process of its own, because a filter cannot be undone.
TEST(CompatDevices, LeaveTheListWhenFilteredOut) {
  const auto count_after_filter = [] {
    sc::filter_device({"no device has this name"});
    std::_Exit(static_cast<int>(sc::device_count()));
  };
  EXPECT_EXIT(count_after_filter(), testing::ExitedWithCode(0), "");
}

TEST(CompatDevices, OwnTheirQueues) {
  sc::device_ext device;
  EXPECT_TRUE(device.default_queue()->is_in_order());
  sc::queue_ptr other = device.create_queue(false, false);
  device.set_default_queue(*other);
  device.destroy_queue(other);
  EXPECT_EQ(other, nullptr);
  EXPECT_FALSE(device.get_saved_queue()->is_in_order());
  device.reset();
  EXPECT_TRUE(device.get_saved_queue()->is_in_order());
}

TEST(CompatMemory, CopiesAndFillsBoxes) {
  std::vector<std::uint8_t> host(4 * 3 * 2);
  std::iota(host.begin(), host.end(), 0);
  const sc::pitched_data packed(host.data(), 4, 4, 3);
  const sc::pitched_data box = sc::malloc(sycl::range<3>(6, 4, 3));
  sc::memset(box, 99, {6, 4, 3});
  sc::memset_d16_async(box.get_data_ptr(), box.get_pitch(), 0x0807, 1, 2);
  sc::memcpy_async(box, {1, 1, 1}, packed, {2, 1, 0}, {2, 2, 2});
  sc::memcpy(packed, {}, box, {}, {4, 3, 2});
  EXPECT_EQ(host, (std::vector<std::uint8_t>{7,  8,  99, 99, 7,  8, 99, 99, 99, 99, 99, 99,
                                             99, 99, 99, 99, 99, 6, 7,  99, 99, 10, 11, 99}));
  EXPECT_THROW(sc::memcpy(box, {0, 0, 2}, packed, {}, {4, 3, 2}), sycl::exception);
  sc::wait_and_free(box.get_data_ptr());
  EXPECT_EQ(sc::malloc(sycl::range<3>(1UL << 32, 1UL << 32, 1)).get_data_ptr(), nullptr);
}

TEST(CompatMemory, PointersIntoBuffersReachKernels) {
  auto* values = static_cast<int*>(sc::detail::allocate(4, sizeof(int), sc::detail::Storage::buffer, sycl::queue()));
  sc::fill(values, 7, 4);
  sc::memset(values + 3, 0, sizeof(int));
  sc::get_default_queue().submit([&](sycl::handler& handler) {
    const sc::access_wrapper<int*> second(values + 1, handler);
    handler.single_task([=] { ++*second.get_raw_pointer(); });
  });
  EXPECT_EQ(read(values, 4), (std::vector{7, 8, 7, 0}));
  EXPECT_THROW(read(values + 1, 4), sycl::exception);
  sc::free(values);
  EXPECT_THROW(sc::get_buffer(values), std::runtime_error);
}

TEST(CompatMemory, KnowsItsPointers) {
  int* shared = sc::malloc_shared<int>(1);
  sc::pointer_attributes attributes;
  attributes.init(shared);
  EXPECT_TRUE(attributes.is_memory_shared());
  EXPECT_EQ(attributes.get_host_pointer(), shared);
  sc::enqueue_free({shared}, {sc::fill_async(shared, 3, 1)}).wait();
  EXPECT_EQ(sycl::get_pointer_type(shared, sc::get_default_context()), sycl::usm::alloc::unknown);
}

TEST(CompatMemory, VariablesStartWithTheirValues) {
  sc::constant_memory<int, 2> table(sycl::range<2>(2, 3), {{1, 2}, {4, 5, 6}});
  sc::global_memory<int, 0> factor(10);
  sc::shared_memory<int, 1> result(2);
  table.init();
  int* out = result.get_ptr();
  const int* scale = factor.get_ptr();
  sc::get_default_queue().submit([&](sycl::handler& handler) {
    const auto rows = table.get_access(handler);
    handler.parallel_for(2, [=](size_t row) { out[row] = *scale * rows[row][0] + rows[row][2]; });
  });
  sc::wait_and_throw();
  EXPECT_EQ(std::pair(result[0], result[1]), std::pair(10, 46));
  EXPECT_THROW((sc::global_memory<int, 1>(sycl::range<1>(1), {1, 2})), sycl::exception);
}

void mirror(int* out, unsigned* turns) {
  int* first = sc::local_mem<int[8]>();
  int* second = sc::local_mem<int[8]>();
  const size_t at = sc::local_id::y() * sc::local_range::x() + sc::local_id::x();
  first[at] = static_cast<int>(sc::global_id::x());
  second[at] = static_cast<int>(sc::global_id::y());
  sc::wg_barrier();
  out[sc::work_group_id::x() * 8 + at] = first[7 - at] * 10 + second[7 - at];
  sc::atomic_fetch_compare_inc(turns, 6);
}

TEST(CompatLaunch, PutsXLastAndKeepsLocalArraysApart) {
  sc::global_memory<int, 1> out(16);
  sc::global_memory<unsigned, 0> turns(0);
  sc::launch<mirror>(2, {4, 2}, out.get_ptr(), turns.get_ptr());
  EXPECT_EQ(read(out.get_ptr(), 16), (std::vector{31, 21, 11, 1, 30, 20, 10, 0, 71, 61, 51, 41, 70, 60, 50, 40}));
  EXPECT_EQ(read(turns.get_ptr(), 1)[0], 16U % 7);
  EXPECT_EQ(sc::compute_nd_range(10, 4).get_global_range()[0], 12U);
}

void mirror_tiles(int* image, size_t stride, int* visits) {
  int* tile = sc::local_mem<int[32]>();
  const size_t at = sc::local_id::y() * sc::local_range::x() + sc::local_id::x();
  int& pixel = image[sc::global_id::y() * stride + sc::global_id::x()];
  tile[at] = pixel;
  sc::wg_barrier();
  pixel = tile[31 - at];
  sc::atomic_fetch_add(visits + sc::work_group_id::x(), 1);
}

TEST(CompatLaunch, CoversPitchedMemoryWithAGridOfTwoDimensions) {
  constexpr int kWidth = 24, kHeight = 8;
  constexpr size_t kRowBytes = kWidth * sizeof(int);
  std::vector<int> image(kWidth * kHeight);
  std::iota(image.begin(), image.end(), 0);
  size_t pitch = 0;
  auto* pixels = static_cast<int*>(sc::malloc(pitch, kRowBytes, kHeight));
  int* visits = sc::malloc<int>(3);
  sc::memcpy(pixels, pitch, image.data(), kRowBytes, kRowBytes, kHeight);
  sc::memset(visits, 0, 3 * sizeof(int));
  sc::launch<mirror_tiles>(sc::dim3(3, 2), sc::dim3(8, 4), pixels, pitch / sizeof(int), visits);
  sc::memcpy(image.data(), kRowBytes, pixels, pitch, kRowBytes, kHeight);  // The default queue is in order.
  for (int at = 0; at < kWidth * kHeight; ++at) EXPECT_EQ(image[at], (at / kWidth ^ 3) * kWidth + (at % kWidth ^ 7));
  EXPECT_EQ(read(visits, 3), std::vector(3, 64));
  sc::free(pixels);
  sc::free(visits);
}

void reverse(int* out, char* memory) {
  memory[sc::local_id::x()] = static_cast<char>(sc::local_id::x());
  sc::wg_barrier();
  out[sc::global_id::x()] = static_cast<unsigned char>(memory[2 - sc::local_id::x()]);
}

TEST(CompatLaunch, ObeysItsPolicy) {
  using namespace sc::experimental;
  sc::global_memory<int, 1> out(6);
  namespace intel = sycl::ext::intel::experimental;
  const kernel_properties three{properties::work_group_size<3>, properties::use_root_sync,
                                intel::cache_config(intel::large_data)};
  EXPECT_EQ(three.props.get_property<intel::cache_config_key>().value, intel::large_data);
  const launch_properties pairs{properties::cuda::cluster_size(sycl::range<1>(2))};
  EXPECT_THROW(launch<reverse>(launch_policy{sc::dim3(2), sc::dim3(3), pairs, local_mem_size(3)}, out.get_ptr()),
               sycl::exception);
  launch<reverse>(launch_policy{sc::dim3(2), sc::dim3(3), three, local_mem_size(3)}, out.get_ptr());
  EXPECT_EQ(read(out.get_ptr(), 6), (std::vector{2, 1, 0, 2, 1, 0}));
  EXPECT_THROW(launch<reverse>(launch_policy{sc::dim3(1), sc::dim3(2), three, local_mem_size(3)}, out.get_ptr()),
               sycl::exception);
}

TEST(CompatMaths, BitsAndPackedWords) {
  check_on_both_sides([](int& failed_line, int one) {
    const unsigned word = 0x80ff017fU * one;
    REQUIRE(sc::bfe_safe<int>(word, 16, 4) == -1 && sc::bfe_safe(word, 28, 9) == 8 &&
            sc::bfe_safe<int>(word, 40, 1) == -1);
    REQUIRE(sc::bfi_safe(5U, word, 29, 8) == 0xa0ff017f && sc::funnelshift_l(word, 1, 36) == 0x18);
    REQUIRE(sc::byte_level_permute(word, 9, 0x0413) == 0x7f090180 && sc::reverse_bits(word) == 0xfe80ff01);
    REQUIRE(sc::ternary_logic_op(0xf0 * one, 0xcc, 0xaa, 0x1a) == 0x1a && sc::ffs(8 * one) == 4);
    REQUIRE(sc::vectorized_binary<sycl::uchar4>(word, 0x01010101, sc::add_sat()) == 0x81ff0280);
    REQUIRE(sc::vectorized_binary<sycl::char4>(word, 0, std::greater<>()) == 0xffff);
    REQUIRE(sc::vectorized_sum_abs_diff<sycl::char4>(word, 0) == 257 && sc::dp4a<int>(word, 0x01010101, 3) == 2);
    REQUIRE(sc::dp2a_hi(0x00020001U * one, word, 0) == 0x1ff);
    REQUIRE(sc::extend_add_sat<int>(word, one) == INT32_MAX && sc::extend_sub<int>(one, 3U, 5, sc::minimum()) == -2);
    REQUIRE(sc::extend_shl_sat_clamp<unsigned>(one, 40U) == ~0U && sc::extend_shr_wrap<int>(-8 * one, 33U) == -4);
    REQUIRE(sc::extend_vadd4_sat<unsigned>(word, word, 0) == 0xffff02fe && sc::extend_vmin2_add<int>(-one, 0, 5) == 3);
    REQUIRE(sc::extend_vcompare4(word, 0x7f7f7f7fU, std::greater<>()) == 0x01010000);
  });
}

TEST(CompatMaths, RealsAndComplexNumbers) {
  check_on_both_sides([](int& failed_line, int one) {
    const float nan = sycl::nan(1U * one);
    const sycl::half2 pair(nan, one);
    REQUIRE(!sc::compare(nan, 1.0f, std::not_equal_to<>()) &&
            sc::unordered_compare_both(pair, pair, std::equal_to<>()));
    REQUIRE(sc::compare_mask(pair, pair, std::equal_to<>()) == 0xffff0000 && same(sc::isnan(pair), sycl::half2(1, 0)));
    REQUIRE(sc::max(nan, 2.0) == 2 && sycl::isnan(sc::fmax_nan(pair, pair)[0]) && sc::min(-one, 2L) == -1);
    REQUIRE(sc::pow(2.0f, 3 * one) == 8 && sc::relu(-one) == 0 && sc::clamp(sycl::half(one), {2}, {3}) == 2);
    const sycl::float2 x(3 * one, 4), huge(0, 0x1p100f);
    REQUIRE(same(sc::cmul_add(x, sc::conj(x), x), sycl::float2(28, 4)) && sc::cabs(x) == 5 &&
            sc::length(&x[0], 2) == 5);
    REQUIRE(same(sc::cdiv(sc::cmul(x, huge), huge), x));
  });
}

TEST(CompatGroups, ShufflesStayInTheirRuns) {
  check_in_groups(sycl::nd_range<1>(64, 64), [](int& failed_line, sycl::nd_item<1> item) {
    const sycl::sub_group g = item.get_sub_group();
    const unsigned id = g.get_local_linear_id();
    REQUIRE(sc::select_from_sub_group(g, id, 9, 8) == id / 8 * 8 + 1);
    REQUIRE(sc::shift_sub_group_left(g, id, 3, 8) == (id % 8 < 5 ? id + 3 : id));
    REQUIRE(sc::shift_sub_group_right(g, id, 1) == (id % 32 == 0 ? id : id - 1));
    if (id % 2 == 0) REQUIRE(sc::experimental::permute_sub_group_by_xor(0x55555555, g, id, 2) == (id ^ 2));
    REQUIRE(sc::match_any_over_sub_group(g, 0xff, id % 2) == (id % 32 >= 8 ? 0U : 0x55U << id % 2));
    REQUIRE(sc::experimental::logical_group<1>(item, item.get_group(), 60).get_local_linear_range() ==
            (item.get_local_id(0) < 60 ? 60 : 4));
  });
}

TEST(CompatGroups, SortAndExchange) {
  check_in_groups(sycl::nd_range<3>({1, 1, 40}, {1, 1, 40}), [](int& failed_line, sycl::nd_item<3> item) {
    auto* memory = reinterpret_cast<std::uint8_t*>(sc::local_mem<int[512]>());
    const int id = static_cast<int>(item.get_local_id(2));
    float keys[8];
    for (int index = 0; index < 8; ++index) keys[index] = static_cast<float>((id * 8 + index) * 77 % 320 - 100);
    sc::group::group_radix_sort<float, 8>(memory).sort_descending_blocked_to_striped(item, keys);
    for (int index = 0; index < 8; ++index) REQUIRE(keys[index] == static_cast<float>(219 - id - 40 * index));
    sc::group::exchange<float, 8>(memory).striped_to_blocked(item, keys);
    item.barrier();
    sc::group::group_shuffle<float, 40>(memory).shuffle_left(item, keys, keys);
    REQUIRE(keys[7] == static_cast<float>(id == 39 ? -100 : 219 - 8 * (id + 1)));
  });
}

TEST(CompatKernels, ArgumentsComeFromEitherList) {
  struct {
    char small = 1;
    double large = 2;
  } packed;
  void* extra[] = {reinterpret_cast<void*>(1), &packed, nullptr};
  sc::args_selector<1, 1, void(char, sycl::nd_item<3>, double)> arguments(nullptr, extra);
  EXPECT_EQ(arguments.get<0>() + arguments.get<1>(), 3);
  EXPECT_THROW(sc::load_kernel_library("no such library"), std::runtime_error);
  EXPECT_THROW(sc::load_kernel_library_mem("not a shared library"), std::runtime_error);
}

}  // namespace
