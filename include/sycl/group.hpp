// A work-group is a block. In a hierarchical kernel that block has one thread, which loops over the work-items.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/device_code.hpp>
#include <sycl/h_item.hpp>
#include <sycl/memory_enums.hpp>

namespace sycl {

/// A work-group's copy is done once each of its work-items has made its share.
class device_event {
 public:
  void wait() const { __heddle_barrier(); }

 private:
  friend detail::Access;
  device_event() = default;
};

namespace detail {

/// What group and nd_item both offer.
class GroupOperations {
 public:
  template <class To, class From>
  device_event async_work_group_copy(To dest, From src, size_t numElements, size_t stride = 1) const {
    constexpr bool gathers = To::address_space == access::address_space::local_space;
    for (size_t at = linear_thread_id(); at < numElements; at += block_threads()) {
      dest.get()[gathers ? at : at * stride] = src.get()[gathers ? at * stride : at];
    }
    return Access::make<device_event>();
  }

  template <class... Events>
  void wait_for(Events...) const {
    __heddle_barrier();
  }

  template <access_mode Mode = access_mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const {
    __heddle_fence(__ATOMIC_ACQ_REL, __heddle_scope_block);
  }
};

}  // namespace detail

template <int Dimensions = 1>
class group : public detail::GroupOperations {
 public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  group() = delete;

  size_t get_group_id(int dimension) const { return detail::block_id<Dimensions>(dimension); }
  size_t get_local_id(int dimension) const { return detail::thread_id<Dimensions>(dimension); }
  size_t get_local_range(int dimension) const { return local_range_[dimension]; }
  size_t get_group_range(int dimension) const { return detail::grid_size<Dimensions>(dimension); }
  size_t get_global_range(int dimension) const { return get_group_range(dimension) * get_local_range(dimension); }
  size_t get_id(int dimension) const { return get_group_id(dimension); }
  size_t operator[](int dimension) const { return get_group_id(dimension); }

  id_type get_group_id() const {
    return id_type::__generate([&](int at) { return get_group_id(at); });
  }
  id_type get_local_id() const {
    return id_type::__generate([&](int at) { return get_local_id(at); });
  }
  range_type get_group_range() const {
    return range_type::__generate([&](int at) { return get_group_range(at); });
  }
  range_type get_local_range() const { return local_range_; }
  range_type get_max_local_range() const { return local_range_; }
  range_type get_global_range() const { return get_group_range() * local_range_; }
  id_type get_id() const { return get_group_id(); }

  size_t get_group_linear_id() const { return detail::linearize(get_group_id(), get_group_range()); }
  size_t get_local_linear_id() const { return detail::linearize(get_local_id(), local_range_); }
  size_t get_group_linear_range() const { return get_group_range().size(); }
  size_t get_local_linear_range() const { return local_range_.size(); }
  size_t get_linear_id() const { return get_group_linear_id(); }
  bool leader() const { return get_local_linear_id() == 0; }

  template <class WorkItemFunction>
  void parallel_for_work_item(const WorkItemFunction& func) const {
    for_each_item(local_range_, func, [](const id_type& logical) { return logical; });
  }

  template <class WorkItemFunction>
  void parallel_for_work_item(range_type logicalRange, const WorkItemFunction& func) const {
    for_each_item(logicalRange, func, [&](const id_type& logical) { return logical % id_type(local_range_); });
  }

  friend bool operator==(const group& left, const group& right) { return left.local_range_ == right.local_range_; }
  friend bool operator!=(const group& left, const group& right) { return !(left == right); }

 private:
  friend detail::Access;

  explicit group(const range_type& local_range) : local_range_(local_range) {}

  template <class Function, class ToPhysical>
  void for_each_item(const range_type& extent, const Function& function, ToPhysical to_physical) const {
    using Item = item<Dimensions, false>;
    using detail::Access;
    const id_type first = get_group_id() * id_type(local_range_);
    for (size_t position = 0; position < extent.size(); ++position) {
      const id_type logical = detail::delinearize(position, extent);
      const id_type physical = to_physical(logical);
      function(Access::make<h_item<Dimensions>>(Access::make<Item>(first + physical, get_global_range()),
                                                Access::make<Item>(logical, extent),
                                                Access::make<Item>(physical, local_range_)));
    }
  }

  range_type local_range_;
};

template <class T>
struct is_group : std::false_type {};
template <int Dimensions>
struct is_group<group<Dimensions>> : std::true_type {};
template <class T>
inline constexpr bool is_group_v = is_group<T>::value;

namespace detail {

template <int Dimensions>
group<Dimensions> this_group() {
  return Access::make<group<Dimensions>>(
      range<Dimensions>::__generate([](int at) { return block_size<Dimensions>(at); }));
}

}  // namespace detail

template <int Dimensions>
void group_barrier(group<Dimensions>, memory_scope fenceScope = memory_scope::work_group) {
  if (fenceScope > memory_scope::work_group) __heddle_fence(__ATOMIC_ACQ_REL, static_cast<int>(fenceScope));
  __heddle_barrier();
}

}  // namespace sycl
