#include "core/module/print_format.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace heddle {
namespace {

class PackedArguments {
 public:
  explicit PackedArguments(const void* bytes) : bytes_(static_cast<const char*>(bytes)) {}

  template <class T>
  T next() {
    offset_ = (offset_ + sizeof(T) - 1) / sizeof(T) * sizeof(T);
    T value{};
    if (bytes_) std::memcpy(&value, bytes_ + offset_, sizeof value);
    offset_ += sizeof value;
    return value;
  }

  size_t bytes_taken() const { return offset_; }

 private:
  const char* bytes_;
  size_t offset_ = 0;
};

void append(std::string& text, const std::string& conversion, auto value) {
  const int length = std::snprintf(nullptr, 0, conversion.c_str(), value);
  if (length <= 0) return;
  text.resize(text.size() + length);
  std::snprintf(text.data() + text.size() - length, length + 1, conversion.c_str(), value);
}

std::string_view take(const char*& cursor, const char* characters) {
  const std::string_view taken(cursor, std::strspn(cursor, characters));
  cursor += taken.size();
  return taken;
}

/// A width or a precision, with the argument in place of a star.
std::string take_number(const char*& cursor, PackedArguments& arguments) {
  if (*cursor != '*') return std::string(take(cursor, "0123456789"));
  ++cursor;
  return std::to_string(arguments.next<int32_t>());
}

/// `cursor` is at a percent sign, and moves past the conversion.
void append_conversion(std::string& text, const char*& cursor, PackedArguments& arguments, const StringReader& reader) {
  const char* start = cursor++;
  std::string conversion = "%";
  conversion += take(cursor, "-+ #0");
  if (const std::string width = take_number(cursor, arguments); width != "0") conversion += width;
  size_t most_characters = SIZE_MAX;
  if (*cursor == '.') {
    const std::string precision = take_number(++cursor, arguments);
    if (!precision.starts_with('-')) {
      conversion += "." + precision;
      most_characters = std::strtoull(precision.c_str(), nullptr, 10);
    }
  }
  const std::string_view length = take(cursor, "hlLjzt");
  const char letter = *cursor;
  if (letter != '\0') ++cursor;

  const auto is_one_of = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
  if (is_one_of("diouxX") && length.find_first_not_of('h') != std::string_view::npos) {
    append(text, conversion + "ll" + letter, arguments.next<long long>());
  } else if (is_one_of("diouxX")) {
    append(text, conversion.append(length.substr(0, 2)) + letter, arguments.next<int32_t>());
  } else if (is_one_of("aAeEfFgG")) {
    append(text, conversion + letter, arguments.next<double>());
  } else if (letter == 'c') {
    append(text, conversion + letter, arguments.next<int32_t>());
  } else if (is_one_of("sp")) {
    const auto* address = arguments.next<const char*>();
    append(text, conversion + letter, letter == 's' && address && reader ? reader(address, most_characters) : address);
  } else if (letter == 'n') {
    arguments.next<const char*>();
  } else if (letter == '%') {
    text += '%';
  } else {
    text.append(start, cursor);
  }
}

std::string format_all(const char* format, PackedArguments& arguments, const StringReader& reader) {
  std::string text;
  while (const char* percent = std::strchr(format, '%')) {
    text.append(format, percent);
    format = percent;
    append_conversion(text, format, arguments, reader);
  }
  return text + format;
}

}  // namespace

std::string format_packed(const char* format, const void* arguments, const StringReader& reader) {
  PackedArguments packed(arguments);
  return format_all(format, packed, reader);
}

size_t packed_bytes(const char* format) {
  PackedArguments zeros(nullptr);
  format_all(format, zeros, {});
  return zeros.bytes_taken();
}

}  // namespace heddle
