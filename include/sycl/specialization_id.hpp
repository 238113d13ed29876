// Specialization constants. Their values are passed with the kernel's arguments, so setting one recompiles nothing.
#pragma once

#include <sycl/detail/defines.hpp>

namespace sycl {

template <class T>
class specialization_id {
 public:
  using value_type = T;

  template <class... Args>
  explicit constexpr specialization_id(Args&&... args) : state_{make(static_cast<Args&&>(args)...)} {}

  specialization_id(const specialization_id&) = delete;
  specialization_id(specialization_id&&) = delete;
  specialization_id& operator=(const specialization_id&) = delete;

 private:
  friend detail::Access;

  template <class... Args>
  static constexpr T make(Args&&... args) {
    if constexpr (std::is_constructible_v<T, Args...>) {
      return T(static_cast<Args&&>(args)...);
    } else {
      return T{static_cast<Args&&>(args)...};
    }
  }

  T state_;
};

namespace detail {

template <auto& Id>
using ConstantType = typename std::remove_reference_t<decltype(Id)>::value_type;

/// The clang plug-in makes this return a hash of the constant's name, which is never 0. Unlike the constant's address,
/// the hash is the same on the host and on a device.
template <auto& Id>
constexpr std::uint64_t constant_key() {
#ifndef __HEDDLE_SYCL__
  static_assert(sizeof Id == 0, "a file that uses a specialization constant must be compiled with heddle++ -fsycl");
#endif
  return 0;
}

/// The constants that have been set. Each entry is a key, a word count, and the value's words. A key of 0 ends the
/// table.
class ConstantTable {
 public:
  template <auto& Id>
  ConstantType<Id> get() const {
    constexpr std::uint64_t key = constant_key<Id>();
    ConstantType<Id> value = Access::state(Id);
    const size_t at = find(key);
    if (words_[at] != 0) __builtin_memcpy(static_cast<void*>(&value), &words_[at + 2], sizeof value);
    return value;
  }

  template <auto& Id>
  void set(const ConstantType<Id>& value) {
    store(constant_key<Id>(), &value, sizeof value);
  }

  bool empty() const { return words_[0] == 0; }
  void merge(const ConstantTable& other);

 private:
  static constexpr size_t kWords = 256;

  size_t find(std::uint64_t key) const {
    size_t at = 0;
    while (words_[at] != 0 && words_[at] != key) at += 2 + words_[at + 1];
    return at;
  }

  /// Throws errc::feature_not_supported if the table is full.
  void store(std::uint64_t key, const void* value, size_t bytes);

  std::uint64_t words_[kWords] = {};
};

}  // namespace detail

class kernel_handler {
 public:
  template <auto& SpecName>
  HEDDLE_SYCL_ANNOTATE("sycl_constant", detail::constant_key<SpecName>())
  detail::ConstantType<SpecName> get_specialization_constant() const {
    return table_->get<SpecName>();
  }

 private:
  friend detail::Access;
  explicit kernel_handler(const detail::ConstantTable& table) : table_(&table) {}

  const detail::ConstantTable* table_;
};

}  // namespace sycl
