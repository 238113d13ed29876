// The binary encoding of Heddle's formats: little-endian scalars, and strings and lists behind a 64-bit length.
// A struct takes part by listing its members: static void fields(auto& self, auto& visit) { visit(self.a, self.b); }
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/error.h"

namespace heddle {

class Encoder {
 public:
  void operator()(const auto&... values) { (put(values), ...); }
  std::string take() { return std::move(bytes_); }

 private:
  template <class T>
  void put(const T& value) {
    if constexpr (std::is_scalar_v<T>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      put(uint64_t{value.size()});
      bytes_.append(value);
    } else {
      T::fields(value, *this);
    }
  }
  template <class T>
  void put(const std::vector<T>& values) {
    put(uint64_t{values.size()});
    for (const T& value : values) put(value);
  }
  template <class T, size_t Count>
  void put(const std::array<T, Count>& values) {
    for (const T& value : values) put(value);
  }

  std::string bytes_;
};

/// Throws invalid_binary when the bytes end early. A decoded string_view points into the input.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}
  void operator()(auto&... values) { (get(values), ...); }
  bool is_at_end() const { return rest_.empty(); }

 private:
  std::string_view take(uint64_t count) {
    require(count <= rest_.size(), Status::invalid_binary, "the data ends early");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  uint64_t length() {
    uint64_t count = 0;
    get(count);
    return count;
  }
  template <class T>
  void get(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      value = take(1)[0] != 0;
    } else if constexpr (std::is_scalar_v<T>) {
      take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      value = take(length());
    } else {
      T::fields(value, *this);
    }
  }
  template <class T>
  void get(std::vector<T>& values) {
    // Grows element by element, so that a damaged length cannot ask for a huge allocation.
    for (uint64_t left = length(); left > 0; --left) get(values.emplace_back());
  }
  template <class T, size_t Count>
  void get(std::array<T, Count>& values) {
    for (T& value : values) get(value);
  }

  std::string_view rest_;
};

std::string encode(const auto&... values) {
  Encoder encoder;
  encoder(values...);
  return encoder.take();
}

template <class T>
T decode(std::string_view bytes) {
  T value{};
  Decoder decoder(bytes);
  decoder(value);
  return value;
}

}  // namespace heddle
