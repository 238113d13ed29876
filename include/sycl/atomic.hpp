// The atomic class of SYCL 1.2.1, which SYCL 2020 deprecates.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>

#define HEDDLE_FOR_EACH_OLD_ATOMIC(define)                                                                  \
  define(exchange) define(fetch_add) define(fetch_sub) define(fetch_and) define(fetch_or) define(fetch_xor) \
      define(fetch_min) define(fetch_max)

namespace sycl {

template <class T, access::address_space Space = access::address_space::global_space>
class atomic {
  static constexpr memory_order kRelaxed = memory_order::relaxed;
  using Reference =
      atomic_ref<T, kRelaxed,
                 Space == access::address_space::local_space ? memory_scope::work_group : memory_scope::device>;

 public:
  template <class U, access::decorated decoration>
  atomic(multi_ptr<U, Space, decoration> pointer) : address_(reinterpret_cast<T*>(pointer.get())) {
    static_assert(sizeof(U) == sizeof(T), "the pointer's type has another size");
  }

  void store(T operand, memory_order order = kRelaxed) const { Reference(*address_).store(operand, order); }
  T load(memory_order order = kRelaxed) const { return Reference(*address_).load(order); }
  bool compare_exchange_strong(T& expected, T desired, memory_order success = kRelaxed,
                               memory_order failure = kRelaxed) const {
    return Reference(*address_).compare_exchange_strong(expected, desired, success, failure);
  }

#define HEDDLE_MEMBER(name) \
  T name(T operand, memory_order order = kRelaxed) const { return Reference(*address_).name(operand, order); }
  HEDDLE_FOR_EACH_OLD_ATOMIC(HEDDLE_MEMBER)
#undef HEDDLE_MEMBER

 private:
  T* address_;
};

template <class T, access::address_space Space>
void atomic_store(atomic<T, Space> object, T operand, memory_order order = memory_order::relaxed) {
  object.store(operand, order);
}

template <class T, access::address_space Space>
T atomic_load(atomic<T, Space> object, memory_order order = memory_order::relaxed) {
  return object.load(order);
}

template <class T, access::address_space Space>
bool atomic_compare_exchange_strong(atomic<T, Space> object, T& expected, T desired,
                                    memory_order success = memory_order::relaxed,
                                    memory_order failure = memory_order::relaxed) {
  return object.compare_exchange_strong(expected, desired, success, failure);
}

#define HEDDLE_FUNCTION(name)                                                                       \
  template <class T, access::address_space Space>                                                   \
  T atomic_##name(atomic<T, Space> object, T operand, memory_order order = memory_order::relaxed) { \
    return object.name(operand, order);                                                             \
  }
HEDDLE_FOR_EACH_OLD_ATOMIC(HEDDLE_FUNCTION)
#undef HEDDLE_FUNCTION
#undef HEDDLE_FOR_EACH_OLD_ATOMIC

}  // namespace sycl
