// What the core's unit tests share.
#pragma once

#include <gtest/gtest.h>

#include <future>
#include <memory>
#include <vector>

#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/queue/event.h"
#include "core/queue/queue.h"

#define EXPECT_FAILS(status, ...) EXPECT_EQ(::heddle::status_of([&] { __VA_ARGS__; }), ::heddle::Status::status)

namespace heddle {

Status status_of(const auto& body) {
  try {
    body();
  } catch (const Error& error) {
    return error.status();
  }
  return Status::success;
}

/// These tests have two devices, and both are CPU devices.
inline Device& device(size_t index = 0) { return *devices()[index]; }

inline std::shared_ptr<Queue> new_queue(QueueKind kind = QueueKind::non_blocking, size_t index = 0) {
  return std::make_shared<Queue>(device(index), kind);
}

inline std::shared_ptr<Event> new_event(bool is_timed = false) { return std::make_shared<Event>(device(), is_timed); }

/// Holds up queues until it is opened or destroyed.
class Gate {
 public:
  ~Gate() { open(); }
  Command command() const {
    return {HostCall{[opened = opened_] { opened.wait(); }}};
  }
  void open() { opener_.reset(); }

 private:
  std::unique_ptr<std::promise<void>> opener_ = std::make_unique<std::promise<void>>();
  std::shared_future<void> opened_ = opener_->get_future();
};

/// Notes the order in which commands ran.
class Trace {
 public:
  Command note(int value) {
    return {HostCall{[this, value] {
      const std::lock_guard lock(mutex_);
      values.push_back(value);
    }}};
  }

  std::vector<int> values;

 private:
  std::mutex mutex_;
};

class Buffer {
 public:
  explicit Buffer(size_t size, MemoryKind kind = MemoryKind::device) : memory(allocate(device(), kind, size)) {}
  Buffer(const Buffer&) = delete;
  ~Buffer() { release(*memory); }

  template <class T = std::byte>
  T* data() const {
    return reinterpret_cast<T*>(memory->address);
  }

  const std::shared_ptr<const Allocation> memory;
};

inline Command copy_command(void* to, const void* from, size_t size) {
  return {make_copy(Location::linear(to), Location::linear(from), {size})};
}

inline Command fill_command(void* to, size_t size, std::string_view pattern) {
  return {make_fill(Location::linear(to), {size}, pattern)};
}

}  // namespace heddle
