// C++ and the C library in kernels.
#undef NDEBUG
#include <cassert>
#include <cstdarg>
#include <cstring>

#include "checks.h"

namespace conformance {
namespace {

using testing::ExitedWithCode;

template <class T, int kThreads, class Combine>
__global__ __launch_bounds__(kThreads) void fold(const T* __restrict__ values, T* result, Combine combine) {
  __shared__ T partial[kThreads];
  partial[threadIdx.x] = __ldg(values + threadIdx.x);
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] = combine(partial[threadIdx.x], partial[threadIdx.x + half]);
  }
  if (threadIdx.x == 0) *result = partial[0];
}

TEST(Cxx, KernelTemplatesTakeLambdas) {
  DeviceBuffer<int2> values(tabulate(256, [](size_t i) { return int2(i, -1); }));
  DeviceBuffer<int2> result(1);
  const int2 extra(0, 2);
  fold<int2, 256><<<1, 256>>>(values, result, [=](auto a, auto b) { return a + b + extra; });
  finish_kernels();
  EXPECT_EQ(result.read()[0], int2(255 * 128, 254));
}

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__device__ __noinline__ bool is_odd(unsigned n);
__device__ __noinline__ bool is_even(unsigned n) { return n == 0 || is_odd(n - 1); }
__device__ __noinline__ bool is_odd(unsigned n) { return n != 0 && is_even(n - 1); }

TEST(Cxx, FunctionsRecurse) {
  const auto inputs = tabulate(40, [](int i) { return i % 10; });
  const int sequence[] = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34};
  EXPECT_EQ(map_on_device<int>(inputs, [] __device__(int n) { return is_even(n) ? fibonacci(n) : -fibonacci(n); }),
            tabulate(40, [&](int i) { return i % 2 == 0 ? sequence[i % 10] : -sequence[i % 10]; }));
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it is what is tested.
__device__ double weighted_sum(int pairs, ...) {
  va_list rest;
  va_start(rest, pairs);
  double sum = 0;
  for (int pair = 0; pair < pairs; ++pair) {
    const int weight = va_arg(rest, int);
    sum += weight * va_arg(rest, double);
  }
  va_end(rest);
  return sum;
}

TEST(Cxx, FunctionsMayBeVariadic) {
  EXPECT_EQ(map_on_device<double>(tabulate(40, [](int i) { return i; }),
                                  [] __device__(int n) { return weighted_sum(1 + n % 2, n, 0.5F, 3, 2.0 * n); }),
            tabulate(40, [](int i) { return 0.5 * i + (i % 2 == 0 ? 0 : 6 * i); }));
}

TEST(Cxx, LongDoubleComputesAsDouble) {
  EXPECT_EQ(map_on_device<double>(tabulate(40, [](int i) { return i; }),
                                  [] __device__(int n) {
                                    const long double half = n * 0.5L;
                                    return static_cast<double>(std::fabs(1 - half));
                                  }),
            tabulate(40, [](int i) { return std::fabs(1 - 0.5 * i); }));
}

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};

struct Square : Shape {
  __device__ explicit Square(int length) : side(length) {}
  __device__ int area() const override { return side * side; }
  int side;
};

struct Box final : Square {
  __device__ Box(int length, int* count) : Square(length), destroyed(count) {}
  __device__ ~Box() override { atomicAdd(destroyed, 1); }
  __device__ int area() const override { return 6 * Square::area(); }
  int* destroyed;
};

TEST(Cxx, ObjectsKeepTheirTypeFromKernelToKernel) {
  DeviceBuffer<int> destroyed(1);
  const auto shapes = map_on_device<Shape*>(tabulate(99, [](int i) { return i; }),
                                            [count = destroyed.data()] __device__(int i) -> Shape* {
                                              return i % 3 == 0 ? new Box(i, count) : new Square(i);
                                            });
  const auto areas = map_on_device<int>(shapes, [] __device__(Shape * shape) {
    const int area = shape->area();
    delete shape;
    return area;
  });
  EXPECT_EQ(areas, tabulate(99, [](int i) { return i * i * (i % 3 == 0 ? 6 : 1); }));
  EXPECT_EQ(destroyed.read()[0], 33);
}

__device__ int twice(int x) { return 2 * x; }
__device__ int negate(int x) { return -x; }
__device__ int (*operations[])(int) = {twice, negate};
__constant__ int primes[] = {2, 3, 5, 7};

TEST(Cxx, TablesHoldValuesAndFunctions) {
  check_on_device(2, 50, [] __device__(Checker check) {
    const int t = threadIdx.x;
    VERIFY(operations[t % 2](primes[t % 4]) == (t % 4 == 0 ? 4 : t % 4 == 1 ? -3 : t % 4 == 2 ? 10 : -7));
  });
}

constexpr int kRing = 70;
using Function = int (*)(int);

__device__ int recurse(int x) { return fibonacci(x % 11); }
__device__ int add_own_id(int x) { return x + 1000 * static_cast<int>(threadIdx.x); }

__device__ int take_from_neighbour(int x) {
  __shared__ int ring[kRing];
  ring[threadIdx.x] = x;
  __syncthreads();
  return ring[(threadIdx.x + 1) % kRing];
}

__device__ Function by_lane[] = {negate, recurse, add_own_id};
__device__ Function with_barrier = take_from_neighbour;

__global__ void call_twice(int* out, Function second) {
  const int t = threadIdx.x;
  const int mine = by_lane[t % 3](t);
  __syncthreads();
  out[t] = second(mine);
}

TEST(Cxx, AFunctionBehindAPointerMayRecurseReadIdsOrHoldABarrier) {
  const DeviceBuffer<int> out(kRing);
  Function second = nullptr;
  ASSERT_HIP(hipMemcpyFromSymbol(static_cast<void*>(&second), HIP_SYMBOL(with_barrier), sizeof second));
  call_twice<<<1, kRing>>>(out, second);
  finish_kernels();
  const int sequence[] = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55};
  EXPECT_EQ(out.read(), tabulate(kRing, [&](int t) {
              const int neighbour = (t + 1) % kRing;
              const int results[] = {-neighbour, sequence[neighbour % 11], 1001 * neighbour};
              return results[neighbour % 3];
            }));
}

TEST(Cxx, TheStandardLibrarysPlainPartsWork) {
  check_on_device(1, 8, [] __device__(Checker check) {
    const int t = threadIdx.x;
    std::array<int, 8> squares{};
    for (int i = 0; i < 8; ++i) squares[i] = i * i;
    const auto [low, high] = std::make_tuple(std::min(t, 3), std::max(t, 3));
    VERIFY(squares[low] + squares[high] == t * t + 9);
    VERIFY(std::isnan(std::sqrt(-1.0F - t)) && std::isinf(std::numeric_limits<double>::max() * (t + 2)));
    VERIFY(std::abs(-t) == t && std::floor(t + 0.5) == t && pow(t, 2) == t * t);
  });
}

TEST(CLibrary, AllocatesFillsAndCopiesAnyLength) {
  check_on_device(2, 40, [] __device__(Checker check) {
    const size_t length = threadIdx.x;
    auto* bytes = static_cast<char*>(malloc(100));
    VERIFY(reinterpret_cast<uintptr_t>(bytes) % 16 == 0);
    memset(bytes, 'a', 100);
    std::memset(bytes, 'b', length);
    std::memcpy(bytes + 51, bytes, length + 1);
    for (size_t i = 0; i < 49; ++i) VERIFY(bytes[51 + i] == (i < length ? 'b' : 'a'));
    free(bytes);
  });
}

__global__ void fail_in_thread(unsigned asserting, unsigned aborting) {
  assert(threadIdx.x != asserting);
  if (threadIdx.x == aborting) abort();
}

// A kernel's failure lasts for the whole process, so each of these launches runs in a process of its own.
void exit_with_result(unsigned asserting, unsigned aborting) {
  fail_in_thread<<<1, 64>>>(asserting, aborting);
  std::_Exit(hipDeviceSynchronize() == hipErrorLaunchFailure ? 3 : 0);
}

TEST(CLibrary, AssertAndAbortFailTheLaunch) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(exit_with_result(99, 99), ExitedWithCode(0), "");
  EXPECT_EXIT(exit_with_result(40, 99), ExitedWithCode(3), "cxx.hip:[0-9]+.*threadIdx.x != asserting");
  EXPECT_EXIT(exit_with_result(99, 40), ExitedWithCode(3), "");
}

}  // namespace
}  // namespace conformance
