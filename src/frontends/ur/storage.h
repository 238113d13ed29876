#pragma once

#include <atomic>
#include <map>
#include <optional>

#include "core/image/image.h"
#include "frontends/ur/work.h"

namespace heddle::ur {

/// The contents of a buffer and its sub-buffers, or of an image. Each device that uses them has a replica, which
/// never moves and is brought up to date when a command needs it.
class Storage {
 public:
  Storage(const Context& context, size_t size);
  Storage(const Context& context, const ImageShape& shape);

  /// Over existing memory, the home. Devices that reach it use it in place. With `owned`, it is freed with this.
  Storage(const Context& context, size_t size, void* home, const std::shared_ptr<const Allocation>& owned = nullptr);
  ~Storage();

  /// The home, if the host can use it, or null.
  std::byte* host_address() const;

  /// Both allocate the replica, the first time. A buffer's has memory unless it is the program's own.
  struct Bytes {
    std::byte* address = nullptr;
    std::shared_ptr<const Allocation> memory;
  };
  Bytes bytes_on(heddle::Device& device);
  std::shared_ptr<heddle::Image> image_on(heddle::Device& device);

  /// Sets the first contents, on the context's first device, and waits.
  void initialize(const Location& source);

  /// False if there is only ever one replica. Then nothing needs bringing.
  bool can_move() const { return can_move_; }

  /// Makes what follows on the queue see the latest contents in the device's replica, or for null in the home.
  /// The caller holds the context's migration_mutex.
  void bring(const std::shared_ptr<heddle::Queue>& queue, heddle::Device* device, bool writes);

  /// Count the program's handles. After the last, a home that is not ours holds the contents, and no work uses it.
  void add_handle() { ++handles_; }
  void drop_handle(Context& context);

 private:
  struct Replica {
    Bytes bytes;
    std::shared_ptr<heddle::Image> image;
    bool is_current = false;
    bool has_visitor = false;        // Its latest use was on another device's queue, as the end of a mapping may be.
    std::shared_ptr<Fence> arrival;  // Every use of the replica comes after this.

    Location location() const { return image ? Location::in_image(image) : Location::linear(bytes.address); }
  };

  bool reaches_home(const heddle::Device& device) const;
  Replica& replica(heddle::Device* device);
  void refresh(heddle::Queue& queue, const Replica& stale);

  heddle::Device& first_device_;
  const Extent extent_;
  const std::optional<ImageShape> shape_;
  Bytes home_;
  bool owns_home_ = false;
  bool can_move_;
  std::atomic<uint32_t> handles_ = 0;

  std::mutex mutex_;
  std::map<heddle::Device*, Replica> replicas_;
  std::vector<std::shared_ptr<heddle::Queue>> users_;  // Between them, they come after every use so far.
};

}  // namespace heddle::ur
