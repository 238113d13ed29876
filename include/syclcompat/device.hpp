// CUDA's model of devices: each thread has a current one, and each device has a default queue.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <initializer_list>
#include <iostream>
#include <memory>
#include <string>
#include <sycl/detail/core.hpp>
#include <syclcompat/detail/device_info.hpp>
#include <thread>
#include <vector>

namespace syclcompat {

using event_ptr = sycl::event*;
using queue_ptr = sycl::queue*;
using device_ptr = char*;

inline void destroy_event(event_ptr event) { delete event; }

int get_major_version(const sycl::device& device);
int get_minor_version(const sycl::device& device);

/// Throws errc::runtime for an aspect that the device lacks.
void has_capability_or_fail(const sycl::device& device, const std::initializer_list<sycl::aspect>& aspects);

/// A device, and the queues that it owns.
class device_ext : public sycl::device {
 public:
  device_ext() : device_ext(sycl::device()) {}
  device_ext(const sycl::device& base, bool print_on_async_exceptions = false, bool in_order = true);
  ~device_ext();

  device_info get_device_info() const;
  void get_device_info(device_info& out) const { out = get_device_info(); }
  void get_memory_info(std::size_t& free_memory, std::size_t& total_memory) const;
  int get_mem_base_addr_align() const { return get_info<sycl::info::device::mem_base_addr_align>(); }
  bool is_native_host_atomic_supported() const { return false; }
  void has_capability_or_fail(const std::initializer_list<sycl::aspect>& aspects) const {
    syclcompat::has_capability_or_fail(*this, aspects);
  }

#define HEDDLE_FIGURE(name) \
  auto get_##name() const { return get_device_info().get_##name(); }
  HEDDLE_FIGURE(major_version)
  HEDDLE_FIGURE(minor_version)
  HEDDLE_FIGURE(integrated)
  HEDDLE_FIGURE(max_clock_frequency)
  HEDDLE_FIGURE(max_compute_units)
  HEDDLE_FIGURE(max_work_group_size)
  HEDDLE_FIGURE(max_sub_group_size)
  HEDDLE_FIGURE(max_register_size_per_work_group)
  HEDDLE_FIGURE(global_mem_size)
  HEDDLE_FIGURE(local_mem_size)
#undef HEDDLE_FIGURE

  sycl::context get_context() const;
  queue_ptr default_queue() const;
  queue_ptr create_queue(bool print_on_async_exceptions = false, bool in_order = true);
  void destroy_queue(queue_ptr& queue);
  queue_ptr get_saved_queue() const;
  void set_saved_queue(queue_ptr queue);
  void queues_wait_and_throw();

  /// Waits for the old default queue first.
  void set_default_queue(const sycl::queue& queue);

  /// Destroys every queue. A new default queue is created when it is next needed.
  void reset(bool print_on_async_exceptions = false, bool in_order = true);

 private:
  struct Queues;
  std::unique_ptr<Queues> queues_;
};

// These throw std::runtime_error for an invalid id, or a device that is not in the list.
unsigned device_count();
device_ext& get_device(unsigned id);
unsigned get_device_id(const sycl::device& device);
unsigned get_current_device_id();
unsigned select_device(unsigned id);
device_ext& cpu_device();
void list_devices();

/// Keeps only the devices whose names contain one of `name_parts`, and makes the first of them current in every thread.
void filter_device(const std::vector<std::string>& name_parts);

template <class Selector>
std::enable_if_t<std::is_invocable_r_v<int, Selector, const sycl::device&>> select_device(const Selector& selector) {
  select_device(get_device_id(sycl::device(selector)));
}

sycl::queue get_default_queue();
inline device_ext& get_current_device() { return get_device(get_current_device_id()); }
inline sycl::context get_default_context() { return get_current_device().get_context(); }
inline void set_default_queue(const sycl::queue& queue) { get_current_device().set_default_queue(queue); }
inline void wait(sycl::queue queue = get_default_queue()) { queue.wait(); }
inline void wait_and_throw(sycl::queue queue = get_default_queue()) { queue.wait_and_throw(); }
inline sycl::queue create_queue(bool print_on_async_exceptions = false, bool in_order = true) {
  return *get_current_device().create_queue(print_on_async_exceptions, in_order);
}

namespace detail {

/// Applies to the queues made from now on.
void enable_profiling();

#ifdef SYCLCOMPAT_PROFILING_ENABLED
inline const bool kProfiles = (enable_profiling(), true);
#endif
#ifdef SYCLCOMPAT_VERBOSE
inline const bool kListsDevices = (list_devices(), true);
#endif

// Migrated programs also use this class to reach the list of devices.
struct dev_mgr {
  static dev_mgr& instance() {
    static dev_mgr manager;
    return manager;
  }
  static device_ext& current_device() { return get_current_device(); }
  static unsigned current_device_id() { return get_current_device_id(); }
  static device_ext& cpu_device() { return syclcompat::cpu_device(); }
  static device_ext& get_device(unsigned id) { return syclcompat::get_device(id); }
  static unsigned get_device_id(const sycl::device& device) { return syclcompat::get_device_id(device); }
  static unsigned device_count() { return syclcompat::device_count(); }
  static void list_devices() { syclcompat::list_devices(); }
  static void filter(const std::vector<std::string>& name_parts) { filter_device(name_parts); }
  template <class Choice>
  static void select_device(const Choice& choice) {
    syclcompat::select_device(choice);
  }
};

}  // namespace detail
}  // namespace syclcompat
