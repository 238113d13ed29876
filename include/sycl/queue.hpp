// sycl::queue. Each shortcut member submits a command group with one handler call.
#pragma once

#include <sycl/context.hpp>
#include <sycl/handler.hpp>

namespace sycl {

namespace detail {
struct QueueState;
}

namespace property::queue {
struct in_order : detail::Property<detail::PropertyKey::in_order> {};
struct enable_profiling : detail::Property<detail::PropertyKey::enable_profiling> {};
}  // namespace property::queue

namespace ext::oneapi::property::queue {
struct priority_low : sycl::detail::Property<sycl::detail::PropertyKey::priority_low> {};
struct priority_normal : sycl::detail::Property<sycl::detail::PropertyKey::priority_normal> {};
struct priority_high : sycl::detail::Property<sycl::detail::PropertyKey::priority_high> {};
}  // namespace ext::oneapi::property::queue

class queue : public detail::SharedObject<queue, detail::QueueState>,
              public detail::HasProperties<queue>,
              public detail::HasBackend {
  template <class T>
  using IfSelector = detail::Requires<detail::kIsSelector<T>>;

  /// Keeps a dependency argument from being mistaken for a reduction or a kernel.
  template <class T>
  using IfNotEvents = detail::Requires<!std::is_same_v<T, event> && !std::is_same_v<T, std::vector<event>>>;

 public:
  explicit queue(const property_list& propList = {}) : queue(device(), propList) {}
  explicit queue(const async_handler& asyncHandler, const property_list& propList = {})
      : queue(device(), asyncHandler, propList) {}

  template <class DeviceSelector, IfSelector<DeviceSelector> = 0>
  explicit queue(const DeviceSelector& deviceSelector, const property_list& propList = {})
      : queue(device(deviceSelector), propList) {}
  template <class DeviceSelector, IfSelector<DeviceSelector> = 0>
  explicit queue(const DeviceSelector& deviceSelector, const async_handler& asyncHandler,
                 const property_list& propList = {})
      : queue(device(deviceSelector), asyncHandler, propList) {}

  explicit queue(const device& syclDevice, const property_list& propList = {})
      : queue(syclDevice, async_handler(), propList) {}
  explicit queue(const device& syclDevice, const async_handler& asyncHandler, const property_list& propList = {});

  template <class DeviceSelector, IfSelector<DeviceSelector> = 0>
  explicit queue(const context& syclContext, const DeviceSelector& deviceSelector, const property_list& propList = {})
      : queue(syclContext, deviceSelector, async_handler(), propList) {}
  template <class DeviceSelector, IfSelector<DeviceSelector> = 0>
  explicit queue(const context& syclContext, const DeviceSelector& deviceSelector, const async_handler& asyncHandler,
                 const property_list& propList = {})
      : queue(syclContext, select_within(syclContext, std::cref(deviceSelector)), asyncHandler, propList) {}

  explicit queue(const context& syclContext, const device& syclDevice, const property_list& propList = {})
      : queue(syclContext, syclDevice, async_handler(), propList) {}
  explicit queue(const context& syclContext, const device& syclDevice, const async_handler& asyncHandler,
                 const property_list& propList = {});

  context get_context() const;
  device get_device() const;
  bool is_in_order() const { return has_property<property::queue::in_order>(); }
  template <class Param>
  typename Param::return_type get_info() const;

  template <class T>
  event submit(T cgf) {
    return run_group(&cgf, [](void* function, handler& group) { (*static_cast<T*>(function))(group); });
  }

  template <class T>
  event submit(T cgf, const queue& secondaryQueue) {
    try {
      return submit(std::ref(cgf));
    } catch (const exception&) {
      return queue(secondaryQueue).submit(std::ref(cgf));
    }
  }

  void wait();
  void wait_and_throw();
  void throw_asynchronous();

  template <class KernelName = detail::Unnamed, class KernelType>
  event single_task(const KernelType& kernelFunc) {
    return after(NoEvents(), [&](handler& group) { group.single_task<KernelName>(kernelFunc); });
  }
  template <class KernelName = detail::Unnamed, class KernelType>
  event single_task(const event& depEvent, const KernelType& kernelFunc) {
    return after(depEvent, [&](handler& group) { group.single_task<KernelName>(kernelFunc); });
  }
  template <class KernelName = detail::Unnamed, class KernelType>
  event single_task(const std::vector<event>& depEvents, const KernelType& kernelFunc) {
    return after(depEvents, [&](handler& group) { group.single_task<KernelName>(kernelFunc); });
  }
  template <class KernelName = detail::Unnamed, class... Values, class KernelType>
  event single_task(const detail::properties<Values...>& properties, const KernelType& kernelFunc) {
    return after(NoEvents(), [&](handler& group) { group.single_task<KernelName>(properties, kernelFunc); });
  }

#define HEDDLE_SYCL_PARALLEL_FOR(Range)                                                                       \
  template <class KernelName = detail::Unnamed, class First, class... Rest, IfNotEvents<First> = 0>           \
  event parallel_for(Range space, const First& first, const Rest&... rest) {                                  \
    return after(NoEvents(), [&](handler& group) { group.parallel_for<KernelName>(space, first, rest...); }); \
  }                                                                                                           \
  template <class KernelName = detail::Unnamed, class... Rest>                                                \
  event parallel_for(Range space, const event& depEvent, const Rest&... rest) {                               \
    return after(depEvent, [&](handler& group) { group.parallel_for<KernelName>(space, rest...); });          \
  }                                                                                                           \
  template <class KernelName = detail::Unnamed, class... Rest>                                                \
  event parallel_for(Range space, const std::vector<event>& depEvents, const Rest&... rest) {                 \
    return after(depEvents, [&](handler& group) { group.parallel_for<KernelName>(space, rest...); });         \
  }
  HEDDLE_SYCL_PARALLEL_FOR(range<1>)
  HEDDLE_SYCL_PARALLEL_FOR(range<2>)
  HEDDLE_SYCL_PARALLEL_FOR(range<3>)
#undef HEDDLE_SYCL_PARALLEL_FOR

  template <class KernelName = detail::Unnamed, int Dimensions, class First, class... Rest, IfNotEvents<First> = 0>
  event parallel_for(nd_range<Dimensions> space, const First& first, const Rest&... rest) {
    return after(NoEvents(), [&](handler& group) { group.parallel_for<KernelName>(space, first, rest...); });
  }
  template <class KernelName = detail::Unnamed, int Dimensions, class... Rest>
  event parallel_for(nd_range<Dimensions> space, const event& depEvent, const Rest&... rest) {
    return after(depEvent, [&](handler& group) { group.parallel_for<KernelName>(space, rest...); });
  }
  template <class KernelName = detail::Unnamed, int Dimensions, class... Rest>
  event parallel_for(nd_range<Dimensions> space, const std::vector<event>& depEvents, const Rest&... rest) {
    return after(depEvents, [&](handler& group) { group.parallel_for<KernelName>(space, rest...); });
  }

  event memcpy(void* dest, const void* src, size_t numBytes);
  event memcpy(void* dest, const void* src, size_t numBytes, const event& depEvent);
  event memcpy(void* dest, const void* src, size_t numBytes, const std::vector<event>& depEvents);

  template <class T>
  event copy(const T* src, T* dest, size_t count) {
    return after(NoEvents(), [&](handler& group) { group.copy(src, dest, count); });
  }
  template <class T>
  event copy(const T* src, T* dest, size_t count, const event& depEvent) {
    return after(depEvent, [&](handler& group) { group.copy(src, dest, count); });
  }
  template <class T>
  event copy(const T* src, T* dest, size_t count, const std::vector<event>& depEvents) {
    return after(depEvents, [&](handler& group) { group.copy(src, dest, count); });
  }

  event memset(void* ptr, int value, size_t numBytes);
  event memset(void* ptr, int value, size_t numBytes, const event& depEvent);
  event memset(void* ptr, int value, size_t numBytes, const std::vector<event>& depEvents);

  template <class T>
  event fill(void* ptr, const T& pattern, size_t count) {
    return after(NoEvents(), [&](handler& group) { group.fill(ptr, pattern, count); });
  }
  template <class T>
  event fill(void* ptr, const T& pattern, size_t count, const event& depEvent) {
    return after(depEvent, [&](handler& group) { group.fill(ptr, pattern, count); });
  }
  template <class T>
  event fill(void* ptr, const T& pattern, size_t count, const std::vector<event>& depEvents) {
    return after(depEvents, [&](handler& group) { group.fill(ptr, pattern, count); });
  }

  event prefetch(const void* ptr, size_t numBytes);
  event prefetch(const void* ptr, size_t numBytes, const event& depEvent);
  event prefetch(const void* ptr, size_t numBytes, const std::vector<event>& depEvents);

  event mem_advise(const void* ptr, size_t numBytes, int advice);
  event mem_advise(const void* ptr, size_t numBytes, int advice, const event& depEvent);
  event mem_advise(const void* ptr, size_t numBytes, int advice, const std::vector<event>& depEvents);

#define HEDDLE_SYCL_GLOBAL_COPY(name, First, Second, whole)                                                   \
  template <class T, class P, class Events = std::vector<event>>                                              \
  event name(First first, Second second, size_t count = whole, size_t start = 0, const Events& events = {}) { \
    return after(events, [&](handler& group) { group.name(first, second, count, start); });                   \
  }
#define HEDDLE_SYCL_GLOBAL detail::DeviceGlobal<T, P>&
  HEDDLE_SYCL_GLOBAL_COPY(memcpy, HEDDLE_SYCL_GLOBAL, const void*, sizeof(T))
  HEDDLE_SYCL_GLOBAL_COPY(memcpy, void*, const HEDDLE_SYCL_GLOBAL, sizeof(T))
  HEDDLE_SYCL_GLOBAL_COPY(copy, const std::remove_all_extents_t<T>*, HEDDLE_SYCL_GLOBAL, detail::kScalarCount<T>)
  HEDDLE_SYCL_GLOBAL_COPY(copy, const HEDDLE_SYCL_GLOBAL, std::remove_const_t<std::remove_all_extents_t<T>>*,
                          detail::kScalarCount<T>)
#undef HEDDLE_SYCL_GLOBAL
#undef HEDDLE_SYCL_GLOBAL_COPY

  // At least one of the arguments is a placeholder accessor.
  template <class Source, class Destination,
            detail::Requires<std::is_copy_constructible_v<Source> && std::is_copy_constructible_v<Destination>> = 0>
  event copy(Source src, Destination dest) {
    return submit([&](handler& group) { group.copy(src, dest); });
  }
  template <class T, int D, access_mode M, target G, access::placeholder P>
  event fill(const accessor<T, D, M, G, P>& dest, const detail::Same<T>& src) {
    return submit([&](handler& group) { group.fill(dest, src); });
  }
  template <class T, int D, access_mode M, target G, access::placeholder P>
  event update_host(const accessor<T, D, M, G, P>& acc) {
    return submit([&](handler& group) { group.update_host(acc); });
  }

  event ext_oneapi_submit_barrier();
  event ext_oneapi_submit_barrier(const std::vector<event>& waitList);
  bool ext_oneapi_empty() const;

  event ext_oneapi_graph(const detail::ExecutableGraph& graph, const std::vector<event>& depEvents = {});
  event ext_oneapi_graph(const detail::ExecutableGraph& graph, const event& depEvent) {
    return ext_oneapi_graph(graph, std::vector{depEvent});
  }
  ext::oneapi::experimental::queue_state ext_oneapi_get_state() const;

  const property_list& __properties() const;

 private:
  struct NoEvents {};

  template <class Events, class Action>
  event after([[maybe_unused]] const Events& events, const Action& action) {
    return submit([&](handler& group) {
      if constexpr (!std::is_same_v<Events, NoEvents>) group.depends_on(events);
      action(group);
    });
  }

  static device select_within(const context& scope, const detail::Selector& selector);
  event run_group(void* function, void (*invoke)(void*, handler&));
};

template <>
struct is_property_of<property::queue::in_order, queue> : std::true_type {};
template <>
struct is_property_of<property::queue::enable_profiling, queue> : std::true_type {};

}  // namespace sycl

template <>
struct std::hash<sycl::queue> : sycl::detail::HashByIdentity {};
