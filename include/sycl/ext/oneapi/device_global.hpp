// A variable at namespace scope that kernels can read. Heddle has only the constant kind, which needs C++20.
#pragma once

#include <cstddef>
#include <sycl/multi_ptr.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

// The tag becomes part of each variable's symbol, which tells `heddle-kernelc pack` that nothing can change it.
template <class T>
class [[gnu::abi_tag("heddle_constant")]] device_global {
  static_assert(std::is_const_v<T>, "Heddle's device_global must be const, and have an initialiser");

 public:
  using element_type = std::remove_extent_t<T>;

#ifdef __cpp_consteval
  template <class First, class... Rest>
  consteval explicit device_global(const First& first, const Rest&... rest)
      : value_{static_cast<element_type>(first), static_cast<element_type>(rest)...} {}

  template <std::size_t count>
  consteval device_global(const element_type (&values)[count])
      : device_global(values, std::make_index_sequence<count>()) {}
#endif

  device_global(const device_global&) = delete;
  device_global& operator=(const device_global&) = delete;

  T& get() const noexcept { return value_; }
  operator T&() const noexcept { return value_; }

  template <class Index>
  auto& operator[](Index index) const noexcept {
    return value_[index];
  }

  template <access::decorated IsDecorated>
  global_ptr<T, IsDecorated> get_multi_ptr() const noexcept {
    return global_ptr<T, IsDecorated>(&value_);
  }

 private:
  template <std::size_t... indices>
  constexpr device_global(const element_type* values, std::index_sequence<indices...>) : value_{values[indices]...} {}

  T value_;
};

}  // namespace sycl::ext::oneapi::experimental
