// sycl::group. A work-group is a thread block. In a hierarchical kernel, its first thread runs the work-group scope.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/device_code.hpp>
#include <sycl/h_item.hpp>
#include <sycl/memory_enums.hpp>

namespace sycl {

/// Each work-item copies its own share in async_work_group_copy, so waiting for the copy is just a barrier.
class device_event {
 public:
  void wait() const { __heddle_barrier(); }

 private:
  friend detail::Access;
  device_event() = default;
};

namespace detail {

/// When the first thread calls this from work-group scope, the kernel compiler makes every thread of the block run it
/// (src/compiler/input/sycl/work_group_scope.h).
template <class Function>
HEDDLE_SYCL_ANNOTATE("sycl_work_items")
void on_every_thread(const Function& function) {
  function();
}

/// The members that group and nd_item share.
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

  size_t get_group_id(int dimension) const { return id_[dimension]; }
  size_t get_local_id(int dimension) const { return detail::thread_id<Dimensions>(dimension); }
  size_t get_local_range(int dimension) const { return local_range_[dimension]; }
  size_t get_group_range(int dimension) const { return group_range_[dimension]; }
  size_t get_global_range(int dimension) const { return get_group_range(dimension) * get_local_range(dimension); }
  size_t get_id(int dimension) const { return get_group_id(dimension); }
  size_t operator[](int dimension) const { return get_group_id(dimension); }

  id_type get_group_id() const { return id_; }
  id_type get_local_id() const {
    return id_type::__generate([&](int at) { return get_local_id(at); });
  }
  range_type get_group_range() const { return group_range_; }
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
    detail::on_every_thread([&] { run_item(func, get_local_id(), block()); });
  }

  template <class WorkItemFunction>
  void parallel_for_work_item(range_type logicalRange, const WorkItemFunction& func) const {
    detail::on_every_thread([&] {
      const range_type extent = logicalRange;
      const range_type rounds = (extent + block() - 1) / block();
      for (size_t round = 0; round < rounds.size(); ++round) {
        const id_type logical = detail::delinearize(round, rounds) * id_type(block()) + get_local_id();
        if ((logical < id_type(extent)) == id_type() + 1) run_item(func, logical, extent);
      }
    });
  }

  friend bool operator==(const group& left, const group& right) {
    return left.id_ == right.id_ && left.local_range_ == right.local_range_ && left.group_range_ == right.group_range_;
  }
  friend bool operator!=(const group& left, const group& right) { return !(left == right); }

 private:
  friend detail::Access;

  explicit group(std::nullptr_t)
      : id_(id_type::__generate([](int at) { return detail::block_id<Dimensions>(at); })),
        local_range_(block()),
        group_range_(grid()) {}

  // These equal local_range_ and group_range_, but the optimiser knows their values even if the group object is in
  // local memory.
  static range_type block() {
    return range_type::__generate([](int at) { return detail::block_size<Dimensions>(at); });
  }
  static range_type grid() {
    return range_type::__generate([](int at) { return detail::grid_size<Dimensions>(at); });
  }

  template <class Function>
  void run_item(const Function& function, const id_type& logical, const range_type& extent) const {
    using Item = item<Dimensions, false>;
    using detail::Access;
    const id_type global = id_type::__generate([](int at) { return detail::grid_position<Dimensions>(at); });
    function(Access::make<h_item<Dimensions>>(Access::make<Item>(global, grid() * block()),
                                              Access::make<Item>(logical, extent),
                                              Access::make<Item>(get_local_id(), block())));
  }

  id_type id_;
  range_type local_range_;
  range_type group_range_;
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
  return Access::make<group<Dimensions>>(nullptr);
}

}  // namespace detail

template <int Dimensions>
void group_barrier(group<Dimensions>, memory_scope fenceScope = memory_scope::work_group) {
  if (fenceScope > memory_scope::work_group) __heddle_fence(__ATOMIC_ACQ_REL, static_cast<int>(fenceScope));
  __heddle_barrier();
}

}  // namespace sycl
