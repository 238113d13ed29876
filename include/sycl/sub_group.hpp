// sycl::sub_group. A sub-group is a warp, or an aligned part of one if the kernel requires a smaller size. The last
// sub-group of a work-group may have fewer work-items.
#pragma once

#include <sycl/group.hpp>

namespace sycl {

struct sub_group {
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  linear_id_type get_local_linear_id() const { return __heddle_lane_id() - __first_lane(); }
  linear_id_type get_group_linear_id() const { return detail::linear_thread_id() / width_; }
  linear_id_type get_group_linear_range() const { return (detail::block_threads() + width_ - 1) / width_; }
  linear_id_type get_local_linear_range() const {
    const unsigned rest = detail::block_threads() % width_;
    return rest != 0 && get_group_linear_id() == detail::block_threads() / width_ ? rest : width_;
  }

  id_type get_local_id() const { return get_local_linear_id(); }
  id_type get_group_id() const { return get_group_linear_id(); }
  range_type get_local_range() const { return get_local_linear_range(); }
  range_type get_group_range() const { return get_group_linear_range(); }
  range_type get_max_local_range() const { return width_; }
  bool leader() const { return get_local_linear_id() == 0; }

  /// The sub-group's lanes, as a mask for the warp primitives.
  __heddle::Lanes __lanes() const { return ~__heddle::Lanes{0} >> (64 - get_local_linear_range()) << __first_lane(); }
  unsigned __first_lane() const { return width_ == __heddle_warp_size() ? 0 : __heddle_lane_id() & ~(width_ - 1); }
  /// The votes, with a bit for each work-item at its local id.
  __heddle::Lanes __ballot(bool vote) const { return __heddle_ballot(__lanes(), vote) >> __first_lane(); }

  // DPC++'s older spellings.
  void barrier(access::fence_space = access::fence_space::global_and_local) const { __heddle_warp_barrier(__lanes()); }
  template <class T>
  T shuffle(T value, id_type source) const {
    return __heddle::shuffle(__lanes(), value, __first_lane() + source[0]);
  }
  template <class T>
  T shuffle_down(T value, std::uint32_t delta) const {
    return __heddle::shuffle_down(__lanes(), value, delta, width_);
  }
  template <class T>
  T shuffle_up(T value, std::uint32_t delta) const {
    return __heddle::shuffle_up(__lanes(), value, delta, width_);
  }
  template <class T>
  T shuffle_xor(T value, id_type mask) const {
    return __heddle::shuffle_xor(__lanes(), value, mask[0], width_);
  }

  friend bool operator==(const sub_group&, const sub_group&) { return true; }
  friend bool operator!=(const sub_group&, const sub_group&) { return false; }

 private:
  friend detail::Access;
  explicit sub_group(unsigned width) : width_(width) {}

  unsigned width_;
};

template <>
struct is_group<sub_group> : std::true_type {};

namespace detail {
inline sub_group this_sub_group() { return Access::make<sub_group>(__heddle_sub_group_size()); }
/// The whole warp as a sub-group. A work-group has at most 32 warps, whatever its sub-group size.
inline sub_group this_warp() { return Access::make<sub_group>(__heddle_warp_size()); }
}  // namespace detail

inline void group_barrier(sub_group members, memory_scope fenceScope = memory_scope::sub_group) {
  if (fenceScope > memory_scope::sub_group) __heddle_fence(__ATOMIC_ACQ_REL, static_cast<int>(fenceScope));
  __heddle_warp_barrier(members.__lanes());
}

}  // namespace sycl
