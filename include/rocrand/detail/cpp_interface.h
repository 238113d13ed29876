// The C++ classes that rocrand.hpp and hiprand.hpp share. `Api` wraps one library's C functions.
#pragma once

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cassert>
#include <exception>
#include <limits>
#include <random>
#include <sstream>
#include <string>
#include <type_traits>

namespace __heddle {
namespace random {

template <class Api>
class Error : public std::exception {
 public:
  using error_type = typename Api::Status;

  Error(error_type status) : status_(status), text_(to_string(status)) {}

  error_type error_code() const noexcept { return status_; }
  std::string error_string() const { return text_; }
  const char* what() const noexcept override { return text_.c_str(); }

  // The two libraries number these statuses alike.
  static std::string to_string(error_type status) {
    const char* const texts[] = {"The header and the library have different versions",
                                 "The generator has not been created",
                                 "There is not enough memory",
                                 "This kind of generator cannot do that",
                                 "An argument is out of range",
                                 "The length is not a multiple of the number of dimensions",
                                 "The device has no double precision"};
    if (status == 0) return "Success";
    if (status >= 100 && status <= 106) return texts[status - 100];
    if (status == Api::kLaunchFailure) return "A kernel could not be launched";
    return "The random number library failed with status " + std::to_string(status);
  }

  friend bool operator==(const Error& a, const Error& b) { return a.status_ == b.status_; }
  friend bool operator!=(const Error& a, const Error& b) { return a.status_ != b.status_; }

 private:
  error_type status_;
  std::string text_;
};

template <class Api>
void check(typename Api::Status status) {
  if (status != 0) throw Error<Api>(status);
}

// Owns a generator of the C interface.
template <class Api, typename Api::Type kind, class Result>
class Engine {
 public:
  using result_type = Result;
  using order_type = typename Api::Ordering;

  // Takes over a generator, and sets the caller's handle to null.
  explicit Engine(typename Api::Generator& generator) : generator_(generator) {
    if (!generator) throw Error<Api>(Api::kNotCreated);
    generator = nullptr;
  }
  Engine(Engine&& other) noexcept { *this = std::move(other); }
  Engine& operator=(Engine&& other) noexcept {
    std::swap(generator_, other.generator_);
    return *this;
  }
  ~Engine() {
    if (generator_) Api::destroy(generator_);
  }

  void stream(hipStream_t value) { check<Api>(Api::set_stream(generator_, value)); }
  void order(order_type value) { check<Api>(Api::set_ordering(generator_, value)); }
  template <class = void>
  void operator()(result_type* output, size_t size) {
    check<Api>(Api::bits(generator_, output, size));
  }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  static constexpr typename Api::Type type() { return kind; }

  typename Api::Generator __handle() const { return generator_; }

 protected:
  Engine() { check<Api>(Api::create(&generator_, kind)); }

 private:
  typename Api::Generator generator_ = nullptr;
};

// A Mersenne Twister, which takes no offset.
template <class Api, typename Api::Type kind, unsigned long long DefaultSeed, class Result = unsigned>
class SeededEngine : public Engine<Api, kind, Result> {
 public:
  using seed_type = unsigned long long;
  using offset_type = unsigned long long;
  static constexpr seed_type default_seed = DefaultSeed;

  using Engine<Api, kind, Result>::Engine;
  SeededEngine(seed_type seed_value = DefaultSeed, typename Api::Ordering order_value = Api::kPseudoOrder) {
    this->order(order_value);
    seed(seed_value);
  }

  void seed(seed_type value) { check<Api>(Api::set_seed(this->__handle(), value)); }
};

template <class Api, typename Api::Type kind, unsigned long long DefaultSeed, class Result = unsigned>
class PseudoEngine : public SeededEngine<Api, kind, DefaultSeed, Result> {
  using Base = SeededEngine<Api, kind, DefaultSeed, Result>;

 public:
  explicit PseudoEngine(typename Api::Generator& generator) : Base(generator) {}
  PseudoEngine(unsigned long long seed_value = DefaultSeed, unsigned long long offset_value = 0,
               typename Api::Ordering order_value = Api::kPseudoOrder)
      : Base(seed_value, order_value) {
    offset(offset_value);
  }

  void offset(unsigned long long value) { check<Api>(Api::set_offset(this->__handle(), value)); }
};

template <class Api, typename Api::Type kind, unsigned DefaultDimensions, class Result>
class QuasiEngine : public Engine<Api, kind, Result> {
 public:
  using offset_type = unsigned long long;
  using dimensions_num_type = unsigned;
  static constexpr dimensions_num_type default_num_dimensions = DefaultDimensions;

  using Engine<Api, kind, Result>::Engine;
  QuasiEngine(dimensions_num_type count = DefaultDimensions, offset_type offset_value = 0,
              typename Api::Ordering order_value = Api::kQuasiOrder) {
    this->order(order_value);
    offset(offset_value);
    dimensions(count);
  }

  void offset(offset_type value) { check<Api>(Api::set_offset(this->__handle(), value)); }
  void dimensions(dimensions_num_type value) { check<Api>(Api::set_dimensions(this->__handle(), value)); }
};

// The one or two numbers that define a distribution.
template <class T>
struct Parameters {
  T __first, __second;
  bool operator==(const Parameters& other) const { return __first == other.__first && __second == other.__second; }
  bool operator!=(const Parameters& other) const { return !(*this == other); }
};

template <class T, class Param = Parameters<int>>
class Distribution {
 public:
  using result_type = T;
  using param_type = Param;

  Distribution() = default;
  explicit Distribution(const Param& parameters) : parameters_(parameters) {}

  static void reset() {}
  Param param() const { return parameters_; }
  void param(const Param& parameters) { parameters_ = parameters; }
  static constexpr T min() { return T(); }
  static constexpr T max() { return std::numeric_limits<T>::max(); }
  bool operator==(const Distribution& other) const { return parameters_ == other.parameters_; }
  bool operator!=(const Distribution& other) const { return parameters_ != other.parameters_; }

 private:
  Param parameters_ = Param();
};

template <class Api, class T>
struct UniformInt : Distribution<T> {
  template <class Generator>
  void operator()(Generator& engine, T* output, size_t size) {
    check<Api>(Api::bits(engine.__handle(), output, size));
  }
};

template <class Api, class T>
struct UniformReal : Distribution<T> {
  static constexpr T min() { return static_cast<T>(1.0 / (1ULL << 32)); }
  static constexpr T max() { return static_cast<T>(1.0); }

  template <class Generator>
  void operator()(Generator& engine, T* output, size_t size) {
    check<Api>(Api::uniform(engine.__handle(), output, size));
  }
};

template <class Owner, class T>
struct NormalParameters : Parameters<T> {
  using distribution_type = Owner;
  NormalParameters(T mean = T(0.0), T stddev = T(1.0)) : Parameters<T>{mean, stddev} {}
  T mean() const { return this->__first; }
  T stddev() const { return this->__second; }
  // The names that a log-normal distribution gives them.
  T m() const { return mean(); }
  T s() const { return stddev(); }
};

template <class Api, class T>
struct Normal : Distribution<T, NormalParameters<Normal<Api, T>, T>> {
  using Normal::Distribution::Distribution;
  Normal(T mean = T(0.0), T stddev = T(1.0)) { this->param({mean, stddev}); }
  T mean() const { return this->param().mean(); }
  T stddev() const { return this->param().stddev(); }
  static constexpr T min() { return std::numeric_limits<T>::lowest(); }

  template <class Generator>
  void operator()(Generator& engine, T* output, size_t size) {
    check<Api>(Api::normal(engine.__handle(), output, size, mean(), stddev()));
  }
};

template <class Api, class T>
struct LogNormal : Distribution<T, NormalParameters<LogNormal<Api, T>, T>> {
  using LogNormal::Distribution::Distribution;
  LogNormal(T m = T(0.0), T s = T(1.0)) { this->param({m, s}); }
  T m() const { return this->param().m(); }
  T s() const { return this->param().s(); }

  template <class Generator>
  void operator()(Generator& engine, T* output, size_t size) {
    check<Api>(Api::log_normal(engine.__handle(), output, size, m(), s()));
  }
};

template <class Owner>
struct PoissonParameters : Parameters<double> {
  using distribution_type = Owner;
  PoissonParameters(double mean = 1) : Parameters<double>{mean, 0} {}
  double mean() const { return __first; }
};

template <class Api, class T>
struct Poisson : Distribution<T, PoissonParameters<Poisson<Api, T>>> {
  using Poisson::Distribution::Distribution;
  Poisson(double mean = 1) { this->param(mean); }
  double mean() const { return this->param().mean(); }

  template <class Generator>
  void operator()(Generator& engine, T* output, size_t size) {
    check<Api>(Api::poisson(engine.__handle(), output, size, mean()));
  }
};

}  // namespace random
}  // namespace __heddle

// Makes a C function one of the overloads of a member of `Api`.
#define HEDDLE_RAND_WRAP(name, function)                                         \
  template <class... Arguments>                                                  \
  static auto name(Arguments... arguments) -> decltype(function(arguments...)) { \
    return function(arguments...);                                               \
  }

// Declares NAME_engine, and NAME for that with its default argument.
#define HEDDLE_RAND_ENGINE(name, Base, Parameter, default_value, kind, Result)        \
  template <Parameter Default = default_value>                                        \
  using name##_engine = ::__heddle::random::Base<detail::Api, kind, Default, Result>; \
  using name = name##_engine<>;

// The names that both libraries' namespaces have. `prefix` begins the names of the library's constants.
#define HEDDLE_RAND_CLASSES(prefix)                                                                               \
  using error = ::__heddle::random::Error<detail::Api>;                                                           \
  using random_device = std::random_device;                                                                       \
  template <class T = unsigned>                                                                                   \
  using uniform_int_distribution = ::__heddle::random::UniformInt<detail::Api, T>;                                \
  template <class T = float>                                                                                      \
  using uniform_real_distribution = ::__heddle::random::UniformReal<detail::Api, T>;                              \
  template <class T = float>                                                                                      \
  using normal_distribution = ::__heddle::random::Normal<detail::Api, T>;                                         \
  template <class T = float>                                                                                      \
  using lognormal_distribution = ::__heddle::random::LogNormal<detail::Api, T>;                                   \
  template <class T = unsigned>                                                                                   \
  using poisson_distribution = ::__heddle::random::Poisson<detail::Api, T>;                                       \
  HEDDLE_RAND_ENGINE(xorwow, PseudoEngine, unsigned long long, prefix##_XORWOW_DEFAULT_SEED,                      \
                     prefix##_RNG_PSEUDO_XORWOW, unsigned)                                                        \
  HEDDLE_RAND_ENGINE(mrg32k3a, PseudoEngine, unsigned long long, prefix##_MRG32K3A_DEFAULT_SEED,                  \
                     prefix##_RNG_PSEUDO_MRG32K3A, unsigned)                                                      \
  HEDDLE_RAND_ENGINE(philox4x32_10, PseudoEngine, unsigned long long, prefix##_PHILOX4x32_DEFAULT_SEED,           \
                     prefix##_RNG_PSEUDO_PHILOX4_32_10, unsigned)                                                 \
  HEDDLE_RAND_ENGINE(mtgp32, SeededEngine, unsigned long long, 0, prefix##_RNG_PSEUDO_MTGP32, unsigned)           \
  HEDDLE_RAND_ENGINE(mt19937, SeededEngine, unsigned long long, 0, prefix##_RNG_PSEUDO_MT19937, unsigned)         \
  HEDDLE_RAND_ENGINE(sobol32, QuasiEngine, unsigned, 1, prefix##_RNG_QUASI_SOBOL32, unsigned)                     \
  HEDDLE_RAND_ENGINE(sobol64, QuasiEngine, unsigned, 1, prefix##_RNG_QUASI_SOBOL64, unsigned long long)           \
  HEDDLE_RAND_ENGINE(scrambled_sobol32, QuasiEngine, unsigned, 1, prefix##_RNG_QUASI_SCRAMBLED_SOBOL32, unsigned) \
  HEDDLE_RAND_ENGINE(scrambled_sobol64, QuasiEngine, unsigned, 1, prefix##_RNG_QUASI_SCRAMBLED_SOBOL64,           \
                     unsigned long long)                                                                          \
  using default_random_engine = xorwow;                                                                           \
  inline int version() {                                                                                          \
    int number;                                                                                                   \
    ::__heddle::random::check<detail::Api>(detail::Api::version(&number));                                        \
    return number;                                                                                                \
  }
