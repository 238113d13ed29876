// The building blocks of the group algorithms. A sub-group uses shuffles. A work-group adds a step in which its first
// warp combines the results of all its warps. Nothing here needs the operation's identity.
#pragma once

#include <sycl/sub_group.hpp>

namespace sycl::detail {

inline constexpr unsigned kMostSubGroups = 32;

// There are two arrays because one collective may write its partials while slower work-items are still reading the
// results of the previous one.
template <class T>
struct GroupScratch {
  T partials[kMostSubGroups];
  T results[kMostSubGroups];
};

inline bool anyone(sub_group members, bool vote) { return __heddle_ballot(members.__lanes(), vote) != 0; }

template <int Dimensions>
bool anyone(group<Dimensions>, bool vote) {
  return __heddle_barrier_count(vote) != 0;
}

template <class T>
T broadcast(sub_group members, T value, unsigned source) {
  return members.shuffle(value, source);
}

template <int Dimensions, class T>
T broadcast(group<Dimensions>, T value, unsigned source) {
  T* slot = static_local_memory<T, GroupScratch<char>>();
  if (linear_thread_id() == source) __builtin_memcpy(static_cast<void*>(slot), &value, sizeof(T));
  __heddle_barrier();
  const T result = *slot;
  __heddle_barrier();
  return result;
}

// Combines the values of the first `count` lanes. Only lane 0 gets the result.
template <class T, class Operation>
T reduce_to_leader(sub_group members, T value, Operation operation, unsigned count) {
  const unsigned width = members.get_max_local_range()[0];
  for (unsigned distance = width / 2; distance != 0; distance /= 2) {
    const T other = __heddle::shuffle(members.__lanes(), value, __heddle_lane_id() ^ distance);
    if (count >= width || (members.get_local_linear_id() ^ distance) < count) value = operation(value, other);
  }
  return value;
}

// Combines the values of the first `count` work-items (at least one), and returns the result to all.
template <class T, class Operation>
T reduce(sub_group members, T value, Operation operation, unsigned count) {
  return detail::broadcast(members, detail::reduce_to_leader(members, value, operation, count), 0);
}

template <int Dimensions, class T, class Operation>
T reduce(group<Dimensions>, T value, Operation operation, unsigned count) {
  const sub_group members = this_warp();
  const unsigned width = __heddle_warp_size();
  if (block_threads() <= width) return detail::reduce(members, value, operation, count);

  auto& scratch = *static_local_memory<GroupScratch<T>>();
  const unsigned own = members.get_group_linear_id();
  const unsigned lane = __heddle_lane_id();
  const unsigned full = count / width;
  value = detail::reduce_to_leader(members, value, operation, count % width == 0 || own < full ? width : count % width);
  if (lane == 0) scratch.partials[own] = value;
  __heddle_barrier();
  if (own == 0) {
    const unsigned parts = (count + width - 1) / width;
    value = detail::reduce_to_leader(members, scratch.partials[lane < parts ? lane : 0], operation, parts);
    if (lane == 0) scratch.results[0] = value;
  }
  __heddle_barrier();
  return scratch.results[0];
}

template <class T>
T from_lane_before(sub_group members, T value, unsigned distance) {
  return members.shuffle_up(value, distance);
}

// An exclusive scan's result for the first work-item is unspecified. The caller supplies it.
template <bool inclusive, class T, class Operation>
T scan(sub_group members, T value, Operation operation) {
  for (unsigned distance = 1; distance < members.get_max_local_range()[0]; distance *= 2) {
    const T earlier = detail::from_lane_before(members, value, distance);
    if (members.get_local_linear_id() >= distance) value = operation(earlier, value);
  }
  return inclusive ? value : detail::from_lane_before(members, value, 1);
}

template <bool inclusive, int Dimensions, class T, class Operation>
T scan(group<Dimensions>, T value, Operation operation) {
  const sub_group members = this_warp();
  if (block_threads() <= __heddle_warp_size()) return detail::scan<inclusive>(members, value, operation);

  auto& scratch = *static_local_memory<GroupScratch<T>>();
  const unsigned own = members.get_group_linear_id();
  const unsigned lane = __heddle_lane_id();
  value = detail::scan<true>(members, value, operation);
  if (lane + 1 == members.get_local_linear_range()) scratch.partials[own] = value;
  if (!inclusive) value = detail::from_lane_before(members, value, 1);
  __heddle_barrier();
  if (own == 0) {
    const bool counts = lane < members.get_group_linear_range();
    const T total = detail::scan<true>(members, scratch.partials[counts ? lane : 0], operation);
    if (counts) scratch.results[lane] = total;
  }
  __heddle_barrier();
  if (own == 0) return value;
  const T earlier = scratch.results[own - 1];
  return !inclusive && lane == 0 ? earlier : T(operation(earlier, value));
}

}  // namespace sycl::detail
