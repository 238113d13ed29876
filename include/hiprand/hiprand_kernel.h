// hipRAND's device interface: each thread keeps a state, and draws from it. Host code may do the same. It needs no
// library.
#ifndef HIPRAND_KERNEL_H_
#define HIPRAND_KERNEL_H_

#include <hiprand/hiprand.h>
#include <rocrand/rocrand_kernel.h>

// Programs that were written for cuRAND put this on their own functions.
#ifndef QUALIFIERS
#define QUALIFIERS __forceinline__ __device__
#endif

#define HIPRAND_XORWOW_DEFAULT_SEED 0ULL
#define HIPRAND_PHILOX4x32_DEFAULT_SEED 0ULL
#define HIPRAND_MRG32K3A_DEFAULT_SEED 12345ULL
#define HIPRAND_MTGP32_DEFAULT_SEED 0ULL
#define HIPRAND_MT19937_DEFAULT_SEED 0ULL

// These are structs, not aliases, because programs declare them without including this header.
#define HEDDLE_RAND_STATE(name, engine) \
  typedef struct name : engine {        \
    typedef engine base;                \
  } name##_t;
HEDDLE_RAND_STATE(hiprandState, rocrand_state_xorwow)
HEDDLE_RAND_STATE(hiprandStateXORWOW, rocrand_state_xorwow)
HEDDLE_RAND_STATE(hiprandStatePhilox4_32_10, rocrand_state_philox4x32_10)
HEDDLE_RAND_STATE(hiprandStateMRG32k3a, rocrand_state_mrg32k3a)
HEDDLE_RAND_STATE(hiprandStateMtgp32, rocrand_state_mtgp32)
HEDDLE_RAND_STATE(hiprandStateSobol32, rocrand_state_sobol32)
HEDDLE_RAND_STATE(hiprandStateSobol64, rocrand_state_sobol64)
HEDDLE_RAND_STATE(hiprandStateScrambledSobol32, rocrand_state_scrambled_sobol32)
HEDDLE_RAND_STATE(hiprandStateScrambledSobol64, rocrand_state_scrambled_sobol64)
#undef HEDDLE_RAND_STATE
typedef hiprandStateXORWOW_t hipRandState_t;

typedef mtgp32_params mtgp32_kernel_params_t;
typedef mtgp32_fast_params mtgp32_fast_param_t;

template <class State>
HEDDLE_HOST_DEVICE void hiprand_init(typename State::Seed seed, unsigned long long subsequence,
                                     unsigned long long offset, State* state) {
  rocrand_init(seed, subsequence, offset, state);
}
template <class State>
HEDDLE_HOST_DEVICE void hiprand_init(const typename State::Word* vectors, unsigned offset, State* state) {
  rocrand_init(vectors, offset, state);
}
template <class State, rocrand_device::detail::if_family<State, rocrand_device::detail::Family::kQuasi, int> = 0>
HEDDLE_HOST_DEVICE void hiprand_init(const typename State::Word* vectors, typename State::Word scramble,
                                     unsigned offset, State* state) {
  rocrand_init(vectors, scramble, offset, state);
}

// Each function is one of rocRAND's, which rocrand_kernel.h describes.
#define HEDDLE_RAND_DRAW(Result, name, function, parameters, arguments) \
  template <class State>                                                \
  HEDDLE_HOST_DEVICE Result name parameters {                           \
    return static_cast<Result>(function arguments);                     \
  }
#define HEDDLE_RAND_PLAIN(Result, name, function) HEDDLE_RAND_DRAW(Result, name, function, (State * state), (state))
#define HEDDLE_RAND_LOG_NORMAL(T, count, suffix)                                                   \
  HEDDLE_RAND_DRAW(T##count, hiprand_log_normal##count##suffix, rocrand_log_normal##suffix##count, \
                   (State * state, T mean, T stddev), (state, mean, stddev))

HEDDLE_RAND_PLAIN(unsigned, hiprand, rocrand)
HEDDLE_RAND_PLAIN(uint4, hiprand4, rocrand4)
HEDDLE_RAND_PLAIN(unsigned long long, hiprand_long_long, rocrand)
HEDDLE_RAND_PLAIN(float, hiprand_uniform, rocrand_uniform)
HEDDLE_RAND_PLAIN(float4, hiprand_uniform4, rocrand_uniform4)
HEDDLE_RAND_PLAIN(double, hiprand_uniform_double, rocrand_uniform_double)
HEDDLE_RAND_PLAIN(double2, hiprand_uniform2_double, rocrand_uniform_double2)
HEDDLE_RAND_PLAIN(double4, hiprand_uniform4_double, rocrand_uniform_double4)
HEDDLE_RAND_PLAIN(float, hiprand_normal, rocrand_normal)
HEDDLE_RAND_PLAIN(float2, hiprand_normal2, rocrand_normal2)
HEDDLE_RAND_PLAIN(float4, hiprand_normal4, rocrand_normal4)
HEDDLE_RAND_PLAIN(double, hiprand_normal_double, rocrand_normal_double)
HEDDLE_RAND_PLAIN(double2, hiprand_normal2_double, rocrand_normal_double2)
HEDDLE_RAND_PLAIN(double4, hiprand_normal4_double, rocrand_normal_double4)
HEDDLE_RAND_LOG_NORMAL(float, , )
HEDDLE_RAND_LOG_NORMAL(float, 2, )
HEDDLE_RAND_LOG_NORMAL(float, 4, )
HEDDLE_RAND_LOG_NORMAL(double, , _double)
HEDDLE_RAND_LOG_NORMAL(double, 2, _double)
HEDDLE_RAND_LOG_NORMAL(double, 4, _double)
HEDDLE_RAND_DRAW(unsigned, hiprand_poisson, rocrand_poisson, (State * state, double lambda), (state, lambda))
HEDDLE_RAND_DRAW(uint4, hiprand_poisson4, rocrand_poisson4, (State * state, double lambda), (state, lambda))
HEDDLE_RAND_DRAW(unsigned, hiprand_discrete, rocrand_discrete, (State * state, hiprandDiscreteDistribution_t table),
                 (state, table))
HEDDLE_RAND_DRAW(uint4, hiprand_discrete4, rocrand_discrete4, (State * state, hiprandDiscreteDistribution_t table),
                 (state, table))
#undef HEDDLE_RAND_DRAW
#undef HEDDLE_RAND_PLAIN
#undef HEDDLE_RAND_LOG_NORMAL

#ifdef __HIP__
HEDDLE_DEVICE void hiprand_mtgp32_block_copy(const hiprandStateMtgp32_t* from, hiprandStateMtgp32_t* to) {
  rocrand_mtgp32_block_copy(from, to);
}
HEDDLE_DEVICE void hiprand_mtgp32_set_params(hiprandStateMtgp32_t* state, const mtgp32_kernel_params_t* parameters) {
  rocrand_mtgp32_set_params(state, parameters);
}
#endif

#endif
