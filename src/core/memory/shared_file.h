#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace heddle {

/// An in-memory file that the user's other processes can open while this process keeps it open. Only the pages that are
/// written take memory. Failures are thrown as Status::system, or as out_of_memory.
class SharedFile {
 public:
  struct Name {
    int32_t process = 0;
    int32_t descriptor = 0;
    uint64_t inode = 0;
  };

  SharedFile();
  /// Opens another process's file. Throws invalid_value if the file does not exist any more, or never did.
  explicit SharedFile(const Name& name);
  SharedFile(const SharedFile&) = delete;
  ~SharedFile();

  const Name& name() const { return name_; }
  int descriptor() const { return descriptor_; }
  /// False in the child of a fork, which must make files of its own.
  bool is_own() const;

  /// Adds whole pages of zeros, and returns their offset. Only the process that created the file may call it, and one
  /// thread at a time.
  size_t append(size_t size);

  /// The result points to byte `offset`, and unmaps the range when dropped. It may outlive this object.
  std::shared_ptr<void> map(size_t offset, size_t size) const;

  /// Called by a process that opened the file by name, so that is_mapped_elsewhere is true of the range in the others.
  /// That lasts while this object or a result of map does, and ends with the process.
  void announce_mapping(size_t offset, size_t size) const;
  bool is_mapped_elsewhere(size_t offset, size_t size) const;

  /// Turns private pages into shared ones at the same address: copies them to an unused range of the file, and maps
  /// that range over them. Nothing may write to them meanwhile. A failure leaves the pages and the file as they were.
  void take_over(std::span<std::byte> pages, size_t offset) const;
  /// Maps a range of the file over the pages copy-on-write, so that later writes to them do not reach the file.
  void map_privately(std::span<std::byte> pages, size_t offset) const noexcept;
  bool read(std::span<std::byte> to, size_t offset) const noexcept;

  /// Frees whole pages, which then read as zeros.
  void discard(size_t offset, size_t size) const noexcept;

  static constexpr size_t kPageBytes = 4096;

 private:
  void write(std::span<const std::byte> from, size_t offset) const;

  int descriptor_ = -1;
  Name name_;
  size_t size_ = 0;
};

}  // namespace heddle
