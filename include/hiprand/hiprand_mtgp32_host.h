// Sets up MTGP32's states for device code, from parameters that the program supplies.
#ifndef HIPRAND_MTGP32_HOST_H_
#define HIPRAND_MTGP32_HOST_H_

#include <hiprand/hiprand_kernel.h>

static inline hiprandStatus_t hiprandMakeMTGP32Constants(const mtgp32_params_fast_t sets[],
                                                         mtgp32_kernel_params_t* copy) {
  return to_hiprand_status(rocrand_make_constant(sets, copy));
}

static inline hiprandStatus_t hiprandMakeMTGP32KernelState(hiprandStateMtgp32_t* states,
                                                           const mtgp32_params_fast_t sets[], mtgp32_kernel_params_t*,
                                                           int n, unsigned long long seed) {
  return to_hiprand_status(rocrand_make_state_mtgp32(states, sets, n, seed));
}

#endif
