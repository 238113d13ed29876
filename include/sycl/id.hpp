// sycl::id, and conversions between ids and linear positions.
#pragma once

#include <sycl/range.hpp>

namespace sycl {

template <int Dimensions = 1, bool WithOffset = true>
class item;

template <int Dimensions = 1>
class id : public detail::Coordinates<id<Dimensions>, Dimensions> {
  using Base = detail::Coordinates<id, Dimensions>;

 public:
  constexpr id() : Base() {}
  template <int D = Dimensions, detail::Requires<D == 1> = 0>
  constexpr id(size_t dim0) : Base(dim0) {}
  template <int D = Dimensions, detail::Requires<D == 2> = 0>
  constexpr id(size_t dim0, size_t dim1) : Base(dim0, dim1) {}
  template <int D = Dimensions, detail::Requires<D == 3> = 0>
  constexpr id(size_t dim0, size_t dim1, size_t dim2) : Base(dim0, dim1, dim2) {}
  constexpr id(const range<Dimensions>& extent) : id(Base::__generate([&](int at) { return extent[at]; })) {}
  template <bool WithOffset>
  id(const item<Dimensions, WithOffset>& work_item) : id(work_item.get_id()) {}

  constexpr operator detail::NumberIf1D<Dimensions>() const { return {this->get(0)}; }
  constexpr explicit operator range<Dimensions>() const {
    return range<Dimensions>::__generate([&](int at) { return this->get(at); });
  }

#define HEDDLE_SYCL_COMPARISON(op)                                                 \
  template <class T, detail::Requires<Dimensions == 1 && detail::kIsIndex<T>> = 0> \
  friend constexpr bool operator op(const id& left, T right) {                     \
    return left[0] op size_t(right);                                               \
  }                                                                                \
  template <class T, detail::Requires<Dimensions == 1 && detail::kIsIndex<T>> = 0> \
  friend constexpr bool operator op(T left, const id& right) {                     \
    return size_t(left) op right[0];                                               \
  }
  HEDDLE_SYCL_COMPARISON(==)
  HEDDLE_SYCL_COMPARISON(!=)
#undef HEDDLE_SYCL_COMPARISON
};

id(size_t) -> id<1>;
id(size_t, size_t) -> id<2>;
id(size_t, size_t, size_t) -> id<3>;

namespace detail {

template <int Dimensions>
constexpr size_t linearize(const id<Dimensions>& index, const range<Dimensions>& extent) {
  size_t position = index[0];
  if constexpr (Dimensions > 1) position = position * extent[1] + index[1];
  if constexpr (Dimensions > 2) position = position * extent[2] + index[2];
  return position;
}

template <int Dimensions>
constexpr id<Dimensions> delinearize(size_t position, const range<Dimensions>& extent) {
  if constexpr (Dimensions == 1) {
    return {position};
  } else if constexpr (Dimensions == 2) {
    return {position / extent[1], position % extent[1]};
  } else {
    return {position / extent[2] / extent[1], position / extent[2] % extent[1], position % extent[2]};
  }
}

/// Extends an id or range to three dimensions, by putting `filler` in the leading ones.
template <template <int> class Coordinates, int Dimensions>
constexpr Coordinates<3> widen(const Coordinates<Dimensions>& values, size_t filler) {
  return Coordinates<3>::__generate(
      [&](int at) { return at < 3 - Dimensions ? filler : values[at - (3 - Dimensions)]; });
}

}  // namespace detail
}  // namespace sycl
