// sycl::marray: an array with element-wise arithmetic.
#pragma once

#include <sycl/detail/elementwise.hpp>
#include <sycl/half.hpp>

namespace sycl {

template <class DataT, std::size_t NumElements>
class marray : public detail::operators::Enable {
  static_assert(NumElements > 0, "an marray has at least one element");

 public:
  using value_type = DataT;
  using reference = DataT&;
  using const_reference = const DataT&;
  using iterator = DataT*;
  using const_iterator = const DataT*;

  constexpr marray() = default;
  constexpr explicit marray(const DataT& value) : marray(detail::map<marray>([&] { return value; })) {}

  template <class First, class... Rest, std::enable_if_t<detail::kMakeUp<marray, First, Rest...>, int> = 0>
  constexpr marray(const First& first, const Rest&... rest) {
    detail::join(elements_, first, rest...);
  }

  // This is a template so that `= {}` is not ambiguous: it selects copy assignment.
  template <class = void>
  constexpr marray& operator=(const DataT& value) {
    return *this = marray(value);
  }
  constexpr operator detail::ScalarIfAlone<DataT, NumElements>() const { return elements_[0]; }

  static constexpr std::size_t size() noexcept { return NumElements; }
  constexpr reference operator[](std::size_t index) { return elements_[index]; }
  constexpr const_reference operator[](std::size_t index) const { return elements_[index]; }
  constexpr iterator begin() { return elements_; }
  constexpr const_iterator begin() const { return elements_; }
  constexpr iterator end() { return elements_ + NumElements; }
  constexpr const_iterator end() const { return elements_ + NumElements; }

 private:
  DataT elements_[NumElements] = {};
};

template <class T, class... Rest, std::enable_if_t<(std::is_same_v<T, Rest> && ...), int> = 0>
marray(T, Rest...) -> marray<T, 1 + sizeof...(Rest)>;
template <class T, std::size_t count>
marray(marray<T, count>) -> marray<T, count>;

#define HEDDLE_MARRAY_NAMES(name, T) \
  using m##name##2 = marray<T, 2>;   \
  using m##name##3 = marray<T, 3>;   \
  using m##name##4 = marray<T, 4>;   \
  using m##name##8 = marray<T, 8>;   \
  using m##name##16 = marray<T, 16>;
HEDDLE_MARRAY_NAMES(bool, bool)
HEDDLE_MARRAY_NAMES(char, std::int8_t)
HEDDLE_MARRAY_NAMES(uchar, std::uint8_t)
HEDDLE_MARRAY_NAMES(short, std::int16_t)
HEDDLE_MARRAY_NAMES(ushort, std::uint16_t)
HEDDLE_MARRAY_NAMES(int, std::int32_t)
HEDDLE_MARRAY_NAMES(uint, std::uint32_t)
HEDDLE_MARRAY_NAMES(long, std::int64_t)
HEDDLE_MARRAY_NAMES(ulong, std::uint64_t)
HEDDLE_MARRAY_NAMES(half, half)
HEDDLE_MARRAY_NAMES(float, float)
HEDDLE_MARRAY_NAMES(double, double)
#undef HEDDLE_MARRAY_NAMES

}  // namespace sycl
