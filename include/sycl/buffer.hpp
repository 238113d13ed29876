// sycl::buffer and its properties.
#pragma once

#include <algorithm>
#include <iterator>
#include <mutex>
#include <sycl/access.hpp>
#include <sycl/context.hpp>
#include <sycl/id.hpp>

namespace sycl {

class handler;

namespace property::buffer {

struct use_host_ptr : detail::Property<detail::PropertyKey::use_host_ptr> {};

class use_mutex : public detail::Property<detail::PropertyKey::use_mutex> {
 public:
  use_mutex(std::mutex& mutexRef) : mutex_(&mutexRef) {}
  std::mutex* get_mutex_ptr() const { return mutex_; }

 private:
  std::mutex* mutex_;
};

class context_bound : public detail::Property<detail::PropertyKey::context_bound> {
 public:
  context_bound(context boundContext) : context_(std::move(boundContext)) {}
  context get_context() const { return context_; }

 private:
  context context_;
};

}  // namespace property::buffer

template <class T>
using buffer_allocator = std::allocator<T>;

namespace detail {

/// The alignment of a buffer's memory, and so the most that an element type may require.
inline constexpr size_t kBufferAlignment = 128;

struct BufferState;
struct Reinterpreted {};

/// The part of a buffer that does not depend on its element type. The library implements it.
class BufferBase : public HasProperties<BufferBase> {
 public:
  size_t byte_size() const noexcept;
  size_t get_size() const noexcept { return byte_size(); }
  bool is_sub_buffer() const;
  void set_write_back(bool flag = true);

  const property_list& __properties() const;
  const void* __identity() const { return state_.get(); }

 protected:
  friend Access;

  /// A buffer whose contents are uninitialised.
  BufferBase(const range<3>& count, size_t element_bytes, const property_list& properties);
  /// A sub-buffer. Throws errc::invalid unless the box is contiguous and lies within `whole`.
  BufferBase(const BufferBase& parent, const range<3>& whole, const id<3>& origin, const range<3>& count,
             size_t element_bytes);

  /// Uses the program's memory as the host's copy. The final contents are written back to it.
  void borrow(std::shared_ptr<void> memory);
  /// Gives the buffer host memory of its own, and returns the address for the constructor to fill. Allocates it if
  /// `memory` is null.
  void* own(std::shared_ptr<void> memory);
  /// `write` receives the final contents. If it is empty, nothing is written back.
  void set_destination(std::function<void(const void*)> write);

  std::shared_ptr<BufferState> state_;
};

template <class Iterator, class = void>
inline constexpr bool kIsIterator = false;
template <class Iterator>
inline constexpr bool kIsIterator<Iterator, std::void_t<typename std::iterator_traits<Iterator>::iterator_category>> =
    true;

template <class Container>
using DataPointer = decltype(void(std::size(std::declval<Container&>())), std::data(std::declval<Container&>()));

}  // namespace detail

template <class T, int Dimensions = 1, class AllocatorT = buffer_allocator<std::remove_const_t<T>>>
class buffer : public detail::BufferBase {
  using Element = std::remove_const_t<T>;
  using Range = range<Dimensions>;
  static_assert(alignof(T) <= detail::kBufferAlignment, "a buffer's elements may be aligned to at most 128 bytes");

  template <class Container>
  using IfContainer =
      detail::Requires<Dimensions == 1 && std::is_convertible_v<detail::DataPointer<Container>, const T*>>;
  template <class Iterator>
  using IfIterator = detail::Requires<Dimensions == 1 && detail::kIsIterator<Iterator>>;

 public:
  using value_type = T;
  using reference = value_type&;
  using const_reference = const value_type&;
  using allocator_type = AllocatorT;

  buffer(const Range& bufferRange, const property_list& propList = {}) : buffer(bufferRange, AllocatorT(), propList) {}
  buffer(const Range& bufferRange, AllocatorT allocator, const property_list& propList = {})
      : BufferBase(detail::widen(bufferRange, 1), sizeof(T), propList), range_(bufferRange), allocator_(allocator) {}

  buffer(Element* hostData, const Range& bufferRange, const property_list& propList = {})
      : buffer(hostData, bufferRange, AllocatorT(), propList) {}
  buffer(Element* hostData, const Range& bufferRange, AllocatorT allocator, const property_list& propList = {})
      : buffer(bufferRange, allocator, propList) {
    borrow({std::shared_ptr<void>(), hostData});
  }

  // This is a template so that a null pointer is not ambiguous: it selects the non-template overload above.
  template <class = void>
  buffer(const T* hostData, const Range& bufferRange, const property_list& propList = {})
      : buffer(hostData, bufferRange, AllocatorT(), propList) {}
  template <class = void>
  buffer(const T* hostData, const Range& bufferRange, AllocatorT allocator, const property_list& propList = {})
      : buffer(bufferRange, allocator, propList) {
    if (hostData != nullptr) __builtin_memcpy(static_cast<void*>(allocate()), hostData, byte_size());
  }

  buffer(const std::shared_ptr<T>& hostData, const Range& bufferRange, const property_list& propList = {})
      : buffer(hostData, bufferRange, AllocatorT(), propList) {}
  buffer(const std::shared_ptr<T>& hostData, const Range& bufferRange, AllocatorT allocator,
         const property_list& propList = {})
      : buffer(hostData.get(), bufferRange, allocator, propList) {
    if constexpr (!std::is_const_v<T>) borrow(hostData);
  }

  buffer(const std::shared_ptr<T[]>& hostData, const Range& bufferRange, const property_list& propList = {})
      : buffer(hostData, bufferRange, AllocatorT(), propList) {}
  buffer(const std::shared_ptr<T[]>& hostData, const Range& bufferRange, AllocatorT allocator,
         const property_list& propList = {})
      : buffer(std::shared_ptr<T>(hostData, hostData.get()), bufferRange, allocator, propList) {}

  template <class Container, IfContainer<Container> = 0>
  buffer(Container& container, const property_list& propList = {}) : buffer(container, AllocatorT(), propList) {}
  template <class Container, IfContainer<Container> = 0>
  buffer(Container& container, AllocatorT allocator, const property_list& propList = {})
      : buffer(std::data(container), Range(std::size(container)), allocator, propList) {}

  template <class InputIterator, IfIterator<InputIterator> = 0>
  buffer(InputIterator first, InputIterator last, const property_list& propList = {})
      : buffer(first, last, AllocatorT(), propList) {}
  template <class InputIterator, IfIterator<InputIterator> = 0>
  buffer(InputIterator first, InputIterator last, AllocatorT allocator, const property_list& propList = {})
      : buffer(Elements{std::vector<Element>(first, last)}, allocator, propList) {}

  buffer(buffer& b, const id<Dimensions>& baseIndex, const Range& subRange)
      : BufferBase(b, detail::widen(b.range_, 1), detail::widen(baseIndex, 0), detail::widen(subRange, 1), sizeof(T)),
        range_(subRange),
        allocator_(b.allocator_) {}

  Range get_range() const { return range_; }
  size_t size() const noexcept { return range_.size(); }
  size_t get_count() const noexcept { return size(); }
  AllocatorT get_allocator() const { return allocator_; }

  template <access_mode Mode = access_mode::read_write, target Targ = target::device>
  accessor<T, Dimensions, Mode, Targ> get_access(handler& commandGroupHandler) {
    return {*this, commandGroupHandler};
  }
  template <access_mode Mode = access_mode::read_write, target Targ = target::device>
  accessor<T, Dimensions, Mode, Targ> get_access(handler& commandGroupHandler, Range accessRange,
                                                 id<Dimensions> accessOffset = {}) {
    return {*this, commandGroupHandler, accessRange, accessOffset};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access() {
    return {*this};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access(Range accessRange, id<Dimensions> accessOffset = {}) {
    return {*this, accessRange, accessOffset};
  }
  template <class... Arguments>
  auto get_access(Arguments&&... arguments) {
    return accessor(*this, std::forward<Arguments>(arguments)...);
  }
  template <class... Arguments>
  auto get_host_access(Arguments&&... arguments) {
    return host_accessor(*this, std::forward<Arguments>(arguments)...);
  }

  template <class Destination = std::nullptr_t>
  void set_final_data(Destination finalData = nullptr) {
    if constexpr (std::is_null_pointer_v<Destination>) {
      set_destination({});
    } else if constexpr (std::is_pointer_v<Destination>) {
      if (finalData == nullptr) return set_destination({});
      set_destination([finalData, bytes = byte_size()](const void* data) {
        __builtin_memmove(static_cast<void*>(finalData), data, bytes);
      });
    } else if constexpr (detail::kIsIterator<Destination>) {
      set_destination([finalData, count = size()](const void* data) {
        std::copy_n(static_cast<const T*>(data), count, finalData);
      });
    } else {
      set_destination([weak = std::weak_ptr(finalData), bytes = byte_size()](const void* data) {
        if (const auto memory = weak.lock()) __builtin_memmove(static_cast<void*>(memory.get()), data, bytes);
      });
    }
  }

  template <class ReinterpretT, int ReinterpretDim>
  auto reinterpret(range<ReinterpretDim> reinterpretRange) const {
    if (reinterpretRange.size() * sizeof(ReinterpretT) != byte_size()) {
      detail::throw_error(errc::invalid, "a reinterpreted buffer must have the same size in bytes");
    }
    using Allocator =
        typename std::allocator_traits<AllocatorT>::template rebind_alloc<std::remove_const_t<ReinterpretT>>;
    return buffer<ReinterpretT, ReinterpretDim, Allocator>(*this, reinterpretRange, Allocator(allocator_),
                                                           detail::Reinterpreted());
  }

  template <class ReinterpretT, int ReinterpretDim = Dimensions>
  auto reinterpret() const {
    if constexpr (ReinterpretDim == 1) {
      return reinterpret<ReinterpretT>(range<1>(byte_size() / sizeof(ReinterpretT)));
    } else {
      static_assert(ReinterpretDim == Dimensions && sizeof(ReinterpretT) == sizeof(T), "this needs a range");
      return reinterpret<ReinterpretT>(range_);
    }
  }

  friend bool operator==(const buffer& left, const buffer& right) { return left.state_ == right.state_; }
  friend bool operator!=(const buffer& left, const buffer& right) { return !(left == right); }

 private:
  template <class, int, class>
  friend class buffer;

  /// A copy of an iterator range. An input iterator can be read only once, but the length is needed first.
  struct Elements {
    std::vector<Element> values;
  };

  buffer(const Elements& elements, AllocatorT allocator, const property_list& propList)
      : buffer(Range(elements.values.size()), allocator, propList) {
    std::uninitialized_copy(elements.values.begin(), elements.values.end(), allocate());
  }

  buffer(const BufferBase& original, const Range& extent, AllocatorT allocator, detail::Reinterpreted)
      : BufferBase(original), range_(extent), allocator_(allocator) {}

  Element* allocate() {
    if constexpr (std::is_same_v<AllocatorT, buffer_allocator<Element>>) {
      return static_cast<Element*>(own(nullptr));
    } else {
      auto release = [allocator = allocator_, count = size()](auto* memory) mutable {
        allocator.deallocate(memory, count);
      };
      return static_cast<Element*>(own({allocator_.allocate(size()), release}));
    }
  }

  Range range_;
  AllocatorT allocator_;
};

template <class InputIterator, class AllocatorT, detail::Requires<detail::kIsIterator<InputIterator>> = 0,
          class = typename AllocatorT::value_type>
buffer(InputIterator, InputIterator, AllocatorT, const property_list& = {})
    -> buffer<typename std::iterator_traits<InputIterator>::value_type, 1, AllocatorT>;
template <class InputIterator>
buffer(InputIterator, InputIterator, const property_list& = {})
    -> buffer<typename std::iterator_traits<InputIterator>::value_type, 1>;
template <class T, int Dimensions, class AllocatorT, class = typename AllocatorT::value_type>
buffer(const T*, const range<Dimensions>&, AllocatorT, const property_list& = {}) -> buffer<T, Dimensions, AllocatorT>;
template <class T, int Dimensions>
buffer(const T*, const range<Dimensions>&, const property_list& = {}) -> buffer<T, Dimensions>;
template <class Container, class AllocatorT, class = detail::DataPointer<Container>,
          class = typename AllocatorT::value_type>
buffer(Container&, AllocatorT, const property_list& = {}) -> buffer<typename Container::value_type, 1, AllocatorT>;
template <class Container, class = detail::DataPointer<Container>>
buffer(Container&, const property_list& = {}) -> buffer<typename Container::value_type, 1>;

template <class T, int Dimensions, class AllocatorT>
struct is_property_of<property::buffer::use_host_ptr, buffer<T, Dimensions, AllocatorT>> : std::true_type {};
template <class T, int Dimensions, class AllocatorT>
struct is_property_of<property::buffer::use_mutex, buffer<T, Dimensions, AllocatorT>> : std::true_type {};
template <class T, int Dimensions, class AllocatorT>
struct is_property_of<property::buffer::context_bound, buffer<T, Dimensions, AllocatorT>> : std::true_type {};

}  // namespace sycl

template <class T, int Dimensions, class AllocatorT>
struct std::hash<sycl::buffer<T, Dimensions, AllocatorT>> : sycl::detail::HashByIdentity {};
