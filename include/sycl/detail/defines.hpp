// What every SYCL header needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#define SYCL_IMPLEMENTATION_HEDDLE 1
#define SYCL_FEATURE_SET_FULL 1

// Marks a function with an annotation that the kernel compiler reads.
#ifdef __SYCL_DEVICE_ONLY__
#define HEDDLE_SYCL_ANNOTATE(...) __attribute__((annotate(__VA_ARGS__)))
#else
#define HEDDLE_SYCL_ANNOTATE(...)
#endif

#define SYCL_EXTERNAL HEDDLE_SYCL_ANNOTATE("sycl_external")

namespace sycl {
using std::size_t;
}

namespace sycl::detail {

template <bool Condition>
using Requires = std::enable_if_t<Condition, int>;

/// Keeps a parameter out of template argument deduction.
template <class T>
using Same = std::enable_if_t<true, T>;

/// A friend of SYCL's classes, through which the rest of the implementation reaches their private constructors and
/// state.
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
