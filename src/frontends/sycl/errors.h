// Turns the core's errors into sycl::exception, and keeps a queue's asynchronous errors for its handler.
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

/// Like translate, for an exception that was caught. An exception that is not the core's Error is returned unchanged.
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

/// Prints an error that cannot be thrown or passed to a handler.
void print_error(const char* circumstance, const std::exception_ptr& error) noexcept;

/// A queue's asynchronous errors, kept until the program asks for them.
class AsyncErrors {
 public:
  explicit AsyncErrors(sycl::async_handler handler) : handler_(std::move(handler)) {}

  void add(const std::exception_ptr& error);

  /// Passes the errors to the handler. With no handler, prints them and ends the program, as SYCL requires.
  void deliver();

  /// Calls `wait`, then deliver(). If `wait` throws a device's fault, that goes to the handler too, or is rethrown if
  /// there is no handler.
  void deliver_after(const std::function<void()>& wait);

  /// Delivers for the last time, when the queue is destroyed. Later errors are printed, because the handler may refer
  /// to objects that no longer exist.
  void close();

 private:
  const sycl::async_handler handler_;
  std::mutex mutex_;
  std::vector<std::exception_ptr> errors_;
  std::atomic<bool> is_closed_ = false;
};

}  // namespace heddle::sycl_runtime
