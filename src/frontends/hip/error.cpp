// The last error, and the names and texts of codes.
#include <utility>

#include "core/observer.h"
#include "frontends/hip/api.h"
#include "frontends/hip/error_text.h"

using namespace heddle::hip;

namespace {

/// This bypasses api(), because programs ask for an error's text after a kernel's fault, when api() always fails.
hipError_t describe_into(const char** result, hipError_t code, const char* ErrorText::* field) {
  if (result == nullptr) return hipErrorInvalidValue;
  const ErrorText& error = describe(code);
  *result = error.*field;
  return error.code == code ? hipSuccess : hipErrorInvalidValue;
}

hipError_t unless_faulted(hipError_t code, const char* call = __builtin_FUNCTION()) {
  if (heddle::observer) heddle::observer->last_error_read();
  return heddle::observe_call(call, heddle::Progress::hidden, [&] {
    const hipError_t fault = lasting_error();
    return fault == hipSuccess ? code : fault;
  });
}

}  // namespace

hipError_t hipGetLastError() {
  this_thread().last_result = hipSuccess;
  return unless_faulted(std::exchange(this_thread().last_error, hipSuccess));
}

hipError_t hipPeekAtLastError() { return unless_faulted(this_thread().last_error); }

hipError_t hipExtGetLastError() { return unless_faulted(std::exchange(this_thread().last_result, hipSuccess)); }

const char* hipGetErrorName(hipError_t error) { return describe(error).name; }

const char* hipGetErrorString(hipError_t error) { return describe(error).text; }

hipError_t hipDrvGetErrorName(hipError_t error, const char** name) {
  return describe_into(name, error, &ErrorText::name);
}

hipError_t hipDrvGetErrorString(hipError_t error, const char** text) {
  return describe_into(text, error, &ErrorText::text);
}
