#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace heddle {

/// A file in memory, which the user's other processes can open while this one has it. It costs only the pages that are
/// written. Failures are thrown as Status::system, or as out_of_memory.
class SharedFile {
 public:
  struct Name {
    int32_t process = 0;
    int32_t descriptor = 0;
    uint64_t inode = 0;
  };

  SharedFile();
  /// Throws invalid_value if there is no such file, or no longer.
  explicit SharedFile(const Name& name);
  SharedFile(const SharedFile&) = delete;
  ~SharedFile();

  const Name& name() const { return name_; }
  int descriptor() const { return descriptor_; }
  /// False in the child of a fork, which must make files of its own.
  bool is_own() const;

  /// Adds whole pages of zeros, and returns their offset. Only for the file's maker, and one thread at a time.
  size_t append(size_t size);

  /// The result points to byte `offset`, and unmaps the range when dropped. It does not need this object.
  std::shared_ptr<void> map(size_t offset, size_t size) const;

  /// For a file that was opened by name. The range then counts as mapped while this object or a result of map lasts,
  /// and no longer than the process does.
  void announce_mapping(size_t offset, size_t size) const;
  bool is_mapped_elsewhere(size_t offset, size_t size) const;

  /// Moves whole pages of the process, to which nothing writes meanwhile, into an unused range, and maps it in their
  /// place. After a failure both are as they were.
  void take_over(std::span<std::byte> pages, size_t offset) const;
  /// Maps a range over whole pages of the process, whose writes then do not reach the file.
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
