#pragma once

#include <atomic>

#include "frontends/ur/work.h"

namespace heddle::ur {

/// What a buffer and its sub-buffers hold, or an image.
class Contents {
 public:
  Contents(const Context& context, size_t size);
  Contents(const Context& context, const ImageShape& shape);

  /// Over existing memory, the home. Devices that reach it use it in place. With `owned`, it is freed with this.
  Contents(const Context& context, size_t size, void* home, const std::shared_ptr<const Allocation>& owned = nullptr);

  Storage& storage() const { return *storage_; }

  /// The home, if the host can use it, or null.
  std::byte* host_address() const { return host_address_; }

  /// False if there is only ever one replica.
  bool can_move() const { return can_move_; }

  /// Notes that the work needs the latest contents on a device.
  void add_use(Work& work, heddle::Device& device, bool writes) const;

  /// Count the program's handles. After the last, a home that is not ours holds the contents, and no work uses it.
  void add_handle() { ++handles_; }
  void drop_handle();

 private:
  const std::shared_ptr<Storage> storage_;
  std::byte* host_address_ = nullptr;
  bool gives_home_back_ = false;
  bool can_move_;
  std::atomic<uint32_t> handles_ = 0;
};

}  // namespace heddle::ur
