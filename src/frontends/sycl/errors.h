#pragma once

#include <atomic>
#include <mutex>
#include <sycl/exception.hpp>

#include "core/fork.h"
#include "support/error.h"

namespace heddle::sycl_runtime {

using sycl::errc;
using sycl::detail::Access;

[[noreturn]] void refuse(errc code, const std::string& message);

inline void need(bool condition, errc code, const char* message) {
  if (!condition) [[unlikely]]
    refuse(code, message);
}

[[noreturn]] void translate(const Error& error);

/// The same for an error that was caught. Any other than the core's stays as it is.
std::exception_ptr translated(const std::exception_ptr& error);

/// Calls the core, and turns its errors into SYCL's.
decltype(auto) guarded(auto&& action) {
  try {
    const RuntimeCall marker;
    return action();
  } catch (const Error& error) {
    translate(error);
  }
}

/// For an error that nobody is left to hear.
void print_error(const char* circumstance, const std::exception_ptr& error) noexcept;

/// A queue's errors, kept until the program asks for them.
class AsyncErrors {
 public:
  explicit AsyncErrors(sycl::async_handler handler) : handler_(std::move(handler)) {}

  void add(const std::exception_ptr& error);

  /// With no handler, prints them and ends the program, as the specification asks.
  void deliver();

  /// A device's fault, which `wait` throws, goes to the handler too if there is one.
  void deliver_after(const std::function<void()>& wait);

  /// Delivers for the last time. The handler may refer to what is gone after that, so later errors are printed.
  void close();

 private:
  const sycl::async_handler handler_;
  std::mutex mutex_;
  std::vector<std::exception_ptr> errors_;
  std::atomic<bool> is_closed_ = false;
};

}  // namespace heddle::sycl_runtime
