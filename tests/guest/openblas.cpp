// The program and hipBLAS may both use OpenBLAS.
#include <dlfcn.h>
#include <hipblas/hipblas.h>

#include <algorithm>
#include <cfenv>

#include "guest.h"

namespace {

struct OwnOpenblas {
  int threads() const { return reinterpret_cast<int (*)()>(dlsym(library, "openblas_get_num_threads"))(); }
  void set_threads(int count) const {
    reinterpret_cast<void (*)(int)>(dlsym(library, "openblas_set_num_threads"))(count);
  }

  void* library = dlopen("libopenblas.so.0", RTLD_NOW | RTLD_GLOBAL);
};

/// The vectors are long enough for several threads, and each sum is 1 only if it is rounded to nearest.
void use_hipblas() {
  constexpr int kCount = 1 << 18;
  float *x = managed<float>(kCount), *y = managed<float>(kCount);
  std::fill_n(x, kCount, 0x1p-30F);
  std::fill_n(y, kCount, 1.0F);
  hipblasHandle_t handle = nullptr;
  const float one = 1;
  CHECK(hipblasCreate(&handle) == HIPBLAS_STATUS_SUCCESS);
  CHECK(hipblasSaxpy(handle, kCount, &one, x, 1, y, 1) == HIPBLAS_STATUS_SUCCESS);
  CHECK(hipDeviceSynchronize() == hipSuccess && std::count(y, y + kCount, 1.0F) == kCount);
}

}  // namespace

GUEST_TEST(Openblas, KeepsTheThreadCountThatTheProgramSet) {
  setenv("HEDDLE_THREADS", "2", 1);
  const OwnOpenblas own;
  own.set_threads(3);
  use_hipblas();
  CHECK(own.threads() == 3);
}

GUEST_TEST(Openblas, FollowsTheEnvironmentWhenTheProgramLoadsItLater) {
  setenv("HEDDLE_THREADS", "2", 1);
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
  use_hipblas();
  CHECK(OwnOpenblas().threads() == 1);
}

GUEST_TEST(Openblas, RoundsToNearestWhateverTheProgramsThreadsDo) {
  setenv("HEDDLE_THREADS", "2", 1);
  fesetround(FE_UPWARD);
  OwnOpenblas().set_threads(2);
  CHECK(hipLaunchHostFunc(nullptr, [](void*) { fesetround(FE_UPWARD); }, nullptr) == hipSuccess);
  use_hipblas();
  CHECK(fegetround() == FE_UPWARD);
}
