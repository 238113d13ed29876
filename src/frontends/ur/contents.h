// The storage behind a buffer or an image, which may have a replica on each device of its context.
#pragma once

#include <atomic>

#include "frontends/ur/work.h"

namespace heddle::ur {

/// The data of an image, or of a buffer and all its sub-buffers.
class Contents {
 public:
  Contents(const Context& context, size_t size);
  Contents(const Context& context, const ImageShape& shape);

  /// Wraps existing memory, called the home. Devices that can reach the home use it in place. If `owned` is given, that
  /// allocation is freed with this object.
  Contents(const Context& context, size_t size, void* home, const std::shared_ptr<const Allocation>& owned = nullptr);

  Storage& storage() const { return *storage_; }

  /// The home's address if the host can access it, or else null.
  std::byte* host_address() const { return host_address_; }

  /// Whether the data can be in more than one place, and so may need copying between replicas.
  bool can_move() const { return can_move_; }

  /// Records that `work` needs the latest data on `device`.
  void add_use(Work& work, heddle::Device& device, bool writes) const;

  /// These count the buffers and images that the program holds on this data. If the home is not ours to free, dropping
  /// the last one waits for all work on the data and leaves the latest contents in the home.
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
