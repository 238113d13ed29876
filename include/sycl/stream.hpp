// sycl::stream. A kernel only logs the values that it prints. The host formats them after the kernel has run.
#pragma once

#include <sycl/detail/shared_object.hpp>
#include <sycl/handler.hpp>
#include <sycl/property_list.hpp>

namespace sycl {

enum class stream_manipulator {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat
};

inline constexpr stream_manipulator flush = stream_manipulator::flush;
inline constexpr stream_manipulator dec = stream_manipulator::dec;
inline constexpr stream_manipulator hex = stream_manipulator::hex;
inline constexpr stream_manipulator oct = stream_manipulator::oct;
inline constexpr stream_manipulator noshowbase = stream_manipulator::noshowbase;
inline constexpr stream_manipulator showbase = stream_manipulator::showbase;
inline constexpr stream_manipulator noshowpos = stream_manipulator::noshowpos;
inline constexpr stream_manipulator showpos = stream_manipulator::showpos;
inline constexpr stream_manipulator endl = stream_manipulator::endl;
inline constexpr stream_manipulator fixed = stream_manipulator::fixed;
inline constexpr stream_manipulator scientific = stream_manipulator::scientific;
inline constexpr stream_manipulator hexfloat = stream_manipulator::hexfloat;
inline constexpr stream_manipulator defaultfloat = stream_manipulator::defaultfloat;

namespace detail {

struct StreamState;

enum class StreamEntryKind : std::uint64_t {
  letters,
  signed_32,
  signed_64,
  unsigned_64,
  real,
  pointer,
  manipulator,
  precision,
  width
};

struct StreamEntry {
  std::uint64_t work_item;
  StreamEntryKind kind;
  std::uint64_t bits;
};

/// The header of the log, which the entries follow. `used` keeps counting past `capacity`, so overflow can be reported.
struct StreamLog {
  std::uint64_t used;
  std::uint64_t capacity;
};

struct StreamSetting {
  StreamEntryKind kind;
  int value;
};

template <class T, class = void>
inline constexpr bool kHasElements = false;
template <class T>
inline constexpr bool kHasElements<T, std::void_t<typename T::element_type, decltype(T::size())>> = true;

template <class T, class = void>
inline constexpr bool kIsMultiPointer = false;
template <class T>
inline constexpr bool kIsMultiPointer<T, std::void_t<decltype(T::address_space)>> = true;

}  // namespace detail

inline detail::StreamSetting setprecision(int precision) { return {detail::StreamEntryKind::precision, precision}; }
inline detail::StreamSetting setw(int width) { return {detail::StreamEntryKind::width, width}; }

class stream : public detail::HasProperties<stream> {
  using Kind = detail::StreamEntryKind;

 public:
  stream(size_t totalBufferSize, size_t workItemBufferSize, handler& cgh, const property_list& propList = {});

  size_t size() const noexcept { return total_bytes_; }
  size_t get_size() const { return total_bytes_; }
  size_t get_work_item_buffer_size() const { return work_item_bytes_; }
  size_t get_max_statement_size() const { return work_item_bytes_; }

  const property_list& __properties() const;
  const void* __identity() const { return log_; }
  friend bool operator==(const stream& left, const stream& right) { return left.log_ == right.log_; }
  friend bool operator!=(const stream& left, const stream& right) { return !(left == right); }

  friend const stream& operator<<(const stream& out, const char* text) {
    while (*text != '\0') {
      std::uint64_t letters = 0;
      for (int shift = 0; shift < 64 && *text != '\0'; shift += 8)
        letters |= std::uint64_t{static_cast<unsigned char>(*text++)} << shift;
      out.put(Kind::letters, letters);
    }
    return out;
  }
  friend const stream& operator<<(const stream& out, const void* pointer) {
    return out.put(Kind::pointer, reinterpret_cast<std::uintptr_t>(pointer));
  }
  friend const stream& operator<<(const stream& out, double value) {
    return out.put(Kind::real, __builtin_bit_cast(std::uint64_t, value));
  }
  friend const stream& operator<<(const stream& out, stream_manipulator which) {
    return out.put(Kind::manipulator, static_cast<std::uint64_t>(which));
  }
  friend const stream& operator<<(const stream& out, detail::StreamSetting setting) {
    return out.put(setting.kind, setting.value);
  }

  template <class T, detail::Requires<detail::kIsIndex<T>> = 0>
  friend const stream& operator<<(const stream& out, T value) {
    if constexpr (std::is_same_v<T, char>) return out.put(Kind::letters, static_cast<unsigned char>(value));
    if constexpr (std::is_unsigned_v<T>) return out.put(Kind::unsigned_64, value);
    return out.put(sizeof(T) == 8 ? Kind::signed_64 : Kind::signed_32, value);
  }

  template <class T, detail::Requires<detail::kIsMultiPointer<T>> = 0>
  friend const stream& operator<<(const stream& out, const T& pointer) {
    return out << static_cast<const void*>(pointer.get());
  }

  /// Prints a vec or a swizzle.
  template <class T, detail::Requires<detail::kHasElements<T>> = 0>
  friend const stream& operator<<(const stream& out, const T& values) {
    for (int at = 0; at < static_cast<int>(T::size()); ++at) out << (at == 0 ? "" : ", ") << +values[at];
    return out;
  }

 private:
  const stream& put(Kind kind, std::uint64_t bits) const {
    const std::uint64_t at =
        __heddle_atomic_u64(__heddle_atomic_add, &log_->used, 1, __ATOMIC_RELAXED, __heddle_scope_device);
    const std::uint64_t work_item =
        detail::this_group<3>().get_group_linear_id() * detail::block_threads() + detail::linear_thread_id();
    if (at < log_->capacity) reinterpret_cast<detail::StreamEntry*>(log_ + 1)[at] = {work_item, kind, bits};
    return *this;
  }

  detail::StreamLog* log_;
  size_t total_bytes_;
  size_t work_item_bytes_;
  detail::HostState<detail::StreamState> state_;
};

template <template <int> class Coordinates, int Dimensions,
          detail::Requires<
              std::is_base_of_v<detail::Coordinates<Coordinates<Dimensions>, Dimensions>, Coordinates<Dimensions>>> = 0>
const stream& operator<<(const stream& out, const Coordinates<Dimensions>& values) {
  for (int at = 0; at < Dimensions; ++at) out << (at == 0 ? "{" : ", ") << values[at];
  return out << '}';
}

template <int Dimensions, bool WithOffset>
const stream& operator<<(const stream& out, const item<Dimensions, WithOffset>& value) {
  return out << "item(range: " << value.get_range() << ", id: " << value.get_id() << ')';
}

template <int Dimensions>
const stream& operator<<(const stream& out, const nd_range<Dimensions>& value) {
  return out << "nd_range(global_range: " << value.get_global_range() << ", local_range: " << value.get_local_range()
             << ')';
}

template <int Dimensions>
const stream& operator<<(const stream& out, const nd_item<Dimensions>& value) {
  return out << "nd_item(global_id: " << value.get_global_id() << ", local_id: " << value.get_local_id() << ')';
}

template <int Dimensions>
const stream& operator<<(const stream& out, const group<Dimensions>& value) {
  return out << "group(id: " << value.get_group_id() << ", local_range: " << value.get_local_range() << ')';
}

template <int Dimensions>
const stream& operator<<(const stream& out, const h_item<Dimensions>& value) {
  return out << "h_item(global_id: " << value.get_global_id() << ", local_id: " << value.get_local_id() << ')';
}

}  // namespace sycl

template <>
struct std::hash<sycl::stream> : sycl::detail::HashByIdentity {};
