// syclcompat's device_ext and device queries.
#include <atomic>
#include <list>
#include <mutex>
#include <syclcompat/launch.hpp>
#include <syclcompat/util.hpp>

#include "core/device/device.h"
#include "core/module/kernel.h"
#include "frontends/sycl/compat/clamped.h"
#include "frontends/sycl/errors.h"
#include "frontends/sycl/registry.h"

namespace syclcompat {
namespace {

std::atomic<bool> profiling = false;

heddle::Device& core_of(const sycl::device& device) { return *sycl::detail::Access::state(device); }

void print_errors(const sycl::exception_list& errors) {
  for (const std::exception_ptr& error : errors) {
    try {
      std::rethrow_exception(error);
    } catch (const sycl::exception& failure) {
      std::cerr << "[SYCLcompat] Caught asynchronous SYCL exception:\n" << failure.what() << '\n';
    }
  }
}

sycl::queue make_queue(const sycl::device& device, bool print_errors_later, bool in_order) {
  using namespace sycl::property::queue;
  const sycl::property_list choices[2][2] = {
      {{}, {enable_profiling()}},
      {{sycl::property::queue::in_order()}, {sycl::property::queue::in_order(), enable_profiling()}}};
  return sycl::queue(device, print_errors_later ? print_errors : sycl::async_handler(), choices[in_order][profiling]);
}

}  // namespace

void detail::enable_profiling() { profiling = true; }

int get_major_version(const sycl::device& device) { return clamped(core_of(device).info().version_major); }
int get_minor_version(const sycl::device& device) { return clamped(core_of(device).info().version_minor); }

void has_capability_or_fail(const sycl::device& device, const std::initializer_list<sycl::aspect>& aspects) {
  for (const sycl::aspect aspect : aspects) {
    if (device.has(aspect)) continue;
    throw sycl::exception(sycl::errc::runtime,
                          heddle::format("{} lacks aspect {}", core_of(device).info().name, static_cast<int>(aspect)));
  }
}

// The first queue is the default. It is created on first use, because each queue costs a stream in the driver.
struct device_ext::Queues {
  sycl::queue& first(const sycl::device& device) {
    if (all.empty()) all.push_back(make_queue(device, default_prints_errors, default_is_in_order));
    return all.front();
  }

  bool default_prints_errors = false;
  bool default_is_in_order = true;
  std::mutex mutex;
  std::list<sycl::queue> all;
  queue_ptr saved = nullptr;  // Null means the default queue.
};

device_ext::device_ext(const sycl::device& base, bool print_on_async_exceptions, bool in_order)
    : sycl::device(base), queues_(std::make_unique<Queues>()) {
  reset(print_on_async_exceptions, in_order);
}

device_ext::~device_ext() = default;

void device_ext::reset(bool print_on_async_exceptions, bool in_order) {
  // Destroying a queue may call its error handler, so these are destroyed after the mutex is released.
  std::list<sycl::queue> dropped;
  const std::scoped_lock lock(queues_->mutex);
  dropped.swap(queues_->all);
  queues_->saved = nullptr;
  queues_->default_prints_errors = print_on_async_exceptions;
  queues_->default_is_in_order = in_order;
}

sycl::context device_ext::get_context() const { return default_queue()->get_context(); }

queue_ptr device_ext::default_queue() const {
  const std::scoped_lock lock(queues_->mutex);
  return &queues_->first(*this);
}

void device_ext::set_default_queue(const sycl::queue& queue) {
  sycl::queue old = *default_queue();
  old.wait_and_throw();
  const std::scoped_lock lock(queues_->mutex);
  queues_->first(*this) = queue;
}

queue_ptr device_ext::create_queue(bool print_on_async_exceptions, bool in_order) {
  const std::scoped_lock lock(queues_->mutex);
  queues_->first(*this);
  return &queues_->all.emplace_back(make_queue(*this, print_on_async_exceptions, in_order));
}

void device_ext::destroy_queue(queue_ptr& queue) {
  std::list<sycl::queue> dropped;
  const std::scoped_lock lock(queues_->mutex);
  if (queue == &queues_->first(*this))
    throw sycl::exception(sycl::errc::invalid, "the default queue cannot be destroyed");
  const auto found = std::ranges::find(queues_->all, queue, [](sycl::queue& own) { return &own; });
  if (found != queues_->all.end()) dropped.splice(dropped.end(), queues_->all, found);
  if (queues_->saved == queue) queues_->saved = nullptr;
  queue = nullptr;
}

queue_ptr device_ext::get_saved_queue() const {
  const std::scoped_lock lock(queues_->mutex);
  return queues_->saved != nullptr ? queues_->saved : &queues_->first(*this);
}

void device_ext::set_saved_queue(queue_ptr queue) {
  const std::scoped_lock lock(queues_->mutex);
  queues_->saved = queue;
}

void device_ext::queues_wait_and_throw() {
  std::unique_lock lock(queues_->mutex);
  std::list<sycl::queue> queues = queues_->all;
  lock.unlock();
  for (sycl::queue& queue : queues) queue.wait_and_throw();
}

void device_ext::get_memory_info(size_t& free_memory, size_t& total_memory) const {
  free_memory = core_of(*this).available_bytes();
  total_memory = core_of(*this).info().memory_bytes;
}

device_info device_ext::get_device_info() const {
  namespace query = sycl::info::device;
  const heddle::DeviceInfo& facts = core_of(*this).info();
  device_info info;
  info.set_name(facts.name.c_str());
  info.set_uuid(facts.uuid);
  info.set_device_id(facts.pci_device);
  info.set_major_version(clamped(facts.version_major));
  info.set_minor_version(clamped(facts.version_minor));
  info.set_integrated(facts.shares_host_memory());
  info.set_host_unified_memory(has(sycl::aspect::usm_host_allocations));
  info.set_max_clock_frequency(clamped(get_info<query::max_clock_frequency>()));
  info.set_max_compute_units(clamped(facts.compute_units));
  info.set_max_work_group_size(clamped(facts.max_block_threads));
  info.set_max_sub_group_size(clamped(facts.warp_size));
  info.set_max_work_items_per_compute_unit(clamped(facts.threads_per_unit));
  info.set_max_register_size_per_work_group(clamped(facts.registers_per_block));
  info.set_max_work_item_sizes(get_info<query::max_work_item_sizes<3>>());
  info.set_max_nd_range_size(sycl::id<3>(facts.max_grid[2], facts.max_grid[1], facts.max_grid[0]));
  info.set_global_mem_size(facts.memory_bytes);
  info.set_local_mem_size(get_info<query::local_mem_size>());
  info.set_global_mem_cache_size(clamped(facts.cache_bytes));
  info.set_memory_clock_rate(facts.memory_clock_khz);
  info.set_memory_bus_width(facts.memory_bus_bits);
  info.set_image1d_max(clamped(get_info<query::image_max_buffer_size>()));
  info.set_image2d_max(get_info<query::image2d_max_width>(), get_info<query::image2d_max_height>());
  info.set_image3d_max(get_info<query::image3d_max_width>(), get_info<query::image3d_max_height>(),
                       get_info<query::image3d_max_depth>());
  return info;
}

size_t detail::resident_groups(const sycl::kernel_id& kernel, size_t group_size, size_t local_mem_size,
                               const sycl::device& device) {
  using namespace heddle::sycl_runtime;
  heddle::Kernel& code = find_kernel(Access::state(kernel)->symbol);
  return guarded([&] { return code.resident_blocks(core_of(device), clamped(group_size), local_mem_size); });
}

}  // namespace syclcompat
