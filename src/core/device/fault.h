#pragma once

#include <atomic>
#include <string>

#include "support/error.h"

namespace heddle {

/// The first failure of a device's kernels. It lasts for the rest of the process, resets included. Thread-safe.
class Fault {
 public:
  /// Only the first call counts. `status` is illegal_address, kernel_aborted or out_of_resources.
  void raise(Status status, const std::string& message);

  bool is_raised() const { return error_.load(std::memory_order_acquire) != nullptr; }

  /// Throws the failure, if there was one.
  void check() const {
    if (is_raised()) [[unlikely]]
      rethrow();
  }

  /// The process-wide fault, raised along with any device's, for APIs in which one fault fails every call. Using it
  /// opens no device.
  static Fault& any();

 private:
  [[noreturn]] void rethrow() const;

  std::atomic<const Error*> error_ = nullptr;
};

}  // namespace heddle
