// sycl::item, a work-item's position in a parallel_for over a range.
#pragma once

#include <sycl/id.hpp>

namespace sycl {

template <int Dimensions, bool WithOffset>
class item {
 public:
  static constexpr int dimensions = Dimensions;

  item() = delete;

  id<Dimensions> get_id() const { return id_; }
  size_t get_id(int dimension) const { return id_[dimension]; }
  size_t operator[](int dimension) const { return id_[dimension]; }
  range<Dimensions> get_range() const { return range_; }
  size_t get_range(int dimension) const { return range_[dimension]; }
  id<Dimensions> get_offset() const { return offset_; }
  size_t get_offset(int dimension) const { return offset_[dimension]; }
  size_t get_linear_id() const { return detail::linearize(id_ - offset_, range_); }

  template <bool Other, detail::Requires<Other != WithOffset> = 0>
  operator item<Dimensions, Other>() const {
    return detail::Access::make<item<Dimensions, Other>>(id_, range_);
  }
  operator detail::NumberIf1D<Dimensions>() const { return {id_[0]}; }

  friend bool operator==(const item& left, const item& right) {
    return left.id_ == right.id_ && left.range_ == right.range_ && left.offset_ == right.offset_;
  }
  friend bool operator!=(const item& left, const item& right) { return !(left == right); }

 private:
  friend detail::Access;

  item(const id<Dimensions>& index, const range<Dimensions>& extent, const id<Dimensions>& offset = {})
      : id_(index), range_(extent), offset_(offset) {}

  id<Dimensions> id_;
  range<Dimensions> range_;
  id<Dimensions> offset_;
};

}  // namespace sycl
