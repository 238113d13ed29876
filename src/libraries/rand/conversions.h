// Device code that turns a generator's words into a Fill's values, and the choice among its instantiations.
#pragma once

#include <rocrand/rocrand_kernel.h>

#include <tuple>
#include <utility>

#include "libraries/rand/kernels.h"

namespace heddle::libraries::rand {

namespace engines = rocrand_device::detail;

constexpr unsigned kBlockThreads = 256;

template <class... Parameters>
hipError_t launch(void (*kernel)(Parameters...), dim3 blocks, unsigned threads, hipStream_t stream,
                  std::type_identity_t<Parameters>... arguments) {
  void* addresses[] = {&arguments...};
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), blocks, threads, addresses, 0, stream);
}

inline unsigned blocks_for(int64_t count, unsigned per_block = kBlockThreads) {
  return (count + per_block - 1) / per_block;
}

inline __device__ __half uniform_half(unsigned short bits) { return __float2half((bits + 1.0F) * ROCRAND_2POW16_INV); }

/// Each step rounds to half precision, as on AMD's GPUs.
inline __device__ void normal_halves(unsigned short a, unsigned short b, __half* values) {
  const __half radius = hsqrt(__float2half(-2) * hlog(uniform_half(a)));
  const __half angle = __float2half(fmaf(b, ROCRAND_2POW16_INV_2PI, ROCRAND_2POW16_INV_2PI));
  values[0] = hsin(angle) * radius;
  values[1] = hcos(angle) * radius;
}

/// Turns a standard normal value into one of the Fill's distribution.
template <class T>
__device__ T scaled(T normal, const Fill& fill) {
  if constexpr (sizeof(T) == 2) {
    const __half value = __hfma(normal, __float2half(fill.stddev), __float2half(fill.mean));
    return fill.is_log_normal ? __float2half(engines::exponential(__half2float(value))) : value;
  } else {
    const T value = std::fma(normal, T(fill.stddev), T(fill.mean));
    return fill.is_log_normal ? engines::exponential(value) : value;
  }
}

/// One algorithm, distribution and type of value. The kernels are templates on this.
template <Algorithm algorithm, Distribution distribution, class T>
struct Converter {
  using Value = T;
  static constexpr Algorithm kAlgorithm = algorithm;
  static constexpr unsigned kWords = conversion_of(algorithm, distribution, sizeof(T)).words;
  static constexpr unsigned kValues = conversion_of(algorithm, distribution, sizeof(T)).values;
  static constexpr unsigned kGroupSize = group_size(algorithm, distribution, sizeof(T));

  struct alignas(kGroupSize * sizeof(T)) Group {
    T values[kGroupSize];
  };

  static __device__ T* head_of(const Fill& fill) { return static_cast<T*>(fill.output); }
  static __device__ Group* groups_of(const Fill& fill) { return reinterpret_cast<Group*>(head_of(fill) + fill.head); }
  static __device__ T* tail_of(const Fill& fill) { return groups_of(fill)[fill.groups].values; }

  static __device__ void store_first(const Group& group, unsigned count, T* to) {
#pragma unroll
    for (unsigned i = 0; i + 1 < kGroupSize; ++i) {
      if (i < count) to[i] = group.values[i];
    }
  }

  template <class Word>
  static __device__ void convert(const Word* words, T* values, const Fill& fill) {
    if constexpr (distribution == Distribution::poisson) {
      values[0] = poisson(engines::bits_of(words[0]), fill);
    } else if constexpr (distribution == Distribution::normal) {
      standard_normal(words, values);
      for (unsigned i = 0; i < kValues; ++i) values[i] = scaled(values[i], fill);
    } else if constexpr (distribution == Distribution::bits || sizeof(T) == 2) {
      // A quasirandom word is a fraction, so its top bits matter most.
      const auto bits = engines::bits_of(words[0]) >> (is_quasi(algorithm) ? 8 * (sizeof(Word) - sizeof(T)) : 0);
      for (unsigned i = 0; i < kValues; ++i) {
        const auto piece = bits >> 8 * sizeof(T) * i;
        if constexpr (distribution == Distribution::bits) {
          values[i] = piece;
        } else {
          values[i] = uniform_half(piece);
        }
      }
    } else if constexpr (sizeof(T) == 4) {
      values[0] = engines::uniform_distribution(words[0]);
    } else if constexpr (kWords == 2) {
      values[0] = engines::uniform_distribution_double(words[0], words[1]);
    } else {
      values[0] = engines::uniform_distribution_double(words[0]);
    }
  }

 private:
  static __device__ unsigned poisson(auto bits, const Fill& fill) {
    if (fill.poisson_table.size == 0)
      return engines::poisson_from_normal(engines::normal_distribution_double(bits), fill.mean);
    return is_quasi(algorithm) ? engines::discrete_cdf(bits, fill.poisson_table)
                               : engines::discrete_alias(bits, fill.poisson_table);
  }

  template <class Word>
  static __device__ void standard_normal(const Word* words, T* values) {
    const auto store = [values](auto pair) { values[0] = pair.x, values[1] = pair.y; };
    if constexpr (kValues == 1 && sizeof(T) == 8) {
      values[0] = engines::normal_distribution_double(words[0]);
    } else if constexpr (kValues == 1) {
      values[0] = engines::normal_distribution(words[0]);
    } else if constexpr (sizeof(T) == 2) {
      const auto bits = engines::bits_of(words[0]);
      normal_halves(bits, bits >> 4 * sizeof bits, values);
    } else if constexpr (kWords == 1) {
      store(engines::box_muller(words[0]));
    } else if constexpr (kWords == 4) {
      store(engines::box_muller_double(make_uint4(words[0], words[1], words[2], words[3])));
    } else if constexpr (sizeof(T) == 4) {
      store(engines::box_muller(words[0], words[1]));
    } else {
      store(engines::box_muller_double(words[0], words[1]));
    }
  }
};

/// Returns the kernel for a Fill, which `kernel_for` gives for a Converter.
template <Algorithm algorithm>
auto choose_kernel(const Fill& fill, auto kernel_for) {
  const auto real = [&]<Distribution distribution> {
    if (fill.value_bytes == 2) return kernel_for(Converter<algorithm, distribution, __half>());
    if (fill.value_bytes == 4) return kernel_for(Converter<algorithm, distribution, float>());
    return kernel_for(Converter<algorithm, distribution, double>());
  };
  if (fill.distribution == Distribution::uniform) return real.template operator()<Distribution::uniform>();
  if (fill.distribution == Distribution::normal) return real.template operator()<Distribution::normal>();
  if (fill.distribution == Distribution::poisson)
    return kernel_for(Converter<algorithm, Distribution::poisson, unsigned>());
  if (fill.value_bytes == 1) return kernel_for(Converter<algorithm, Distribution::bits, uint8_t>());
  if (fill.value_bytes == 2) return kernel_for(Converter<algorithm, Distribution::bits, uint16_t>());
  if constexpr (word_bytes(algorithm) == 8) {
    if (fill.value_bytes == 8) return kernel_for(Converter<algorithm, Distribution::bits, uint64_t>());
  }
  return kernel_for(Converter<algorithm, Distribution::bits, uint32_t>());
}

/// The same, for whichever of the listed algorithms the Fill has.
template <Algorithm first, Algorithm second, Algorithm... others>
auto choose_kernel(const Fill& fill, auto kernel_for) {
  return fill.algorithm == first ? choose_kernel<first>(fill, kernel_for)
                                 : choose_kernel<second, others...>(fill, kernel_for);
}

}  // namespace heddle::libraries::rand
