// marray, half, the built-in functions, atomics, the group algorithms and sycl::stream.
#define SYCL_SIMPLE_SWIZZLES
#include <limits>

#include "in_kernels.h"

namespace {

using sycl::half, sycl::int2;
using sycl::ext::oneapi::bfloat16;

static_assert(sizeof(sycl::float3) == 16 && alignof(sycl::double16) == 64 && std::is_trivial_v<sycl::half4>);
static_assert(std::numeric_limits<half>::max() == 65504 && std::numeric_limits<bfloat16>::epsilon() == 0x1p-7);
static_assert(sycl::known_identity_v<sycl::bit_and<>, unsigned> == ~0U);
static_assert(sycl::known_identity_v<sycl::minimum<half>, half> > 1e30f);
static_assert(!sycl::has_known_identity_v<sycl::bit_or<>, float>);

// A program's own function is not displaced by the built-in one of the same name.
template <class T>
constexpr int clamp(T, T, T) {
  return 7;
}
static_assert(clamp<half>(half(2), 0, 1) == 7);

TEST(Marray, WorksByElement) {
  check_on_both_sides([](int& failed_line, int one) {
    const sycl::marray<float, 5> m{sycl::mfloat3(one, 4, 9), 16, 25};
    REQUIRE(same(sycl::sqrt(m) - 1, sycl::marray<float, 5>(0, 1, 2, 3, 4)));
    REQUIRE(sycl::select(m, -m, m > 5)[2] == -9 && !sycl::any(m < 0));
  });
}

TEST(SmallFloats, RoundEachResult) {
  check_on_both_sides([](int& failed_line, int one) {
    const half big = 2048 * one;
    REQUIRE(big + 1 == 2048 && big + 1.0f == 2049);
    REQUIRE(sycl::nextafter(big, half(0)) == 2047 && sycl::fma(big, half(2), half(-1)) == 4096);
    REQUIRE(!sycl::isnormal(half(0x1p-15f * one)) && sycl::length(sycl::half2(300 * one, 400)) == 500);
    bfloat16 b = 256 * one;
    REQUIRE(b + 1 == 256 && (b += 2) == 258 && sycl::ext::oneapi::experimental::sqrt(b - 2) == 16);
  });
}

template <class T>
void check_maths(int& failed_line, T one) {
  const T inf = std::numeric_limits<T>::infinity();
  REQUIRE(near(sycl::exp(one), 2.718281828459045) && near(sycl::atan2pi(one, one), 0.25));
  REQUIRE(near(sycl::sinpi(one * 1001.25f), -0.7071067811865476) && sycl::cospi(one * 2.5f) == 0);
  REQUIRE(sycl::tanpi(one / 2) == inf && sycl::signbit(sycl::sinpi(-one)));
  REQUIRE(near(sycl::rootn(-27 * one, 3), -3) && sycl::isnan(sycl::rootn(-one, 2)) && sycl::pown(2 * one, -2) == 0.25);
  REQUIRE(sycl::isnan(sycl::powr(-one, one)) && sycl::isnan(sycl::powr(one, inf)) &&
          near(sycl::powr(4 * one, one / 2), 2));
  REQUIRE(sycl::maxmag(-3 * one, 2 * one) == -3 && sycl::ilogb(8 * one) == 3 && sycl::round(one * 2.5f) == 3);
  REQUIRE(near(sycl::native::exp(one), 2.718281828, 1e-4) && near(sycl::half_precision::log10(100 * one), 2, 1e-3));
  REQUIRE(sycl::smoothstep(0, 2 * one, one) == 0.5 && sycl::sign(-2 * one) == -1 && sycl::clamp(inf, 0, one) == 1);

  T whole;
  int number;
  REQUIRE(sycl::fract(-one / 4, &whole) == 0.75 && whole == -1 && sycl::fract(-1e-30f * one, &whole) < 1);
  REQUIRE(sycl::remquo(201 * one, 2 * one, &number) == 1 && number == 100);
  REQUIRE(near(sycl::lgamma_r(-one / 2, &number), 1.2655121234846454, 1e-5) && number == -1);
  int2 exponents;
  REQUIRE(same(sycl::frexp(sycl::vec<T, 2>(8 * one, 3), &exponents), sycl::vec<T, 2>(0.5, 0.75)));
  REQUIRE(same(exponents, int2(4, 2)));

  const sycl::vec<T, 3> x(one, 0, 0), y(0, 3, 4);
  REQUIRE(same(sycl::cross(x, y), sycl::vec<T, 3>(0, -4, 3)) && sycl::dot(y, y.zyx()) == 9);
  REQUIRE(near(sycl::normalize(y * one).z(), 0.8) && sycl::distance(x, x + y) == 5);
}

TEST(Builtins, Maths) {
  check_on_both_sides([](int& failed_line, int one) {
    check_maths<float>(failed_line, one);
    check_maths<double>(failed_line, one);
    REQUIRE(near(sycl::rootn(1e300 * one, 3), 1e100, 2e-15) && sycl::isnan(sycl::nan(1U * one)));
  });
}

TEST(Builtins, AreNoRivalsToTheStandardLibrary) {
  check_on_both_sides([](int& failed_line, int one) {
    using namespace std;
    using namespace sycl;
    REQUIRE(near(pow(2.0, 2 * one), 4) && fma(2.0f, one, 1.0) == 3 && min(one, 2) == 1 && sqrt(4.0f * one) == 2);
  });
}

TEST(Builtins, Integers) {
  check_on_both_sides([](int& failed_line, int one) {
    const auto byte = static_cast<std::int8_t>(100 * one);
    const std::uint64_t most = -std::int64_t{one};
    REQUIRE(sycl::add_sat(byte, byte) == 127 && sycl::sub_sat(0U, 1U * one) == 0 &&
            sycl::mad_sat(byte, byte, byte) == 127);
    REQUIRE(sycl::mul_hi(most, most) == most - 1 && sycl::mul_hi(-one, 2) == -1 && sycl::rhadd(most, most - 1) == most);
    REQUIRE(sycl::hadd(-3 * one, 0) == -2 && sycl::abs_diff(-one, 5) == 6 && sycl::abs(-byte) == 100);
    REQUIRE(sycl::clz(byte) == 1 && sycl::ctz(one - 1) == 32 && sycl::popcount(std::int8_t(-one)) == 8);
    REQUIRE(sycl::rotate(std::int8_t(-127 * one), std::int8_t(9)) == 3 && sycl::upsample(-one, 2U) == -0xfffffffeLL);
    REQUIRE(same(sycl::clamp(int2(-5, 5) * one, 0, 3), int2(0, 3)) && sycl::bitselect(one, 6, 3) == 2);
    REQUIRE(same(sycl::select(int2(1), int2(2), int2(one, -one)), int2(1, 2)) && sycl::select(1, 2, one) == 2);
  });
}

template <class T>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::acq_rel, sycl::memory_scope::device>;

struct Totals {
  int count, bits, old;
  unsigned highest;
  long lowest;
  float sum;
  double product;
  Totals* pointer;

  void add(int id) {
    ++Atomic<int>(count);
    Atomic<int>(bits) |= 1 << id % 8;
    Atomic<unsigned>(highest).fetch_max(-id);
    Atomic<long>(lowest).fetch_min(-id);
    Atomic<float>(sum) -= 0.5f;
    sycl::atomic_fetch_add(sycl::atomic<int>(sycl::global_ptr<int>(&old)), 2);
    const Atomic<double> factors(product);
    for (double seen = factors; id < 10 && !factors.compare_exchange_weak(seen, 2 * seen);) {
    }
    if (id == 0) Atomic<Totals*>(pointer) += 1;
  }
};

TEST(Atomics, LoseNoUpdate) {
  sycl::queue queue;
  Totals* totals = sycl::malloc_shared<Totals>(2, queue);
  totals[0] = totals[1] = {0, 0, 0, 0, 0, 0, 1, totals};
  for (int id = 0; id < 1000; ++id) totals[1].add(id);
  queue.parallel_for(1000, [=](size_t id) { totals->add(static_cast<int>(id)); }).wait_and_throw();
  for (const Totals& side : {totals[0], totals[1]}) {
    EXPECT_EQ(std::tuple(side.count, side.bits, side.old, side.highest, side.lowest),
              std::tuple(1000, 255, 2000, ~0U, -999));
    EXPECT_EQ(std::tuple(side.sum, side.product, side.pointer), std::tuple(-500, 1024, totals + 1));
  }
  sycl::free(totals, queue);
}

template <class Group>
void check_collectives(int& failed_line, Group g) {
  const long id = g.get_local_linear_id(), size = g.get_local_linear_range();
  REQUIRE(sycl::reduce_over_group(g, id, 7L, sycl::plus<>()) == 7 + size * (size - 1) / 2);
  REQUIRE(same(sycl::reduce_over_group(g, int2(id + 1, -id), sycl::minimum<>()), int2(1, 1 - size)));
  REQUIRE(sycl::exclusive_scan_over_group(g, id, sycl::plus<>()) == id * (id - 1) / 2);
  REQUIRE(sycl::inclusive_scan_over_group(g, id % 7 - 10.0f, sycl::maximum<>()) == sycl::min(id, 6) - 10);
  REQUIRE(sycl::group_broadcast(g, id * 3, size - 1) == 3 * (size - 1));
  REQUIRE(sycl::any_of_group(g, id == size - 1));
  REQUIRE(sycl::all_of_group(g, id == 0) == (size == 1));
  REQUIRE(sycl::none_of_group(g, id, [&](long x) { return x == size; }));
}

TEST(GroupAlgorithms, SuitGroupsOfAnySize) {
  for (const sycl::range<2> shape : {sycl::range(1, 1), sycl::range(5, 9), sycl::range(16, 16)}) {
    check_in_groups(sycl::nd_range<2>(shape * 2, shape), [](int& failed_line, sycl::nd_item<2> item) {
      check_collectives(failed_line, item.get_group());
      check_collectives(failed_line, item.get_sub_group());
    });
  }
}

TEST(GroupAlgorithms, FollowLinearOrderInTwoDimensionsAndReachGlobalMemory) {
  constexpr int kRows = 5, kColumns = 9, kSize = kRows * kColumns, kGroups = 3, kLength = 100;
  const sycl::queue queue;
  int* input = sycl::malloc_shared<int>(kLength, queue);
  int* scanned = sycl::malloc_shared<int>(kGroups * kLength, queue);
  for (int at = 0; at < kLength; ++at) input[at] = at;
  const sycl::nd_range<2> shape({kRows, kGroups * kColumns}, {kRows, kColumns});
  check_in_groups(shape, [=](int& failed_line, sycl::nd_item<2> item) {
    const auto group = item.get_group();
    const int t = group.get_local_linear_id(), g = group.get_group_linear_id();
    REQUIRE(sycl::group_broadcast(group, t * (g + 1), sycl::id<2>{3, 2}) == (3 * kColumns + 2) * (g + 1));
    int rounds = 0;
    while (sycl::any_of_group(group, rounds < t % 4 + g)) ++rounds;
    REQUIRE(rounds == 3 + g);
    REQUIRE(sycl::all_of_group(group, t + g < kSize) == (g == 0));
    REQUIRE(sycl::none_of_group(group, t + g == kSize + 1) == (g != 2));
    const int length = kLength - g;
    REQUIRE(sycl::joint_reduce(group, input, input + length, sycl::plus<>()) == length * (length - 1) / 2);
    sycl::joint_inclusive_scan(group, input, input + kLength, scanned + g * kLength, sycl::plus<>());
  });
  for (int at = 0; at < kGroups * kLength; ++at) EXPECT_EQ(scanned[at], at % kLength * (at % kLength + 1) / 2);
  sycl::free(input, queue);
  sycl::free(scanned, queue);
}

TEST(GroupAlgorithms, WorkOnRangesOfAnyLength) {
  check_in_groups(sycl::nd_range<1>(70 * 8, 70), [](int& failed_line, sycl::nd_item<1> item) {
    const auto g = item.get_group();
    const int length = 25 * static_cast<int>(item.get_group(0));
    int* values = *sycl::ext::oneapi::group_local_memory_for_overwrite<int[200]>(g);
    int* sums = *sycl::ext::oneapi::group_local_memory<int[200]>(g);
    if (g.leader()) {
      for (int at = 0; at < length; ++at) values[at] = at;
    }
    sycl::group_barrier(g);
    REQUIRE(sycl::joint_reduce(g, values, values + length, sycl::plus<>()) == length * (length - 1) / 2);
    REQUIRE(sycl::joint_any_of(g, values, values + length, [](int x) { return x == 99; }) == (length > 99));
    sycl::joint_exclusive_scan(g, values, values + length, sums, 5, sycl::plus<>());
    sycl::joint_inclusive_scan(g, values, values + length, values, sycl::plus<>());
    for (int at = 0; at < length; ++at) REQUIRE(sums[at] == 5 + at * (at - 1) / 2 && values[at] == at * (at + 1) / 2);
    REQUIRE(sums[length] == 0);
  });
}

TEST(SubGroups, ShuffleAndVote) {
  check_in_groups(sycl::nd_range<1>(128, 64), [](int& failed_line, sycl::nd_item<1>) {
    const sycl::sub_group g = sycl::ext::oneapi::this_work_item::get_nd_item<1>().get_sub_group();
    const unsigned id = g.get_local_linear_id(), size = g.get_local_linear_range();
    REQUIRE(sycl::shift_group_left(g, 1.0 * id, 2) == id + 2 || id + 2 >= size);
    REQUIRE(sycl::shift_group_right(g, id) == id - 1 || id == 0);
    REQUIRE(sycl::permute_group_by_xor(g, id, 5) == (id ^ 5));
    REQUIRE(sycl::select_from_group(g, half(id), size - 1 - id) == size - 1 - id);
    const auto odd = sycl::ext::oneapi::group_ballot(g, id % 2 == 1);
    std::uint8_t bits = 0;
    odd.extract_bits(bits, 1);
    REQUIRE(odd.count() == size / 2 && odd.find_low() == 1 && bits == 0x55 && (odd | ~odd).all());
  });
}

TEST(Stream, KeepsEachItemsLinesWhole) {
  sycl::queue queue{sycl::property::queue::in_order()};
  testing::internal::CaptureStdout();
  queue.submit([](sycl::handler& group) {
    const sycl::stream out{4096, 256, group};
    group.single_task([=] {
      out << "longer than a word " << -3 << ' ' << 2.5F << ' ' << sycl::half(1) << sycl::setw(4) << 7U << sycl::endl;
      out << sycl::hex << sycl::showbase << 255 << sycl::dec << sycl::fixed << sycl::setprecision(1) << ' '
          << sycl::float2(1, 2) << sycl::id{3, 4} << '\n';
    });
  });
  queue.submit([](sycl::handler& group) {
    const sycl::stream out{4096, 256, group};
    group.parallel_for(100, [=](sycl::id<1> at) { out << '<' << at[0] << '>' << sycl::endl; });
  });
  queue.wait();
  const std::string text = testing::internal::GetCapturedStdout();
  EXPECT_TRUE(text.starts_with("longer than a word -3 2.5 1   7\n0xff 1.0, 2.0{3, 4}\n")) << text;
  for (int at = 0; at < 100; ++at) EXPECT_NE(text.find("\n<" + std::to_string(at) + ">\n"), std::string::npos);
}

TEST(MultiPtr, ActsAsAPointer) {
  check_on_both_sides([](int& failed_line, int one) {
    int values[8] = {0, one, 2, 3, 4, 5, 6, 7};
    auto p = sycl::address_space_cast<sycl::access::address_space::private_space, sycl::access::decorated::no>(values);
    const sycl::raw_generic_ptr<const int> q = p + 3;
    ++p;
    REQUIRE(*p == 1 && q[1] == 4 && q - p == 2 && p < q && p != nullptr);
    int2 pair;
    pair.load(1, q);
    REQUIRE(same(pair, int2(5, 6)));
  });
}

}  // namespace
