// Cooperative loads and stores of a block of memory, with one or more elements for each work-item of a group.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/span.hpp>
#include <sycl/sub_group.hpp>
#include <sycl/vec.hpp>

#define SYCL_EXT_ONEAPI_GROUP_LOAD_STORE 1

namespace sycl::ext::oneapi::experimental {

enum class data_placement_enum { blocked, striped };
struct data_placement_key {};
template <data_placement_enum Placement>
inline constexpr property_value<data_placement_key, size_t(Placement)> data_placement;
inline constexpr auto data_placement_blocked = data_placement<data_placement_enum::blocked>;
inline constexpr auto data_placement_striped = data_placement<data_placement_enum::striped>;

// These three properties only permit optimisations, so Heddle ignores them.
inline constexpr property_value<struct contiguous_memory_key> contiguous_memory;
inline constexpr property_value<struct full_group_key> full_group;
template <int Bytes>
inline constexpr property_value<struct alignment_key, Bytes> alignment;

namespace detail {

/// Calls `move(index, place)` for each of the work-item's elements, where `place` is the element's position in the
/// block. Barriers before and after order this with the group's other accesses.
template <class Properties, class Group, class Move>
void move_block(Group g, size_t count, Move move) {
  constexpr bool kIsStriped = std::is_base_of_v<std::decay_t<decltype(data_placement_striped)>, Properties>;
  const size_t own = g.get_local_linear_id(), members = g.get_local_linear_range();
  group_barrier(g);
  for (size_t index = 0; index < count; ++index) move(index, kIsStriped ? index * members + own : own * count + index);
  group_barrier(g);
}

template <class T>
auto elements_of(T& value) {
  if constexpr (sycl::detail::kElementCount<T> == 0) {
    return span<T, 1>(&value, 1);
  } else {
    return span<std::remove_reference_t<decltype(value[0])>, T::size()>(&value[0], T::size());
  }
}

template <class T, size_t Count>
span<T, Count> elements_of(span<T, Count> values) {
  return values;
}

}  // namespace detail

/// `out` is a scalar, a vec or a span.
template <class Group, class InputIterator, class Out, class Properties = empty_properties_t>
void group_load(Group g, InputIterator in, Out&& out, Properties = {}) {
  const auto elements = detail::elements_of(out);
  detail::move_block<Properties>(g, elements.size(), [&](size_t index, size_t place) { elements[index] = in[place]; });
}

template <class Group, class In, class OutputIterator, class Properties = empty_properties_t>
void group_store(Group g, const In& in, OutputIterator out, Properties = {}) {
  const auto elements = detail::elements_of(in);
  detail::move_block<Properties>(g, elements.size(), [&](size_t index, size_t place) { out[place] = elements[index]; });
}

}  // namespace sycl::ext::oneapi::experimental
