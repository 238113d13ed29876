// SYCL's common reference semantics: copies of an object share its state, which lives in the library.
#pragma once

#include <functional>
#include <memory>
#include <sycl/detail/defines.hpp>

namespace sycl::detail {

template <class Derived, class State>
class SharedObject {
 public:
  friend bool operator==(const Derived& left, const Derived& right) { return left.__identity() == right.__identity(); }
  friend bool operator!=(const Derived& left, const Derived& right) { return !(left == right); }

  const void* __identity() const { return state_.get(); }

 protected:
  friend Access;

  explicit SharedObject(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

struct HashByIdentity {
  template <class Object>
  size_t operator()(const Object& object) const {
    return std::hash<const void*>()(object.__identity());
  }
};

/// A shared_ptr for an object that kernels capture. In device code it is only plain bytes of the same size.
template <class State>
class HostState {
 public:
  HostState() = default;
#ifdef __SYCL_DEVICE_ONLY__
  HostState(const std::shared_ptr<State>&) {}
  const std::shared_ptr<State>& get() const;
  const void* identity() const { return words_[0]; }

 private:
  const void* words_[sizeof(std::shared_ptr<State>) / sizeof(void*)] = {};
#else
  HostState(std::shared_ptr<State> state) : state_(std::move(state)) {}
  const std::shared_ptr<State>& get() const { return state_; }
  const void* identity() const { return state_.get(); }

 private:
  std::shared_ptr<State> state_;
#endif
};

}  // namespace sycl::detail
