// CUDA's warp functions and cooperative groups.
#pragma once

#include <cstdint>
#include <sycl/atomic_ref.hpp>
#include <sycl/group_algorithm.hpp>
#include <sycl/nd_item.hpp>

namespace syclcompat {
namespace detail {

// A mask has 32 bits, so in a wider sub-group it refers to the half that contains the caller.
inline unsigned first_masked_lane() { return __heddle_lane_id() / 32 * 32; }
inline bool is_member(unsigned mask) { return (mask >> __heddle_lane_id() % 32 & 1) != 0; }

inline __heddle::Lanes lanes_of(sycl::sub_group g, unsigned mask) {
  return __heddle::Lanes{mask} << first_masked_lane() & g.__lanes();
}

// Reads `x` from position `place` in the caller's segment of `size` lanes. If that is out of range, returns its own
// `x`.
template <class T>
T shuffle_within(__heddle::Lanes lanes, T x, std::int64_t place, unsigned size) {
  const unsigned lane = __heddle_lane_id();
  return __heddle::shuffle(lanes, x, place >= 0 && place < size ? lane / size * size + unsigned(place) : lane);
}

inline std::int64_t place_within(unsigned size) { return __heddle_lane_id() % size; }

}  // namespace detail

#define HEDDLE_SHUFFLE(name, Operand, place)                                                                 \
  template <class T>                                                                                         \
  T name(sycl::sub_group g, T x, Operand operand, int size = 32) {                                           \
    return detail::shuffle_within(g.__lanes(), x, place, size);                                              \
  }                                                                                                          \
  namespace experimental {                                                                                   \
  template <class T>                                                                                         \
  T name(unsigned member_mask, sycl::sub_group g, T x, Operand operand, int size = 32) {                     \
    if (!syclcompat::detail::is_member(member_mask)) return x;                                               \
    return syclcompat::detail::shuffle_within(syclcompat::detail::lanes_of(g, member_mask), x, place, size); \
  }                                                                                                          \
  }
HEDDLE_SHUFFLE(select_from_sub_group, int, static_cast<unsigned>(operand) % size)
HEDDLE_SHUFFLE(shift_sub_group_left, unsigned, syclcompat::detail::place_within(size) + operand)
HEDDLE_SHUFFLE(shift_sub_group_right, unsigned, syclcompat::detail::place_within(size) - operand)
HEDDLE_SHUFFLE(permute_sub_group_by_xor, unsigned, syclcompat::detail::place_within(size) ^ operand)
#undef HEDDLE_SHUFFLE

/// A mask of the members that have the same value as the caller. Returns 0 if the caller is not in `member_mask`.
template <class T>
unsigned match_any_over_sub_group(sycl::sub_group g, unsigned member_mask, T value) {
  static_assert(std::is_arithmetic_v<T>, "the value must be a number");
  if (!detail::is_member(member_mask)) return 0;
  return static_cast<unsigned>(__heddle::match(detail::lanes_of(g, member_mask), value) >> detail::first_masked_lane());
}

template <class T>
unsigned match_all_over_sub_group(sycl::sub_group g, unsigned member_mask, T value, int* pred) {
  *pred = member_mask != 0 && syclcompat::match_any_over_sub_group(g, member_mask, value) == member_mask;
  return *pred ? member_mask : 0;
}

namespace experimental {

inline constexpr sycl::memory_order barrier_memory_order = sycl::memory_order::seq_cst;

/// A barrier across all work-groups. They must all be running at once, and `counter` must start at 0.
template <int Dimensions, sycl::memory_order Order>
void nd_range_barrier(
    const sycl::nd_item<Dimensions>& item,
    sycl::atomic_ref<unsigned, Order, sycl::memory_scope::device, sycl::access::address_space::global_space>& counter) {
  // The groups' increments in one round add up to this bit, so the last arrival flips it and leaves the lower bits 0.
  constexpr unsigned kRound = 1U << 31;
  const sycl::group<Dimensions> g = item.get_group();
  sycl::group_barrier(g);
  if (g.leader()) {
    const unsigned others = g.get_group_linear_range() - 1;
    const unsigned round = counter.fetch_add(g.get_group_linear_id() == 0 ? kRound - others : 1) & kRound;
    while ((counter.load() & kRound) == round) {
    }
  }
  sycl::group_barrier(g);
}

/// `size` consecutive work-items of a work-group. The last such group may be smaller.
template <int Dimensions = 3>
class logical_group {
 public:
  logical_group(sycl::nd_item<Dimensions> item, sycl::group<Dimensions> parent, std::uint32_t size)
      : position_(item.get_local_linear_id()), total_(parent.get_local_linear_range()), size_(size) {}
  logical_group(sycl::nd_item<Dimensions> item)
      : logical_group(item, item.get_group(), item.get_local_range().size()) {}

  std::uint32_t get_local_linear_id() const { return position_ % size_; }
  std::uint32_t get_group_linear_id() const { return position_ / size_; }
  std::uint32_t get_group_linear_range() const { return (total_ + size_ - 1) / size_; }
  std::uint32_t get_local_linear_range() const {
    return get_group_linear_id() < total_ / size_ ? size_ : total_ % size_;
  }

 private:
  std::uint32_t position_, total_, size_;
};

enum class group_type { work_group, sub_group, logical_group, root_group };

/// A type-erased group of any group_type.
template <int Dimensions = 3>
class group_base {
 public:
  group_base(sycl::nd_item<Dimensions> item) : group_base(item.get_group(), group_type::work_group) {}

  std::size_t get_local_linear_id() const { return id_; }
  std::size_t get_local_linear_range() const { return range_; }

  void barrier() const {
    if (type_ == group_type::work_group) {
      __heddle_barrier();
    } else {
      sycl::group_barrier(sycl::detail::this_sub_group());
    }
  }

 protected:
  template <class Group>
  group_base(const Group& g, group_type type)
      : id_(g.get_local_linear_id()), range_(g.get_local_linear_range()), type_(type) {}

 private:
  std::size_t id_, range_;
  group_type type_;
};

template <class GroupT, int Dimensions = 3>
class group : public group_base<Dimensions> {
 public:
  group(GroupT g, sycl::nd_item<Dimensions>)
      : group_base<Dimensions>(g, std::is_same_v<GroupT, sycl::sub_group> ? group_type::sub_group
                                  : sycl::is_group_v<GroupT>              ? group_type::work_group
                                                                          : group_type::logical_group) {}
};

}  // namespace experimental
}  // namespace syclcompat
