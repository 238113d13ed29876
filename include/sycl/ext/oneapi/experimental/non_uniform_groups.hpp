// Non-uniform groups, which are subsets of a sub-group. They support barriers, broadcasts, votes and reductions.
#pragma once

#include <sycl/sub_group.hpp>

namespace sycl {
namespace detail {

class LaneSet {
 public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  LaneSet(__heddle::Lanes lanes, unsigned group, unsigned groups) : lanes_(lanes), group_(group), groups_(groups) {}

  linear_id_type get_local_linear_id() const {
    return __builtin_popcountll(lanes_ & ((__heddle::Lanes{1} << __heddle_lane_id()) - 1));
  }
  linear_id_type get_local_linear_range() const { return __builtin_popcountll(lanes_); }
  linear_id_type get_group_linear_id() const { return group_; }
  linear_id_type get_group_linear_range() const { return groups_; }
  id_type get_local_id() const { return get_local_linear_id(); }
  id_type get_group_id() const { return group_; }
  range_type get_local_range() const { return get_local_linear_range(); }
  range_type get_group_range() const { return groups_; }
  bool leader() const { return get_local_linear_id() == 0; }

  __heddle::Lanes __lanes() const { return lanes_; }

 private:
  __heddle::Lanes lanes_;
  unsigned group_;
  unsigned groups_;
};

}  // namespace detail

namespace ext::oneapi::experimental {

using opportunistic_group = sycl::detail::LaneSet;
template <class ParentGroup>
using ballot_group = sycl::detail::LaneSet;

/// The work-items of `parent` that pass the same predicate value as the caller.
inline ballot_group<sub_group> get_ballot_group(sub_group parent, bool predicate) {
  const __heddle::Lanes chosen = __heddle_ballot(parent.__lanes(), predicate);
  return {predicate ? chosen : parent.__lanes() & ~chosen, predicate ? 1U : 0U, 2};
}

namespace this_kernel {

/// The work-items that happen to make this call together.
inline opportunistic_group get_opportunistic_group() {
  return {__heddle::participants(__heddle::kActiveLanes) & sycl::detail::this_sub_group().__lanes(), 0, 1};
}

}  // namespace this_kernel
}  // namespace ext::oneapi::experimental

inline void group_barrier(detail::LaneSet g) { __heddle_warp_barrier(g.__lanes()); }
inline bool any_of_group(detail::LaneSet g, bool pred) {
  return (__heddle_ballot(g.__lanes(), pred) & g.__lanes()) != 0;
}
inline bool none_of_group(detail::LaneSet g, bool pred) { return !sycl::any_of_group(g, pred); }
inline bool all_of_group(detail::LaneSet g, bool pred) { return !sycl::any_of_group(g, !pred); }

template <class T>
T group_broadcast(detail::LaneSet g, T x, id<1> local_id = 0) {
  __heddle::Lanes rest = g.__lanes();
  for (size_t skipped = 0; skipped < local_id[0]; ++skipped) rest &= rest - 1;
  return __heddle::shuffle(g.__lanes(), x, __builtin_ctzll(rest));
}

template <class T, class BinaryOperation>
T reduce_over_group(detail::LaneSet g, T x, BinaryOperation binary_op) {
  return __heddle::reduce(g.__lanes(), x, binary_op);
}

}  // namespace sycl
