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

/// Device memory that has no address until it is mapped. The ranges passed to its methods are multiples of the
/// granularity, lie in reserved addresses, and are not in use by pending work.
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

/// A range of device addresses that stays fixed while the memory behind it is committed and decommitted.
class Reservation {
 public:
  virtual ~Reservation() = default;

  virtual std::byte* address() const = 0;

  /// Extends the backing to the first `size` bytes, keeping the contents. `size` exceeds what is backed so far. Throws
  /// out_of_memory.
  virtual void commit(size_t size) = 0;
  /// Releases all of the backing memory. The caller ensures that no pending work uses it.
  virtual void decommit() noexcept = 0;
};

/// An opaque handle by which another process imports device memory.
using SharingToken = std::array<std::byte, 64>;

/// Hints on where managed memory should reside, in pairs that set and clear a hint.
enum class Advice : uint8_t { read_mostly, not_read_mostly, prefer, no_preference, accessed_by, not_accessed_by };

/// Allocates one device's memory. All devices share one address space with the host.
class Allocator {
 public:
  virtual ~Allocator() = default;

  /// `kind` is device, pinned or managed, and `size` is not 0. Pinned memory serves every device of the back end.
  /// Throws out_of_memory, which leaves the device usable.
  virtual void* allocate(MemoryKind kind, size_t size) = 0;

  /// Takes the kind, address and size of one call of allocate. It runs on whichever thread drops the last reference,
  /// and must not wait for any queue.
  virtual void free(MemoryKind kind, void* address, size_t size) noexcept = 0;

  /// As free, for memory that no pending work uses. A back end that has to delay frees may reuse such memory meanwhile.
  virtual void free_unused(MemoryKind kind, void* address, size_t size) noexcept { free(kind, address, size); }

  /// Finds device memory that other code in the process allocated directly from the driver. Returns the allocation that
  /// holds the address, or an empty span if there is none or the host can reach it.
  virtual std::span<std::byte> find_foreign(const void* /*address*/) { return {}; }

  /// Lets kernels and asynchronous copies use the program's own memory, at the same address.
  virtual void register_host(void* address, size_t size) = 0;
  virtual void unregister_host(void* address) noexcept = 0;

  virtual size_t available_bytes() = 0;

  /// Exports device memory, which pending work may be using. The token is valid while the result is kept, and the
  /// caller drops the result before it frees the memory.
  virtual std::shared_ptr<void> export_memory(std::byte* address, size_t size, SharingToken& token) = 0;
  /// The result points to the other process's memory, and closes it when dropped.
  virtual std::shared_ptr<void> import_memory(const SharingToken& token, size_t size) = 0;

  /// The advice is about this device, or about the host if `names_host`. A back end whose managed memory never migrates
  /// may ignore it.
  virtual void advise(const void* /*address*/, size_t /*size*/, Advice /*advice*/, bool /*names_host*/) {}

  /// The reservation starts with no memory behind it. A null result makes the core use an ordinary allocation instead.
  virtual std::unique_ptr<Reservation> create_reservation(size_t /*capacity*/) { return nullptr; }

  /// The unit of virtual memory. The sizes passed to the methods below are nonzero multiples of it.
  virtual size_t granularity() = 0;

  /// `reserve` returns addresses with no memory behind them, at `hint` if that range is free. If a device's memory is
  /// the host's, its physical memory can be mapped into any back end's reservation. Both throw out_of_memory.
  virtual std::byte* reserve(const void* hint, size_t size) = 0;
  virtual std::unique_ptr<PhysicalMemory> create_physical(size_t size) = 0;

  /// Only for a device whose memory is not the host's. Physical memory can be exported, or mapped in parts, but not
  /// both.
  virtual std::unique_ptr<PhysicalMemory> create_exportable(size_t /*size*/) {
    fail(Status::not_supported, "the device cannot export its memory");
  }
  virtual std::unique_ptr<PhysicalMemory> import_physical(int /*descriptor*/) {
    fail(Status::not_supported, "the device cannot import memory");
  }

  virtual void unreserve(std::byte* address, size_t size) noexcept = 0;
};

}  // namespace heddle::backend
