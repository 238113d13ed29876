// CUDA's atomic functions, and an atomic class that holds its value.
#pragma once

#include <cassert>
#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>
#include <syclcompat/traits.hpp>

namespace syclcompat {

#define HEDDLE_ATOMIC_TEMPLATE(...)                                                         \
  template <sycl::access::address_space Space = sycl::access::address_space::generic_space, \
            sycl::memory_order Order = sycl::memory_order::relaxed,                         \
            sycl::memory_scope Scope = sycl::memory_scope::device, __VA_ARGS__>

#define HEDDLE_ATOMIC(name, Operand)                                                  \
  HEDDLE_ATOMIC_TEMPLATE(class T)                                                     \
  T atomic_##name(T* address, Operand<T> operand, sycl::memory_order order = Order) { \
    return sycl::atomic_ref<T, Order, Scope, Space>(*address).name(operand, order);   \
  }
HEDDLE_ATOMIC(fetch_add, arith_t)
HEDDLE_ATOMIC(fetch_sub, arith_t)
HEDDLE_ATOMIC(fetch_and, type_identity_t)
HEDDLE_ATOMIC(fetch_or, type_identity_t)
HEDDLE_ATOMIC(fetch_xor, type_identity_t)
HEDDLE_ATOMIC(fetch_min, type_identity_t)
HEDDLE_ATOMIC(fetch_max, type_identity_t)
HEDDLE_ATOMIC(exchange, type_identity_t)
#undef HEDDLE_ATOMIC

/// Increments the value, wrapping to 0 after `limit`. Returns the old value.
HEDDLE_ATOMIC_TEMPLATE(class = void)
unsigned atomic_fetch_compare_inc(unsigned* address, unsigned limit, sycl::memory_order order = Order) {
  return sycl::detail::atomically<__heddle_atomic_increment>(address, limit, order, Scope);
}

/// Decrements the value, wrapping to `limit` after 0. Returns the old value.
HEDDLE_ATOMIC_TEMPLATE(class = void)
unsigned atomic_fetch_compare_dec(unsigned* address, unsigned limit, sycl::memory_order order = Order) {
  return sycl::detail::atomically<__heddle_atomic_decrement>(address, limit, order, Scope);
}

/// Returns the old value, as CUDA's atomicCAS does.
HEDDLE_ATOMIC_TEMPLATE(class T)
T atomic_compare_exchange_strong(T* address, type_identity_t<T> expected, type_identity_t<T> desired,
                                 sycl::memory_order success = Order,
                                 sycl::memory_order failure = sycl::memory_order::relaxed) {
  sycl::atomic_ref<T, Order, Scope, Space>(*address).compare_exchange_strong(expected, desired, success, failure);
  return expected;
}

HEDDLE_ATOMIC_TEMPLATE(class T)
T atomic_compare_exchange_strong(sycl::multi_ptr<T, Space> address, type_identity_t<T> expected,
                                 type_identity_t<T> desired, sycl::memory_order success = Order,
                                 sycl::memory_order failure = sycl::memory_order::relaxed) {
  return syclcompat::atomic_compare_exchange_strong<Space, Order, Scope>(address.get(), expected, desired, success,
                                                                         failure);
}
#undef HEDDLE_ATOMIC_TEMPLATE

template <class T, sycl::memory_scope DefaultScope = sycl::memory_scope::system,
          sycl::memory_order DefaultOrder = sycl::memory_order::seq_cst,
          sycl::access::address_space Space = sycl::access::address_space::generic_space>
class atomic {
  using Reference = sycl::atomic_ref<T, DefaultOrder, DefaultScope, Space>;

 public:
  static constexpr sycl::memory_order default_read_order = Reference::default_read_order;
  static constexpr sycl::memory_order default_write_order = Reference::default_write_order;
  static constexpr sycl::memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr sycl::memory_scope default_scope = DefaultScope;

  atomic() noexcept = default;
  constexpr atomic(T value) noexcept : value_(value) {}

  template <class... Options>
  T load(Options... options) const noexcept {
    return Reference(const_cast<T&>(value_)).load(options...);
  }

// The options are atomic_ref's: the orders, then the scope.
#define HEDDLE_MEMBER(name, arguments, ...)             \
  template <class... Options>                           \
  auto name(__VA_ARGS__, Options... options) noexcept { \
    return Reference(value_).name arguments;            \
  }
  HEDDLE_MEMBER(store, (operand, options...), T operand)
  HEDDLE_MEMBER(exchange, (operand, options...), T operand)
  HEDDLE_MEMBER(fetch_add, (operand, options...), arith_t<T> operand)
  HEDDLE_MEMBER(fetch_sub, (operand, options...), arith_t<T> operand)
  HEDDLE_MEMBER(compare_exchange_weak, (expected, desired, options...), T& expected, T desired)
  HEDDLE_MEMBER(compare_exchange_strong, (expected, desired, options...), T& expected, T desired)
#undef HEDDLE_MEMBER

 private:
  T value_;
};

}  // namespace syclcompat
