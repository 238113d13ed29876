#include "frontends/ur/object.h"

#include "frontends/ur/readable_handle.h"

namespace heddle::ur {
namespace {

HandleTable<Object, std::weak_ptr<Object>>& objects() {
  static auto& table = *new HandleTable<Object, std::weak_ptr<Object>>;
  return table;
}

}  // namespace

Object::Object() : handle_(issue_readable_handle()) {}

Object::~Object() { objects().erase(handle_); }

std::shared_ptr<Object> Object::find(Handle handle) {
  std::shared_ptr<Object> object = objects().find(handle).lock();
  if (object == nullptr) return nullptr;
  std::unique_lock lock(object->mutex_);
  const bool works = object->references_ != 0 || object->is_lent_;
  lock.unlock();
  return works ? object : nullptr;
}

uint32_t Object::references() const {
  const std::lock_guard lock(mutex_);
  return references_ != 0 ? references_ : 1;  // A lent object is held by another object, which counts as 1.
}

void Object::retain() {
  const std::lock_guard lock(mutex_);
  list();
  if (references_++ == 0) self_ = shared_from_this();
}

bool Object::release() {
  std::unique_lock lock(mutex_);
  if (references_ == 0) return false;
  if (--references_ != 0) return true;
  const std::shared_ptr<Object> self = std::move(self_);
  lock.unlock();
  ignoring_faults([&] { abandoned(); });
  return true;
}

void Object::lend() {
  const std::lock_guard lock(mutex_);
  list();
  if (references_ == 0) is_lent_ = true;
}

void Object::list() {
  if (!is_listed_) objects().insert_at(handle_, weak_from_this());
  is_listed_ = true;
}

}  // namespace heddle::ur
