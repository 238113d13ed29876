#include "core/device/fault.h"

namespace heddle {

void Fault::raise(Status status, const std::string& message) {
  if (is_raised()) return;
  // Raise the process-wide fault first, so that whoever sees this device's fault sees that one too.
  if (this != &any()) any().raise(status, message);
  const Error* none = nullptr;
  const auto* error = new Error(status, message);
  if (!error_.compare_exchange_strong(none, error)) delete error;
}

Fault& Fault::any() {
  static constinit Fault fault;
  return fault;
}

void Fault::rethrow() const { throw Error(*error_.load()); }

}  // namespace heddle
