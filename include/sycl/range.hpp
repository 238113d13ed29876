// sycl::range.
#pragma once

#include <sycl/detail/coordinates.hpp>

namespace sycl {

template <int Dimensions = 1>
class range : public detail::Coordinates<range<Dimensions>, Dimensions> {
  using Base = detail::Coordinates<range, Dimensions>;

 public:
  constexpr range() : Base() {}
  template <int D = Dimensions, detail::Requires<D == 1> = 0>
  constexpr range(size_t dim0) : Base(dim0) {}
  template <int D = Dimensions, detail::Requires<D == 2> = 0>
  constexpr range(size_t dim0, size_t dim1) : Base(dim0, dim1) {}
  template <int D = Dimensions, detail::Requires<D == 3> = 0>
  constexpr range(size_t dim0, size_t dim1, size_t dim2) : Base(dim0, dim1, dim2) {}

  constexpr size_t size() const {
    size_t product = this->get(0);
    if constexpr (Dimensions > 1) product *= this->get(1);
    if constexpr (Dimensions > 2) product *= this->get(2);
    return product;
  }
};

range(size_t) -> range<1>;
range(size_t, size_t) -> range<2>;
range(size_t, size_t, size_t) -> range<3>;

}  // namespace sycl
