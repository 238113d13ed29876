// The checker as the core sees it: devices of its own, and an observer of allocations and API calls.
#include "core/observer.h"

#include <unistd.h>

#include <cstdio>

#include "check/host_guard.h"
#include "check/queue.h"
#include "check/scheduler.h"
#include "support/settings.h"

namespace heddle::check {
namespace {

/// Describes the device as a GPU with memory of its own, so that the front ends do not access that memory from the
/// host.
DeviceInfo as_discrete(DeviceInfo info) {
  info.memory_is_host = false;
  info.concurrent_queues = 32;  // Fewer than usual, since each queue lengthens the vector clocks.
  return info;
}

class Device final : public cpu::Device {
 public:
  explicit Device(const cpu::Device& plain)
      : cpu::Device(as_discrete(plain.info()), plain.workers(),
                    options().bounds_only ? Checking::bounds : Checking::full),
        allocator_(plain.info().memory_bytes) {}

  backend::Allocator& allocator() override { return allocator_; }
  std::shared_ptr<backend::Queue> create_queue(int32_t) override { return make_queue(*this); }

  std::shared_ptr<backend::Plan> create_plan(std::span<const backend::PlanStep> steps,
                                             std::shared_ptr<backend::Plan>) override {
    return make_plan(steps);
  }

  bool can_plan(const Command& command) const override { return !std::holds_alternative<Words>(command.work); }

  std::unique_ptr<backend::Texture> create_texture(const backend::TextureSource& source,
                                                   const Sampler* sampler) override {
    backend::TextureSource moved = source;
    moved.address = pointer_to(to_device_view(number(source.address)));
    return cpu::Device::create_texture(moved, sampler);
  }

 private:
  Allocator allocator_;
};

/// The API call that a thread is in.
struct Call {
  uint32_t depth = 0;
  // The finding's counter for the thread's last error, which reading that error decrements.
  std::atomic<uint64_t>* unread_error = nullptr;
};
thread_local Call call;

std::shared_ptr<Region> region_of(const Allocation& allocation) {
  return Regions::instance().find(to_device_view(number(allocation.address)));
}

void report_leaks(const heddle::Device* device, const char* when) {
  if (!options().leaks) return;
  for (const std::shared_ptr<Region>& region : Regions::instance().live()) {
    // The registry has one reference. Any other is the runtime's own, which will free the memory.
    const bool is_held = region->allocation.use_count() > 1 && !region->is_the_programs;
    const std::shared_ptr<const Allocation> allocation = region->allocation.lock();
    if (!allocation || is_held || region->is_variable || region->kind == MemoryKind::registered) continue;
    if (region->freed_at || (device && allocation->device != device)) continue;
    report(Kind::leak, {region->allocated_at->hash()}, [&](Finding& finding) {
      finding.message = format("{} was not freed before {}", region->describe(), when);
      region->explain(finding);
    });
  }
}

class Checker final : public Observer {
 public:
  std::vector<std::unique_ptr<backend::Device>> open_devices() override {
    counters().was_called = 1;
    owner = getpid();
    uint32_t count = 1;
    for (const DeviceRequest& request : settings().devices)
      count = request.target == Target::cpu ? request.count : count;
    std::vector<std::unique_ptr<backend::Device>> devices = cpu::open_devices(count);
    for (auto& device : devices) device = std::make_unique<Device>(static_cast<cpu::Device&>(*device));
    return devices;
  }

  void allocated(const std::shared_ptr<const Allocation>& allocation) override {
    const auto region = Regions::make(allocation->address, allocation->size, allocation->kind);
    region->is_variable = allocation->is_variable;
    region->allocated_at = std::make_shared<HostStack>(HostStack::capture());
    region->allocation = allocation;
    Regions::instance().add(region);
    arm_host_guard();
  }

  void handed_to_program(const Allocation& allocation) override {
    if (const std::shared_ptr<Region> region = region_of(allocation)) region->is_the_programs = true;
  }

  void released(const Allocation& allocation) override {
    std::shared_ptr<Region> region = region_of(allocation);
    if (!region) return;
    region->freed_at = std::make_shared<HostStack>(HostStack::capture());
    Scheduler::instance().remove_in_order(std::move(region));
  }

  void resetting(const heddle::Device& device) override { report_leaks(&device, "the device was reset"); }

  void entered(const char*, Progress progress) override {
    if (call.depth++ != 0) return;
    counters().was_called = 1;
    queries_are_internal = progress == Progress::hidden;
  }

  void left(const char*, int) override {
    if (--call.depth == 0) queries_are_internal = false;
  }

  /// Reports every failed call as ignored. `heddle check` drops the report if the program's code uses the result.
  void failed(const CallError& error) override {
    if (call.depth != 0 || Fault::any().is_raised()) return;
    const HostStack stack = HostStack::capture();
    auto& count = report(Kind::ignored_error, {stack.hash(), static_cast<uint64_t>(error.code)}, [&](Finding& finding) {
      finding.message = format("{} failed with {}, and the program did not look", error.call,
                               error.code_name ? error.code_name : format("code {}", error.code));
      finding.parties = {{"the call", stack.frames()}};
    });
    if (error.is_kept) call.unread_error = &count;
  }

  void last_error_read() override {
    if (call.unread_error) --*std::exchange(call.unread_error, nullptr);
  }

  static inline pid_t owner = 0;  // A forked child has its parent's allocations, and need not free them.
};

/// Runs after the program's own static destructors, which may free memory.
[[gnu::destructor]] void finish() {
  if (Checker::owner != getpid()) return;
  Scheduler::instance().advance(nullptr);
  report_leaks(nullptr, "the program ended");
}

}  // namespace
}  // namespace heddle::check

heddle::Observer* heddle_make_observer() {
  try {
    heddle::check::options();
  } catch (const heddle::Error& error) {
    std::fprintf(stderr, "heddle: %s\n", error.what());
    std::_Exit(EXIT_FAILURE);
  }
  return new heddle::check::Checker;
}
