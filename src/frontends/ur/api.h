// What every entry point is made of. It resolves handles, checks arguments and calls the core, all inside api(), which
// turns whatever is thrown into a result and keeps its cause for urAdapterGetLastError.
#pragma once

#include <ur_api.h>

#include <string_view>
#include <type_traits>
#include <vector>

#include "support/error.h"

namespace heddle::ur {

/// Makes the call fail with a result that the specification prescribes. The core throws heddle::Error instead, which
/// api() translates.
[[noreturn]] void refuse(ur_result_t result, std::string_view cause);

inline void need(bool condition, ur_result_t result, const char* cause) {
  if (!condition) [[unlikely]]
    refuse(result, cause);
}

void need_pointers(auto... pointers) {
  need(((pointers != nullptr) && ...), UR_RESULT_ERROR_INVALID_NULL_POINTER, "a pointer argument is null");
}

inline void need_size(bool condition, const char* cause) { need(condition, UR_RESULT_ERROR_INVALID_SIZE, cause); }

inline void need_flags(uint32_t flags, uint32_t forbidden) {
  need((flags & forbidden) == 0, UR_RESULT_ERROR_INVALID_ENUMERATION, "the flags have an unknown bit");
}

[[noreturn]] void refuse_enumerator();

template <class Enum>
void need_at_most(Enum value, Enum last) {
  if (static_cast<uint32_t>(value) > static_cast<uint32_t>(last)) refuse_enumerator();
}

/// Stores an optional result: does nothing if the caller passed null.
template <class T>
void offer(T* result, const std::type_identity_t<T>& value) {
  if (result != nullptr) *result = value;
}

/// Answers a call that lists handles: writes as many as fit to `list`, and the total to `count`.
template <class T>
void offer_list(const std::vector<T>& all, uint32_t capacity, T* list, uint32_t* count) {
  need_size(capacity != 0 || list == nullptr, "the list has no room");
  for (size_t index = 0; list != nullptr && index < capacity && index < all.size(); ++index) list[index] = all[index];
  offer(count, all.size());
}

/// The structure with this tag in a pNext chain, or null.
template <class T>
const T* find_chained(const void* next, ur_structure_type_t tag) {
  for (auto* link = static_cast<const ur_base_desc_t*>(next); link != nullptr;
       link = static_cast<const ur_base_desc_t*>(link->pNext)) {
    if (link->stype == tag) return reinterpret_cast<const T*>(link);
  }
  return nullptr;
}

/// The output parameters of a GetInfo call. The caller may ask for the value, its size, or both.
class Answer {
 public:
  Answer(size_t capacity, void* value, size_t* size);

  /// T is never deduced, so that each answer names the exact type that the specification gives it.
  template <class T>
  void give(const std::type_identity_t<T>& value) const {
    give_bytes(&value, sizeof(T));  // NOLINT(bugprone-sizeof-expression): handles are pointers.
  }

  template <class T>
  void give_all(const std::vector<T>& values) const {
    give_bytes(values.data(), values.size() * sizeof(T));  // NOLINT(bugprone-sizeof-expression): as above.
  }

  void give_text(const std::string& text) const { give_bytes(text.c_str(), text.size() + 1); }
  void give_bytes(const void* bytes, size_t size) const;

  /// Fails a query that the specification makes optional and Heddle does not answer.
  [[noreturn]] static void decline();

 private:
  const size_t capacity_;
  void* const value_;
  size_t* const size_;
};

/// The latest failure in this thread.
struct Failure {
  ur_result_t result = UR_RESULT_SUCCESS;
  const char* cause = "";
};
Failure last_failure();

/// Sets the callback that is told of every failure, unless the level is QUIET.
void set_logger(ur_logger_callback_t callback, void* user_data);
void set_log_level(ur_logger_level_t level);

/// Records the exception being handled as this thread's last failure, and returns its result code.
ur_result_t report_current_exception();

ur_result_t run_api(void (*invoke)(const void*), const void* body, const char* call);

template <class Body>
ur_result_t api(const Body& body, const char* call = __builtin_FUNCTION()) {
  return run_api([](const void* erased) { (*static_cast<const Body*>(erased))(); }, &body, call);
}

/// Runs clean-up that must not stop at a device's fault. The device keeps the fault, so later calls still report it.
void ignoring_faults(const auto& body) {
  try {
    body();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace heddle::ur
