// sycl::multi_ptr. It holds an ordinary pointer for every address space, and the kernel compiler infers the space.
#pragma once

#include <cstddef>
#include <iterator>
#include <sycl/access.hpp>
#include <sycl/detail/device_code.hpp>
#include <type_traits>

namespace sycl {

template <class T>
struct remove_decoration {
  using type = T;
};
template <class T>
using remove_decoration_t = T;

// Comparisons and differences are the built-in ones, through the conversion to a pointer.
template <class ElementType, access::address_space Space, access::decorated DecorateAddress = access::decorated::legacy>
class multi_ptr {
  static constexpr bool kIsLegacy = DecorateAddress == access::decorated::legacy;
  static constexpr bool kIsGeneric = Space == access::address_space::generic_space;

  template <class T, access::address_space from>
  static constexpr bool kMayHold = std::is_convertible_v<T*, ElementType*> && (from == Space || kIsGeneric);

  static constexpr access::address_space space_of(target where) {
    return where == target::local             ? access::address_space::local_space
           : where == target::constant_buffer ? access::address_space::constant_space
                                              : access::address_space::global_space;
  }

 public:
  static constexpr bool is_decorated = DecorateAddress == access::decorated::yes;
  static constexpr access::address_space address_space = Space;

  using value_type = ElementType;
  using element_type = ElementType;
  using pointer = ElementType*;
  using reference = std::add_lvalue_reference_t<ElementType>;
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;
  using pointer_t = pointer;
  using const_pointer_t = const ElementType*;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const ElementType>;

  multi_ptr() = default;
  multi_ptr(std::nullptr_t) {}
  template <bool legacy = kIsLegacy, detail::Requires<legacy> = 0>
  multi_ptr(pointer address) : address_(address) {}
  template <bool legacy = kIsLegacy, detail::Requires<!legacy> = 0>
  explicit multi_ptr(pointer address) : address_(address) {}

  template <class T, access::address_space from, access::decorated decoration, detail::Requires<kMayHold<T, from>> = 0>
  multi_ptr(multi_ptr<T, from, decoration> other) : address_(other.get()) {}

  // The explicit conversions: from the generic address space, or from void.
  template <class T, access::address_space from, access::decorated decoration,
            detail::Requires<!kMayHold<T, from> && (from == Space || from == access::address_space::generic_space)> = 0,
            class = decltype(static_cast<pointer>(std::declval<T*>()))>
  explicit multi_ptr(multi_ptr<T, from, decoration> other) : address_(static_cast<pointer>(other.get())) {}

  template <class T, int dimensions, access_mode mode, target where, access::placeholder placeholder,
            detail::Requires<kMayHold<std::remove_const_t<T>, space_of(where)>> = 0>
  multi_ptr(const accessor<T, dimensions, mode, where, placeholder>& source)
      : address_(const_cast<std::remove_const_t<T>*>(static_cast<const T*>(source.get_pointer()))) {}

  template <class T, int dimensions, detail::Requires<kMayHold<T, access::address_space::local_space>> = 0>
  multi_ptr(const local_accessor<T, dimensions>& source) : address_(static_cast<T*>(source.get_pointer())) {}

  pointer get() const { return address_; }
  pointer get_raw() const { return address_; }
  pointer get_decorated() const { return address_; }
  operator pointer() const { return address_; }
  pointer operator->() const { return address_; }
  reference operator*() const { return *address_; }
  reference operator[](difference_type index) const { return address_[index]; }
  void prefetch(std::size_t) const {}  // Only a hint, so it does nothing.

  multi_ptr& operator+=(difference_type count) { return *this = *this + count; }
  multi_ptr& operator-=(difference_type count) { return *this = *this - count; }
  multi_ptr& operator++() { return *this += 1; }
  multi_ptr& operator--() { return *this -= 1; }
  multi_ptr operator++(int) { return multi_ptr(address_++); }
  multi_ptr operator--(int) { return multi_ptr(address_--); }
  multi_ptr operator+(difference_type count) const { return multi_ptr(address_ + count); }
  multi_ptr operator-(difference_type count) const { return multi_ptr(address_ - count); }

 private:
  pointer address_ = nullptr;
};

template <class T, int dimensions, access_mode mode, access::placeholder placeholder>
multi_ptr(accessor<T, dimensions, mode, target::device, placeholder>)
    -> multi_ptr<std::conditional_t<mode == access_mode::read, const T, T>, access::address_space::global_space,
                 access::decorated::no>;
template <class T, int dimensions, access_mode mode, access::placeholder placeholder>
multi_ptr(accessor<T, dimensions, mode, target::constant_buffer, placeholder>)
    -> multi_ptr<const T, access::address_space::constant_space, access::decorated::no>;
template <class T, int dimensions, access_mode mode, access::placeholder placeholder>
multi_ptr(accessor<T, dimensions, mode, target::local, placeholder>)
    -> multi_ptr<T, access::address_space::local_space, access::decorated::no>;
template <class T, int dimensions>
multi_ptr(local_accessor<T, dimensions>) -> multi_ptr<T, access::address_space::local_space, access::decorated::no>;

#define HEDDLE_POINTER_NAMES(space)                                                                    \
  template <class T, access::decorated IsDecorated = access::decorated::legacy>                        \
  using space##_ptr = multi_ptr<T, access::address_space::space##_space, IsDecorated>;                 \
  template <class T>                                                                                   \
  using raw_##space##_ptr = multi_ptr<T, access::address_space::space##_space, access::decorated::no>; \
  template <class T>                                                                                   \
  using decorated_##space##_ptr = multi_ptr<T, access::address_space::space##_space, access::decorated::yes>;
HEDDLE_POINTER_NAMES(global)
HEDDLE_POINTER_NAMES(local)
HEDDLE_POINTER_NAMES(private)
HEDDLE_POINTER_NAMES(generic)
#undef HEDDLE_POINTER_NAMES

template <class T>
using constant_ptr = multi_ptr<T, access::address_space::constant_space, access::decorated::legacy>;

/// In a kernel, returns null if the pointer is not in `Space`.
template <access::address_space Space, access::decorated DecorateAddress, class ElementType>
multi_ptr<ElementType, Space, DecorateAddress> address_space_cast(ElementType* pointer) {
#ifdef __SYCL_DEVICE_ONLY__
  constexpr int kWanted = Space == access::address_space::local_space     ? __heddle_space_shared
                          : Space == access::address_space::private_space ? __heddle_space_private
                                                                          : __heddle_space_global;
  if constexpr (Space != access::address_space::generic_space) {
    if (__heddle_space_of(const_cast<const std::remove_cv_t<ElementType>*>(pointer)) != kWanted) return nullptr;
  }
#endif
  return multi_ptr<ElementType, Space, DecorateAddress>(pointer);
}

template <class ElementType, access::address_space Space, access::decorated DecorateAddress = access::decorated::legacy>
multi_ptr<ElementType, Space, DecorateAddress> make_ptr(ElementType* pointer) {
  return multi_ptr<ElementType, Space, DecorateAddress>(pointer);
}

}  // namespace sycl
