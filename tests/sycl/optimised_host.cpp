// This file's host code is built with -O2, for the parts of the headers that an optimiser could break: vec, which
// reinterprets its storage, and local accessors, which the runtime finds inside a kernel's captures.
#define SYCL_SIMPLE_SWIZZLES
#include "in_kernels.h"

namespace {

using sycl::float4, sycl::half, sycl::int2, sycl::int4, sycl::rounding_mode;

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
    v.swizzle<2, 0>() = int2(50, 60);
    REQUIRE(same(sycl::select(v, -v, float4(2.5f, -1.5f, 3.5f, -0.75f) * one < 0.0f), int4(60, -11, 50, -14)));
    REQUIRE(same(sycl::uchar2(100, 2) * (one + 2), sycl::uchar2(44, 6)));
  });
}

TEST(Vec, ConversionsRoundAsAsked) {
  check_on_both_sides([](int& failed_line, int one) {
    const float4 f = float4(2.5f, -1.5f, 3.5f, -0.75f) * one;
    REQUIRE(same(f.convert<int>(), int4(2, -1, 3, 0)));
    REQUIRE(same(f.convert<int, rounding_mode::rte>(), int4(2, -2, 4, -1)));
    REQUIRE(same(f.convert<int, rounding_mode::rtp>(), int4(3, -1, 4, 0)));
    REQUIRE(same(f.convert<int, rounding_mode::rtn>(), int4(2, -2, 3, -1)));
    REQUIRE(same(f.convert<int, rounding_mode::rtz>(), int4(2, -1, 3, 0)));
    const int2 odd = int2(2049, -2049) * one;
    REQUIRE(same(odd.convert<half, rounding_mode::rtn>(), sycl::half2(2048, -2050)));
    REQUIRE(same(odd.convert<half, rounding_mode::rtz>(), sycl::half2(2048, -2048)));
    REQUIRE(sycl::vec<int, 1>(one + (1 << 24)).convert<float, rounding_mode::rtp>()[0] == 0x1p24f + 2);
    REQUIRE(sycl::vec<float, 1>(one).as<sycl::uchar4>().w() == 0x3f);
    const auto bytes = sycl::vec<int, 1>(one + 0x04030200).as<sycl::uchar4>();
    REQUIRE(same((bytes * static_cast<unsigned char>(100)).convert<int>(), int4(100, 200, 300 % 256, 400 % 256)));
  });
}

TEST(LocalAccessors, OfMixedTypesAndRanksAreAlignedSeparateAndPrivateToAGroup) {
  constexpr int kRows = 6, kColumns = 7, kSize = kRows * kColumns, kGroups = 20;
  for (const int letter_count : {3, 41}) {  // The same kernel gets two layouts.
    expect_no_failed_line([&](sycl::queue& queue, int* line) {
      return queue.submit([&](sycl::handler& group) {
        const sycl::local_accessor<char> letters(letter_count, group);
        const sycl::local_accessor<sycl::float8> wide(kSize, group);
        const sycl::local_accessor<short, 2> tile({kRows, kColumns}, group);
        const sycl::local_accessor<long long, 0> single(group);
        group.parallel_for(sycl::nd_range<1>{kGroups * kSize, kSize}, [=](sycl::nd_item<1> item) {
          int& failed_line = *line;
          const int t = item.get_local_id(0), g = item.get_group(0);
          long long& scalar = single;
          if (t < letter_count) letters[t] = static_cast<char>('A' + t);
          wide[t] = sycl::float8(t + g);
          tile[t / kColumns][t % kColumns] = static_cast<short>(t * g);
          if (item.get_group().leader()) scalar = g + 1;
          sycl::group_barrier(item.get_group());

          REQUIRE(letters[t % letters.size()] == 'A' + t % letter_count);
          REQUIRE(wide[kSize - 1 - t][7] == kSize - 1 - t + g);
          REQUIRE(tile[sycl::id<2>(t % kRows, t / kRows)] == (t % kRows * kColumns + t / kRows) * g);
          REQUIRE(scalar == g + 1);
          REQUIRE(reinterpret_cast<uintptr_t>(&wide[0]) % alignof(sycl::float8) == 0);
          REQUIRE(reinterpret_cast<uintptr_t>(&scalar) % alignof(long long) == 0);
        });
      });
    });
  }
}

}  // namespace
