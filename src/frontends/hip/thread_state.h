// HIP's per-thread state, such as the current device and the last error.
#pragma once

#include <hip/detail/error_api.h>
#include <pthread.h>

#include "support/error.h"

namespace heddle::hip {

/// This must stay trivially destructible, because static destructors may still call HIP.
struct ThreadState {
  hipError_t last_error = hipSuccess;
  hipError_t last_result = hipSuccess;
  int device = 0;
  bool has_chosen_device = false;
  bool null_stream_is_per_thread = false;
};

inline ThreadState& this_thread() {
  [[gnu::tls_model("initial-exec")]] thread_local constinit ThreadState state;
  return state;
}

/// A T for each thread, destroyed when the thread ends. Unlike a thread_local, it is not destroyed by exit(), so static
/// destructors can still use it.
template <class T>
T& per_thread() {
  static const pthread_key_t key = [] {
    pthread_key_t created{};
    const int error = pthread_key_create(&created, [](void* object) { delete static_cast<T*>(object); });
    require(error == 0, Status::system, "the process has run out of thread-specific keys");
    return created;
  }();
  auto* object = static_cast<T*>(pthread_getspecific(key));
  if (object == nullptr) [[unlikely]]
    pthread_setspecific(key, object = new T);
  return *object;
}

}  // namespace heddle::hip
