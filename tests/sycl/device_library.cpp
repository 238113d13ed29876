// vec, marray, half, the built-in functions, atomics and the group algorithms.
#define SYCL_SIMPLE_SWIZZLES
#include <limits>

#include "in_kernels.h"

namespace {

using sycl::float4, sycl::half, sycl::int2, sycl::int4, sycl::rounding_mode;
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

TEST(Vec, SwizzlesReadAndWrite) {
  check_on_both_sides([](int& failed_line, int one) {
    int4 v{one, 2, 3, 4};
    REQUIRE(same(v.swizzle<3, 3, 0, 1>(), int4(4, 4, 1, 2)));
    REQUIRE(same(int4(v.hi(), v.even()), int4(3, 4, 1, 3)));
    REQUIRE(same(v.wzyx().lo() * 2 + v.xx(), int2(9, 7)));
    v.xy() = v.yx();
    v.odd() += 10;
    ++v.z();
    REQUIRE(same(v, int4(2, 11, 4, 14)));
    REQUIRE(same(v > 4, int4(0, -1, 0, -1)));
    REQUIRE(same(sycl::uchar2(100, 2) * (one + 2), sycl::uchar2(44, 6)));
  });
}

TEST(Vec, ConversionsRoundAsAsked) {
  check_on_both_sides([](int& failed_line, int one) {
    const float4 f = float4(2.5f, -1.5f, 3.5f, -0.75f) * one;
    REQUIRE(same(f.convert<int>(), int4(2, -1, 3, 0)));
    REQUIRE(same(f.convert<int, rounding_mode::rte>(), int4(2, -2, 4, -1)));
    REQUIRE(same(f.convert<int, rounding_mode::rtp>(), int4(3, -1, 4, 0)));
    const int2 odd = int2(2049, -2049) * one;
    REQUIRE(same(odd.convert<half, rounding_mode::rtn>(), sycl::half2(2048, -2050)));
    REQUIRE(same(odd.convert<half, rounding_mode::rtz>(), sycl::half2(2048, -2048)));
    REQUIRE(sycl::vec<int, 1>(one + (1 << 24)).convert<float, rounding_mode::rtp>()[0] == 0x1p24f + 2);
    REQUIRE(sycl::vec<float, 1>(one).as<sycl::uchar4>().w() == 0x3f);
  });
}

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
