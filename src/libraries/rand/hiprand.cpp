// hipRAND's names and statuses. As on ROCm, it calls rocRAND, so the two libraries share their handles.
#include <hiprand/hiprand.h>

#include "libraries/common/api.h"

using namespace heddle::libraries;

namespace {

const char* name_of(hiprandStatus_t status) {
  switch (status) {
    case HIPRAND_STATUS_NOT_INITIALIZED:
      return "HIPRAND_STATUS_NOT_INITIALIZED";
    case HIPRAND_STATUS_ALLOCATION_FAILED:
      return "HIPRAND_STATUS_ALLOCATION_FAILED";
    case HIPRAND_STATUS_TYPE_ERROR:
      return "HIPRAND_STATUS_TYPE_ERROR";
    case HIPRAND_STATUS_OUT_OF_RANGE:
      return "HIPRAND_STATUS_OUT_OF_RANGE";
    case HIPRAND_STATUS_LENGTH_NOT_MULTIPLE:
      return "HIPRAND_STATUS_LENGTH_NOT_MULTIPLE";
    case HIPRAND_STATUS_LAUNCH_FAILURE:
      return "HIPRAND_STATUS_LAUNCH_FAILURE";
    default:
      return "HIPRAND_STATUS_INTERNAL_ERROR";
  }
}

/// This front itself refuses only unknown enumerators.
hiprandStatus_t status_for(Cause) { return HIPRAND_STATUS_TYPE_ERROR; }

hiprandStatus_t forward(const auto& call, const char* name = __builtin_FUNCTION()) {
  constexpr Api<hiprandStatus_t, status_for, name_of> kApi;
  const auto body = [&] {
    if (const rocrand_status status = call()) refuse_with(to_hiprand_status(status));
  };
  return kApi(body, name);
}

rocrand_rng_type translate(hiprandRngType_t type) {
  if (type == HIPRAND_RNG_PSEUDO_MT19937) return ROCRAND_RNG_PSEUDO_MT19937;
  if (type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10) return ROCRAND_RNG_PSEUDO_PHILOX4_32_10;
  if (type == HIPRAND_RNG_QUASI_SOBOL64) return ROCRAND_RNG_QUASI_SOBOL64;
  if (type == HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64) return ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64;
  need((type >= HIPRAND_RNG_PSEUDO_DEFAULT && type <= HIPRAND_RNG_PSEUDO_MTGP32) ||
       (type >= HIPRAND_RNG_QUASI_DEFAULT && type <= HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32));
  return static_cast<rocrand_rng_type>(type);
}

rocrand_ordering translate(hiprandOrdering_t order) {
  if (order != HIPRAND_ORDERING_QUASI_DEFAULT)
    index_in(order, HIPRAND_ORDERING_PSEUDO_BEST, HIPRAND_ORDERING_PSEUDO_DYNAMIC);
  return static_cast<rocrand_ordering>(order);
}

rocrand_direction_vector_set translate(hiprandDirectionVectorSet_t set) {
  index_in(set, HIPRAND_DIRECTION_VECTORS_32_JOEKUO6, HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6);
  return static_cast<rocrand_direction_vector_set>(set);
}

template <class Word, size_t kBits>
const Word** as_words(Word (**rows)[kBits]) {
  return const_cast<const Word**>(reinterpret_cast<Word**>(rows));
}

}  // namespace

// Defines hiprandNAME, with the given parameters, as a call of rocRAND.
#define FORWARD(name, parameters, call)             \
  hiprandStatus_t hiprand##name parameters {        \
    return forward([&] { return rocrand_##call; }); \
  }

FORWARD(GetVersion, (int* version), get_version(version))
FORWARD(CreateGenerator, (hiprandGenerator_t * g, hiprandRngType_t type), create_generator(g, translate(type)))
FORWARD(CreateGeneratorHost, (hiprandGenerator_t * g, hiprandRngType_t type),
        create_generator_host_blocking(g, translate(type)))
FORWARD(DestroyGenerator, (hiprandGenerator_t g), destroy_generator(g))
FORWARD(GenerateSeeds, (hiprandGenerator_t g), initialize_generator(g))
FORWARD(SetStream, (hiprandGenerator_t g, hipStream_t stream), set_stream(g, stream))
FORWARD(SetPseudoRandomGeneratorSeed, (hiprandGenerator_t g, unsigned long long seed), set_seed(g, seed))
FORWARD(SetGeneratorOffset, (hiprandGenerator_t g, unsigned long long offset), set_offset(g, offset))
FORWARD(SetGeneratorOrdering, (hiprandGenerator_t g, hiprandOrdering_t order), set_ordering(g, translate(order)))
FORWARD(SetQuasiRandomGeneratorDimensions, (hiprandGenerator_t g, unsigned dimensions),
        set_quasi_random_generator_dimensions(g, dimensions))

#define GENERATE(name, function, T) \
  FORWARD(Generate##name, (hiprandGenerator_t g, T output[], size_t n), generate##function(g, output, n))
#define GENERATE_NORMAL(name, function, T)                                                \
  FORWARD(Generate##name, (hiprandGenerator_t g, T output[], size_t n, T mean, T stddev), \
          generate##function(g, output, n, mean, stddev))
#define REALS(name, suffix, T)                      \
  GENERATE(Uniform##name, _uniform##suffix, T)      \
  GENERATE_NORMAL(Normal##name, _normal##suffix, T) \
  GENERATE_NORMAL(LogNormal##name, _log_normal##suffix, T)

GENERATE(, , unsigned)
GENERATE(Char, _char, unsigned char)
GENERATE(Short, _short, unsigned short)
GENERATE(LongLong, _long_long, unsigned long long)
REALS(, , float)
REALS(Double, _double, double)
REALS(Half, _half, half)
FORWARD(GeneratePoisson, (hiprandGenerator_t g, unsigned* output, size_t n, double lambda),
        generate_poisson(g, output, n, lambda))

FORWARD(CreatePoissonDistribution, (double lambda, hiprandDiscreteDistribution_t* distribution),
        create_poisson_distribution(lambda, distribution))
FORWARD(DestroyDistribution, (hiprandDiscreteDistribution_t distribution), destroy_discrete_distribution(distribution))
FORWARD(GetDirectionVectors32, (hiprandDirectionVectors32_t * *vectors, hiprandDirectionVectorSet_t set),
        get_direction_vectors32(as_words(vectors), translate(set)))
FORWARD(GetDirectionVectors64, (hiprandDirectionVectors64_t * *vectors, hiprandDirectionVectorSet_t set),
        get_direction_vectors64(as_words(vectors), translate(set)))
FORWARD(GetScrambleConstants32, (const unsigned** constants), get_scramble_constants32(constants))
FORWARD(GetScrambleConstants64, (const unsigned long long** constants), get_scramble_constants64(constants))
