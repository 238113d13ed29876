// The library's side of sycl::buffer, and the host's access to a buffer's contents.
#pragma once

#include <sycl/buffer.hpp>

#include "core/memory/storage.h"
#include "frontends/sycl/errors.h"

namespace heddle::sycl_runtime {

/// Gives the host access to a buffer. While it lives, the host's copy is up to date and conflicting tasks wait.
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

/// The state that all copies of a sycl::buffer share. Its destructor writes the contents back.
struct BufferState {
  ~BufferState();

  std::shared_ptr<BufferState> parent;
  std::shared_ptr<heddle::Storage> storage;
  size_t begin = 0;  // The range within `storage`, in bytes.
  size_t end = 0;
  property_list properties;

  bool is_borrowed = false;  // The host's copy is the program's own memory.
  bool writes_back = true;
  bool is_redirected = false;  // set_final_data was called. An empty `destination` then means no write-back.
  std::function<void(const void*)> destination;

 private:
  void write_back() const;
};

}  // namespace sycl::detail
