// sycl::reducer, through which a kernel contributes to a reduction.
#pragma once

#include <sycl/detail/defines.hpp>
#include <sycl/functional.hpp>

namespace sycl {
namespace detail {

/// Whether a Partial holds a value. If the reduction has an identity it always does, so no flag is stored.
template <bool HasIdentity>
struct Filled {
  bool is_filled = false;
};

template <>
struct Filled<true> {
  static constexpr bool is_filled = true;
};

/// A partial result. If the reduction has no identity, it is empty until the first value is added.
template <class T, bool HasIdentity>
struct Partial : Filled<HasIdentity> {
  Partial() : nothing() {}
  explicit Partial(const T& first) : value(first) {
    if constexpr (!HasIdentity) this->is_filled = true;
  }

  template <class Operation>
  void add(const T& other, const Operation& operation) {
    *this = Partial(this->is_filled ? static_cast<T>(operation(value, other)) : other);
  }

  template <class Operation>
  void add(const Partial& other, const Operation& operation) {
    if (other.is_filled) add(other.value, operation);
  }

  union {
    T value;
    char nothing;
  };
};

template <template <class> class Standard, class T, class Operation>
using IfOperation = Requires<std::is_same_v<Operation, Standard<T>> || std::is_same_v<Operation, Standard<void>>>;

}  // namespace detail

/// A reducer points to the calling thread's own partial results.
template <class T, class BinaryOperation, int Dimensions, bool HasIdentity = true>
class reducer {
  using Partial = detail::Partial<T, HasIdentity>;

 public:
  using value_type = T;
  using binary_operation = BinaryOperation;
  static constexpr int dimensions = Dimensions;

  reducer(const reducer&) = delete;
  reducer& operator=(const reducer&) = delete;

  reducer& combine(const T& partial) {
    static_assert(Dimensions == 0, "choose an element of the reduction first");
    values_->add(partial, operation_);
    return *this;
  }

  reducer<T, BinaryOperation, 0, HasIdentity> operator[](size_t index) const {
    static_assert(Dimensions == 1, "only the reduction of a span has elements");
    return {values_ + index, identity_, operation_};
  }

  T identity() const {
    static_assert(HasIdentity, "the reduction has no identity");
    return identity_.value;
  }

#define HEDDLE_SYCL_OPERATOR(op, Standard)                                                      \
  template <class Operation = BinaryOperation, detail::IfOperation<Standard, T, Operation> = 0> \
  reducer& operator op(const T& partial) {                                                      \
    return combine(partial);                                                                    \
  }
  HEDDLE_SYCL_OPERATOR(+=, plus)
  HEDDLE_SYCL_OPERATOR(*=, multiplies)
  HEDDLE_SYCL_OPERATOR(&=, bit_and)
  HEDDLE_SYCL_OPERATOR(|=, bit_or)
  HEDDLE_SYCL_OPERATOR(^=, bit_xor)
#undef HEDDLE_SYCL_OPERATOR

  reducer& operator++() { return *this += T(1); }
  void operator++(int) { ++*this; }

 private:
  friend detail::Access;
  template <class, class, int, bool>
  friend class reducer;

  reducer(Partial* values, const Partial& identity, const BinaryOperation& operation)
      : values_(values), identity_(identity), operation_(operation) {}

  Partial* values_;
  Partial identity_;
  BinaryOperation operation_;
};

}  // namespace sycl
