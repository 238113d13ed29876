// The base of every object that has a handle, with the reference counting of the Retain and Release calls.
#pragma once

#include <memory>
#include <mutex>

#include "core/handle_table.h"
#include "frontends/ur/api.h"

namespace heddle::ur {

/// A handle is valid while the program holds a reference to it. The object itself lives on for as long as other objects
/// need it. Each derived class defines `Opaque`, its handle type, and `kInvalid`, the result for a bad handle.
class Object : public std::enable_shared_from_this<Object> {
 public:
  Object(const Object&) = delete;
  virtual ~Object();

  /// The object behind a valid handle, or null.
  static std::shared_ptr<Object> find(Handle handle);

  Handle handle() const { return handle_; }
  uint32_t references() const;

  void retain();
  /// Drops one of the program's references. Returns false if it holds none.
  bool release();

  /// For a handle that the program gets without a reference, as from a query. If the program holds no reference now,
  /// the handle stays valid for as long as the object lives.
  void lend();

 protected:
  Object();

  /// Called when the program gives up its last reference. It may throw a device's fault.
  virtual void abandoned() {}

 private:
  void list();

  const Handle handle_;
  mutable std::mutex mutex_;
  uint32_t references_ = 0;
  bool is_listed_ = false;
  bool is_lent_ = false;
  std::shared_ptr<Object> self_;
};

template <class T>
std::shared_ptr<T> find(typename T::Opaque handle) {
  need(handle != nullptr, UR_RESULT_ERROR_INVALID_NULL_HANDLE, "a handle is null");
  std::shared_ptr<T> object = std::dynamic_pointer_cast<T>(Object::find(reinterpret_cast<Handle>(handle)));
  need(object != nullptr, T::kInvalid, "a handle was released, is of another kind, or was never issued");
  return object;
}

/// Gives the program a reference to the object, and returns its handle.
template <class T>
T::Opaque publish(const std::shared_ptr<T>& object) {
  object->retain();
  return reinterpret_cast<T::Opaque>(object->handle());
}

template <class T>
T::Opaque lend(const std::shared_ptr<T>& object) {
  if (object == nullptr) return nullptr;
  object->lend();
  return reinterpret_cast<T::Opaque>(object->handle());
}

template <class T>
ur_result_t retain(typename T::Opaque handle) {
  return api([&] { find<T>(handle)->retain(); });
}

template <class T>
ur_result_t release(typename T::Opaque handle) {
  return api([&] { need(find<T>(handle)->release(), T::kInvalid, "the program holds no reference to the object"); });
}

/// Most objects wrap nothing native that a program could use, so the native handle is the object's own handle.
template <class T>
ur_result_t get_native(typename T::Opaque handle, ur_native_handle_t* native) {
  return api([&] {
    const std::shared_ptr<T> object = find<T>(handle);
    need_pointers(native);
    *native = object->handle();
  });
}

/// The inverse of get_native. `owner` is the call's adapter or context argument, which is only validated.
template <class T, class Owner>
ur_result_t create_from_native(ur_native_handle_t native, typename Owner::Opaque owner, typename T::Opaque* handle) {
  return api([&] {
    find<Owner>(owner);
    need_pointers(handle);
    *handle = publish(find<T>(reinterpret_cast<T::Opaque>(native)));
  });
}

}  // namespace heddle::ur
