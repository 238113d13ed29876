#include "frontends/ur/api.h"

#include <cstring>
#include <mutex>

#include "core/fork.h"
#include "frontends/common/entry_point.h"

namespace heddle::ur {
namespace {

struct Refusal : std::runtime_error {
  Refusal(ur_result_t code, std::string_view cause) : std::runtime_error(std::string(cause)), result(code) {}
  ur_result_t result;
};

struct Logger {
  ur_logger_callback_t callback = nullptr;
  void* user_data = nullptr;
  ur_logger_level_t level = UR_LOGGER_LEVEL_QUIET;
};

std::mutex logger_mutex;
Logger logger;

// These have no destructors, because a thread's other thread_local destructors may still call the API.
thread_local ur_result_t last_result = UR_RESULT_SUCCESS;
thread_local char last_cause[1024];

ur_result_t result_for(Status status) {
  switch (status) {
    // The entry points validate everything except bounds, so these errors from the core mean a bad size.
    case Status::invalid_value:
    case Status::invalid_pitch:
      return UR_RESULT_ERROR_INVALID_SIZE;
    case Status::not_found:
    case Status::already_registered:
      return UR_RESULT_ERROR_INVALID_VALUE;
    case Status::invalid_device:
      return UR_RESULT_ERROR_INVALID_DEVICE;
    case Status::invalid_launch_shape:
      return UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE;
    case Status::invalid_setting:
    case Status::no_device:
      return UR_RESULT_ERROR_UNINITIALIZED;
    case Status::invalid_binary:
      return UR_RESULT_ERROR_INVALID_BINARY;
    case Status::not_supported:
      return UR_RESULT_ERROR_UNSUPPORTED_FEATURE;
    case Status::illegal_state:
    case Status::not_permitted:
    case Status::peer_already_enabled:
    case Status::peer_not_enabled:
      return UR_RESULT_ERROR_INVALID_OPERATION;
    case Status::out_of_memory:
      return UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
    case Status::out_of_resources:
      return UR_RESULT_ERROR_OUT_OF_RESOURCES;
    case Status::compile_failed:
      return UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE;
    case Status::illegal_address:
    case Status::kernel_aborted:
      return UR_RESULT_ERROR_DEVICE_LOST;
    default:
      return UR_RESULT_ERROR_ADAPTER_SPECIFIC;
  }
}

ur_result_t report(ur_result_t result, std::string_view cause) {
  last_result = result;
  last_cause[cause.copy(last_cause, sizeof last_cause - 1)] = '\0';
  std::unique_lock lock(logger_mutex);
  const Logger current = logger;
  lock.unlock();
  if (current.callback != nullptr && current.level <= UR_LOGGER_LEVEL_ERROR) {
    current.callback(UR_LOGGER_LEVEL_ERROR, last_cause, current.user_data);
  }
  return result;
}

}  // namespace

void refuse(ur_result_t result, std::string_view cause) { throw Refusal(result, cause); }

void refuse_enumerator() { refuse(UR_RESULT_ERROR_INVALID_ENUMERATION, "an enumeration has no such value"); }

Answer::Answer(size_t capacity, void* value, size_t* size) : capacity_(capacity), value_(value), size_(size) {
  need(value != nullptr || (capacity == 0 && size != nullptr), UR_RESULT_ERROR_INVALID_NULL_POINTER,
       "the query has nowhere to put its answer");
}

void Answer::give_bytes(const void* bytes, size_t size) const {
  if (value_ != nullptr) {
    need_size(capacity_ != 0 && capacity_ >= size, "the query's answer does not fit");
    if (size != 0) std::memcpy(value_, bytes, size);
  }
  offer(size_, size);
}

void Answer::decline() { refuse(UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION, "the query has no answer in Heddle"); }

Failure last_failure() { return {last_result, last_cause}; }

void set_logger(ur_logger_callback_t callback, void* user_data) {
  const std::lock_guard lock(logger_mutex);
  logger.callback = callback;
  logger.user_data = user_data;
}

void set_log_level(ur_logger_level_t level) {
  const std::lock_guard lock(logger_mutex);
  logger.level = level;
}

ur_result_t report_current_exception() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return report(refusal.result, refusal.what());
  } catch (const Error& error) {
    return report(result_for(error.status()), error.what());
  } catch (const std::bad_alloc&) {
    return report(UR_RESULT_ERROR_OUT_OF_HOST_MEMORY, "the host is out of memory");
  } catch (const std::exception& error) {
    return report(UR_RESULT_ERROR_ADAPTER_SPECIFIC, error.what());
  }
}

ur_result_t run_api(void (*invoke)(const void*), const void* body, const char* call) {
  const ur_result_t result = observe_entry_point(call, Progress::reported, [&] {
    try {
      const RuntimeCall marker;
      invoke(body);
      return UR_RESULT_SUCCESS;
    } catch (const std::exception&) {
      return report_current_exception();
    }
  });
  if (result != UR_RESULT_SUCCESS && observer) observer->failed({find_entry_point(call), result, nullptr, true});
  return result;
}

}  // namespace heddle::ur
