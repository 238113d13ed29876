// File descriptors that the runtime opens inside a user's program, without disturbing the program's own.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <utility>

namespace heddle {

/// The first number after those of the standard streams.
inline constexpr int kFirstOwnDescriptor = 3;

/// While this object lives, no new descriptor gets the number 0, 1 or 2. If the program has closed a standard stream, a
/// file that took its number would receive the program's output. Closed streams go on failing with EBADF. Hold one
/// around any call that opens files.
class StandardStreamsReserved {
 public:
  StandardStreamsReserved();
  StandardStreamsReserved(const StandardStreamsReserved&) = delete;
  StandardStreamsReserved& operator=(const StandardStreamsReserved&) = delete;
  ~StandardStreamsReserved();  // Keeps errno.
};

/// Calls `open`, which makes descriptors, so that none of them is 0, 1 or 2.
auto above_standard_streams(const auto& open) {
  const StandardStreamsReserved reserved;
  return open();
}

/// Owns a file descriptor, or none if it is negative.
class Descriptor {
 public:
  /// These act like openat and memfd_create, and set errno on failure. The result is above 2 and is close-on-exec.
  static Descriptor open(const char* path, int flags, mode_t mode = 0, int folder = AT_FDCWD);
  static Descriptor in_memory(const char* name, unsigned flags = 0);

  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// Repeats `step(address, count)`, which acts like read or write, until all the bytes have passed or it fails.
template <class Byte>
bool transfer_all(Byte* bytes, size_t count, auto step) {
  while (count > 0) {
    const ssize_t done = step(bytes, count);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return false;
    bytes += done;
    count -= done;
  }
  return true;
}

inline bool read_all(const Descriptor& file, char* bytes, size_t count) {
  return transfer_all(bytes, count, [&](char* rest, size_t left) { return read(file.get(), rest, left); });
}

inline bool write_all(const Descriptor& file, std::string_view bytes) {
  return transfer_all(bytes.data(), bytes.size(),
                      [&](const char* rest, size_t left) { return write(file.get(), rest, left); });
}

}  // namespace heddle
