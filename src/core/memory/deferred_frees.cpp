#include "core/memory/deferred_frees.h"

#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "core/device/device.h"
#include "core/memory/free_blocks.h"
#include "core/queue/command_stream.h"

namespace heddle {
namespace {

struct DeferredFrees {
  std::mutex mutex;
  std::map<const Device*, FreeBlocks> by_device;
};

DeferredFrees& deferred() {
  static DeferredFrees& instance = *new DeferredFrees;
  return instance;
}

std::atomic<size_t> deferred_count = 0;

size_t finish(const Device& device, void (FreeBlocks::*poll)()) {
  if (deferred_count == 0) return 0;
  std::vector<FreeBlocks::Block> finished;  // Freed after the lock is released.
  const std::lock_guard lock(deferred().mutex);
  FreeBlocks& blocks = deferred().by_device[&device];
  (blocks.*poll)();
  while (std::optional<FreeBlocks::Block> block = blocks.take_oldest_finished()) finished.push_back(std::move(*block));
  deferred_count -= finished.size();
  return blocks.pending_bytes();
}

}  // namespace

void defer_free(Allocation memory, std::shared_ptr<Fence> until) {
  const Device& device = *memory.device;
  {
    const std::lock_guard lock(deferred().mutex);
    deferred().by_device[&device].add({std::move(memory), std::move(until)});
    ++deferred_count;
  }
  finish_some_deferred_frees(device);
}

void keep_for_pending_work(const Device& device, const std::shared_ptr<const void>& object) {
  for (const auto& stream : device.streams().all()) {
    if (!stream->has_drained()) stream->keep_alive(object);
  }
}

size_t finish_deferred_frees(const Device& device) { return finish(device, &FreeBlocks::poll_all); }

void finish_some_deferred_frees(const Device& device) { finish(device, &FreeBlocks::poll_some); }

}  // namespace heddle
