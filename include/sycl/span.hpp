// std::span, for C++17.
#pragma once

#include <array>
#include <cstddef>
#include <iterator>
#include <sycl/detail/defines.hpp>

namespace sycl {

inline constexpr size_t dynamic_extent = SIZE_MAX;

template <class T, size_t Extent = dynamic_extent>
class span {
  template <class Container>
  using ElementOf = std::remove_pointer_t<decltype(void(std::size(std::declval<Container&>())),
                                                   std::data(std::declval<Container&>()))>;

 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using reverse_iterator = std::reverse_iterator<T*>;
  static constexpr size_t extent = Extent;

  constexpr span() noexcept = default;
  constexpr span(T* first, size_t count) : data_(first), size_(count) {}
  template <class End, detail::Requires<std::is_convertible_v<End, T*> && std::is_pointer_v<End>> = 0>
  constexpr span(T* first, End last) : span(first, size_t(last - first)) {}
  template <class Container, detail::Requires<std::is_convertible_v<ElementOf<Container> (*)[], T (*)[]>> = 0>
  constexpr span(Container&& container) : span(std::data(container), std::size(container)) {}

  constexpr T* data() const noexcept { return data_; }
  constexpr size_t size() const noexcept { return Extent == dynamic_extent ? size_ : Extent; }
  constexpr size_t size_bytes() const noexcept { return size() * sizeof(T); }
  constexpr bool empty() const noexcept { return size() == 0; }
  constexpr T& operator[](size_t index) const { return data_[index]; }
  constexpr T& front() const { return data_[0]; }
  constexpr T& back() const { return data_[size() - 1]; }
  constexpr iterator begin() const noexcept { return data_; }
  constexpr iterator end() const noexcept { return data_ + size(); }
  constexpr reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }

  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {data_ + offset, count == dynamic_extent ? size() - offset : count};
  }
  constexpr span<T> first(size_t count) const { return subspan(0, count); }
  constexpr span<T> last(size_t count) const { return subspan(size() - count); }

  template <size_t Offset, size_t Count = dynamic_extent>
  constexpr auto subspan() const {
    constexpr size_t rest = Extent == dynamic_extent ? dynamic_extent : Extent - Offset;
    return span<T, Count == dynamic_extent ? rest : Count>(subspan(Offset, Count));
  }
  template <size_t Count>
  constexpr span<T, Count> first() const {
    return first(Count);
  }
  template <size_t Count>
  constexpr span<T, Count> last() const {
    return last(Count);
  }

 private:
  T* data_ = nullptr;
  size_t size_ = 0;
};

template <class T, size_t N>
span(T (&)[N]) -> span<T, N>;
template <class T, size_t N>
span(std::array<T, N>&) -> span<T, N>;
template <class T, size_t N>
span(const std::array<T, N>&) -> span<const T, N>;
template <class Container>
span(Container&) -> span<std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))>>;

template <class T, size_t Extent>
auto as_bytes(span<T, Extent> values) noexcept {
  return span<const std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)>(
      reinterpret_cast<const std::byte*>(values.data()), values.size_bytes());
}

template <class T, size_t Extent>
auto as_writable_bytes(span<T, Extent> values) noexcept {
  return span<std::byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)>(
      reinterpret_cast<std::byte*>(values.data()), values.size_bytes());
}

}  // namespace sycl
