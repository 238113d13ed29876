// Reductions. Each thread accumulates its own values, each work-group combines its threads' results, and one work-group
// combines the groups' results. The order depends only on the launch's shape, so a floating-point result is the same on
// every run.
#pragma once

#include <sycl/accessor.hpp>
#include <sycl/atomic_ref.hpp>
#include <sycl/reducer.hpp>
#include <sycl/span.hpp>

namespace sycl {

namespace property::reduction {
struct initialize_to_identity : detail::Property<detail::PropertyKey::initialize_to_identity> {};
}  // namespace property::reduction

namespace detail {

/// Combines the first `count` lanes' values into lane 0's.
template <class Partial, class Operation>
Partial combine_lanes(Partial own, unsigned count, const Operation& operation) {
  const sub_group lanes = this_warp();
  for (unsigned distance = 1; distance < __heddle_warp_size(); distance *= 2) {
    const unsigned source = lanes.get_local_linear_id() + distance;
    const Partial other = lanes.shuffle(own, source < count ? source : 0);
    if (source < count) own.add(other, operation);
  }
  return own;
}

/// Combines the values of all the work-group's threads. Only the first thread gets the result.
template <class Partial, class Operation>
Partial combine_threads(Partial own, const Operation& operation) {
  constexpr unsigned kMostSubGroups = 32;
  const sub_group lanes = this_warp();
  own = combine_lanes(own, lanes.get_local_linear_range(), operation);
  const unsigned count = lanes.get_group_linear_range();
  if (count == 1) return own;

  Partial* shared = *static_local_memory<Partial[kMostSubGroups]>();
  if (lanes.leader()) shared[lanes.get_group_linear_id()] = own;
  __heddle_barrier();
  if (linear_thread_id() == 0) {
    for (unsigned at = 1; at < count; ++at) own.add(shared[at], operation);
  }
  __heddle_barrier();
  return own;
}

template <class T, class Operation, int Dimensions, size_t Extent, bool HasIdentity>
struct Reduction {
  using Value = Partial<T, HasIdentity>;
  using Reducer = reducer<T, Operation, Dimensions, HasIdentity>;

  static size_t scratch_bytes(size_t group_count) {
    return (group_count * Extent * sizeof(Value) + kBufferAlignment - 1) / kBufferAlignment * kBufferAlignment;
  }

  /// Calls `work` with a reducer, and stores the work-group's combined result in `partials`.
  template <class Work>
  void gather(const Work& work) const {
    Value values[Extent];
    for (Value& value : values) value = identity;
    Reducer user = Access::make<Reducer>(+values, identity, operation);
    work(user);
    const size_t group = this_group<3>().get_group_linear_id();
    for (size_t element = 0; element < Extent; ++element) {
      const Value total = combine_threads(values[element], operation);
      if (linear_thread_id() == 0) partials[element * groups + group] = total;
    }
  }

  /// The final step as a separate kernel, with one work-group for each element.
  void operator()() const { finish(__heddle_block_id_x()); }

  /// Combines all the work-groups' results.
  void finish(size_t element) const {
    Value total = identity;
    for (size_t group = __heddle_thread_id_x(); group < groups; group += __heddle_block_size_x()) {
      total.add(partials[element * groups + group], operation);
    }
    total = combine_threads(total, operation);
    if (__heddle_thread_id_x() != 0) return;
    if (!starts_afresh) total.add(result[element], operation);
    if (total.is_filled) result[element] = total.value;
  }

  static constexpr size_t kExtent = Extent;

  T* result;
  Value identity;
  Operation operation;
  bool starts_afresh;
  Value* partials = nullptr;
  size_t groups = 0;
};

/// A list of reductions. gather() calls `work` with one reducer for each.
template <class... Reductions>
struct ReductionList {
  template <class Work, class... Reducers>
  void gather(const Work& work, Reducers&... reducers) const {
    work(reducers...);
  }
  void finish() const {}
};

template <class First, class... Others>
struct ReductionList<First, Others...> {
  template <class Work, class... Reducers>
  void gather(const Work& work, Reducers&... reducers) const {
    first.gather([&](auto& reducer) { others.gather(work, reducers..., reducer); });
  }

  void finish() const {
    if constexpr (First::kExtent == 1) first.finish(0);
    others.finish();
  }

  First first;
  ReductionList<Others...> others;
};

inline ReductionList<> list_of() { return {}; }

template <class First, class... Others>
ReductionList<First, Others...> list_of(const First& first, const Others&... others) {
  return {first, list_of(others...)};
}

template <int Dimensions, class Function, class List>
struct NdRangeReduction {
  Function function;
  List reductions;

  void operator()() const {
    reductions.gather([&](auto&... reducers) { function(this_nd_item<Dimensions>(), reducers...); });
  }
};

/// A reduction over a range. Each work-group takes `share` consecutive items. There are few groups, so the last one to
/// finish combines their results, which saves a launch. A span still gets a second launch, which combines its elements
/// in parallel.
template <int Dimensions, class Function, class List>
struct RangeReduction {
  Function function;
  List reductions;
  range<Dimensions> extent;
  size_t share;
  unsigned* ended_groups;

  void operator()() const {
    reductions.gather([&](auto&... reducers) {
      for_each_index(
          [&](const id<Dimensions>& index) { function(Access::make<item<Dimensions>>(index, extent), reducers...); });
    });
    if (is_last_to_end()) reductions.finish();
  }

  /// The inner loop runs while all the threads are within one row, where they need no bounds check and no division.
  template <class Visit>
  void for_each_index(const Visit& visit) const {
    constexpr int kLast = Dimensions - 1;
    const size_t thread = __heddle_thread_id_x(), threads = __heddle_block_size_x();
    const size_t start = __heddle_block_id_x() * share;
    const size_t end = start + share < extent.size() ? start + share : extent.size();
    for (size_t next = start; next < end; next += threads) {
      const id<Dimensions> first = delinearize(next, extent);
      for (size_t column = first[kLast]; next + threads <= end && column + threads <= extent[kLast];
           column += threads, next += threads) {
        id<Dimensions> index = first;
        index[kLast] = column + thread;
        visit(index);
      }
      if (next + thread < end) visit(delinearize(next + thread, extent));
    }
  }

  bool is_last_to_end() const {
    const unsigned others = __heddle_grid_size_x() - 1;
    const bool is_last =
        __heddle_thread_id_x() == 0 && atomically<__heddle_atomic_increment>(
                                           ended_groups, others, memory_order::acq_rel, memory_scope::device) == others;
    return __heddle_barrier_count(is_last) != 0;
  }
};

template <class Name, class Range>
struct ReductionLauncher {
  /// The arguments are the reductions, followed by the program's function.
  template <class... Arguments>
  static void run(handler& group, const Range& space, const Arguments&... arguments) {
    split(group, space, std::tie(arguments...), std::make_index_sequence<sizeof...(Arguments) - 1>());
  }

 private:
  static constexpr int kDimensions = Range::dimensions;

  template <class Arguments, size_t... Indices>
  static void split(handler& group, const Range& space, const Arguments& arguments, std::index_sequence<Indices...>) {
    launch(group, space, std::get<sizeof...(Indices)>(arguments), std::get<Indices>(arguments)...);
  }

  template <class Function, class... Reductions>
  static void launch(handler& group, const nd_range<kDimensions>& space, const Function& function,
                     Reductions... reductions) {
    give_scratch(group, group.__count_groups(space).size(), reductions...);
    using Item = nd_item<kDimensions>;
    using Wrapped = handler::Wrapped<Function, Item, typename Reductions::Reducer&...>;
    const NdRangeReduction<kDimensions, Wrapped, ReductionList<Reductions...>> body{
        group.__wrap<Item, typename Reductions::Reducer&...>(function), list_of(reductions...)};
    group.__launch_nd_range(kernel_call<Name, Function>(body), space);
    (finish(group, reductions), ...);
  }

  template <class Function, class... Reductions>
  static void launch(handler& group, const range<kDimensions>& extent, const Function& function,
                     Reductions... reductions) {
    const nd_range<1> shape = group.__reduction_shape(extent.size());
    const size_t threads = shape.get_global_range()[0];
    const size_t share = (extent.size() + threads - 1) / threads * shape.get_local_range()[0];
    give_scratch(group, shape.get_group_range()[0], reductions...);
    using Item = item<kDimensions>;
    using Wrapped = handler::Wrapped<Function, Item, typename Reductions::Reducer&...>;
    const RangeReduction<kDimensions, Wrapped, ReductionList<Reductions...>> body{
        group.__wrap<Item, typename Reductions::Reducer&...>(function), list_of(reductions...), extent, share,
        group.__counter()};
    group.__launch_nd_range(kernel_call<Name, Function>(body), shape);
    const auto finish_span = [&](const auto& reduction) {
      if constexpr (std::decay_t<decltype(reduction)>::kExtent != 1) finish(group, reduction);
    };
    (finish_span(reductions), ...);
  }

  template <class... Reductions>
  static void give_scratch(handler& group, size_t groups, Reductions&... reductions) {
    auto* next = static_cast<char*>(group.__scratch((Reductions::scratch_bytes(groups) + ...)));
    ((reductions.groups = groups, reductions.partials = reinterpret_cast<typename Reductions::Value*>(next),
      next += Reductions::scratch_bytes(groups)),
     ...);
  }

  template <class Reduction>
  static void finish(handler& group, const Reduction& reduction) {
    const size_t threads = group.__reduction_shape(1).get_local_range()[0];
    group.__launch_groups(kernel_call<Helper, Reduction>(reduction), {1, 1, Reduction::kExtent}, {1, 1, threads});
  }
};

/// `identity` is a pack of at most one value: the identity that the program gave, if any.
template <int Dimensions, size_t Extent, class T, class Operation, class... Identity>
auto make_reduction(T* result, Operation operation, const property_list& properties, const Identity&... identity) {
  static_assert(Extent != dynamic_extent, "a reduction needs a span of a fixed size");
  constexpr bool is_known = sizeof...(Identity) == 0 && has_known_identity_v<Operation, T>;
  constexpr bool has_identity = sizeof...(Identity) != 0 || is_known;
  const bool starts_afresh = properties.has_property<property::reduction::initialize_to_identity>();
  if (starts_afresh && !has_identity) throw_error(errc::invalid, "initialize_to_identity needs an identity");

  using Result = Reduction<T, Operation, Dimensions, Extent, has_identity>;
  if constexpr (is_known) {
    return Result{result, typename Result::Value(known_identity<Operation, T>::value), operation, starts_afresh};
  } else {
    return Result{result, typename Result::Value(identity...), operation, starts_afresh};
  }
}

template <class T, int Dimensions, class Allocator>
T* reduction_variable(buffer<T, Dimensions, Allocator>& variable, handler& group) {
  if (variable.size() != 1) throw_error(errc::invalid, "a reduction's buffer must have exactly one element");
  return accessor<T, Dimensions>(variable, group).__first();
}

template <class Operation>
using IfNotProperties = Requires<!std::is_convertible_v<Operation, property_list>>;

}  // namespace detail

template <class T, class BinaryOperation>
auto reduction(T* var, BinaryOperation combiner, const property_list& propList = {}) {
  return detail::make_reduction<0, 1>(var, combiner, propList);
}

template <class T, class BinaryOperation, detail::IfNotProperties<BinaryOperation> = 0>
auto reduction(T* var, const detail::Same<T>& identity, BinaryOperation combiner, const property_list& propList = {}) {
  return detail::make_reduction<0, 1>(var, combiner, propList, identity);
}

template <class T, size_t Extent, class BinaryOperation>
auto reduction(span<T, Extent> vars, BinaryOperation combiner, const property_list& propList = {}) {
  return detail::make_reduction<1, Extent>(vars.data(), combiner, propList);
}

template <class T, size_t Extent, class BinaryOperation, detail::IfNotProperties<BinaryOperation> = 0>
auto reduction(span<T, Extent> vars, const detail::Same<T>& identity, BinaryOperation combiner,
               const property_list& propList = {}) {
  return detail::make_reduction<1, Extent>(vars.data(), combiner, propList, identity);
}

template <class T, int Dimensions, class Allocator, class BinaryOperation>
auto reduction(buffer<T, Dimensions, Allocator> vars, handler& cgh, BinaryOperation combiner,
               const property_list& propList = {}) {
  return reduction(detail::reduction_variable(vars, cgh), combiner, propList);
}

template <class T, int Dimensions, class Allocator, class BinaryOperation, detail::IfNotProperties<BinaryOperation> = 0>
auto reduction(buffer<T, Dimensions, Allocator> vars, handler& cgh, const detail::Same<T>& identity,
               BinaryOperation combiner, const property_list& propList = {}) {
  return reduction(detail::reduction_variable(vars, cgh), identity, combiner, propList);
}

// The provisional SYCL 2020 took an accessor, and AdaptiveCpp still does.
template <class T, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder, class... Rest>
auto reduction(const accessor<T, Dimensions, Mode, target::device, IsPlaceholder>& vars, const Rest&... rest) {
  if (vars.size() != 1) detail::throw_error(errc::invalid, "a reduction's accessor must have exactly one element");
  return reduction(vars.__first(), rest...);
}

}  // namespace sycl
