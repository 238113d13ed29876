#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "core/device/device_info.h"
#include "support/error.h"

namespace heddle::backend {

/// Every allocation is aligned to this at least. The core provides larger alignments by asking for more.
inline constexpr size_t kAllocationAlignment = 256;

/// Device memory with no address of its own. Ranges are multiples of the granularity, lie in reserved addresses, and
/// are used by no pending work.
class PhysicalMemory {
 public:
  enum class Access : uint8_t { none, read, read_write };

  virtual ~PhysicalMemory() = default;

  /// The range starts with no access.
  virtual void map(std::byte* address, size_t size, size_t offset) = 0;
  virtual void unmap(std::byte* address, size_t size) noexcept = 0;
  virtual void set_access(std::byte* address, size_t size, Access access) = 0;

  /// A file descriptor for Allocator::import_physical, which the caller closes.
  virtual int new_descriptor() { fail(Status::not_supported, "the memory was not made to be exported"); }
};

/// Addresses of a device, which keep their place while the memory behind them comes and goes.
class Reservation {
 public:
  virtual ~Reservation() = default;

  virtual std::byte* address() const = 0;

  /// Backs the first `size` bytes, which is more than before, and keeps what they hold. Throws out_of_memory.
  virtual void commit(size_t size) = 0;
  /// Gives back all of the memory, which no pending work uses.
  virtual void decommit() noexcept = 0;
};

/// Names device memory to another process.
using SharingToken = std::array<std::byte, 64>;

/// About where managed memory should lie. Each is followed by its undoing.
enum class Advice : uint8_t { read_mostly, not_read_mostly, prefer, no_preference, accessed_by, not_accessed_by };

/// All devices share one address space with the host.
class Allocator {
 public:
  virtual ~Allocator() = default;

  /// `kind` is device, pinned or managed, and `size` is not 0. Pinned memory serves every device of the back end.
  /// Throws out_of_memory, which leaves the device usable.
  virtual void* allocate(MemoryKind kind, size_t size) = 0;

  /// Takes what allocate took and gave. It is called by whichever thread drops the last reference, and waits for
  /// no queue.
  virtual void free(MemoryKind kind, void* address, size_t size) noexcept = 0;

  /// As free, for memory that no pending work uses. A back end that cannot give it back yet may hand it out again.
  virtual void free_unused(MemoryKind kind, void* address, size_t size) noexcept { free(kind, address, size); }

  /// The allocation that holds this byte, if another user of the device's driver made it and the host cannot reach it.
  virtual std::span<std::byte> find_foreign(const void* /*address*/) { return {}; }

  /// Lets kernels and asynchronous copies use the program's own memory, at the same address.
  virtual void register_host(void* address, size_t size) = 0;
  virtual void unregister_host(void* address) noexcept = 0;

  virtual size_t available_bytes() = 0;

  /// For this device's memory, which pending work may be using. The token holds while the result is kept, which is
  /// no longer than the memory is.
  virtual std::shared_ptr<void> export_memory(std::byte* address, size_t size, SharingToken& token) = 0;
  /// The result points to the other process's memory, and closes it when dropped.
  virtual std::shared_ptr<void> import_memory(const SharingToken& token, size_t size) = 0;

  /// The advice names this device, or else the host. Only a back end whose managed memory moves need act on it.
  virtual void advise(const void* /*address*/, size_t /*size*/, Advice /*advice*/, bool /*names_host*/) {}

  /// It starts with no memory. Null asks the core to use an ordinary allocation instead.
  virtual std::unique_ptr<Reservation> create_reservation(size_t /*capacity*/) { return nullptr; }

  /// Of virtual memory. The sizes below are multiples of it, and not 0.
  virtual size_t granularity() = 0;

  /// Addresses with no memory behind them, at `hint` if that is free. The physical memory of a device whose memory is
  /// the host's can be mapped into any back end's. Both throw out_of_memory.
  virtual std::byte* reserve(const void* hint, size_t size) = 0;
  virtual std::unique_ptr<PhysicalMemory> create_physical(size_t size) = 0;

  /// Only for a device whose memory is not the host's. Such memory is either exported or mapped in parts.
  virtual std::unique_ptr<PhysicalMemory> create_exportable(size_t /*size*/) {
    fail(Status::not_supported, "the device cannot export its memory");
  }
  virtual std::unique_ptr<PhysicalMemory> import_physical(int /*descriptor*/) {
    fail(Status::not_supported, "the device cannot import memory");
  }

  virtual void unreserve(std::byte* address, size_t size) noexcept = 0;
};

}  // namespace heddle::backend
