// syclcompat's macros and error codes.
#pragma once

#include <iostream>
#include <stdexcept>
#include <sycl/exception.hpp>

template <class... Args>
class syclcompat_kernel_name;
template <int Arg>
class syclcompat_kernel_scalar;

#define __syclcompat_align__(n) __attribute__((aligned(n)))
#define __syclcompat_inline__ __inline__ __attribute__((always_inline))
#define __syclcompat_noinline__ __attribute__((noinline))

#define SYCLCOMPAT_COMPATIBILITY_TEMP (900)
#define SYCLCOMPAT_EXPORT

#define SYCLCOMPAT_MAJOR_VERSION 0
#define SYCLCOMPAT_MINOR_VERSION 2
#define SYCLCOMPAT_PATCH_VERSION 0
#define SYCLCOMPAT_MAKE_VERSION(major, minor, patch) ((major) * 1000000 + (minor) * 1000 + (patch))
#define SYCLCOMPAT_VERSION \
  SYCLCOMPAT_MAKE_VERSION(SYCLCOMPAT_MAJOR_VERSION, SYCLCOMPAT_MINOR_VERSION, SYCLCOMPAT_PATCH_VERSION)

namespace syclcompat {

enum error_code { success = 0, backend_error = 1, default_error = 999 };

inline const char* get_error_string_dummy(int code) {
  return code == success ? "no error" : code == backend_error ? "SYCL reported an error" : "an error occurred";
}

namespace detail {

template <class Action>
error_code code_after(Action action) {
  try {
    action();
    return success;
  } catch (const sycl::exception& error) {
    std::cerr << error.what() << std::endl;
    return backend_error;
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << std::endl;
    return default_error;
  }
}

}  // namespace detail
}  // namespace syclcompat

#define SYCLCOMPAT_CHECK_ERROR(...) ::syclcompat::detail::code_after([&] { __VA_ARGS__; })
