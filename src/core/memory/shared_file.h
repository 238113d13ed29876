#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace heddle {

/// A file in memory, which the user's other processes can open while this one has it. It is as large as the address
/// space, and costs only the pages that are written. Failures are thrown as Status::system.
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

  /// The result points to byte `offset`, and unmaps the range when dropped. It does not need this object.
  std::shared_ptr<void> map(size_t offset, size_t size) const;
  /// Moves whole pages of the process into the file, at the offset that equals their address, and maps them in place.
  void take_over(std::byte* address, size_t size) const;
  /// Frees whole pages, which then read as zeros.
  void discard(size_t offset, size_t size) const noexcept;

  static constexpr size_t kPageBytes = 4096;

 private:
  int descriptor_ = -1;
  Name name_;
};

}  // namespace heddle
