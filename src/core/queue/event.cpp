#include "core/queue/event.h"

#include "core/device/device.h"
#include "core/graph/capture_state.h"
#include "core/memory/pool.h"

namespace heddle {

std::shared_ptr<Fence> Event::fence() const {
  Record latest = record();
  if (const std::shared_ptr<Capture> capture = latest.capture.lock()) {
    capture->invalidate();
    fail(Status::captured_event, "the event was last recorded in a capture");
  }
  return std::move(latest.fence);
}

bool Event::is_done() const {
  const std::shared_ptr<Fence> latest = fence();
  return !latest || latest->is_done();
}

void Event::synchronize() const {
  if (const std::shared_ptr<Fence> latest = fence()) latest->wait();
  MemoryPool::trim_all(device_);
}

Event::Record Event::record() const {
  const std::lock_guard lock(mutex_);
  return record_;
}

void Event::set_record(Record record) {
  const std::lock_guard lock(mutex_);
  std::swap(record_, record);
}

}  // namespace heddle
