#include "core/queue/across_back_ends.h"

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/image/image.h"
#include "core/memory/memory.h"

namespace heddle {
namespace {

Device* owner(const Place& place) {
  if (place.image) return &place.image->device();
  return place.allocation ? place.allocation->device : nullptr;
}

/// Chooses the device that really runs the command. Only an image's own GPU can reach the image, and only a GPU can
/// copy between its memory and a CPU device's.
Device& worker_for(const Command& command, Device& device) {
  const auto* copy = std::get_if<Copy>(&command.work);
  if (!copy) return *foreign_device(command, device);
  for (const Place* place : {&copy->to, &copy->from}) {
    if (place->image) return *owner(*place);
  }
  return device.info().memory_is_host ? *foreign_device(command, device) : device;
}

/// A host call has no caller to throw to, so its errors become faults of the device.
Command faulting_on_failure(Device& device, auto function) {
  return {HostCall{[&device, function = std::move(function)] {
    try {
      if (!device.fault().is_raised()) function();
    } catch (const Error& error) {
      device.fault().raise(error.status(), error.what());
    }
  }}};
}

}  // namespace

Device* foreign_device(const Command& command, const Device& device) {
  const auto foreign = [&](const Place& place) -> Device* {
    Device* other = owner(place);
    if (!other || other == &device) return nullptr;
    if (other->info().target == device.info().target) {
      // NVIDIA's driver touches an image, and fills a GPU's memory, only in the owner's context.
      const bool is_owners_work =
          place.image || (place.kind == MemoryKind::device && std::holds_alternative<Fill>(command.work));
      return is_owners_work && device.info().target == Target::cuda ? other : nullptr;
    }
    return device.info().memory_is_host && place.kind != MemoryKind::device ? nullptr : other;
  };
  if (const auto* fill = std::get_if<Fill>(&command.work)) return foreign(fill->to);
  if (const auto* words = std::get_if<Words>(&command.work); words && device.info().memory_is_host) {
    for (const WordOperation& operation : words->operations) {
      if (!operation.host_can_reach()) return owner(operation.word);
    }
  }
  const auto* copy = std::get_if<Copy>(&command.work);
  if (!copy) return nullptr;
  Device* other = foreign(copy->to);
  return other ? other : foreign(copy->from);
}

// A GPU's driver may access pageable memory as soon as a copy is submitted. So even when `device` is itself the worker,
// the copy is submitted from a host call, once the work before it is done.
Command across_back_ends(Command command, Device& device) {
  Device& worker = worker_for(command, device);
  return faulting_on_failure(device, [&worker, command = std::move(command)] {
    const std::shared_ptr<backend::Queue> queue = worker.backend().create_queue(0);
    queue->submit(Command(command));
    queue->synchronize();
  });
}

Command wait_across_back_ends(std::shared_ptr<Fence> fence, Device& device) {
  return faulting_on_failure(device, [fence = std::move(fence)] { fence->wait(); });
}

bool needs_words_on_host(const Command& command, const Device& device) {
  return std::holds_alternative<Words>(command.work) && device.info().memory_is_host;
}

Command words_on_host(const Command& command) {
  return {HostCall{[words = std::get<Words>(command.work)] { words.run_on_host(); }}};
}

}  // namespace heddle
