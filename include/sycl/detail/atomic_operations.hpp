// The atomic operations on 32 and 64 bits, in kernels and on the host.
#pragma once

#include <sycl/bit_cast.hpp>
#include <sycl/detail/device_code.hpp>
#include <sycl/detail/elementwise.hpp>
#include <sycl/memory_enums.hpp>

namespace sycl::detail {

template <class T>
inline constexpr bool kIsAtomic = std::is_scalar_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);

// Compares bit patterns, not values. On failure, `expected` is set to the value that was found.
template <class T>
bool compare_exchange(T* address, T& expected, T desired, [[maybe_unused]] memory_order order,
                      [[maybe_unused]] memory_scope scope) {
#ifdef __SYCL_DEVICE_ONLY__
  using Bits = UnsignedOfSize<sizeof(T)>;
  const Bits wanted = sycl::bit_cast<Bits>(expected);
  Bits found;
  if constexpr (sizeof(T) == 4) {
    found = __heddle_compare_swap_u32(address, wanted, sycl::bit_cast<Bits>(desired), int(order), int(scope));
  } else {
    found = __heddle_compare_swap_u64(address, wanted, sycl::bit_cast<Bits>(desired), int(order), int(scope));
  }
  expected = sycl::bit_cast<T>(found);
  return found == wanted;
#else
  return __atomic_compare_exchange(address, &expected, &desired, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
#endif
}

template <__heddle_atomic_operation operation, class T>
T updated(T old, T value) {
  if constexpr (operation == __heddle_atomic_add || operation == __heddle_atomic_sub) {
    using Wrapping = std::conditional_t<std::is_integral_v<T>, UnsignedOfSize<sizeof(T)>, T>;
    return T(operation == __heddle_atomic_add ? Wrapping(old) + Wrapping(value) : Wrapping(old) - Wrapping(value));
  } else if constexpr (operation == __heddle_atomic_min || operation == __heddle_atomic_max) {
    return (operation == __heddle_atomic_min ? value < old : old < value) ? value : old;
  } else if constexpr (operation == __heddle_atomic_increment) {
    return old >= value ? 0 : old + 1;
  } else if constexpr (operation == __heddle_atomic_decrement) {
    return old == 0 || old > value ? value : old - 1;
  } else if constexpr (operation >= __heddle_atomic_and) {
    return operation == __heddle_atomic_and ? old & value : operation == __heddle_atomic_or ? old | value : old ^ value;
  } else {
    return value;
  }
}

// Applies `operation` atomically and returns the old value. Minimum and maximum follow T's signedness.
template <__heddle_atomic_operation operation, class T>
T atomically(T* address, T value, memory_order order, memory_scope scope) {
  static_assert(kIsAtomic<T>, "atomic operations need an integer, floating-point or pointer type of 32 or 64 bits");
#ifdef __SYCL_DEVICE_ONLY__
  constexpr int kOperation = !std::is_unsigned_v<T>             ? operation
                             : operation == __heddle_atomic_min ? __heddle_atomic_unsigned_min
                             : operation == __heddle_atomic_max ? __heddle_atomic_unsigned_max
                                                                : operation;
  if constexpr (std::is_same_v<T, float>) {
    return __heddle_atomic_f32(kOperation, address, value, int(order), int(scope));
  } else if constexpr (std::is_same_v<T, double>) {
    return __heddle_atomic_f64(kOperation, address, value, int(order), int(scope));
  } else if constexpr (sizeof(T) == 4) {
    return T(__heddle_atomic_u32(kOperation, address, unsigned(value), int(order), int(scope)));
  } else {
    return T(__heddle_atomic_u64(kOperation, address, std::uint64_t(value), int(order), int(scope)));
  }
#else
  T old;
  __atomic_load(address, &old, __ATOMIC_SEQ_CST);
  if constexpr (operation != __heddle_atomic_load) {
    while (!detail::compare_exchange(address, old, detail::updated<operation>(old, value), order, scope)) {
    }
  }
  return old;
#endif
}

}  // namespace sycl::detail
