#include "libraries/common/routine.h"

#include <cstring>
#include <new>

#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/queue/queue.h"
#include "libraries/common/copies.h"
#include "libraries/common/parallel.h"
#include "libraries/common/work.h"
#include "support/floating_point.h"

namespace heddle::libraries {
namespace {

using Home = Argument::Home;

uint32_t append(Work& work, Argument&& argument) {
  work.arguments.push_back(std::move(argument));
  return work.arguments.size() - 1;
}

void visit_argument(const Work& work, const Argument& argument, const LibraryCall::RangeVisitor& visit) {
  const Shape shape = work.shape_of(argument, Run(work, nullptr, nullptr));
  if (!argument.items.is_listed)
    return for_each_range(argument.address, shape, argument.items, argument.element_bytes, argument.is_written, visit);
  visit({argument.address, argument.items.count * sizeof(void*)});
  for (const void* item : std::span(static_cast<const void* const*>(argument.address), argument.items.count))
    for_each_range(item, shape, {}, argument.element_bytes, argument.is_written, visit);
}

void visit_ranges(const Work& work, const LibraryCall::RangeVisitor& visit) {
  try {
    for (const Argument& argument : work.arguments) {
      if (argument.home == Home::device && !argument.is_empty()) visit_argument(work, argument, visit);
    }
  } catch (...) {
    return;  // A length that does not fit. Running the routine meets it again, and reports it.
  }
}

void run_body(const Work& work, Device& device) {
  if (is_gpu(device)) return run_on_copies(work, device);
  const Run run(work, nullptr, nullptr);
  for (const Argument& argument : work.arguments) {
    if (argument.late_length) work.shape_of(argument, run);
  }
  work.cpu_body(run);
}

/// Fails the stream with the exception that is being handled.
void raise_fault(const Work& work, Fault& fault) {
  try {
    throw;
  } catch (const Error& error) {
    fault.raise(Status::illegal_address, error.what());
  } catch (const std::exception&) {
    fault.raise(Status::out_of_resources, format("{} ran out of memory", work.name));
  } catch (...) {
    fault.raise(Status::illegal_address, format("{} found invalid data in device memory", work.name));
  }
}

void run_on_host(Work& work, Device& device) {
  const RunningRoutine running;
  const DefaultFloatingPoint mode;
  if (is_exiting()) return;
  try {
    run_body(work, device);
  } catch (...) {
    if (!work.is_awaited) return raise_fault(work, device.fault());
    work.failure = std::current_exception();
  }
}

}  // namespace

Shape Work::shape_of(const Argument& argument, const Run& run) const {
  if (!argument.late_length) return argument.shape;
  const int64_t length = argument.late_length(run);
  const bool is_held = length > 0 && argument.address && fits(argument.address, length, {}, argument.element_bytes);
  if (length != 0 && !is_held)
    fail(Status::illegal_address, "{}: the array at {} does not have {} elements", name, argument.address, length);
  return length;
}

const void* Work::listed_item(const Argument& argument, const void* list, int64_t item) const {
  const void* address = static_cast<const void* const*>(list)[item];
  if (address == nullptr || !fits(address, argument.shape, {}, argument.element_bytes)) {
    fail(Status::illegal_address, "{}: item {} of the array of pointers at {} does not point to enough memory", name,
         item, argument.address);
  }
  return address;
}

const char* Run::name() const { return work_.name; }

void* Run::address(uint32_t operand, int64_t item) const {
  if (operand == Operand<void>::kAbsent) return nullptr;
  const Argument& argument = work_.arguments[operand];
  const void* address = argument.address;
  if (address == nullptr || argument.home == Home::host || argument.is_empty()) return const_cast<void*>(address);
  if (!argument.items.is_listed) {
    address = static_cast<const char*>(address) + item * argument.items.stride * int64_t(argument.element_bytes);
  } else if (stream_ == nullptr) {
    address = work_.listed_item(argument, copies_ != nullptr ? copies_->of(address) : address, item);
  }
  return copies_ != nullptr ? copies_->of(address) : const_cast<void*>(address);
}

std::shared_ptr<void> allocate_scratch(Device& device, size_t bytes) {
  if (bytes == 0) return nullptr;
  if (is_gpu(device)) return allocate_unlisted(device, MemoryKind::device, bytes).storage;
  static constexpr std::align_val_t kAlignment{256};
  return {operator new(bytes, kAlignment), [](void* memory) { operator delete(memory, kAlignment); }};
}

Routine::Routine(Context& context) : Routine(context, context.stream()) {}

Routine::Routine(Context& context, hipStream_t stream)
    : pointer_mode(context.pointer_mode), context_(context), queue_(queue_of(stream)), work_(std::make_shared<Work>()) {
  work_->name = current_call();
  work_->arguments.reserve(5);
}

Device& Routine::device() const { return queue_->device(); }
bool Routine::is_captured() const { return queue_->is_capturing(); }

uint32_t Routine::add(const void* address, size_t element_bytes, const Shape& shape, Items items, bool is_written) {
  need(items.count >= 0, Cause::invalid_size);
  Argument argument{address, element_bytes, shape, items, is_written};
  if (!argument.is_empty()) {
    need(address != nullptr, Cause::invalid_pointer);
    need(items.is_listed ? fits(address, items.count, {}, sizeof(void*)) : fits(address, shape, items, element_bytes),
         Cause::invalid_pointer);
  }
  return append(*work_, std::move(argument));
}

uint32_t Routine::add_late(const void* address, size_t element_bytes, Length length, bool is_written) {
  return append(
      *work_,
      {.address = address, .element_bytes = element_bytes, .is_written = is_written, .late_length = std::move(length)});
}

uint32_t Routine::add_scalar(const void* address, size_t element_bytes, int64_t count, bool is_written) {
  if (pointer_mode == PointerMode::device || count <= 0) return add(address, element_bytes, count, {}, is_written);
  need(address != nullptr, Cause::invalid_pointer);
  Argument argument{address, element_bytes, count, {}, is_written, Home::host};
  if (is_written) {
    must_wait();
  } else {
    argument.owner = std::make_shared<std::max_align_t[]>((count * element_bytes - 1) / sizeof(std::max_align_t) + 1);
    argument.address = std::memcpy(argument.owner.get(), address, count * element_bytes);
  }
  return append(*work_, std::move(argument));
}

Operand<void> Routine::scratch(size_t bytes) { return uses(allocate_scratch(device(), bytes), bytes); }

Operand<void> Routine::uses(std::shared_ptr<void> memory, size_t bytes) {
  return {append(*work_, {memory.get(), 1, int64_t(bytes), {}, true, Home::scratch, {}, std::move(memory)})};
}

void Routine::on_cpu(Body body) { work_->cpu_body = std::move(body); }

void Routine::on_cpu(void (*load)(), Body body) {
  load_ = load;
  on_cpu(std::move(body));
}

void Routine::on_gpu(Body body) {
  if (is_on_gpu()) work_->gpu_body = std::move(body);
}

void Routine::on_gpu(const nvidia::Description& library, BodyWithHandle body) {
  if (!is_on_gpu()) return;
  work_->gpu_body = [handle = context_.nvidia_handle(library, device()), body = std::move(body)](const Run& run) {
    const auto reservation = handle->bind(run.stream());
    body(run, *handle);
  };
}

void Routine::must_wait() { work_->is_awaited = true; }

void Routine::enqueue(bool uses_gpu_body) {
  LibraryCall call{.name = work_->name};
  if (uses_gpu_body) {
    call.enqueue = [work = work_](void* stream) { work->gpu_body(Run(*work, nullptr, stream)); };
  } else {
    need(work_->cpu_body != nullptr, Cause::not_supported);
    if (load_ != nullptr) load_();
    call.function = [work = work_, &on = device()] { run_on_host(*work, on); };
    call.for_each_range = [work = work_](const LibraryCall::RangeVisitor& visit) { visit_ranges(*work, visit); };
  }
  queue_->submit({std::move(call)});
}

void Routine::submit() {
  if (work_->is_awaited) queue_->refuse_capture();
  try {
    enqueue(work_->gpu_body != nullptr);
  } catch (const Error& error) {
    if (error.status() != Status::not_supported || !work_->gpu_body || !work_->cpu_body) throw;
    enqueue(false);
  }
  if (!work_->is_awaited) return;
  queue_->synchronize();
  if (work_->failure) std::rethrow_exception(std::exchange(work_->failure, nullptr));
}

}  // namespace heddle::libraries
