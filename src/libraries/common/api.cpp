#include "libraries/common/api.h"

#include <new>
#include <stdexcept>

#include "core/fork.h"
#include "core/observer.h"
#include "frontends/hip/runtime/library_access.h"
#include "support/error.h"

namespace heddle::libraries {
namespace {

struct Refusal {
  Cause cause;
};

struct ExactRefusal {
  int status;
};

thread_local const char* outermost_call = nullptr;

Cause cause_of(Status status) {
  switch (status) {
    case Status::out_of_memory:
      return Cause::out_of_memory;
    case Status::not_supported:
    case Status::not_permitted:
    case Status::capture_unsupported:
      return Cause::not_supported;
    case Status::not_found:
    case Status::no_device:
    case Status::invalid_setting:
      return Cause::not_initialized;
    case Status::invalid_value:
    case Status::invalid_pitch:
    case Status::invalid_handle:
      return Cause::invalid_value;
    case Status::internal:
      return Cause::internal;
    default:
      return Cause::execution_failed;
  }
}

/// The status for the exception that is being handled.
int status_of_exception(const Statuses& statuses) {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return statuses.status_for(refusal.cause);
  } catch (const ExactRefusal& refusal) {
    return refusal.status;
  } catch (const Error& error) {
    __heddle_explain(error);
    return statuses.status_for(cause_of(error.status()));
  } catch (const std::bad_alloc&) {
    return statuses.status_for(Cause::out_of_memory);
  } catch (const std::length_error&) {
    return statuses.status_for(Cause::out_of_memory);
  } catch (const std::exception& error) {
    __heddle_explain(Error(Status::internal, error.what()));
    return statuses.status_for(Cause::internal);
  }
}

}  // namespace

void refuse(Cause cause) { throw Refusal{cause}; }
void refuse_with(int status) { throw ExactRefusal{status}; }

const char* current_call() { return outermost_call != nullptr ? outermost_call : "a library's routine"; }

int run_call(const Statuses& statuses, const char* name, int (*invoke)(const void*), const void* body) noexcept {
  const char* const outer = outermost_call;
  if (outer == nullptr) outermost_call = name;
  bool has_failed = false;
  const int status = observe_call(name, Progress::hidden, [&] {
    try {
      const RuntimeCall marker;
      return invoke(body);
    } catch (...) {
      has_failed = true;
      return status_of_exception(statuses);
    }
  });
  outermost_call = outer;
  if (has_failed && observer && outer == nullptr) observer->failed({name, status, statuses.name_of(status)});
  return status;
}

}  // namespace heddle::libraries
