// hipRAND's host interface as C++ classes, in the style of <random>. Link with -lhiprand.
#ifndef HIPRAND_HPP_
#define HIPRAND_HPP_

#include <hiprand/hiprand.h>
#include <hiprand/hiprand_kernel.h>
#include <rocrand/detail/cpp_interface.h>

namespace hiprand_cpp {
namespace detail {

struct Api {
  using Status = hiprandStatus_t;
  using Generator = hiprandGenerator_t;
  using Type = hiprandRngType_t;
  using Ordering = hiprandOrdering_t;
  static constexpr Status kNotCreated = HIPRAND_STATUS_NOT_INITIALIZED, kLaunchFailure = HIPRAND_STATUS_LAUNCH_FAILURE;
  static constexpr Ordering kPseudoOrder = HIPRAND_ORDERING_PSEUDO_DEFAULT,
                            kQuasiOrder = HIPRAND_ORDERING_QUASI_DEFAULT;

  HEDDLE_RAND_WRAP(create, hiprandCreateGenerator)
  HEDDLE_RAND_WRAP(destroy, hiprandDestroyGenerator)
  HEDDLE_RAND_WRAP(version, hiprandGetVersion)
  HEDDLE_RAND_WRAP(set_stream, hiprandSetStream)
  HEDDLE_RAND_WRAP(set_seed, hiprandSetPseudoRandomGeneratorSeed)
  HEDDLE_RAND_WRAP(set_offset, hiprandSetGeneratorOffset)
  HEDDLE_RAND_WRAP(set_ordering, hiprandSetGeneratorOrdering)
  HEDDLE_RAND_WRAP(set_dimensions, hiprandSetQuasiRandomGeneratorDimensions)
  HEDDLE_RAND_WRAP(bits, hiprandGenerate)
  HEDDLE_RAND_WRAP(bits, hiprandGenerateChar)
  HEDDLE_RAND_WRAP(bits, hiprandGenerateShort)
  HEDDLE_RAND_WRAP(bits, hiprandGenerateLongLong)
  HEDDLE_RAND_WRAP(uniform, hiprandGenerateUniform)
  HEDDLE_RAND_WRAP(uniform, hiprandGenerateUniformDouble)
  HEDDLE_RAND_WRAP(uniform, hiprandGenerateUniformHalf)
  HEDDLE_RAND_WRAP(normal, hiprandGenerateNormal)
  HEDDLE_RAND_WRAP(normal, hiprandGenerateNormalDouble)
  HEDDLE_RAND_WRAP(normal, hiprandGenerateNormalHalf)
  HEDDLE_RAND_WRAP(log_normal, hiprandGenerateLogNormal)
  HEDDLE_RAND_WRAP(log_normal, hiprandGenerateLogNormalDouble)
  HEDDLE_RAND_WRAP(log_normal, hiprandGenerateLogNormalHalf)
  HEDDLE_RAND_WRAP(poisson, hiprandGeneratePoisson)
};

}  // namespace detail

HEDDLE_RAND_CLASSES(HIPRAND)

}  // namespace hiprand_cpp

#endif
