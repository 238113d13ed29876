// sycl::handler. Its templates wrap the program's kernels and arguments, and the library does the rest.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/kernel_bodies.hpp>
#include <sycl/detail/kernel_entry.hpp>
#include <sycl/event.hpp>
#include <sycl/exception.hpp>

namespace heddle::sycl_runtime {
class CommandGroup;
}

namespace sycl {

enum class bundle_state { input, object, executable };
template <bundle_state State>
class kernel_bundle;
class kernel;

namespace ext::oneapi::experimental {
enum class graph_state { modifiable, executable };
enum class queue_state { executing, recording };
template <graph_state State = graph_state::modifiable>
class command_graph;
template <class T, class PropertyListT>
class device_global;
}  // namespace ext::oneapi::experimental

/// Heddle's devices have no native handles, so this has only the back end's name to offer.
class interop_handle : public detail::HasBackend {
 private:
  friend detail::Access;
  explicit interop_handle(std::nullptr_t) {}
};

namespace detail {

struct AccessorState;
using ExecutableGraph = ext::oneapi::experimental::command_graph<ext::oneapi::experimental::graph_state::executable>;

/// Memory in rows and slices. Pitches count bytes, and 0 means tightly packed.
struct Pitched {
  const void* first = nullptr;
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
};

enum class ActionKind { transfer, kernel, work_group_kernel, host_task };

template <class T, class Properties>
using DeviceGlobal = ext::oneapi::experimental::device_global<T, Properties>;

template <class T>
inline constexpr size_t kScalarCount = sizeof(T) / sizeof(std::remove_all_extents_t<T>);

/// An argument from handler::set_arg. `write` copies the value out later, once the command is known.
struct KernelArgument {
  size_t size = 0;
  size_t alignment = 1;
  std::function<void(void*)> write;
};

/// Defined in <sycl/reduction.hpp>.
template <class Name, class Range>
struct ReductionLauncher;

}  // namespace detail

class handler {
 public:
  handler(const handler&) = delete;
  handler& operator=(const handler&) = delete;

  template <class DataT, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
  void require(const accessor<DataT, Dimensions, Mode, Target, IsPlaceholder>& acc) {
    __require(acc.__state());
  }

  void depends_on(const event& depEvent);
  void depends_on(const std::vector<event>& depEvents);

  template <class KernelName = detail::Unnamed, class KernelType>
  void single_task(const KernelType& kernelFunc) {
    const Action action(*this, detail::ActionKind::kernel);
    const detail::SingleTask<Wrapped<KernelType>> body{__wrap<>(kernelFunc)};
    launch_single_task(detail::kernel_call<KernelName, KernelType>(body));
  }

  /// A kernel object's arguments are its lambda's captures, or its function object's members, in order.
  template <class T>
  void set_arg(int argIndex, T&& arg) {
    using Value = std::decay_t<T>;
    add_argument(argIndex,
                 {sizeof(Value), alignof(Value), [value = std::make_shared<Value>(std::forward<T>(arg))](void* to) {
                    const Value copy = *value;
                    __builtin_memcpy(to, static_cast<const void*>(std::addressof(copy)), sizeof(Value));
                  }});
  }
  template <class... Ts>
  void set_args(Ts&&... args) {
    [[maybe_unused]] int index = 0;
    (set_arg(index++, std::forward<Ts>(args)), ...);
  }

  void single_task(const kernel& kernelObject);

  template <int Dimensions>
  void parallel_for(nd_range<Dimensions> executionRange, const kernel& kernelObject) {
    const Action action(*this, detail::ActionKind::work_group_kernel);
    launch_object(kernelObject, detail::KernelForm::nd_range, Dimensions,
                  detail::widen(executionRange.get_global_range(), 1),
                  detail::widen(executionRange.get_local_range(), 1), detail::widen(executionRange.get_offset(), 0));
  }

  // SYCL 1.2.1 passed a kernel object along with the function that it was made from. Only the function is used.
  template <class KernelName = detail::Unnamed, class KernelType>
  void single_task(const kernel&, const KernelType& kernelFunc) {
    single_task<KernelName>(kernelFunc);
  }
  template <class KernelName = detail::Unnamed, class Space, class... Rest>
  void parallel_for(const kernel&, const Space& space, const Rest&... rest) {
    parallel_for<KernelName>(space, rest...);
  }

  // There is an overload for each dimension so that an integer or a braced list converts to the range.
  template <class KernelName = detail::Unnamed, class... Rest>
  void parallel_for(range<1> numWorkItems, Rest&&... rest) {
    run_range<KernelName>(numWorkItems, rest...);
  }
  template <class KernelName = detail::Unnamed, class... Rest>
  void parallel_for(range<2> numWorkItems, Rest&&... rest) {
    run_range<KernelName>(numWorkItems, rest...);
  }
  template <class KernelName = detail::Unnamed, class... Rest>
  void parallel_for(range<3> numWorkItems, Rest&&... rest) {
    run_range<KernelName>(numWorkItems, rest...);
  }

  template <class KernelName = detail::Unnamed, int Dimensions, class First, class... Rest>
  void parallel_for(nd_range<Dimensions> executionRange, const First& first, const Rest&... rest) {
    const Action action(*this, detail::ActionKind::work_group_kernel);
    if constexpr (sizeof...(Rest) == 0) {
      using Item = nd_item<Dimensions>;
      const detail::NdRangeKernel<Dimensions, Wrapped<First, Item>> body{__wrap<Item>(first)};
      __launch_nd_range(detail::kernel_call<KernelName, First>(body), executionRange);
    } else {
      detail::ReductionLauncher<KernelName, nd_range<Dimensions>>::run(*this, executionRange, first, rest...);
    }
  }

  // DPC++'s kernel properties.
  template <class KernelName = detail::Unnamed, class... Values, class KernelType>
  void single_task(const detail::properties<Values...>& list, const KernelType& kernelFunc) {
    single_task<KernelName>(detail::with_properties(list, kernelFunc));
  }
  template <class KernelName = detail::Unnamed, int Dimensions, class... Values, class KernelType>
  void parallel_for(nd_range<Dimensions> executionRange, const detail::properties<Values...>& list,
                    const KernelType& kernelFunc) {
    parallel_for<KernelName>(executionRange, detail::with_properties(list, kernelFunc));
  }

  template <class KernelName = detail::Unnamed, class WorkgroupFunctionType, int Dimensions>
  void parallel_for_work_group(range<Dimensions> numWorkGroups, const WorkgroupFunctionType& kernelFunc) {
    run_hierarchical<KernelName>(numWorkGroups, nullptr, kernelFunc);
  }

  template <class KernelName = detail::Unnamed, class WorkgroupFunctionType, int Dimensions>
  void parallel_for_work_group(range<Dimensions> numWorkGroups, range<Dimensions> workGroupSize,
                               const WorkgroupFunctionType& kernelFunc) {
    const range<3> local = detail::widen(workGroupSize, 1);
    run_hierarchical<KernelName>(numWorkGroups, &local, kernelFunc);
  }

  template <class T>
  void host_task(T&& hostTaskCallable) {
    const Action action(*this, detail::ActionKind::host_task);
    using Callable = std::decay_t<T>;
    set_host_task(std::make_shared<Callable>(std::forward<T>(hostTaskCallable)), [](void* callable) {
      if constexpr (std::is_invocable_v<Callable&>) {
        (*static_cast<Callable*>(callable))();
      } else {
        (*static_cast<Callable*>(callable))(detail::Access::make<interop_handle>(nullptr));
      }
    });
  }

  void memcpy(void* dest, const void* src, size_t numBytes) { __copy_box({dest}, {src}, {1, 1, numBytes}); }
  void memset(void* ptr, int value, size_t numBytes) { fill(ptr, static_cast<unsigned char>(value), numBytes); }
  void prefetch(const void* ptr, size_t numBytes);
  void mem_advise(const void* ptr, size_t numBytes, int advice);

  template <class T>
  void copy(const T* src, T* dest, size_t count) {
    memcpy(dest, src, bytes_of(count, sizeof(T)));
  }

  template <class T, class P>
  void memcpy(detail::DeviceGlobal<T, P>& dest, const void* src, size_t numBytes = sizeof(T), size_t offset = 0) {
    memcpy(device_global_part(&dest, sizeof(T), offset, numBytes), src, numBytes);
  }
  template <class T, class P>
  void memcpy(void* dest, const detail::DeviceGlobal<T, P>& src, size_t numBytes = sizeof(T), size_t offset = 0) {
    memcpy(dest, device_global_part(&src, sizeof(T), offset, numBytes), numBytes);
  }
  template <class T, class P>
  void copy(const std::remove_all_extents_t<T>* src, detail::DeviceGlobal<T, P>& dest,
            size_t count = detail::kScalarCount<T>, size_t startIndex = 0) {
    memcpy(dest, src, bytes_of(count, sizeof *src), bytes_of(startIndex, sizeof *src));
  }
  template <class T, class P>
  void copy(const detail::DeviceGlobal<T, P>& src, std::remove_const_t<std::remove_all_extents_t<T>>* dest,
            size_t count = detail::kScalarCount<T>, size_t startIndex = 0) {
    memcpy(dest, src, bytes_of(count, sizeof *dest), bytes_of(startIndex, sizeof *dest));
  }

  template <class T>
  void fill(void* ptr, const T& pattern, size_t count) {
    __fill_box({ptr}, {1, 1, bytes_of(count, sizeof(T))}, &pattern, sizeof(T));
  }

  template <class T, int D, access_mode M, target G, access::placeholder P>
  void fill(const accessor<T, D, M, G, P>& dest, const detail::Same<T>& src) {
    static_assert(M != access_mode::read, "fill needs an accessor that can write");
    fill_accessor(dest.__state(), &src, sizeof(T));
  }

  template <class T, int D, access_mode M, target G, access::placeholder P, class DestT>
  void copy(const accessor<T, D, M, G, P>& src, DestT* dest) {
    copy(src, std::shared_ptr<DestT>(std::shared_ptr<void>(), dest));
  }

  template <class T, int D, access_mode M, target G, access::placeholder P, class DestT>
  void copy(const accessor<T, D, M, G, P>& src, std::shared_ptr<DestT> dest) {
    copy_from_accessor(src.__state(), std::move(dest));
  }

  template <class SrcT, class T, int D, access_mode M, target G, access::placeholder P>
  void copy(const SrcT* src, const accessor<T, D, M, G, P>& dest) {
    copy(std::shared_ptr<const SrcT>(std::shared_ptr<void>(), src), dest);
  }

  template <class SrcT, class T, int D, access_mode M, target G, access::placeholder P>
  void copy(std::shared_ptr<SrcT> src, const accessor<T, D, M, G, P>& dest) {
    static_assert(M != access_mode::read, "copy needs a destination that can be written");
    copy_to_accessor(std::move(src), dest.__state());
  }

  template <class T1, int D1, access_mode M1, target G1, access::placeholder P1, class T2, int D2, access_mode M2,
            target G2, access::placeholder P2>
  void copy(const accessor<T1, D1, M1, G1, P1>& src, const accessor<T2, D2, M2, G2, P2>& dest) {
    static_assert(M2 != access_mode::read, "copy needs a destination that can be written");
    copy_between_accessors(src.__state(), dest.__state());
  }

  template <class T, int D, access_mode M, target G, access::placeholder P>
  void update_host(const accessor<T, D, M, G, P>& acc) {
    require(acc);
    host_task([] {});
  }

  /// Waits for all earlier commands of the queue, and makes all later ones wait for it.
  void ext_oneapi_barrier();
  /// Waits only for `waitList`, and makes all later commands of the queue wait for it.
  void ext_oneapi_barrier(const std::vector<event>& waitList);

  void ext_oneapi_graph(const detail::ExecutableGraph& graph);

  void use_kernel_bundle(const kernel_bundle<bundle_state::executable>& execBundle);

  template <auto& SpecName>
  void set_specialization_constant(detail::ConstantType<SpecName> value) {
    own_constants().set<SpecName>(value);
  }

  template <auto& SpecName>
  detail::ConstantType<SpecName> get_specialization_constant() {
    return own_constants().get<SpecName>();
  }

  // The members below are for Heddle's own headers. The `size` of a box is {slices, rows, bytes in a row}.

  void __copy_box(const detail::Pitched& to, const detail::Pitched& from, const range<3>& size);
  void __fill_box(const detail::Pitched& to, const range<3>& size, const void* pattern, size_t pattern_bytes);

  /// Adds the accessor to the command group, and returns the address of its first element.
  void* __require(const std::shared_ptr<detail::AccessorState>& accessor);
  /// Temporary device memory that this group's kernels have to themselves while they run.
  void* __scratch(size_t bytes);
  /// A counter that comes with the scratch memory. It is 0 when a kernel starts, and the kernel must leave it 0.
  unsigned* __counter();

  /// Wraps the program's function so that, if it takes a kernel_handler after `Arguments`, it is given one.
  template <class Function, class... Arguments>
  using Wrapped = std::conditional_t<std::is_invocable_v<const Function&, Arguments..., kernel_handler>,
                                     detail::FunctionWithHandler<Function>, detail::PlainFunction<Function>>;

  template <class... Arguments, class Function>
  Wrapped<Function, Arguments...> __wrap(const Function& function) {
    if constexpr (detail::synchronises_root_group<Function>()) is_cooperative_ = true;
    if constexpr (std::is_invocable_v<const Function&, Arguments..., kernel_handler>) {
      return {function, constants()};
    } else {
      return {function};
    }
  }

  void __launch_groups(const detail::KernelCall& call, const range<3>& groups, const range<3>& local,
                       const id<3>& offset = {});

  template <int Dimensions>
  void __launch_nd_range(const detail::KernelCall& call, const nd_range<Dimensions>& space) {
    launch_nd_range(call, detail::widen(space.get_global_range(), 1), detail::widen(space.get_local_range(), 1),
                    detail::widen(space.get_offset(), 0));
  }

  /// The number of work-groups in each dimension. Throws errc::nd_range if the device cannot run `space`.
  template <int Dimensions>
  range<3> __count_groups(const nd_range<Dimensions>& space) const {
    return count_groups(detail::widen(space.get_global_range(), 1), detail::widen(space.get_local_range(), 1));
  }

  /// The nd_range for a reduction over `items` items: a few work-groups for each compute unit, which share the items.
  nd_range<1> __reduction_shape(size_t items) const;

 private:
  friend detail::Access;

  /// Marks the scope in which the group's one command is set. An accessor that is copied in this scope gets the address
  /// that the command will use.
  class Action {
   public:
    Action(handler& owner, detail::ActionKind kind);
    Action(const Action&) = delete;
    ~Action();
  };

  explicit handler(heddle::sycl_runtime::CommandGroup& group) : state_(&group) {}

  template <class Name, int Dimensions, class First, class... Rest>
  void run_range(const range<Dimensions>& extent, const First& first, const Rest&... rest) {
    using Item = item<Dimensions>;
    const Action action(*this, detail::ActionKind::kernel);
    if constexpr (std::is_same_v<First, kernel>) {
      launch_object(first, detail::KernelForm::range, Dimensions, detail::widen(extent, 1), {}, {});
    } else if constexpr (sizeof...(Rest) == 0) {
      const detail::RangeKernel<Dimensions, Wrapped<First, Item>> body{__wrap<Item>(first), extent};
      launch_range(detail::kernel_call<Name, First>(body), detail::widen(extent, 1));
    } else if constexpr (std::is_convertible_v<First, id<Dimensions>>) {
      using Shifted = detail::WithOffset<Dimensions, decltype(__wrap<Item>(rest...))>;
      const detail::RangeKernel<Dimensions, Shifted> body{{__wrap<Item>(rest...), id<Dimensions>(first)}, extent};
      launch_range(detail::kernel_call<Name, std::common_type_t<Rest...>>(body), detail::widen(extent, 1));
    } else {
      detail::ReductionLauncher<Name, range<Dimensions>>::run(*this, extent, first, rest...);
    }
  }

  template <class Name, int Dimensions, class... Values, class Function>
  void run_range(const range<Dimensions>& extent, const detail::properties<Values...>& list, const Function& function) {
    run_range<Name>(extent, detail::with_properties(list, function));
  }

  template <class Name, int Dimensions, class Function>
  void run_hierarchical(const range<Dimensions>& groups, const range<3>* local, const Function& function) {
    const Action action(*this, detail::ActionKind::work_group_kernel);
    using Group = group<Dimensions>;
    const detail::HierarchicalKernel<Dimensions, Wrapped<Function, Group>> body{__wrap<Group>(function)};
    launch_hierarchical(detail::kernel_call<Name, Function>(body), detail::widen(groups, 1), local);
  }

  using AccessorPointer = std::shared_ptr<detail::AccessorState>;

  static size_t bytes_of(size_t count, size_t element_bytes);
  range<3> count_groups(const range<3>& global, const range<3>& local) const;
  void launch_range(const detail::KernelCall& call, const range<3>& extent);
  void launch_single_task(const detail::KernelCall& call);
  void launch_nd_range(const detail::KernelCall& call, const range<3>& global, const range<3>& local,
                       const id<3>& offset);
  /// If `given` is null, the work-group size comes from the kernel's attributes, or is 1.
  void launch_hierarchical(const detail::KernelCall& call, const range<3>& groups, const range<3>* given);
  void launch_object(const kernel& object, detail::KernelForm::Kind kind, int dimensions, const range<3>& global,
                     const range<3>& local, const id<3>& offset);
  void add_argument(int index, detail::KernelArgument argument);
  void* device_global_part(const void* variable, size_t size, size_t offset, size_t bytes) const;
  void set_host_task(std::shared_ptr<void> callable, void (*invoke)(void*));
  void fill_accessor(const AccessorPointer& to, const void* pattern, size_t pattern_bytes);
  void copy_from_accessor(const AccessorPointer& from, const std::shared_ptr<const void>& to);
  void copy_to_accessor(const std::shared_ptr<const void>& from, const AccessorPointer& to);
  void copy_between_accessors(const AccessorPointer& from, const AccessorPointer& to);
  const detail::ConstantTable& constants() const;
  detail::ConstantTable& own_constants();

  heddle::sycl_runtime::CommandGroup* state_;
  bool is_cooperative_ = false;  // All the kernel's work-groups must run at once.
};

}  // namespace sycl
