// What all accessors share: subscripts and iterators over a box of elements.
#pragma once

#include <iterator>
#include <sycl/access.hpp>
#include <sycl/id.hpp>

namespace sycl {

template <class ElementType, access::address_space Space, access::decorated DecorateAddress>
class multi_ptr;
template <class T, access::address_space AddressSpace>
class atomic;

namespace detail {

/// Iterates in row-major order over a box of size `extent` within an array of size `whole`.
template <class T, int Dimensions>
class BoxIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  BoxIterator() = default;
  BoxIterator(T* first, const range<Dimensions>& extent, const range<Dimensions>& whole, difference_type position)
      : first_(first), extent_(extent), whole_(whole), position_(position) {}
  operator BoxIterator<const T, Dimensions>() const { return {first_, extent_, whole_, position_}; }

  T& operator[](difference_type distance) const {
    return first_[linearize(delinearize(position_ + distance, extent_), whole_)];
  }
  T& operator*() const { return (*this)[0]; }
  T* operator->() const { return &**this; }

  BoxIterator& operator+=(difference_type distance) {
    position_ += distance;
    return *this;
  }
  BoxIterator& operator-=(difference_type distance) { return *this += -distance; }
  BoxIterator& operator++() { return *this += 1; }
  BoxIterator& operator--() { return *this -= 1; }
  BoxIterator operator++(int) { return ++*this - 1; }
  BoxIterator operator--(int) { return --*this + 1; }

  friend BoxIterator operator+(BoxIterator at, difference_type distance) { return at += distance; }
  friend BoxIterator operator+(difference_type distance, BoxIterator at) { return at += distance; }
  friend BoxIterator operator-(BoxIterator at, difference_type distance) { return at -= distance; }
  friend difference_type operator-(const BoxIterator& left, const BoxIterator& right) {
    return left.position_ - right.position_;
  }
  friend bool operator==(const BoxIterator& left, const BoxIterator& right) { return left - right == 0; }
  friend bool operator!=(const BoxIterator& left, const BoxIterator& right) { return left - right != 0; }
  friend bool operator<(const BoxIterator& left, const BoxIterator& right) { return left - right < 0; }
  friend bool operator>(const BoxIterator& left, const BoxIterator& right) { return left - right > 0; }
  friend bool operator<=(const BoxIterator& left, const BoxIterator& right) { return left - right <= 0; }
  friend bool operator>=(const BoxIterator& left, const BoxIterator& right) { return left - right >= 0; }

 private:
  T* first_ = nullptr;
  range<Dimensions> extent_;
  range<Dimensions> whole_;
  difference_type position_ = 0;
};

/// The result of a subscript: a reference, or a sycl::atomic in SYCL 1.2.1's atomic mode.
template <class T, access_mode Mode, access::address_space Space>
struct ElementAccess {
  using Element = T;
  using Result = T&;
  static Result at(T* element) { return *element; }
};

template <class T, access::address_space Space>
struct ElementAccess<T, access_mode::atomic, Space> {
  using Element = T;
  using Result = atomic<T, Space>;
  static Result at(T* element) { return Result(multi_ptr<T, Space, access::decorated::legacy>(element)); }
};

/// The intermediate result of chained subscripts, such as acc[i] in acc[i][j].
template <class Elements, int Remaining>
struct Slice {
  typename Elements::Element* first;
  size_t row_length;  // The size of the last dimension.

  decltype(auto) operator[](size_t index) const {
    if constexpr (Remaining == 1) {
      return Elements::at(first + index);
    } else {
      return Slice<Elements, 1>{first + index * row_length, row_length};
    }
  }
};

constexpr int at_least_one(int dimensions) { return dimensions == 0 ? 1 : dimensions; }

/// The base of all accessors. `Derived` provides __first(), the address of the first accessible element, and __whole(),
/// the size of the whole array.
template <class Derived, class T, int Dimensions, access_mode Mode, access::address_space Space>
class View {
  static constexpr int kRank = at_least_one(Dimensions);
  using Elements = ElementAccess<T, Mode, Space>;

  struct NotAScalar {};

 public:
  using value_type = T;
  using reference = T&;
  using const_reference = const T&;
  using iterator = std::conditional_t<kRank == 1, T*, BoxIterator<T, kRank>>;
  using const_iterator = std::conditional_t<kRank == 1, const T*, BoxIterator<const T, kRank>>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = size_t;

  range<kRank> get_range() const { return extent_; }
  size_t size() const noexcept { return extent_.size(); }
  size_t byte_size() const noexcept { return size() * sizeof(T); }
  size_t max_size() const noexcept { return PTRDIFF_MAX / sizeof(T); }
  bool empty() const noexcept { return size() == 0; }
  size_t get_count() const { return size(); }
  size_t get_size() const { return byte_size(); }

  operator std::conditional_t<Dimensions == 0, typename Elements::Result, NotAScalar>() const {
    return Elements::at(first());
  }

  typename Elements::Result operator[](const id<kRank>& index) const {
    return Elements::at(first() + linearize(index, whole()));
  }

  // This is a template because an item<1> converts to both id<1> and size_t, which would be ambiguous.
  template <class Index, Requires<Dimensions == 1 && std::is_convertible_v<const Index&, size_t>> = 0>
  typename Elements::Result operator[](const Index& index) const {
    return Elements::at(first() + static_cast<size_t>(index));
  }

  template <int D = Dimensions, Requires<(D > 1)> = 0>
  Slice<Elements, D - 1> operator[](size_t index) const {
    return {first() + index * whole()[1] * (D == 3 ? whole()[D - 1] : 1), whole()[D - 1]};
  }

  iterator begin() const noexcept {
    if constexpr (kRank == 1) {
      return first();
    } else {
      return {first(), extent_, whole(), 0};
    }
  }
  iterator end() const noexcept { return begin() + size(); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
  const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }

 protected:
  View() = default;
  explicit View(const range<kRank>& extent) : extent_(extent) {}

 private:
  T* first() const { return static_cast<const Derived*>(this)->__first(); }
  range<kRank> whole() const { return static_cast<const Derived*>(this)->__whole(); }

  range<kRank> extent_;
};

// The members that each accessor class must define itself, because they name its own type.
#define HEDDLE_SYCL_ACCESSOR_MEMBERS(name)                                                                        \
  void swap(name& other) { std::swap(*this, other); }                                                             \
  template <class Value, class Self = name,                                                                       \
            detail::Requires<Self::__has_no_dimensions && !std::is_same_v<std::decay_t<Value>, Self>> = 0,        \
            class = decltype(std::declval<typename Self::reference>() = std::declval<Value>())>                   \
  const name& operator=(Value&& value) const {                                                                    \
    *this->__first() = static_cast<Value&&>(value);                                                               \
    return *this;                                                                                                 \
  }                                                                                                               \
  static constexpr bool __has_no_dimensions = Dimensions == 0;                                                    \
  friend bool operator==(const name& left, const name& right) { return left.__identity() == right.__identity(); } \
  friend bool operator!=(const name& left, const name& right) { return !(left == right); }

}  // namespace detail
}  // namespace sycl
