// The host interface: values that ROCm gives, distributions, streams, graphs, devices and bad arguments.
#include <gtest/gtest.h>

#include <hiprand/hiprand.hpp>
#include <rocrand/rocrand.hpp>

#include "managed.h"

namespace {

#define OK(call) EXPECT_EQ(int(call), 0)

constexpr unsigned long long kSeed = 0x123456789abcdef1;
constexpr size_t kSubsequences = 131072;

class Generator {
 public:
  explicit Generator(rocrand_rng_type type, decltype(&rocrand_create_generator) create = rocrand_create_generator) {
    OK(create(&handle_, type));
    OK(rocrand_set_seed(handle_, kSeed));
  }
  Generator(const Generator&) = delete;
  ~Generator() { OK(rocrand_destroy_generator(handle_)); }

  operator rocrand_generator() const { return handle_; }

  /// Asks for `count` values, `skew` places after an aligned address, and checks that their neighbours are untouched.
  template <class T, class... Parameters>
  std::vector<T> get(rocrand_status (*fill)(rocrand_generator, T*, size_t, Parameters...), size_t count,
                     size_t skew = 0, std::type_identity_t<Parameters>... parameters) const {
    const Managed<T> memory(32 + skew + count + 1);
    OK(fill(handle_, memory.data() + 32 + skew, count, parameters...));
    const std::vector<T> all = memory.finished();
    EXPECT_TRUE(double(all[31 + skew]) == 0 && double(all.back()) == 0);
    return {all.begin() + 32 + skew, all.end() - 1};
  }

 private:
  rocrand_generator handle_ = nullptr;
};

/// A digest of values in their order.
template <class T>
uint64_t digest(const std::vector<T>& values) {
  uint64_t sum = 0;
  for (const T value : values) sum = sum * 1000003 + value;
  return sum;
}

template <class T>
void expect_moments(const std::vector<T>& values, double mean, double deviation) {
  double sum = 0, squares = 0;
  for (const T value : values) sum += double(value), squares += (double(value) - mean) * (double(value) - mean);
  EXPECT_NEAR(sum / values.size(), mean, deviation * 0.03);
  EXPECT_NEAR(std::sqrt(squares / values.size()), deviation, deviation * 0.03);
}

TEST(RandGenerators, GiveRocmsValues) {
  const std::pair<rocrand_rng_type, uint64_t> known[] = {
      {ROCRAND_RNG_PSEUDO_XORWOW, 0x5ebb64281bfb7387},
      {ROCRAND_RNG_PSEUDO_MRG32K3A, 0x88a3a9213eb28ca0},
      {ROCRAND_RNG_PSEUDO_MRG31K3P, 0x9b63487da072c85f},
      {ROCRAND_RNG_PSEUDO_LFSR113, 0xc93eb1c3efe9c539},
      {ROCRAND_RNG_PSEUDO_PHILOX4_32_10, 0xfb189865f5d57249},
      {ROCRAND_RNG_PSEUDO_THREEFRY2_32_20, 0xbe2b1eeaced3f028},
      {ROCRAND_RNG_PSEUDO_THREEFRY4_32_20, 0xaafb3279867c6aca},
      {ROCRAND_RNG_PSEUDO_THREEFRY2_64_20, 0x68458f177d0ad2fb},
      {ROCRAND_RNG_PSEUDO_THREEFRY4_64_20, 0xd5b46fb3bd6e3265},
      {ROCRAND_RNG_QUASI_SOBOL32, 0x92232a8515ffd224},
      {ROCRAND_RNG_QUASI_SOBOL64, 0x92232a8515ffd224},
      {ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32, 0x9a30fdb2d9055700},
      {ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64, 0x8c2946bbe864b224},
  };
  for (const auto& [type, expected] : known) {
    const Generator generator(type);
    OK(rocrand_set_offset(generator, 1234567891));
    if (type > ROCRAND_RNG_QUASI_DEFAULT) OK(rocrand_set_quasi_random_generator_dimensions(generator, 3));
    std::vector<uint64_t> digests;
    for (const size_t count : {3, 600000, 6})
      digests.push_back(digest(generator.get(rocrand_generate_short, count, count % 7)));
    EXPECT_EQ(digest(digests), expected) << type;
  }
}

TEST(RandGenerators, SpaceTheTwistersAsRocmDoes) {
  const Generator generator(ROCRAND_RNG_PSEUDO_MT19937);
  const std::vector<unsigned> words = generator.get(rocrand_generate, 78 * 65536 + 1);
  std::mt19937 first(uint32_t(kSeed ^ kSeed >> 32));
  EXPECT_EQ(words[0], first());
  EXPECT_EQ(words[65536], first());
  first.discard(622);
  EXPECT_EQ(words.back(), first());
  EXPECT_EQ(words[65535], 3127233960U);
  expect_moments(generator.get(rocrand_generate_normal_double, 30001, 1, 3, 2), 3, 2);
}

TEST(RandGenerators, InterleaveTheDeviceInterfacesSubsequences) {
  const Generator generator(ROCRAND_RNG_PSEUDO_DEFAULT);
  const std::vector<double> values = generator.get(rocrand_generate_uniform_double, 17 * kSubsequences + 5);
  for (const size_t subsequence : {size_t(0), size_t(4), size_t(5), kSubsequences - 1}) {
    hiprandState state;
    hiprand_init(kSeed, subsequence, 0, &state);
    for (size_t i = subsequence; i < values.size(); i += kSubsequences)
      EXPECT_EQ(values[i], hiprand_uniform_double(&state));
  }
}

TEST(RandGenerators, ContinueFromCallToCallAndFromDeviceToDevice) {
  int devices = 0;
  OK(hipGetDeviceCount(&devices));
  for (const auto type : {ROCRAND_RNG_PSEUDO_XORWOW, ROCRAND_RNG_PSEUDO_PHILOX4_32_10, ROCRAND_RNG_QUASI_SOBOL32}) {
    const Generator generator(type);
    const auto get = [&](size_t count) {
      const std::vector<float> floats = generator.get(rocrand_generate_log_normal, count, 0, 1, 2);
      return std::vector<double>(floats.begin(), floats.end());
    };
    const std::vector<double> whole = get(200002);
    OK(rocrand_set_offset(generator, 0));
    std::vector<double> pieces;
    for (int piece = 1; const size_t count : {100002, 2, 99998}) {
      OK(hipSetDevice(piece++ % devices));
      std::ranges::copy(get(count), std::back_inserter(pieces));
    }
    OK(hipSetDevice(0));
    EXPECT_TRUE(pieces == whole) << type;
  }
}

TEST(RandGenerators, RoundAlikeOnEachDevice) {
  const auto values_on = [](int device) {
    OK(hipSetDevice(device));
    const Generator pseudo(ROCRAND_RNG_PSEUDO_PHILOX4_32_10), quasi(ROCRAND_RNG_QUASI_SOBOL64);
    return std::tuple(pseudo.get(rocrand_generate_log_normal_double, 100000, 0, 1, 2),
                      quasi.get(rocrand_generate_log_normal_double, 100000, 0, 1, 2),
                      quasi.get(rocrand_generate_normal, 100000, 0, 1, 2));
  };
  int devices = 0;
  OK(hipGetDeviceCount(&devices));
  const auto last = values_on(devices - 1), first = values_on(0);
  EXPECT_TRUE(std::get<0>(first) == std::get<0>(last));
  EXPECT_TRUE(std::get<1>(first) == std::get<1>(last));
  EXPECT_TRUE(std::get<2>(first) == std::get<2>(last));
}

TEST(RandGenerators, HaveEachDistribution) {
  constexpr size_t kCount = 30001;
  const double log_mean = std::exp(0.125), log_deviation = log_mean * std::sqrt(std::expm1(0.25));
  for (const auto type : {ROCRAND_RNG_PSEUDO_MRG32K3A, ROCRAND_RNG_PSEUDO_PHILOX4_32_10, ROCRAND_RNG_QUASI_SOBOL64}) {
    SCOPED_TRACE(type);
    const Generator generator(type);
    expect_moments(generator.get(rocrand_generate_char, kCount, 1), 127.5, 73.9);
    expect_moments(generator.get(rocrand_generate_uniform, kCount), 0.5, 0.2887);
    expect_moments(generator.get(rocrand_generate_uniform_half, kCount), 0.5, 0.2887);
    expect_moments(generator.get(rocrand_generate_normal, kCount, 1, 3, 2), 3, 2);
    expect_moments(generator.get(rocrand_generate_normal_half, kCount, 0, 3, 2), 3, 2);
    expect_moments(generator.get(rocrand_generate_log_normal_double, kCount, 0, 0, 0.5), log_mean, log_deviation);
    for (const double mean : {0.5, 900.0, 1e6})
      expect_moments(generator.get(rocrand_generate_poisson, kCount, 0, mean), mean, std::sqrt(mean));
  }
}

TEST(RandGenerators, FillHostMemoryWithTheSameValues) {
  const auto expected = Generator(ROCRAND_RNG_PSEUDO_XORWOW).get(rocrand_generate_short, 1000, 1);
  for (const auto create : {rocrand_create_generator_host, rocrand_create_generator_host_blocking}) {
    std::vector<unsigned short> values(1001);
    const Generator generator(ROCRAND_RNG_PSEUDO_XORWOW, create);
    OK(hiprandGenerateShort(generator, values.data() + 1, 1000));
    if (create == rocrand_create_generator_host) OK(hipStreamSynchronize(nullptr));
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), values.begin() + 1));
  }
}

TEST(RandGenerators, CanBeCapturedFromTheirFirstCall) {
  const Generator generator(ROCRAND_RNG_PSEUDO_XORWOW), direct(ROCRAND_RNG_PSEUDO_XORWOW);
  const Managed<unsigned> counts(2 * kSubsequences);
  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  OK(hipStreamCreate(&stream));
  OK(hiprandSetStream(generator, stream));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  OK(hiprandGeneratePoisson(generator, counts.data(), kSubsequences, 5));
  OK(hiprandGeneratePoisson(generator, counts.data() + kSubsequences, kSubsequences, 50));
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  EXPECT_EQ(digest(counts.finished()), 0U);
  for (int launch = 0; launch < 2; ++launch) {
    OK(hipGraphLaunch(executable, stream));
    std::vector<unsigned> expected = direct.get(rocrand_generate_poisson, kSubsequences, 0, 5);
    std::ranges::copy(direct.get(rocrand_generate_poisson, kSubsequences, 0, 50), std::back_inserter(expected));
    EXPECT_TRUE(counts.finished() == expected);
  }
  OK(hipGraphExecDestroy(executable));
  OK(hipGraphDestroy(graph));
  OK(hipStreamDestroy(stream));
}

TEST(RandGenerators, RefuseBadArgumentsAndChangeNothing) {
  const Generator generator(ROCRAND_RNG_PSEUDO_PHILOX4_32_10), sobol(ROCRAND_RNG_QUASI_SOBOL32);
  const Managed<unsigned long long> memory(4);
  auto* words = reinterpret_cast<unsigned*>(memory.data());
  hiprandGenerator_t other = nullptr;
  hiprandDiscreteDistribution_t table = nullptr;
  OK(hiprandCreateGenerator(&other, HIPRAND_RNG_PSEUDO_MT19937));
  EXPECT_EQ(hiprandSetGeneratorOffset(other, 1), HIPRAND_STATUS_TYPE_ERROR);
  OK(hiprandDestroyGenerator(other));
  EXPECT_EQ(hiprandGenerate(other, words, 1), HIPRAND_STATUS_NOT_INITIALIZED);
  EXPECT_EQ(hiprandDestroyGenerator(other), HIPRAND_STATUS_NOT_INITIALIZED);
  OK(hiprandSetQuasiRandomGeneratorDimensions(sobol, 3));
  EXPECT_EQ(hiprandGenerate(sobol, words, 4), HIPRAND_STATUS_LENGTH_NOT_MULTIPLE);
  for (const auto status :
       {hiprandCreateGenerator(&other, HIPRAND_RNG_TEST), hiprandCreateGenerator(&other, HIPRAND_RNG_PSEUDO_MTGP32),
        hiprandGenerateLongLong(generator, memory.data(), 1), hiprandSetQuasiRandomGeneratorDimensions(generator, 2)})
    EXPECT_EQ(status, HIPRAND_STATUS_TYPE_ERROR);
  for (const auto status :
       {hiprandCreateGenerator(nullptr, HIPRAND_RNG_PSEUDO_DEFAULT), hiprandGenerate(generator, nullptr, 1),
        hiprandGenerate(generator, words, 9), hiprandGenerate(generator, words, SIZE_MAX),
        hiprandGeneratePoisson(generator, words, 1, 0), hiprandGeneratePoisson(generator, words, 1, NAN),
        hiprandSetStream(generator, reinterpret_cast<hipStream_t>(words)),
        hiprandSetGeneratorOrdering(generator, HIPRAND_ORDERING_QUASI_DEFAULT),
        hiprandSetQuasiRandomGeneratorDimensions(sobol, 0), hiprandSetQuasiRandomGeneratorDimensions(sobol, 3668),
        hiprandCreatePoissonDistribution(INFINITY, &table), hiprandGetScrambleConstants32(nullptr)})
    EXPECT_EQ(status, HIPRAND_STATUS_OUT_OF_RANGE);
  for (const auto& weights : {std::vector<double>{0, 0}, {2, -1}, {1, NAN}})
    EXPECT_EQ(rocrand_create_discrete_distribution(weights.data(), 2, 0, &table), ROCRAND_STATUS_OUT_OF_RANGE);

  OK(hipGetLastError());
  EXPECT_EQ(digest(memory.finished()), 0U);
  EXPECT_EQ(generator.get(rocrand_generate_short, 4),
            Generator(ROCRAND_RNG_PSEUDO_PHILOX4_32_10).get(rocrand_generate_short, 4));
}

TEST(RandGenerators, HaveClassesInCpp) {
  const Managed<float> values(4);
  hiprand_cpp::philox4x32_10 engine(kSeed);
  auto moved = std::move(engine);
  hiprand_cpp::normal_distribution<float> normal(3, 2);
  normal(moved, values.data(), 4);
  EXPECT_EQ(values.finished(), Generator(ROCRAND_RNG_PSEUDO_PHILOX4_32_10).get(rocrand_generate_normal, 4, 0, 3, 2));
  EXPECT_EQ(hiprand_cpp::normal_distribution<float>(normal.param()), normal);
  EXPECT_THROW(rocrand_cpp::sobol32(0U), rocrand_cpp::error);
  EXPECT_EQ(rocrand_cpp::version(), ROCRAND_VERSION);
}

}  // namespace
