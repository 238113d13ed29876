// Host memory that can be exported to another process as a file descriptor.
#pragma once

#include <cstddef>
#include <memory>

namespace heddle::hip {

/// Pages backed by a sealed memfd, whose descriptor a program can send to another process.
class ShareablePages {
 public:
  /// Throws Status::system if the file cannot be made.
  static std::unique_ptr<ShareablePages> create(size_t size);
  /// Duplicates `descriptor`, which the caller still owns. Throws invalid_value if it did not come from new_descriptor.
  static std::unique_ptr<ShareablePages> open(int descriptor);

  /// Takes ownership of a descriptor that a system call returned. Throws Status::system if it is negative.
  explicit ShareablePages(int descriptor);
  ShareablePages(const ShareablePages&) = delete;
  ~ShareablePages();

  size_t size() const;
  /// A duplicate of the descriptor, which the caller must close.
  int new_descriptor() const;
  /// Maps the pages at `address` with no access rights, replacing what is there. Returns false on failure.
  bool map(void* address, size_t size, size_t offset) const;

 private:
  const int descriptor_;
};

}  // namespace heddle::hip
