#pragma once

#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <utility>

namespace heddle::jit {

/// Owns a file descriptor, or none if it is negative.
class Descriptor {
 public:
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

}  // namespace heddle::jit
