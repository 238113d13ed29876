// rocRAND's names and statuses.
#include <rocrand/rocrand.h>

#include <map>
#include <mutex>

#include "libraries/rand/generator.h"
#include "support/error.h"

using namespace heddle::libraries;
using namespace heddle::libraries::rand;

namespace {

rocrand_status status_for(Cause cause) {
  switch (cause) {
    case Cause::invalid_handle:
      return ROCRAND_STATUS_NOT_CREATED;
    case Cause::invalid_pointer:
    case Cause::invalid_enum:
    case Cause::invalid_value:
      return ROCRAND_STATUS_OUT_OF_RANGE;
    case Cause::invalid_size:
      return ROCRAND_STATUS_LENGTH_NOT_MULTIPLE;
    case Cause::not_supported:
      return ROCRAND_STATUS_TYPE_ERROR;
    case Cause::out_of_memory:
      return ROCRAND_STATUS_ALLOCATION_FAILED;
    case Cause::execution_failed:
      return ROCRAND_STATUS_LAUNCH_FAILURE;
    default:
      return ROCRAND_STATUS_INTERNAL_ERROR;
  }
}

const char* name_of(rocrand_status status) {
  constexpr std::array kNames{"ROCRAND_STATUS_VERSION_MISMATCH",
                              "ROCRAND_STATUS_NOT_CREATED",
                              "ROCRAND_STATUS_ALLOCATION_FAILED",
                              "ROCRAND_STATUS_TYPE_ERROR",
                              "ROCRAND_STATUS_OUT_OF_RANGE",
                              "ROCRAND_STATUS_LENGTH_NOT_MULTIPLE",
                              "ROCRAND_STATUS_DOUBLE_PRECISION_REQUIRED",
                              "ROCRAND_STATUS_LAUNCH_FAILURE",
                              "ROCRAND_STATUS_INTERNAL_ERROR"};
  return kNames.at(status - ROCRAND_STATUS_VERSION_MISMATCH);
}

constexpr Api<rocrand_status, status_for, name_of> api;

Algorithm algorithm_of(rocrand_rng_type type) {
  switch (type) {
    case ROCRAND_RNG_PSEUDO_DEFAULT:
    case ROCRAND_RNG_PSEUDO_XORWOW:
      return Algorithm::xorwow;
    case ROCRAND_RNG_PSEUDO_MRG32K3A:
      return Algorithm::mrg32k3a;
    case ROCRAND_RNG_PSEUDO_MRG31K3P:
      return Algorithm::mrg31k3p;
    case ROCRAND_RNG_PSEUDO_LFSR113:
      return Algorithm::lfsr113;
    case ROCRAND_RNG_PSEUDO_PHILOX4_32_10:
      return Algorithm::philox4x32;
    case ROCRAND_RNG_PSEUDO_THREEFRY2_32_20:
      return Algorithm::threefry2x32;
    case ROCRAND_RNG_PSEUDO_THREEFRY4_32_20:
      return Algorithm::threefry4x32;
    case ROCRAND_RNG_PSEUDO_THREEFRY2_64_20:
      return Algorithm::threefry2x64;
    case ROCRAND_RNG_PSEUDO_THREEFRY4_64_20:
      return Algorithm::threefry4x64;
    case ROCRAND_RNG_PSEUDO_MT19937:
      return Algorithm::mt19937;
    case ROCRAND_RNG_QUASI_DEFAULT:
    case ROCRAND_RNG_QUASI_SOBOL32:
    case ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32:
      return Algorithm::sobol32;
    case ROCRAND_RNG_QUASI_SOBOL64:
    case ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64:
      return Algorithm::sobol64;
    case ROCRAND_RNG_PSEUDO_MTGP32:
      heddle::fail(heddle::Status::not_supported,
                   "the host interface has no MTGP32 generator, because its parameters are a table of AMD's");
  }
  refuse(Cause::not_supported);
}

void create(rocrand_generator* generator, rocrand_rng_type type, Destination destination) {
  const bool is_scrambled = type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 || type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64;
  publish(generator, std::make_shared<Generator>(algorithm_of(type), is_scrambled, destination));
}

/// Every ordering that a generator accepts gives the same values.
bool accepts(const Generator& generator, rocrand_ordering order) {
  if (is_quasi(generator.algorithm())) return order == ROCRAND_ORDERING_QUASI_DEFAULT;
  if (order == ROCRAND_ORDERING_PSEUDO_SEEDED) return generator.algorithm() == Algorithm::xorwow;
  if (order == ROCRAND_ORDERING_PSEUDO_DYNAMIC)
    return generator.destination() == Destination::device && generator.algorithm() != Algorithm::mt19937;
  return order == ROCRAND_ORDERING_PSEUDO_BEST || order == ROCRAND_ORDERING_PSEUDO_DEFAULT ||
         order == ROCRAND_ORDERING_PSEUDO_LEGACY;
}

template <class T>
rocrand_status generate(rocrand_generator generator, T* output, size_t n, Fill fill,
                        const char* name = __builtin_FUNCTION()) {
  fill.output = output;
  fill.value_bytes = sizeof(T);
  return api([&] { look_up<Generator>(generator)->generate(fill, n); }, name);
}

/// Kernels read a distribution through its handle, so the handle is a device address, and cannot be in the table of
/// objects.
class Distributions {
 public:
  static Distributions& all() {
    static auto& distributions = *new Distributions;
    return distributions;
  }

  rocrand_discrete_distribution add(const DiscreteTable& table) {
    const DeviceScope scope(device_of(nullptr));
    const DeviceMemory memory = DeviceTable(table).memory;
    const std::lock_guard lock(mutex_);
    memory_[memory.get()] = memory;
    return static_cast<rocrand_discrete_distribution>(memory.get());
  }

  /// Null if there is no such distribution.
  DeviceMemory take(rocrand_discrete_distribution distribution) {
    const std::lock_guard lock(mutex_);
    const auto entry = memory_.extract(distribution);
    return entry ? entry.mapped() : nullptr;
  }

 private:
  std::mutex mutex_;
  std::map<void*, DeviceMemory> memory_;
};

/// A table that is computed at the first call, and lasts as long as the process.
template <auto make, auto... arguments>
auto lasting() {
  static const auto& table = *new auto(make(arguments...));
  return table.data();
}

template <class Word>
void get_directions(const Word** vectors, int set, int plain_set) {
  need(vectors != nullptr);
  *vectors = index_in(set, plain_set, plain_set + 1) == 0 ? lasting<sobol_directions<Word>, kSobolRows, false>()
                                                          : lasting<sobol_directions<Word>, kSobolRows, true>();
}

}  // namespace

rocrand_status rocrand_get_version(int* version) {
  return api([&] { deref(version) = ROCRAND_VERSION; });
}

rocrand_status rocrand_create_generator(rocrand_generator* generator, rocrand_rng_type type) {
  return api([&] { create(generator, type, Destination::device); });
}

rocrand_status rocrand_create_generator_host(rocrand_generator* generator, rocrand_rng_type type) {
  return api([&] { create(generator, type, Destination::host); });
}

rocrand_status rocrand_create_generator_host_blocking(rocrand_generator* generator, rocrand_rng_type type) {
  return api([&] { create(generator, type, Destination::host_at_once); });
}

rocrand_status rocrand_destroy_generator(rocrand_generator generator) {
  return api([&] {
    if (generator != nullptr) destroy<Generator>(generator);
  });
}

rocrand_status rocrand_initialize_generator(rocrand_generator generator) {
  return api([&] { look_up<Generator>(generator)->prepare(); });
}

rocrand_status rocrand_set_stream(rocrand_generator generator, hipStream_t stream) {
  return api([&] { look_up<Generator>(generator)->set_stream(stream); });
}

rocrand_status rocrand_set_seed(rocrand_generator generator, unsigned long long seed) {
  return api([&] { look_up<Generator>(generator)->set_seed(uint64_t(seed)); });
}

rocrand_status rocrand_set_seed_uint4(rocrand_generator generator, uint4 seed) {
  return api([&] { look_up<Generator>(generator)->set_seed(seed); });
}

rocrand_status rocrand_set_offset(rocrand_generator generator, unsigned long long offset) {
  return api([&] { look_up<Generator>(generator)->set_offset(offset); });
}

rocrand_status rocrand_set_ordering(rocrand_generator generator, rocrand_ordering order) {
  return api([&] {
    const auto found = look_up<Generator>(generator);
    need(accepts(*found, order));
    found->restart();
  });
}

rocrand_status rocrand_set_quasi_random_generator_dimensions(rocrand_generator generator, unsigned dimensions) {
  return api([&] { look_up<Generator>(generator)->set_dimensions(dimensions); });
}

#define BITS(suffix, T)                                                                        \
  rocrand_status rocrand_generate##suffix(rocrand_generator generator, T output[], size_t n) { \
    return generate(generator, output, n, {.distribution = Distribution::bits});               \
  }
BITS(, unsigned)
BITS(_char, unsigned char)
BITS(_short, unsigned short)
BITS(_long_long, unsigned long long)

#define REALS(suffix, T)                                                                                            \
  rocrand_status rocrand_generate_uniform##suffix(rocrand_generator generator, T output[], size_t n) {              \
    return generate(generator, output, n, {.distribution = Distribution::uniform});                                 \
  }                                                                                                                 \
  rocrand_status rocrand_generate_normal##suffix(rocrand_generator generator, T output[], size_t n, T mean,         \
                                                 T stddev) {                                                        \
    return generate(generator, output, n, {.distribution = Distribution::normal, .mean = mean, .stddev = stddev});  \
  }                                                                                                                 \
  rocrand_status rocrand_generate_log_normal##suffix(rocrand_generator generator, T output[], size_t n, T mean,     \
                                                     T stddev) {                                                    \
    return generate(generator, output, n,                                                                           \
                    {.distribution = Distribution::normal, .is_log_normal = true, .mean = mean, .stddev = stddev}); \
  }
REALS(, float)
REALS(_double, double)
REALS(_half, half)

rocrand_status rocrand_generate_poisson(rocrand_generator generator, unsigned* output, size_t n, double lambda) {
  return generate(generator, output, n, {.distribution = Distribution::poisson, .mean = lambda});
}

rocrand_status rocrand_create_poisson_distribution(double lambda, rocrand_discrete_distribution* distribution) {
  return api([&] {
    need(distribution != nullptr);
    *distribution = Distributions::all().add(DiscreteTable::poisson(lambda));
  });
}

rocrand_status rocrand_create_discrete_distribution(const double* probabilities, unsigned size, unsigned offset,
                                                    rocrand_discrete_distribution* distribution) {
  return api([&] {
    need(distribution != nullptr && probabilities != nullptr);
    *distribution = Distributions::all().add({{probabilities, size}, offset});
  });
}

rocrand_status rocrand_destroy_discrete_distribution(rocrand_discrete_distribution distribution) {
  return api([&] { need(Distributions::all().take(distribution) != nullptr); });
}

rocrand_status rocrand_get_direction_vectors32(const unsigned** vectors, rocrand_direction_vector_set set) {
  return api([&] { get_directions(vectors, set, ROCRAND_DIRECTION_VECTORS_32_JOEKUO6); });
}

rocrand_status rocrand_get_direction_vectors64(const unsigned long long** vectors, rocrand_direction_vector_set set) {
  return api([&] { get_directions(vectors, set, ROCRAND_DIRECTION_VECTORS_64_JOEKUO6); });
}

rocrand_status rocrand_get_scramble_constants32(const unsigned** constants) {
  return api([&] { deref(constants) = lasting<sobol_scrambles<unsigned>>(); });
}

rocrand_status rocrand_get_scramble_constants64(const unsigned long long** constants) {
  return api([&] { deref(constants) = lasting<sobol_scrambles<unsigned long long>>(); });
}
