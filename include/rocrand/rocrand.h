// rocRAND's host interface: generators that fill device memory, in a stream's order. Link with -lrocrand.
#ifndef ROCRAND_H_
#define ROCRAND_H_

#include <hip/hip_runtime.h>
#include <hip/hip_vector_types.h>
#include <rocrand/rocrand_discrete_types.h>
#include <rocrand/rocrand_version.h>
#include <rocrand/rocrandapi.h>

#ifdef __cplusplus
#include <hip/hip_fp16.h>
#else
// C sees only the bits. A call passes this struct as it passes C++'s class.
typedef struct {
  unsigned short x;
} half;
#endif

#define ROCRAND_DEFAULT_MAX_BLOCK_SIZE 256

typedef struct rocrand_generator_base_type* rocrand_generator;

typedef enum rocrand_status {
  ROCRAND_STATUS_SUCCESS = 0,
  ROCRAND_STATUS_VERSION_MISMATCH = 100,
  ROCRAND_STATUS_NOT_CREATED = 101,
  ROCRAND_STATUS_ALLOCATION_FAILED = 102,
  ROCRAND_STATUS_TYPE_ERROR = 103,
  ROCRAND_STATUS_OUT_OF_RANGE = 104,
  ROCRAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
  ROCRAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
  ROCRAND_STATUS_LAUNCH_FAILURE = 107,
  ROCRAND_STATUS_INTERNAL_ERROR = 108
} rocrand_status;

typedef enum rocrand_rng_type {
  ROCRAND_RNG_PSEUDO_DEFAULT = 400,
  ROCRAND_RNG_PSEUDO_XORWOW = 401,
  ROCRAND_RNG_PSEUDO_MRG32K3A = 402,
  ROCRAND_RNG_PSEUDO_MTGP32 = 403,
  ROCRAND_RNG_PSEUDO_PHILOX4_32_10 = 404,
  ROCRAND_RNG_PSEUDO_MRG31K3P = 405,
  ROCRAND_RNG_PSEUDO_LFSR113 = 406,
  ROCRAND_RNG_PSEUDO_MT19937 = 407,
  ROCRAND_RNG_PSEUDO_THREEFRY2_32_20 = 408,
  ROCRAND_RNG_PSEUDO_THREEFRY2_64_20 = 409,
  ROCRAND_RNG_PSEUDO_THREEFRY4_32_20 = 410,
  ROCRAND_RNG_PSEUDO_THREEFRY4_64_20 = 411,
  ROCRAND_RNG_QUASI_DEFAULT = 500,
  ROCRAND_RNG_QUASI_SOBOL32 = 501,
  ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
  ROCRAND_RNG_QUASI_SOBOL64 = 504,
  ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 505
} rocrand_rng_type;

typedef enum rocrand_ordering {
  ROCRAND_ORDERING_PSEUDO_BEST = 100,
  ROCRAND_ORDERING_PSEUDO_DEFAULT = 101,
  ROCRAND_ORDERING_PSEUDO_SEEDED = 102,
  ROCRAND_ORDERING_PSEUDO_LEGACY = 103,
  ROCRAND_ORDERING_PSEUDO_DYNAMIC = 104,
  ROCRAND_ORDERING_QUASI_DEFAULT = 201
} rocrand_ordering;

typedef enum rocrand_direction_vector_set {
  ROCRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
  ROCRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
  ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104
} rocrand_direction_vector_set;

__HEDDLE_API rocrand_status rocrand_get_version(int* version);

__HEDDLE_API rocrand_status rocrand_create_generator(rocrand_generator* generator, rocrand_rng_type type);
// These two make generators that fill host memory. The second one's calls return when the values are there.
__HEDDLE_API rocrand_status rocrand_create_generator_host(rocrand_generator* generator, rocrand_rng_type type);
__HEDDLE_API rocrand_status rocrand_create_generator_host_blocking(rocrand_generator* generator, rocrand_rng_type type);
__HEDDLE_API rocrand_status rocrand_destroy_generator(rocrand_generator generator);

// Does the set-up that the next call for values would otherwise do.
__HEDDLE_API rocrand_status rocrand_initialize_generator(rocrand_generator generator);
__HEDDLE_API rocrand_status rocrand_set_stream(rocrand_generator generator, hipStream_t stream);

// Each of these starts the sequence again.
__HEDDLE_API rocrand_status rocrand_set_seed(rocrand_generator generator, unsigned long long seed);
__HEDDLE_API rocrand_status rocrand_set_seed_uint4(rocrand_generator generator, uint4 seed);
__HEDDLE_API rocrand_status rocrand_set_offset(rocrand_generator generator, unsigned long long offset);
__HEDDLE_API rocrand_status rocrand_set_ordering(rocrand_generator generator, rocrand_ordering order);
__HEDDLE_API rocrand_status rocrand_set_quasi_random_generator_dimensions(rocrand_generator generator,
                                                                          unsigned int dimensions);

__HEDDLE_API rocrand_status rocrand_generate(rocrand_generator generator, unsigned int* output, size_t n);
__HEDDLE_API rocrand_status rocrand_generate_char(rocrand_generator generator, unsigned char* output, size_t n);
__HEDDLE_API rocrand_status rocrand_generate_short(rocrand_generator generator, unsigned short* output, size_t n);
__HEDDLE_API rocrand_status rocrand_generate_long_long(rocrand_generator generator, unsigned long long* output,
                                                       size_t n);
__HEDDLE_API rocrand_status rocrand_generate_poisson(rocrand_generator generator, unsigned int* output, size_t n,
                                                     double lambda);

// Uniform values lie in (0, 1].
#define HEDDLE_RAND_REALS(suffix, T)                                                                                \
  __HEDDLE_API rocrand_status rocrand_generate_uniform##suffix(rocrand_generator generator, T* output, size_t n);   \
  __HEDDLE_API rocrand_status rocrand_generate_normal##suffix(rocrand_generator generator, T* output, size_t n,     \
                                                              T mean, T stddev);                                    \
  __HEDDLE_API rocrand_status rocrand_generate_log_normal##suffix(rocrand_generator generator, T* output, size_t n, \
                                                                  T mean, T stddev);
HEDDLE_RAND_REALS(, float)
HEDDLE_RAND_REALS(_double, double)
HEDDLE_RAND_REALS(_half, half)
#undef HEDDLE_RAND_REALS

// Tables for rocrand_discrete in device code.
__HEDDLE_API rocrand_status rocrand_create_poisson_distribution(double lambda,
                                                                rocrand_discrete_distribution* distribution);
__HEDDLE_API rocrand_status rocrand_create_discrete_distribution(const double* probabilities, unsigned int size,
                                                                 unsigned int offset,
                                                                 rocrand_discrete_distribution* distribution);
__HEDDLE_API rocrand_status rocrand_destroy_discrete_distribution(rocrand_discrete_distribution distribution);

// Tables in host memory for the Sobol states of device code, with a row for each of 20,000 dimensions.
__HEDDLE_API rocrand_status rocrand_get_direction_vectors32(const unsigned int** vectors,
                                                            rocrand_direction_vector_set set);
__HEDDLE_API rocrand_status rocrand_get_direction_vectors64(const unsigned long long** vectors,
                                                            rocrand_direction_vector_set set);
__HEDDLE_API rocrand_status rocrand_get_scramble_constants32(const unsigned int** constants);
__HEDDLE_API rocrand_status rocrand_get_scramble_constants64(const unsigned long long** constants);

#endif
