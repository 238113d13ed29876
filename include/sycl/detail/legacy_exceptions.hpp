// SYCL 1.2.1 had an exception class for each kind of error. The library throws these, and <CL/sycl.hpp> declares the
// old names for them.
#pragma once

#include <sycl/exception.hpp>

namespace sycl::detail {

struct RuntimeError : exception {
  explicit RuntimeError(const std::string& message = {}, errc code = errc::runtime) : exception(code, message) {}
};

struct DeviceError : exception {
  explicit DeviceError(const std::string& message = {}, errc code = errc::runtime) : exception(code, message) {}
};

template <errc Code>
using ErrorFamily = std::conditional_t<(Code < errc::build), RuntimeError, DeviceError>;

template <errc Code>
struct ErrorOf : ErrorFamily<Code> {
  explicit ErrorOf(const std::string& message = {}) : ErrorFamily<Code>(message, Code) {}
};

}  // namespace sycl::detail
