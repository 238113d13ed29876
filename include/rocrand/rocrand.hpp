// rocRAND's host interface as C++ classes, in the style of <random>. Link with -lrocrand.
#ifndef ROCRAND_HPP_
#define ROCRAND_HPP_

#include <rocrand/detail/cpp_interface.h>
#include <rocrand/rocrand.h>
#include <rocrand/rocrand_kernel.h>

namespace rocrand_cpp {
namespace detail {

struct Api {
  using Status = rocrand_status;
  using Generator = rocrand_generator;
  using Type = rocrand_rng_type;
  using Ordering = rocrand_ordering;
  static constexpr Status kNotCreated = ROCRAND_STATUS_NOT_CREATED, kLaunchFailure = ROCRAND_STATUS_LAUNCH_FAILURE;
  static constexpr Ordering kPseudoOrder = ROCRAND_ORDERING_PSEUDO_DEFAULT,
                            kQuasiOrder = ROCRAND_ORDERING_QUASI_DEFAULT;

  HEDDLE_RAND_WRAP(create, rocrand_create_generator)
  HEDDLE_RAND_WRAP(destroy, rocrand_destroy_generator)
  HEDDLE_RAND_WRAP(version, rocrand_get_version)
  HEDDLE_RAND_WRAP(set_stream, rocrand_set_stream)
  HEDDLE_RAND_WRAP(set_seed, rocrand_set_seed)
  HEDDLE_RAND_WRAP(set_offset, rocrand_set_offset)
  HEDDLE_RAND_WRAP(set_ordering, rocrand_set_ordering)
  HEDDLE_RAND_WRAP(set_dimensions, rocrand_set_quasi_random_generator_dimensions)
  HEDDLE_RAND_WRAP(bits, rocrand_generate)
  HEDDLE_RAND_WRAP(bits, rocrand_generate_char)
  HEDDLE_RAND_WRAP(bits, rocrand_generate_short)
  HEDDLE_RAND_WRAP(bits, rocrand_generate_long_long)
  HEDDLE_RAND_WRAP(uniform, rocrand_generate_uniform)
  HEDDLE_RAND_WRAP(uniform, rocrand_generate_uniform_double)
  HEDDLE_RAND_WRAP(uniform, rocrand_generate_uniform_half)
  HEDDLE_RAND_WRAP(normal, rocrand_generate_normal)
  HEDDLE_RAND_WRAP(normal, rocrand_generate_normal_double)
  HEDDLE_RAND_WRAP(normal, rocrand_generate_normal_half)
  HEDDLE_RAND_WRAP(log_normal, rocrand_generate_log_normal)
  HEDDLE_RAND_WRAP(log_normal, rocrand_generate_log_normal_double)
  HEDDLE_RAND_WRAP(log_normal, rocrand_generate_log_normal_half)
  HEDDLE_RAND_WRAP(poisson, rocrand_generate_poisson)
};

}  // namespace detail

HEDDLE_RAND_CLASSES(ROCRAND)

HEDDLE_RAND_ENGINE(mrg31k3p, PseudoEngine, unsigned long long, ROCRAND_MRG31K3P_DEFAULT_SEED,
                   ROCRAND_RNG_PSEUDO_MRG31K3P, unsigned)
HEDDLE_RAND_ENGINE(threefry2x32_20, PseudoEngine, unsigned long long, 0, ROCRAND_RNG_PSEUDO_THREEFRY2_32_20, unsigned)
HEDDLE_RAND_ENGINE(threefry2x64_20, PseudoEngine, unsigned long long, 0, ROCRAND_RNG_PSEUDO_THREEFRY2_64_20,
                   unsigned long long)
HEDDLE_RAND_ENGINE(threefry4x32_20, PseudoEngine, unsigned long long, 0, ROCRAND_RNG_PSEUDO_THREEFRY4_32_20, unsigned)
HEDDLE_RAND_ENGINE(threefry4x64_20, PseudoEngine, unsigned long long, 0, ROCRAND_RNG_PSEUDO_THREEFRY4_64_20,
                   unsigned long long)
using threefry2x32 = threefry2x32_20;
using threefry2x64 = threefry2x64_20;
using threefry4x32 = threefry4x32_20;
using threefry4x64 = threefry4x64_20;

template <unsigned X = ROCRAND_LFSR113_DEFAULT_SEED_X, unsigned Y = ROCRAND_LFSR113_DEFAULT_SEED_Y,
          unsigned Z = ROCRAND_LFSR113_DEFAULT_SEED_Z, unsigned W = ROCRAND_LFSR113_DEFAULT_SEED_W>
class lfsr113_engine : public ::__heddle::random::SeededEngine<detail::Api, ROCRAND_RNG_PSEUDO_LFSR113, 0> {
 public:
  using seed_type = uint4;
  static constexpr seed_type default_seed = {X, Y, Z, W};

  using SeededEngine::SeededEngine;
  lfsr113_engine(seed_type seed_value = {X, Y, Z, W}, order_type order_value = ROCRAND_ORDERING_PSEUDO_DEFAULT)
      : SeededEngine(0, order_value) {
    seed(seed_value);
  }

  using SeededEngine::seed;
  void seed(seed_type value) { ::__heddle::random::check<detail::Api>(rocrand_set_seed_uint4(__handle(), value)); }
};
using lfsr113 = lfsr113_engine<>;

}  // namespace rocrand_cpp

#endif
