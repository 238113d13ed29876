// The algorithms of work-groups and sub-groups.
#pragma once

#include <iterator>
#include <sycl/detail/collectives.hpp>
#include <sycl/functional.hpp>

namespace sycl {
namespace detail {

template <class Group>
using if_group = Requires<is_group_v<Group>>;

// Distinguishes an initial value from an operation in overloads that take both.
template <class T>
inline constexpr bool kIsValue = std::is_arithmetic_v<ElementOf<T>> || kIsSmallFloat<ElementOf<T>>;

template <class Pointer>
using Pointee = std::remove_cv_t<typename std::iterator_traits<Pointer>::value_type>;

// Scans the range in pieces of one element for each work-item. `carry` is the initial value, if `has_carry` is set.
template <bool inclusive, class Group, class In, class Out, class T, class Operation>
Out joint_scan(Group g, In first, In last, Out result, T carry, bool has_carry, Operation operation) {
  const size_t length = last - first;
  const size_t members = g.get_local_linear_range();
  for (size_t start = 0; start < length; start += members) {
    const size_t at = start + g.get_local_linear_id();
    const T own = at < length ? T(first[at]) : carry;
    T scanned = detail::scan<inclusive>(g, own, operation);
    if (has_carry) scanned = !inclusive && g.leader() ? carry : T(operation(carry, scanned));
    if (at < length) result[at] = scanned;
    carry = detail::broadcast(g, inclusive ? scanned : T(operation(scanned, own)), members - 1);
    has_carry = true;
  }
  group_barrier(g);
  return result + length;
}

// `length` must not be 0.
template <class T, class Group, class Pointer, class Operation>
T joint_reduce(Group g, Pointer first, size_t length, Operation operation) {
  const size_t members = g.get_local_linear_range();
  size_t at = g.get_local_linear_id();
  T total = T(first[at < length ? at : 0]);
  for (at += members; at < length; at += members) total = operation(total, T(first[at]));
  return detail::reduce(g, total, operation, length < members ? length : members);
}

}  // namespace detail

template <class Group, class T, detail::if_group<Group> = 0>
T group_broadcast(Group g, T x, typename Group::linear_id_type local_linear_id = 0) {
  return detail::broadcast(g, x, local_linear_id);
}

template <class Group, class T, detail::if_group<Group> = 0>
T group_broadcast(Group g, T x, typename Group::id_type local_id) {
  return detail::broadcast(g, x, detail::linearize(local_id, g.get_local_range()));
}

// Each vote tests whether any work-item's predicate equals `sought`, and returns `if_found` if so.
#define HEDDLE_VOTES(name, sought, if_found)                                                                 \
  template <class Group, detail::if_group<Group> = 0>                                                        \
  bool name##_group(Group g, bool pred) {                                                                    \
    return detail::anyone(g, pred == sought) == if_found;                                                    \
  }                                                                                                          \
  template <class Group, class T, class Predicate, detail::if_group<Group> = 0>                              \
  bool name##_group(Group g, T x, Predicate pred) {                                                          \
    return sycl::name##_group(g, static_cast<bool>(pred(x)));                                                \
  }                                                                                                          \
  template <class Group, class Ptr, class Predicate, detail::if_group<Group> = 0>                            \
  bool joint_##name(Group g, Ptr first, Ptr last, Predicate pred) {                                          \
    bool found = false;                                                                                      \
    for (size_t at = g.get_local_linear_id(); at < size_t(last - first); at += g.get_local_linear_range()) { \
      found |= static_cast<bool>(pred(first[at])) == sought;                                                 \
    }                                                                                                        \
    return detail::anyone(g, found) == if_found;                                                             \
  }
HEDDLE_VOTES(any_of, true, true)
HEDDLE_VOTES(all_of, false, false)
HEDDLE_VOTES(none_of, true, false)
#undef HEDDLE_VOTES

template <class T>
T shift_group_left(sub_group g, T x, sub_group::linear_id_type delta = 1) {
  return g.shuffle_down(x, delta);
}

template <class T>
T shift_group_right(sub_group g, T x, sub_group::linear_id_type delta = 1) {
  return g.shuffle_up(x, delta);
}

template <class T>
T permute_group_by_xor(sub_group g, T x, sub_group::linear_id_type mask) {
  return g.shuffle_xor(x, mask);
}

template <class T>
T select_from_group(sub_group g, T x, sub_group::id_type remote_local_id) {
  return g.shuffle(x, remote_local_id);
}

template <class Group, class T, class BinaryOperation, detail::if_group<Group> = 0>
T reduce_over_group(Group g, T x, BinaryOperation binary_op) {
  return detail::reduce(g, x, binary_op, g.get_local_linear_range());
}

template <class Group, class V, class T, class BinaryOperation, detail::if_group<Group> = 0>
T reduce_over_group(Group g, V x, T init, BinaryOperation binary_op) {
  return binary_op(init, sycl::reduce_over_group(g, T(x), binary_op));
}

template <class Group, class Ptr, class BinaryOperation, detail::if_group<Group> = 0>
detail::Pointee<Ptr> joint_reduce(Group g, Ptr first, Ptr last, BinaryOperation binary_op) {
  using T = detail::Pointee<Ptr>;
  return first == last ? known_identity_v<BinaryOperation, T>
                       : detail::joint_reduce<T>(g, first, last - first, binary_op);
}

template <class Group, class Ptr, class T, class BinaryOperation, detail::if_group<Group> = 0>
T joint_reduce(Group g, Ptr first, Ptr last, T init, BinaryOperation binary_op) {
  return first == last ? init : T(binary_op(init, detail::joint_reduce<T>(g, first, last - first, binary_op)));
}

template <class Group, class T, class BinaryOperation, detail::if_group<Group> = 0>
T inclusive_scan_over_group(Group g, T x, BinaryOperation binary_op) {
  return detail::scan<true>(g, x, binary_op);
}

template <class Group, class V, class BinaryOperation, class T, detail::if_group<Group> = 0,
          detail::Requires<!detail::kIsValue<BinaryOperation>> = 0>
T inclusive_scan_over_group(Group g, V x, BinaryOperation binary_op, T init) {
  return binary_op(init, detail::scan<true>(g, T(x), binary_op));
}

// AdaptiveCpp takes `init` before the operation.
template <class Group, class V, class T, class BinaryOperation, detail::if_group<Group> = 0,
          detail::Requires<!detail::kIsValue<BinaryOperation>> = 0>
T inclusive_scan_over_group(Group g, V x, T init, BinaryOperation binary_op) {
  return sycl::inclusive_scan_over_group(g, x, binary_op, init);
}

template <class Group, class T, class BinaryOperation, detail::if_group<Group> = 0>
T exclusive_scan_over_group(Group g, T x, BinaryOperation binary_op) {
  const T earlier = detail::scan<false>(g, x, binary_op);
  return g.leader() ? T(known_identity_v<BinaryOperation, T>) : earlier;
}

template <class Group, class V, class T, class BinaryOperation, detail::if_group<Group> = 0>
T exclusive_scan_over_group(Group g, V x, T init, BinaryOperation binary_op) {
  const T earlier = detail::scan<false>(g, T(x), binary_op);
  return g.leader() ? init : T(binary_op(init, earlier));
}

template <class Group, class InPtr, class OutPtr, class BinaryOperation, detail::if_group<Group> = 0>
OutPtr joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, BinaryOperation binary_op) {
  return detail::joint_scan<true>(g, first, last, result, detail::Pointee<OutPtr>(), false, binary_op);
}

template <class Group, class InPtr, class OutPtr, class BinaryOperation, class T, detail::if_group<Group> = 0>
OutPtr joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, BinaryOperation binary_op, T init) {
  return detail::joint_scan<true>(g, first, last, result, init, true, binary_op);
}

template <class Group, class InPtr, class OutPtr, class T, class BinaryOperation, detail::if_group<Group> = 0>
OutPtr joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, T init, BinaryOperation binary_op) {
  return detail::joint_scan<false>(g, first, last, result, init, true, binary_op);
}

template <class Group, class InPtr, class OutPtr, class BinaryOperation, detail::if_group<Group> = 0>
OutPtr joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, BinaryOperation binary_op) {
  constexpr auto kNothing = known_identity_v<BinaryOperation, detail::Pointee<OutPtr>>;
  return sycl::joint_exclusive_scan(g, first, last, result, kNothing, binary_op);
}

}  // namespace sycl
