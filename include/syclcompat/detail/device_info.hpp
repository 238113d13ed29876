// A device's properties, like cudaDeviceProp.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <sycl/id.hpp>

namespace syclcompat {

class device_info {
 public:
  const char* get_name() const { return name_; }
  char* get_name() { return name_; }
  void set_name(const char* name) { std::snprintf(name_, sizeof name_, "%s", name); }

  /// `Sizes` is sycl::range<3> or int*.
  template <class Sizes = sycl::range<3>>
  auto get_max_work_item_sizes() const {
    if constexpr (std::is_pointer_v<Sizes>) {
      return item_sizes_;
    } else {
      return sycl::range<3>(item_sizes_[0], item_sizes_[1], item_sizes_[2]);
    }
  }
  void set_max_work_item_sizes(sycl::range<3> sizes) { copy_three(sizes, item_sizes_); }
  void set_max_work_item_sizes(sycl::id<3> sizes) { copy_three(sizes, item_sizes_); }

  /// `Sizes` is size_t* or int*.
  template <class Sizes = std::size_t*>
  Sizes get_max_nd_range_size() const {
    if constexpr (std::is_same_v<Sizes, int*>) {
      return group_counts_;
    } else {
      return wide_group_counts_;
    }
  }
  void set_max_nd_range_size(const int sizes[]) { set_max_nd_range_size(sycl::id<3>(sizes[0], sizes[1], sizes[2])); }
  void set_max_nd_range_size(sycl::id<3> sizes) {
    copy_three(sizes, group_counts_);
    copy_three(sizes, wide_group_counts_);
  }

  int* get_image2d_max() const { return image2d_; }
  int* get_image3d_max() const { return image3d_; }
  void set_image2d_max(std::size_t width, std::size_t height) { copy_three(sycl::id<3>(width, height, 1), image2d_); }
  void set_image3d_max(std::size_t width, std::size_t height, std::size_t depth) {
    copy_three(sycl::id<3>(width, height, depth), image3d_);
  }

  using Uuid = std::array<unsigned char, 16>;

#define HEDDLE_FIGURE(T, name)                  \
 public:                                        \
  T get_##name() const { return name##_; }      \
  void set_##name(T value) { name##_ = value; } \
                                                \
 private:                                       \
  T name##_{};
  HEDDLE_FIGURE(bool, host_unified_memory)
  HEDDLE_FIGURE(int, major_version)
  HEDDLE_FIGURE(int, minor_version)
  HEDDLE_FIGURE(int, integrated)
  HEDDLE_FIGURE(int, max_clock_frequency)
  HEDDLE_FIGURE(int, max_compute_units)
  HEDDLE_FIGURE(int, max_work_group_size)
  HEDDLE_FIGURE(int, max_sub_group_size)
  HEDDLE_FIGURE(int, max_work_items_per_compute_unit)
  HEDDLE_FIGURE(int, max_register_size_per_work_group)
  HEDDLE_FIGURE(int, image1d_max)
  HEDDLE_FIGURE(std::size_t, global_mem_size)
  HEDDLE_FIGURE(std::size_t, local_mem_size)
  HEDDLE_FIGURE(unsigned, global_mem_cache_size)
  HEDDLE_FIGURE(unsigned, memory_clock_rate)
  HEDDLE_FIGURE(unsigned, memory_bus_width)
  HEDDLE_FIGURE(std::uint32_t, device_id)
  HEDDLE_FIGURE(Uuid, uuid)
#undef HEDDLE_FIGURE

 private:
  template <class From, class To>
  static void copy_three(const From& from, To* to) {
    for (int index = 0; index < 3; ++index) to[index] = static_cast<To>(from[index]);
  }

  char name_[256] = {};
  // These are mutable because programs store the const getters' results in pointers to non-const.
  mutable int item_sizes_[3] = {}, group_counts_[3] = {}, image2d_[3] = {}, image3d_[3] = {};
  mutable std::size_t wide_group_counts_[3] = {};
};

}  // namespace syclcompat
