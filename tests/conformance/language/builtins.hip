// Clang's builtins and unusual types, for which a device may have no instruction.
#include <string_view>

#include "checks.h"

using namespace conformance;

namespace {

constexpr dim3 kBlock(40);

TEST(Builtins, TakeRealsApart) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    const double x = check(-6.75) - threadIdx.x;
    double whole = 0;
    VERIFY(__builtin_modf(x, &whole) == -0.75 && whole == -6.0 - threadIdx.x);
    VERIFY(__builtin_modf(check(-HUGE_VAL), &whole) == 0 && whole == -HUGE_VAL);
    VERIFY(__builtin_signbit(__builtin_modf(check(-3.0), &whole)));
    int exponent = 0;
    VERIFY(__builtin_frexp(check(3.0) * (1L << threadIdx.x), &exponent) == 0.75 && exponent == 2 + int(threadIdx.x));
    VERIFY(__builtin_frexpf(check(0x1p-140F), &exponent) == 0.5F && exponent == -139);
    VERIFY(__builtin_frexpf16(check(_Float16{12}), &exponent) == 0.75F && exponent == 4);
    VERIFY(__builtin_lrint(x) == -7 - long{threadIdx.x} && __builtin_llrintf(check(2.5F)) == 2);
    VERIFY(__builtin_lround(check(-2.5)) == -3 && __builtin_llroundf(check(0x1p40F)) == 1LL << 40);
    VERIFY(__builtin_scalbln(check(3.0), check(4L)) == 48 && __builtin_scalblnf(1, check(1L << 40)) == HUGE_VALF);
    VERIFY(__builtin_nexttowardf(check(1.0F), 1 + 0x1p-50) == 1 + 0x1p-23F && __builtin_nexttoward(x, x) == x);
    VERIFY(__builtin_canonicalize(x) == x && __builtin_flt_rounds() == 1);
    VERIFY(__builtin_fabsl(__builtin_cbrtl(check(27.0)) - 3) < 1e-15 && __builtin_hypotl(check(3.0), 4) == 5);
    double sine = 0;
    double cosine = 0;
    __builtin_sincos(x, &sine, &cosine);
    VERIFY(fabs(sine - sin(x)) < 1e-15 && fabs(cosine - cos(x)) < 1e-15);
  });
}

TEST(Builtins, StrictArithmeticIsTheOrdinaryKind) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
#pragma clang fp exceptions(strict)
    const auto x = static_cast<float>(threadIdx.x);
    VERIFY(__builtin_sqrtf(x * x) == x && static_cast<unsigned>(x + 0.25F) == threadIdx.x);
    VERIFY(__builtin_fmod(check(7.0), 4) == 3 && __builtin_lrint(check(3.5)) == 4 &&
           __builtin_exp2f(check(3.0F)) > 7.9F);
  });
}

TEST(Builtins, IntegersOfAnyWidthCompute) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    using Odd = unsigned _BitInt(65);
    using Vast = _BitInt(120);
    const unsigned t = threadIdx.x;
    const Vast vast = (Vast{1} << (70 + t)) + 7;
    VERIFY(vast / (Vast{1} << check(69)) == Vast{2} << t && -vast % check(16) == -7);
    VERIFY(static_cast<double>(vast) == ldexp(1.0, 70 + int(t)) &&
           static_cast<Vast>(ldexp(1.0, 70 + int(t))) == vast - 7);
    VERIFY(__builtin_elementwise_fshl(Odd{1} << 64, Odd{1} << 64, Odd{t + 66}) == Odd{1} << t);
    VERIFY(__builtin_elementwise_fshr(Odd{1}, Odd{1}, Odd{t + 1}) == Odd{1} << (64 - t));
    VERIFY(__builtin_elementwise_fshl(Odd{5}, Odd{9}, Odd{check(65U)}) == 5);
    const __int128 wide = check(-1000) - int(t);
    VERIFY(static_cast<_Float16>(wide) == -1000.0F - t && static_cast<__int128>(static_cast<_Float16>(wide)) == wide);
    VERIFY(static_cast<__int128>(static_cast<__bf16>(__int128{1} << (70 + t))) == __int128{1} << (70 + t));
    __int128 product = 0;
    VERIFY(__builtin_mul_overflow(__int128{1} << 100, __int128{1} << t, &product) == (t >= 27));
    VERIFY(__builtin_popcountg(~Odd{t & 1}) == 65 - int(t & 1) && __builtin_clzg(Odd{1} << t) == 64 - int(t));
  });
}

using Bools = bool __attribute__((ext_vector_type(8)));
__device__ Bools some_bools = {true, false, true, true, false, false, false, true};

TEST(Builtins, VectorsAndComplexHalvesCompute) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    using Floats = float __attribute__((ext_vector_type(4)));
    using Longs = long __attribute__((ext_vector_type(4)));
    using Mask = bool __attribute__((ext_vector_type(4)));
    const auto t = static_cast<float>(threadIdx.x);
    const Floats x = {t, -1, 2.5F, 100};
    VERIFY(__builtin_reduce_maximum(x) == 100 && __builtin_elementwise_roundeven(x).z == 2);
    const Floats scaled = __builtin_elementwise_ldexp(x, Longs{1, check(1L << 32), -1, 0});
    VERIFY(scaled.x == 2 * t && scaled.y == -HUGE_VALF && scaled.z == 1.25F);
    const float values[] = {t, 1, 2, 3};
    const Mask mask = {true, false, threadIdx.x % 2 == 1, true};
    VERIFY(__builtin_masked_expand_load(mask, values, x).w == 1 + threadIdx.x % 2);

    VERIFY(some_bools[threadIdx.x % 8] == ((0x8d >> threadIdx.x % 8 & 1) != 0));

    const _Complex _Float16 infinite = {check(static_cast<_Float16>(HUGE_VALF)), static_cast<_Float16>(NAN)};
    const _Complex _Float16 z = {check(_Float16{3}), 4};
    VERIFY(__builtin_isinf(__real__(infinite * z)) && __real__(z / z) == 1 && __imag__(z * z) == 24);
  });
}

TEST(Builtins, StringsCompareAndCopy) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    const char* text = check("weft and warp") + threadIdx.x % 2;
    const size_t length = 13 - threadIdx.x % 2;
    VERIFY(__builtin_strlen(text) == length && __builtin_strchr(text, '\0') == text + length);
    VERIFY(__builtin_strrchr(text, 'w') == text + length - 4 && __builtin_strstr(text, "and") == text + length - 8);
    VERIFY(__builtin_memchr(text, 'p', length - 1) == nullptr && __builtin_strstr(text, "warps") == nullptr);
    VERIFY(__builtin_memcmp(text, "\xff", 1) < 0 && __builtin_strcmp(text, "e") > 0 &&
           __builtin_strncmp(text, text, 99) == 0);
    char copy[20];
    __builtin_strncat(__builtin_strcat(__builtin_strcpy(copy, text), check("s")), check("!?"), 1);
    __builtin_memmove(copy + 1, copy, length + 3);
    VERIFY(std::string_view(copy).ends_with("warps!") && std::string_view(copy).find(' ') == length - 8);
    VERIFY(__builtin_strncpy(copy, check("ab"), 5)[4] == '\0' && __builtin_bcmp(copy, check("ab"), 3) == 0);
  });
}

struct Pair {
  short first, second;
};

#pragma clang diagnostic ignored "-Watomic-alignment"
__global__ void count_in_sixteen_bytes(__int128* words) {
  __atomic_fetch_add(&words[0], __int128{1} << 60, __ATOMIC_RELAXED);
  __atomic_store_n(&words[2], __atomic_load_n(&words[1], __ATOMIC_ACQUIRE), __ATOMIC_RELEASE);
}

TEST(Builtins, AtomicsTakeSixteenBytes) {
  SKIP_UNLESS(device_properties().major >= 9, "older GPUs have no such instruction");
  DeviceBuffer<__int128> words(std::vector<__int128>{0, -3, 0});
  count_in_sixteen_bytes<<<4, 64>>>(words);
  finish_kernels();
  EXPECT_TRUE(words.read() == (std::vector<__int128>{__int128{256} << 60, -3, -3}));
}

TEST(Builtins, AtomicsTakeSmallIntegersAndStructs) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    __shared__ unsigned char bytes[4];
    alignas(4) __shared__ Pair pair;
    if (threadIdx.x < 4) bytes[threadIdx.x] = 0;
    if (threadIdx.x == 0) pair = {0, 0};
    __syncthreads();
    __atomic_fetch_add(&bytes[threadIdx.x % 4], 30, __ATOMIC_RELAXED);
#pragma clang diagnostic ignored "-Watomic-alignment"
    Pair* place = check(&pair);
    Pair seen{};
    __atomic_load(place, &seen, __ATOMIC_RELAXED);
    Pair next{};
    do {
      next = {static_cast<short>(seen.first + 1), static_cast<short>(seen.second - 2)};
    } while (!__atomic_compare_exchange(place, &seen, &next, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    __syncthreads();
    VERIFY(bytes[threadIdx.x % 4] == 300 % 256 && pair.first == 40 && pair.second == -80);
    VERIFY(__atomic_is_lock_free(check(4), place) && !__atomic_is_lock_free(check(3), place));
  });
}

TEST(Builtins, TheStackAndTheClockAreAlikeEverywhere) {
  check_on_device(1, kBlock, [] __device__(Checker check) {
    const unsigned long long start = __builtin_readsteadycounter();
    const unsigned count = threadIdx.x + 1;
    auto* numbers = static_cast<unsigned*>(__builtin_alloca(count * sizeof(unsigned)));
    for (unsigned i = 0; i < count; ++i) numbers[i] = i * i;
    __builtin_prefetch(numbers);
    VERIFY(numbers[check(count - 1)] == threadIdx.x * threadIdx.x);
    VERIFY(__builtin_return_address(0) == nullptr && __builtin_annotation(count, "note") == count);
    VERIFY(start != 0 && __builtin_readsteadycounter() >= start && __builtin_readcyclecounter() != 0);
  });
}

}  // namespace
