// hipRAND's host interface: generators that fill device memory, in a stream's order. Link with -lhiprand.
#ifndef HIPRAND_H_
#define HIPRAND_H_

#include <hiprand/hiprand_version.h>
#include <rocrand/rocrand.h>

#define HIPRANDAPI
#define HIPRAND_DEFAULT_MAX_BLOCK_SIZE 256
#define HIPRAND_DEFAULT_MIN_WARPS_PER_EU 1

// The handles are rocRAND's, so either library's functions accept them.
typedef struct rocrand_generator_base_type hiprandGenerator_st;
typedef struct rocrand_discrete_distribution_st hiprandDiscreteDistribution_st;
typedef hiprandGenerator_st* hiprandGenerator_t;
typedef hiprandDiscreteDistribution_st* hiprandDiscreteDistribution_t;
typedef unsigned int hiprandDirectionVectors32_t[32];
typedef unsigned long long hiprandDirectionVectors64_t[64];

typedef enum hiprandStatus {
  HIPRAND_STATUS_SUCCESS = 0,
  HIPRAND_STATUS_VERSION_MISMATCH = 100,
  HIPRAND_STATUS_NOT_INITIALIZED = 101,
  HIPRAND_STATUS_ALLOCATION_FAILED = 102,
  HIPRAND_STATUS_TYPE_ERROR = 103,
  HIPRAND_STATUS_OUT_OF_RANGE = 104,
  HIPRAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
  HIPRAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
  HIPRAND_STATUS_LAUNCH_FAILURE = 201,
  HIPRAND_STATUS_PREEXISTING_FAILURE = 202,
  HIPRAND_STATUS_INITIALIZATION_FAILED = 203,
  HIPRAND_STATUS_ARCH_MISMATCH = 204,
  HIPRAND_STATUS_INTERNAL_ERROR = 999,
  HIPRAND_STATUS_NOT_IMPLEMENTED = 1000
} hiprandStatus_t;

typedef enum hiprandRngType {
  HIPRAND_RNG_TEST = 0,
  HIPRAND_RNG_PSEUDO_DEFAULT = 400,
  HIPRAND_RNG_PSEUDO_XORWOW = 401,
  HIPRAND_RNG_PSEUDO_MRG32K3A = 402,
  HIPRAND_RNG_PSEUDO_MTGP32 = 403,
  HIPRAND_RNG_PSEUDO_MT19937 = 404,
  HIPRAND_RNG_PSEUDO_PHILOX4_32_10 = 405,
  HIPRAND_RNG_QUASI_DEFAULT = 500,
  HIPRAND_RNG_QUASI_SOBOL32 = 501,
  HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
  HIPRAND_RNG_QUASI_SOBOL64 = 503,
  HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 504
} hiprandRngType_t;

typedef enum hiprandOrdering {
  HIPRAND_ORDERING_PSEUDO_BEST = 100,
  HIPRAND_ORDERING_PSEUDO_DEFAULT = 101,
  HIPRAND_ORDERING_PSEUDO_SEEDED = 102,
  HIPRAND_ORDERING_PSEUDO_LEGACY = 103,
  HIPRAND_ORDERING_PSEUDO_DYNAMIC = 104,
  HIPRAND_ORDERING_QUASI_DEFAULT = 201
} hiprandOrdering_t;

typedef enum hiprandDirectionVectorSet {
  HIPRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
  HIPRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
  HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104
} hiprandDirectionVectorSet_t;

// As on ROCm, this gives rocRAND's version.
__HEDDLE_API hiprandStatus_t hiprandGetVersion(int* version);

__HEDDLE_API hiprandStatus_t hiprandCreateGenerator(hiprandGenerator_t* generator, hiprandRngType_t type);
// Makes a generator that fills host memory before its calls return.
__HEDDLE_API hiprandStatus_t hiprandCreateGeneratorHost(hiprandGenerator_t* generator, hiprandRngType_t type);
__HEDDLE_API hiprandStatus_t hiprandDestroyGenerator(hiprandGenerator_t generator);

// Does the set-up that the next call for values would otherwise do.
__HEDDLE_API hiprandStatus_t hiprandGenerateSeeds(hiprandGenerator_t generator);
__HEDDLE_API hiprandStatus_t hiprandSetStream(hiprandGenerator_t generator, hipStream_t stream);

// Each of these starts the sequence again.
__HEDDLE_API hiprandStatus_t hiprandSetPseudoRandomGeneratorSeed(hiprandGenerator_t generator, unsigned long long seed);
__HEDDLE_API hiprandStatus_t hiprandSetGeneratorOffset(hiprandGenerator_t generator, unsigned long long offset);
__HEDDLE_API hiprandStatus_t hiprandSetGeneratorOrdering(hiprandGenerator_t generator, hiprandOrdering_t order);
__HEDDLE_API hiprandStatus_t hiprandSetQuasiRandomGeneratorDimensions(hiprandGenerator_t generator,
                                                                      unsigned int dimensions);

__HEDDLE_API hiprandStatus_t hiprandGenerate(hiprandGenerator_t generator, unsigned int* output, size_t n);
__HEDDLE_API hiprandStatus_t hiprandGenerateChar(hiprandGenerator_t generator, unsigned char* output, size_t n);
__HEDDLE_API hiprandStatus_t hiprandGenerateShort(hiprandGenerator_t generator, unsigned short* output, size_t n);
__HEDDLE_API hiprandStatus_t hiprandGenerateLongLong(hiprandGenerator_t generator, unsigned long long* output,
                                                     size_t n);
__HEDDLE_API hiprandStatus_t hiprandGeneratePoisson(hiprandGenerator_t generator, unsigned int* output, size_t n,
                                                    double lambda);

// Uniform values lie in (0, 1].
#define HEDDLE_RAND_REALS(suffix, T)                                                                               \
  __HEDDLE_API hiprandStatus_t hiprandGenerateUniform##suffix(hiprandGenerator_t generator, T* output, size_t n);  \
  __HEDDLE_API hiprandStatus_t hiprandGenerateNormal##suffix(hiprandGenerator_t generator, T* output, size_t n,    \
                                                             T mean, T stddev);                                    \
  __HEDDLE_API hiprandStatus_t hiprandGenerateLogNormal##suffix(hiprandGenerator_t generator, T* output, size_t n, \
                                                                T mean, T stddev);
HEDDLE_RAND_REALS(, float)
HEDDLE_RAND_REALS(Double, double)
HEDDLE_RAND_REALS(Half, half)
#undef HEDDLE_RAND_REALS

// Tables for hiprand_discrete in device code.
__HEDDLE_API hiprandStatus_t hiprandCreatePoissonDistribution(double lambda,
                                                              hiprandDiscreteDistribution_t* distribution);
__HEDDLE_API hiprandStatus_t hiprandDestroyDistribution(hiprandDiscreteDistribution_t distribution);

// Tables in host memory for the Sobol states of device code, with a row for each of 20,000 dimensions.
__HEDDLE_API hiprandStatus_t hiprandGetDirectionVectors32(hiprandDirectionVectors32_t** vectors,
                                                          hiprandDirectionVectorSet_t set);
__HEDDLE_API hiprandStatus_t hiprandGetDirectionVectors64(hiprandDirectionVectors64_t** vectors,
                                                          hiprandDirectionVectorSet_t set);
__HEDDLE_API hiprandStatus_t hiprandGetScrambleConstants32(const unsigned int** constants);
__HEDDLE_API hiprandStatus_t hiprandGetScrambleConstants64(const unsigned long long** constants);

#ifdef __cplusplus
inline hiprandStatus_t to_hiprand_status(rocrand_status status) {
  if (status == ROCRAND_STATUS_LAUNCH_FAILURE) return HIPRAND_STATUS_LAUNCH_FAILURE;
  if (status == ROCRAND_STATUS_INTERNAL_ERROR) return HIPRAND_STATUS_INTERNAL_ERROR;
  return static_cast<hiprandStatus_t>(status);
}
#endif

#endif
