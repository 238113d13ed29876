// The device interface: values that ROCm gives, skipping ahead, and the same results in kernels as on the host.
#include <gtest/gtest.h>
#include <hiprand/hiprand_mtgp32_host.h>

#include <vector>

#include "managed.h"

namespace {

constexpr unsigned long long kSeed = 0x123456789abcdef1, kOffset = 0xfedcba9876543;
constexpr unsigned kThreads = 64;

struct Draws {
  unsigned long long bits;
  float uniform;
  double uniform_double, normal, log_normal;
  unsigned counts[3];
};

template <class State>
__host__ __device__ Draws draw(unsigned thread) {
  State state;
  if constexpr (std::is_same_v<State, rocrand_state_lfsr113>) {
    rocrand_init(make_uint4(1234, 5678, 9012, 3456), thread * 1000003, kOffset, &state);
  } else {
    rocrand_init(kSeed, thread * 0x10000000f1ULL, kOffset + thread, &state);
  }
  Draws draws{rocrand(&state),
              rocrand_uniform(&state),
              rocrand_uniform_double(&state),
              rocrand_normal_double(&state),
              rocrand_log_normal(&state, 1.0F, 0.5F),
              {}};
  double mean = 7;
#pragma nounroll
  for (unsigned& count : draws.counts) count = rocrand_poisson(&state, mean), mean *= 40;
  return draws;
}

template <class State>
__global__ void draw_all(Draws* draws) {
  draws[threadIdx.x] = draw<State>(threadIdx.x);
}

void expect_same(const Draws& a, const Draws& b) {
  EXPECT_EQ(std::tie(a.bits, a.uniform, a.uniform_double), std::tie(b.bits, b.uniform, b.uniform_double));
  EXPECT_NEAR(a.normal, b.normal, 1e-9);
  EXPECT_NEAR(a.log_normal, b.log_normal, 1e-3);
  EXPECT_TRUE(std::ranges::equal(a.counts, b.counts));
}

template <class State>
void expect_last_thread(const Draws& known) {
  const Managed<Draws> draws(kThreads);
  draw_all<State><<<1, kThreads>>>(draws.data());
  expect_same(draws.finished().back(), known);
  for (unsigned thread = 0; thread < kThreads; ++thread) expect_same(draws.data()[thread], draw<State>(thread));
}

TEST(RandStates, GiveRocmsValues) {
  expect_last_thread<rocrand_state_xorwow>(
      {3677049999U, 0.640606165F, 0.77282250942492692, -0.22978055066, 3.99041, {8, 283, 11372}});
  expect_last_thread<rocrand_state_mrg32k3a>(
      {1660817959U, 0.0808042511F, 0.73350400344988731, -0.62504610224, 3.49119, {11, 277, 11072}});
  expect_last_thread<rocrand_state_mrg31k3p>(
      {3697937090U, 0.869040251F, 0.35991249250244001, -1.2191797242, 2.6749, {13, 277, 11163}});
  expect_last_thread<rocrand_state_lfsr113>(
      {1020324538U, 0.549553812F, 0.57044881372712553, 1.2443687075, 2.97248, {11, 286, 11347}});
  expect_last_thread<rocrand_state_philox4x32_10>(
      {1330968930U, 0.612107038F, 0.15094613424033332, 1.0931876728, 1.96497, {5, 283, 11171}});
  expect_last_thread<rocrand_state_threefry2x32_20>(
      {291705328U, 0.196286306F, 0.19991106330417097, 1.7463558838, 2.48148, {7, 264, 11162}});
  expect_last_thread<rocrand_state_threefry4x32_20>(
      {3029717143U, 0.670874953F, 0.5805286483373493, -2.6224242897, 6.32315, {6, 263, 11141}});
  expect_last_thread<rocrand_state_threefry2x64_20>(
      {11049291852839551415U, 0.870773852F, 0.59152624809651155, 0.32338561567, 2.39249, {8, 267, 11240}});
  expect_last_thread<rocrand_state_threefry4x64_20>(
      {2304027649142528078U, 0.357290715F, 0.63243579546419126, 0.39843485474, 1.29122, {14, 248, 11318}});
}

template <class State>
unsigned long long after(State state, auto... skips) {
  (skips(&state), ...);
  return rocrand(&state);
}

auto words(unsigned long long n) {
  return [n](auto* state) { skipahead(n, state); };
}

auto subsequences(unsigned long long n) {
  return [n](auto* state) { skipahead_subsequence(n, state); };
}

/// Each skip is compared with shorter ones, down to single draws, so this checks every stored polynomial.
template <class State>
void expect_skips_add_up(auto skip, unsigned digits) {
  for (unsigned long long unit = 1; digits-- != 0; unit *= 16) {
    for (unsigned digit = 1; digit < (digits == 0 ? 15 : 16); ++digit)
      ASSERT_EQ(after(State(), skip((digit + 1) * unit)), after(State(), skip(digit * unit), skip(unit))) << unit;
  }
}

template <class State>
void expect_skipping(unsigned subsequence_digits) {
  EXPECT_EQ(after(State(), words(1)), after(State(), [](State* state) { rocrand(state); }));
  expect_skips_add_up<State>(words, 16);
  expect_skips_add_up<State>(subsequences, subsequence_digits);
}

TEST(RandStates, SkipAsTheyStep) {
  expect_skipping<hiprandState>(16);
  expect_skipping<hiprandStateMRG32k3a>(16);
  expect_skipping<hiprandStatePhilox4_32_10>(16);
  expect_skipping<rocrand_state_mrg31k3p>(16);
  expect_skipping<rocrand_state_lfsr113>(8);
  const auto quarter = [](hiprandState* state) {
    for (int i = 0; i < 4; ++i) skipahead(1ULL << 63, state);
  };
  EXPECT_EQ(after(hiprandState(), subsequences(1)), after(hiprandState(), quarter, quarter, quarter, quarter));
}

TEST(RandStates, DrawFourAsTheyDrawOne) {
  for (unsigned offset = 0; offset < 4; ++offset) {
    hiprandStatePhilox4_32_10_t four;
    hiprand_init(kSeed, 3, offset, &four);
    hiprandStatePhilox4_32_10_t one = four;
    const uint4 bits = hiprand4(&four);
    for (const unsigned word : {bits.x, bits.y, bits.z, bits.w}) EXPECT_EQ(word, hiprand(&one));
    const float4 normal = hiprand_normal4(&four);
    for (const float value : {normal.x, normal.y, normal.z, normal.w}) EXPECT_EQ(value, hiprand_normal(&one));
    const double2 log_normal = hiprand_log_normal2_double(&four, 1, 2);
    for (const double value : {log_normal.x, log_normal.y}) EXPECT_EQ(value, hiprand_log_normal_double(&one, 1, 2));
  }
}

TEST(RandStates, InvertPoissonsDistributionWhereItsFirstTermUnderflows) {
  rocrand_state_threefry4x32_20 state;
  double sum = 0;
  for (int i = 0; i < 400; ++i) sum += rocrand_poisson(&state, 900);
  EXPECT_NEAR(sum / 400, 900, 6);
}

TEST(RandStates, SpreadSobolsPointsEvenlyInEveryDimension) {
  hiprandDirectionVectors64_t* vectors = nullptr;
  ASSERT_EQ(hiprandGetDirectionVectors64(&vectors, HIPRAND_DIRECTION_VECTORS_64_JOEKUO6), HIPRAND_STATUS_SUCCESS);
  for (const unsigned dimension : {0, 1, 3666, 3667, 19999}) {
    hiprandStateScrambledSobol64_t state;
    hiprand_init(vectors[dimension], kSeed, 1 << 20, &state);
    skipahead(256, &state);
    std::vector<int> hits(256);
    for (int i = 0; i < 256; ++i) ++hits[hiprand_long_long(&state) >> 56];
    EXPECT_EQ(hits, std::vector(256, 1)) << dimension;
  }
}

__global__ void count_outcomes(hiprandDiscreteDistribution_t table, const unsigned* vectors, unsigned* counts) {
  hiprandState pseudo;
  hiprandStateSobol32_t quasi;
  hiprand_init(1, threadIdx.x, 0, &pseudo);
  hiprand_init(vectors, 64 * threadIdx.x, &quasi);
  for (int i = 0; i < 64; ++i) {
    atomicAdd(&counts[hiprand_discrete(&pseudo, table) - 10], 1);
    atomicAdd(&counts[hiprand_discrete(&quasi, table) - 6], 1);
  }
}

TEST(RandStates, FollowATable) {
  const double weights[] = {1, 0, 5, 2};
  rocrand_discrete_distribution table = nullptr;
  ASSERT_EQ(rocrand_create_discrete_distribution(weights, 4, 10, &table), ROCRAND_STATUS_SUCCESS);
  const Managed<unsigned> vectors(32), counts(8);
  for (unsigned bit = 0; bit < 32; ++bit) vectors.data()[bit] = 1U << (31 - bit);
  count_outcomes<<<1, 128>>>(table, vectors.data(), counts.data());
  for (unsigned i = 0; i < 8; ++i)
    EXPECT_NEAR(counts.finished()[i], 1024 * weights[i % 4], (i < 4 ? 60 : 1) * weights[i % 4]);
  EXPECT_EQ(hiprandDestroyDistribution(table), HIPRAND_STATUS_SUCCESS);
  EXPECT_EQ(hiprandDestroyDistribution(table), HIPRAND_STATUS_OUT_OF_RANGE);
}

__global__ void draw_together(hiprandStateMtgp32_t* states, unsigned* words) {
  __shared__ hiprandStateMtgp32_t state;
  hiprand_mtgp32_block_copy(states, &state);
  for (unsigned i = threadIdx.x; i < 2048; i += blockDim.x) words[i] = hiprand(&state);
}

TEST(RandStates, ShareAnMtgp32StateInABlockOfAnySize) {
  mtgp32_params_fast_t set{11213, 19, 13, 4, {}, {}, {}, 0xfff80000, {}};
  for (unsigned i = 0; i < 16; ++i) set.tbl[i] = i * 0x9e3779b0, set.tmp_tbl[i] = i * 0x85ebca6b;
  const Managed<hiprandStateMtgp32_t> state(1);
  const Managed<unsigned> one(2048), many(2048);
  ASSERT_EQ(hiprandMakeMTGP32KernelState(state.data(), &set, nullptr, 1, kSeed), HIPRAND_STATUS_SUCCESS);
  draw_together<<<1, 1>>>(state.data(), one.data());
  draw_together<<<1, 256>>>(state.data(), many.data());
  EXPECT_EQ(one.finished(), many.finished());
  EXPECT_EQ(many.finished().back(), 810985046U);
}

}  // namespace
