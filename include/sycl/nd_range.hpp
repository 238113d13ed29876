// sycl::nd_range.
#pragma once

#include <sycl/id.hpp>

namespace sycl {

template <int Dimensions = 1>
class nd_range {
 public:
  static constexpr int dimensions = Dimensions;

  nd_range() = default;
  nd_range(range<Dimensions> globalSize, range<Dimensions> localSize, id<Dimensions> offset = {})
      : global_(globalSize), local_(localSize), offset_(offset) {}

  range<Dimensions> get_global_range() const { return global_; }
  range<Dimensions> get_local_range() const { return local_; }
  range<Dimensions> get_group_range() const { return global_ / local_; }
  id<Dimensions> get_offset() const { return offset_; }

  friend bool operator==(const nd_range& left, const nd_range& right) {
    return left.global_ == right.global_ && left.local_ == right.local_ && left.offset_ == right.offset_;
  }
  friend bool operator!=(const nd_range& left, const nd_range& right) { return !(left == right); }

 private:
  range<Dimensions> global_;
  range<Dimensions> local_;
  id<Dimensions> offset_;
};

}  // namespace sycl
