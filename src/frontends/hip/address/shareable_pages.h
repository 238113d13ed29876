#pragma once

#include <cstddef>
#include <memory>

namespace heddle::hip {

/// Pages that a file descriptor stands for, so that a program can send them to another process.
class ShareablePages {
 public:
  /// Throws Status::system.
  static std::unique_ptr<ShareablePages> create(size_t size);
  /// The descriptor stays the caller's. Throws invalid_value if it did not come from new_descriptor.
  static std::unique_ptr<ShareablePages> open(int descriptor);

  /// Takes over what a system call gave, and throws Status::system if that failed.
  explicit ShareablePages(int descriptor);
  ShareablePages(const ShareablePages&) = delete;
  ~ShareablePages();

  size_t size() const;
  /// The caller closes it.
  int new_descriptor() const;
  /// Replaces what is at the address. The range starts with no access.
  bool map(void* address, size_t size, size_t offset) const;

 private:
  const int descriptor_;
};

}  // namespace heddle::hip
