#pragma once

#include <sycl/buffer.hpp>

#include "core/memory/storage.h"
#include "frontends/sycl/errors.h"

namespace heddle::sycl_runtime {

/// While it lives, the host's copy is current and conflicting tasks wait.
class HostHold {
 public:
  explicit HostHold(const StorageUse& use);
  HostHold(const HostHold&) = delete;
  ~HostHold() { task_->release(); }

 private:
  HostHold() = default;

  const TaskPointer task_ = std::make_shared<Task>();
};

}  // namespace heddle::sycl_runtime

namespace sycl::detail {

/// What the user's copies of a buffer share, and so what writes back when the last of them goes.
struct BufferState {
  ~BufferState();

  std::shared_ptr<BufferState> parent;
  std::shared_ptr<heddle::Storage> storage;
  size_t begin = 0;  // In bytes.
  size_t end = 0;
  property_list properties;

  bool is_borrowed = false;  // The host's copy is the user's memory.
  bool writes_back = true;
  bool is_redirected = false;  // By set_final_data, perhaps to nowhere.
  std::function<void(const void*)> destination;

 private:
  void write_back() const;
};

}  // namespace sycl::detail
