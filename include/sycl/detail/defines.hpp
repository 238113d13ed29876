// What every SYCL header needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#define SYCL_IMPLEMENTATION_HEDDLE 1

#ifdef __SYCL_DEVICE_ONLY__
#define SYCL_EXTERNAL __attribute__((annotate("sycl_external")))
#else
#define SYCL_EXTERNAL
#endif

namespace sycl {
using std::size_t;
}

namespace sycl::detail {

template <bool Condition>
using Requires = std::enable_if_t<Condition, int>;

/// Keeps a parameter out of template argument deduction.
template <class T>
using Same = std::enable_if_t<true, T>;

/// Opens the private parts of SYCL's classes, their constructors above all, to the rest of the implementation.
struct Access {
  template <class T, class... Arguments>
  static T make(Arguments&&... arguments) {
    return T(static_cast<Arguments&&>(arguments)...);
  }

  template <class T>
  static auto& state(T& object) {
    return object.state_;
  }
};

}  // namespace sycl::detail
