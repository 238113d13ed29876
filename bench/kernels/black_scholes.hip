// European option prices: exp, log, sqrt and division at full single precision.
#include "bench.h"

#define RATE 0.03f
#define VOLATILITY 0.25f

// The normal distribution function, by Abramowitz and Stegun's formula 26.2.17.
__device__ float normal_cdf(float d) {
  float k = 1.0f / (1.0f + 0.2316419f * fabsf(d));
  float series = k * (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302744f))));
  float tail = 0.39894228f * expf(-0.5f * d * d) * series;
  return d > 0 ? 1.0f - tail : tail;
}

__global__ void price(float* call, float* put, const float* spot, const float* strike, const float* years, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float s = spot[i], k = strike[i], t = years[i];
  float spread = VOLATILITY * sqrtf(t);
  float d1 = (logf(s / k) + (RATE + 0.5f * VOLATILITY * VOLATILITY) * t) / spread;
  float n1 = normal_cdf(d1), n2 = normal_cdf(d1 - spread), discounted = k * expf(-RATE * t);
  call[i] = s * n1 - discounted * n2;
  put[i] = discounted * (1.0f - n2) - s * (1.0f - n1);
}

void benchmark() {
  const int n = scaled(4'000'000, 1);
  const auto spot = random_values<float>(n, 0.5, 2), strike = random_values<float>(n, 0.5, 2);
  const auto years = random_values<float>(n, 0.25, 10);
  Buffer<float> d_call(n), d_put(n), d_spot(spot), d_strike(strike), d_years(years);
  const double ms = measure([&] {
    LAUNCH(price, blocks_for(n, 128), 128, d_call.get(), d_put.get(), d_spot.get(), d_strike.get(), d_years.get(), n);
  });

  const auto call = d_call.read(), put = d_put.read();
  auto cdf = [](double d) { return 0.5 * std::erfc(-d / std::sqrt(2.0)); };
  for (int i : sample(n, 200'000)) {
    const double s = spot[i], t = years[i], discounted = strike[i] * std::exp(-RATE * t);
    const double spread = VOLATILITY * std::sqrt(t), d1 = std::log(s / discounted) / spread + spread / 2;
    const double want = s * cdf(d1) - discounted * cdf(d1 - spread);
    expect(i, call[i], want, 5e-6);
    expect(i, put[i], want - s + discounted, 5e-6);
  }
  report(ms);
}
