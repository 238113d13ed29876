// Handles, plans and descriptors. A program gets a number for each, so a stale or made-up one is simply not found.
//
// All libraries share one table, so one may accept another's objects, as rocSOLVER accepts rocBLAS's handles. Such a
// type must not be in an unnamed namespace.
#pragma once

#include <memory>

#include "libraries/common/api.h"

namespace heddle::libraries {

/// The base of everything that a program creates and destroys. Queued work that needs an object holds a reference.
struct Object {
  virtual ~Object() = default;
};

void* insert_object(std::shared_ptr<Object> object);
/// Null if `opaque` is not in the table.
std::shared_ptr<Object> find_object(const void* opaque);
void erase_object(const void* opaque);

/// Enters the object in the table, and stores its number in `*result`, which is of any pointer type.
template <class Opaque>
void publish(Opaque* result, std::shared_ptr<Object> object, Cause if_null = Cause::invalid_pointer) {
  need(result != nullptr, if_null);
  *result = static_cast<Opaque>(insert_object(std::move(object)));
}

/// The object, which must be a T or derived from one.
template <class T>
std::shared_ptr<T> look_up(const void* opaque, Cause if_unknown = Cause::invalid_handle) {
  std::shared_ptr<T> object = std::dynamic_pointer_cast<T>(find_object(opaque));
  need(object != nullptr, if_unknown);
  return object;
}

template <class T>
void destroy(const void* opaque, Cause if_unknown = Cause::invalid_handle) {
  look_up<T>(opaque, if_unknown);
  erase_object(opaque);
}

}  // namespace heddle::libraries
