// sycl::h_item, a work-item's position in a hierarchical kernel.
#pragma once

#include <sycl/item.hpp>

namespace sycl {

template <int Dimensions>
class h_item {
  using Item = item<Dimensions, false>;

 public:
  static constexpr int dimensions = Dimensions;

  h_item() = delete;

  Item get_global() const { return global_; }
  Item get_local() const { return logical_; }
  Item get_logical_local() const { return logical_; }
  Item get_physical_local() const { return physical_; }

#define HEDDLE_SYCL_QUERIES(name, member)                                                \
  range<Dimensions> get_##name##_range() const { return member.get_range(); }            \
  size_t get_##name##_range(int dimension) const { return member.get_range(dimension); } \
  id<Dimensions> get_##name##_id() const { return member.get_id(); }                     \
  size_t get_##name##_id(int dimension) const { return member.get_id(dimension); }
  HEDDLE_SYCL_QUERIES(global, global_)
  HEDDLE_SYCL_QUERIES(local, logical_)
  HEDDLE_SYCL_QUERIES(logical_local, logical_)
  HEDDLE_SYCL_QUERIES(physical_local, physical_)
#undef HEDDLE_SYCL_QUERIES

  friend bool operator==(const h_item& left, const h_item& right) {
    return left.global_ == right.global_ && left.logical_ == right.logical_ && left.physical_ == right.physical_;
  }
  friend bool operator!=(const h_item& left, const h_item& right) { return !(left == right); }

 private:
  friend detail::Access;

  h_item(const Item& global, const Item& logical, const Item& physical)
      : global_(global), logical_(logical), physical_(physical) {}

  Item global_;
  Item logical_;
  Item physical_;
};

}  // namespace sycl
