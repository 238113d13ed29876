// Free functions that submit a command to a handler or directly to a queue, without returning an event.
#pragma once

#include <sycl/queue.hpp>

#define SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS 1

namespace sycl::ext::oneapi::experimental {

template <class Range, class Properties = empty_properties_t>
class launch_config {
 public:
  launch_config(Range range, Properties list = {}) : range_(range), properties_(list) {}
  const Range& __range() const { return range_; }
  const Properties& __properties() const { return properties_; }

 private:
  Range range_;
  Properties properties_;
};

template <class CommandGroup>
event submit_with_event(queue q, CommandGroup&& cgf) {
  return q.submit(std::ref(cgf));
}

template <class CommandGroup>
void submit(queue q, CommandGroup&& cgf) {
  q.submit(std::ref(cgf));
}

#define HEDDLE_LAUNCH(Target, name, Range)                                                                   \
  template <class KernelName = sycl::detail::Unnamed, int Dimensions, class Kernel, class... Reductions>     \
  void name(Target target, Range<Dimensions> space, const Kernel& kernel, const Reductions&... reductions) { \
    target.template parallel_for<KernelName>(space, reductions..., kernel);                                  \
  }                                                                                                          \
  template <class KernelName = sycl::detail::Unnamed, int Dimensions, class Properties, class Kernel,        \
            class... Reductions>                                                                             \
  void name(Target target, launch_config<Range<Dimensions>, Properties> config, const Kernel& kernel,        \
            const Reductions&... reductions) {                                                               \
    target.template parallel_for<KernelName>(config.__range(), reductions...,                                \
                                             sycl::detail::with_properties(config.__properties(), kernel));  \
  }

#define HEDDLE_COMMANDS(Target, barrier_member)                                                                     \
  HEDDLE_LAUNCH(Target, parallel_for, range)                                                                        \
  HEDDLE_LAUNCH(Target, nd_launch, nd_range)                                                                        \
  template <class KernelName = sycl::detail::Unnamed, class Kernel>                                                 \
  void single_task(Target target, const Kernel& kernel) {                                                           \
    target.template single_task<KernelName>(kernel);                                                                \
  }                                                                                                                 \
  template <class T>                                                                                                \
  void copy(Target target, const T* src, T* dest, size_t count) {                                                   \
    target.copy(src, dest, count);                                                                                  \
  }                                                                                                                 \
  template <class T>                                                                                                \
  void fill(Target target, T* ptr, const T& pattern, size_t count) {                                                \
    target.fill(ptr, pattern, count);                                                                               \
  }                                                                                                                 \
  inline void memcpy(Target target, void* dest, const void* src, size_t bytes) { target.memcpy(dest, src, bytes); } \
  inline void memset(Target target, void* ptr, int value, size_t bytes) { target.memset(ptr, value, bytes); }       \
  inline void prefetch(Target target, void* ptr, size_t bytes) { target.prefetch(ptr, bytes); }                     \
  inline void mem_advise(Target target, void* ptr, size_t bytes, int advice) {                                      \
    target.mem_advise(ptr, bytes, advice);                                                                          \
  }                                                                                                                 \
  inline void barrier(Target target) { target.barrier_member(); }                                                   \
  inline void partial_barrier(Target target, const std::vector<event>& events) { target.barrier_member(events); }   \
  inline void execute_graph(Target target, const sycl::detail::ExecutableGraph& graph) {                            \
    target.ext_oneapi_graph(graph);                                                                                 \
  }
HEDDLE_COMMANDS(handler&, ext_oneapi_barrier)
HEDDLE_COMMANDS(queue, ext_oneapi_submit_barrier)
#undef HEDDLE_COMMANDS
#undef HEDDLE_LAUNCH

}  // namespace sycl::ext::oneapi::experimental
