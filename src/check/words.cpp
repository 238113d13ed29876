#include "check/words.h"

#include "core/memory/sharing.h"

namespace heddle::check {
namespace {

void wait_through_copies(const WordOperation& wait, backend::Device& device) noexcept {
  try {
    const std::shared_ptr<backend::Queue> queue = device.create_queue(0);
    poll_until([&] {
      uint64_t seen = 0;
      queue->submit({Copy{make_place(Location::linear(&seen), {wait.bytes}), wait.word, {wait.bytes}}});
      queue->synchronize();
      return wait.is_met_by(seen);
    });
  } catch (const std::exception& error) {
    device.fault().raise(Status::out_of_resources, error.what());
  }
}

}  // namespace

Command in_checked_terms(const WordOperation& operation, backend::Device& device) {
  if (operation.host_can_reach()) return {HostCall{[words = Words{{operation}}] { words.run_on_host(); }}};
  if (operation.is_wait()) return {HostCall{[operation, &device] { wait_through_copies(operation, device); }}};
  return {Fill{operation.word, {operation.bytes}, {reinterpret_cast<const char*>(&operation.value), operation.bytes}}};
}

}  // namespace heddle::check
