// atomic_ref and atomic_fence.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/atomic_operations.hpp>

namespace sycl {

inline void atomic_fence(memory_order order, [[maybe_unused]] memory_scope scope) {
  if (order == memory_order::relaxed) return;
#ifdef __SYCL_DEVICE_ONLY__
  __heddle_fence(static_cast<int>(order), static_cast<int>(scope));
#else
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

template <class T, memory_order DefaultOrder, memory_scope DefaultScope,
          access::address_space AddressSpace = access::address_space::generic_space>
class atomic_ref {
  static_assert(detail::kIsAtomic<T>, "atomic_ref needs an integer, floating-point or pointer type of 32 or 64 bits");

 public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;

  static constexpr size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order = DefaultOrder == memory_order::acq_rel   ? memory_order::acquire
                                                     : DefaultOrder == memory_order::release ? memory_order::relaxed
                                                                                             : DefaultOrder;
  static constexpr memory_order default_write_order = DefaultOrder == memory_order::acq_rel   ? memory_order::release
                                                      : DefaultOrder == memory_order::acquire ? memory_order::relaxed
                                                                                              : DefaultOrder;
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr memory_scope default_scope = DefaultScope;

  explicit atomic_ref(T& object) : address_(&object) {}
  atomic_ref(const atomic_ref&) noexcept = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  bool is_lock_free() const noexcept { return true; }

  T load(memory_order order = default_read_order, memory_scope scope = default_scope) const noexcept {
    return detail::atomically<__heddle_atomic_load>(address_, T(), order, scope);
  }
  void store(T operand, memory_order order = default_write_order, memory_scope scope = default_scope) const noexcept {
    detail::atomically<__heddle_atomic_store>(address_, operand, order, scope);
  }
  operator T() const noexcept { return load(); }
  T operator=(T desired) const noexcept {
    store(desired);
    return desired;
  }

#define HEDDLE_COMPARE_EXCHANGE(name)                                                                               \
  bool name(T& expected, T desired, memory_order order = DefaultOrder, memory_scope scope = default_scope)          \
      const noexcept {                                                                                              \
    return detail::compare_exchange(address_, expected, desired, order, scope);                                     \
  }                                                                                                                 \
  bool name(T& expected, T desired, memory_order success, memory_order failure, memory_scope scope = default_scope) \
      const noexcept {                                                                                              \
    return detail::compare_exchange(address_, expected, desired, covering(success, failure), scope);                \
  }
  HEDDLE_COMPARE_EXCHANGE(compare_exchange_weak)
  HEDDLE_COMPARE_EXCHANGE(compare_exchange_strong)
#undef HEDDLE_COMPARE_EXCHANGE

#define HEDDLE_FETCH(name, operation, allowed)                                                              \
  T name(T operand, memory_order order = DefaultOrder, memory_scope scope = default_scope) const noexcept { \
    static_assert(allowed, #name " is not for this type");                                                  \
    return detail::atomically<__heddle_atomic_##operation>(address_, operand, order, scope);                \
  }
  HEDDLE_FETCH(exchange, exchange, true)
  HEDDLE_FETCH(fetch_min, min, !std::is_pointer_v<T>)
  HEDDLE_FETCH(fetch_max, max, !std::is_pointer_v<T>)
  HEDDLE_FETCH(fetch_and, and, std::is_integral_v<T>)
  HEDDLE_FETCH(fetch_or, or, std::is_integral_v<T>)
  HEDDLE_FETCH(fetch_xor, xor, std::is_integral_v<T>)
#undef HEDDLE_FETCH

  T fetch_add(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = default_scope) const noexcept {
    return advance<__heddle_atomic_add>(operand, order, scope);
  }
  T fetch_sub(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = default_scope) const noexcept {
    return advance<__heddle_atomic_sub>(operand, order, scope);
  }

  T operator+=(difference_type operand) const noexcept { return fetch_add(operand) + operand; }
  T operator-=(difference_type operand) const noexcept { return fetch_sub(operand) - operand; }
  T operator&=(T operand) const noexcept { return fetch_and(operand) & operand; }
  T operator|=(T operand) const noexcept { return fetch_or(operand) | operand; }
  T operator^=(T operand) const noexcept { return fetch_xor(operand) ^ operand; }
  T operator++() const noexcept { return *this += 1; }
  T operator--() const noexcept { return *this -= 1; }
  T operator++(int) const noexcept { return fetch_add(1); }
  T operator--(int) const noexcept { return fetch_sub(1); }

 private:
  // The weakest order that is at least as strong as both.
  static constexpr memory_order covering(memory_order success, memory_order failure) {
    if (success == memory_order::release && failure == memory_order::acquire) return memory_order::acq_rel;
    return success < failure ? failure : success;
  }

  template <__heddle_atomic_operation operation>
  T advance(difference_type operand, memory_order order, memory_scope scope) const {
    if constexpr (std::is_pointer_v<T>) {
      const std::uintptr_t bytes = operand * sizeof(**address_);
      return reinterpret_cast<T>(
          detail::atomically<operation>(reinterpret_cast<std::uintptr_t*>(address_), bytes, order, scope));
    } else {
      return detail::atomically<operation>(address_, operand, order, scope);
    }
  }

  T* address_;
};

}  // namespace sycl
