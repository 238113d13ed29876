// The equivalents of CUDA's __device__, __constant__ and __managed__ variables.
#pragma once

#include <initializer_list>
#include <optional>
#include <syclcompat/detail/buffers.hpp>
#include <vector>

namespace syclcompat {

enum class memory_region { global, constant, local, usm_shared };

namespace detail {

template <memory_region Memory, class T = byte_t>
struct memory_traits {
  static constexpr bool kIsLocal = Memory == memory_region::local;
  static constexpr bool kIsConstant = Memory == memory_region::constant;
  static constexpr sycl::access_mode mode = kIsConstant ? sycl::access_mode::read : sycl::access_mode::read_write;

  using element_t = std::conditional_t<kIsConstant, const T, T>;
  using value_t = std::remove_cv_t<T>;
  using pointer_t = element_t*;
  template <std::size_t Dimension = 1>
  using accessor_t =
      std::conditional_t<kIsLocal, sycl::local_accessor<T, Dimension>, sycl::accessor<value_t, Dimension, mode>>;
};

/// The untyped storage of a device_memory. It is allocated and initialised when its address is first needed.
class Variable {
 public:
  Variable(std::size_t bytes, Storage storage, sycl::queue queue);
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable();

  /// Sets part of the initial value, of which the rest is 0. Throws errc::invalid if `bytes` exceeds `limit`, or the
  /// part ends beyond the variable.
  void set_initial(std::size_t offset, const void* values, std::size_t bytes, std::size_t limit);

  /// Throws errc::memory_allocation if the memory cannot be allocated.
  void* address(const sycl::queue& queue);
  void* address() { return address(queue_); }
  std::size_t size() const { return bytes_; }

  /// Makes the variable refer to memory that the caller owns, and frees any of its own.
  void borrow(void* address, std::size_t bytes);

 private:
  std::size_t bytes_;
  Storage storage_;
  sycl::queue queue_;
  std::vector<byte_t> initial_;
  void* address_ = nullptr;
  std::optional<sycl::queue> owner_;  // The queue that allocated the memory. Empty if the variable owns none.
};

}  // namespace detail

/// A pointer and a range that index like a C array.
template <class T, memory_region Memory, std::size_t Dimension>
class accessor {
  static_assert(Dimension == 2 || Dimension == 3, "one dimension needs only a pointer");

 public:
  using memory_t = detail::memory_traits<Memory, T>;
  using element_t = typename memory_t::element_t;
  using pointer_t = typename memory_t::pointer_t;
  using accessor_t = typename memory_t::template accessor_t<Dimension>;

  accessor(pointer_t data, const sycl::range<Dimension>& extent) : data_(data), extent_(extent) {}
  accessor(const accessor_t& source) : accessor(source, source.get_range()) {}
  accessor(const accessor_t& source, const sycl::range<Dimension>& extent)
      : accessor(source.template get_multi_ptr<sycl::access::decorated::no>().get(), extent) {}

  auto operator[](std::size_t index) const {
    if constexpr (Dimension == 2) {
      return data_ + index * extent_[1];
    } else {
      return accessor<T, Memory, 2>(data_ + index * extent_[1] * extent_[2], {extent_[1], extent_[2]});
    }
  }

  pointer_t get_ptr() const { return data_; }

 private:
  pointer_t data_;
  sycl::range<Dimension> extent_;
};

template <class T, memory_region Memory, std::size_t Dimension>
class device_memory {
  static_assert(Memory != memory_region::local, "local memory comes from local_mem or a local_accessor");
  static constexpr bool kInBuffer = detail::kDeviceStorage == detail::Storage::buffer;
  static constexpr detail::Storage kStorage =
      Memory == memory_region::usm_shared && !kInBuffer ? detail::Storage::shared : detail::kDeviceStorage;

 public:
  using accessor_t = typename detail::memory_traits<Memory, T>::template accessor_t<Dimension>;
  using value_t = std::remove_cv_t<T>;
  using syclcompat_accessor_t = accessor<T, Memory, Dimension>;

  device_memory(sycl::queue queue = get_default_queue()) : device_memory(sycl::range<Dimension>() + 1, queue) {}

  device_memory(const sycl::range<Dimension>& extent, sycl::queue queue = get_default_queue())
      : extent_(extent), variable_(extent.size() * sizeof(T), kStorage, queue) {}

  template <class... Sizes, sycl::detail::Requires<sizeof...(Sizes) == Dimension &&
                                                   (std::is_convertible_v<Sizes, std::size_t> && ...)> = 0>
  device_memory(Sizes... sizes) : device_memory(sycl::range<Dimension>(sizes...)) {}

  device_memory(const sycl::range<Dimension>& extent, std::initializer_list<value_t> values,
                sycl::queue queue = get_default_queue())
      : device_memory(extent, queue) {
    variable_.set_initial(0, values.begin(), values.size() * sizeof(T), get_size());
  }

  template <std::size_t D = Dimension, sycl::detail::Requires<D == 2> = 0>
  device_memory(const sycl::range<Dimension>& extent, std::initializer_list<std::initializer_list<value_t>> rows,
                sycl::queue queue = get_default_queue())
      : device_memory(extent, queue) {
    const std::size_t pitch = extent[1] * sizeof(T);
    for (const auto& row : rows) {
      variable_.set_initial((&row - rows.begin()) * pitch, row.begin(), row.size() * sizeof(T), pitch);
    }
  }

  void init() { get_ptr(); }
  void init(sycl::queue queue) { get_ptr(queue); }
  value_t* get_ptr() { return static_cast<value_t*>(variable_.address()); }
  value_t* get_ptr(sycl::queue queue) { return static_cast<value_t*>(variable_.address(queue)); }
  std::size_t get_size() const { return variable_.size(); }
  void assign(value_t* memory, std::size_t bytes) { variable_.borrow(memory, bytes); }

  template <std::size_t D = Dimension, sycl::detail::Requires<D == 1> = 0>
  T& operator[](std::size_t index) {
    return (kInBuffer ? get_host_ptr<T>(get_ptr()) : get_ptr())[index];
  }

  auto get_access([[maybe_unused]] sycl::handler& handler) {
    if constexpr (kInBuffer) {
      auto elements = get_buffer(get_ptr()).template reinterpret<value_t, Dimension>(extent_);
      return accessor_t(elements, handler);
    } else {
      return syclcompat_accessor_t(get_ptr(), extent_);
    }
  }

 private:
  sycl::range<Dimension> extent_;
  detail::Variable variable_;
};

template <class T, memory_region Memory>
class device_memory<T, Memory, 0> : public device_memory<T, Memory, 1> {
 public:
  using base = device_memory<T, Memory, 1>;
  using accessor_t = typename detail::memory_traits<Memory, T>::template accessor_t<0>;

  device_memory(sycl::queue queue = get_default_queue()) : base(queue) {}
  device_memory(const typename base::value_t& value, sycl::queue queue = get_default_queue())
      : base(sycl::range<1>(1), {value}, queue) {}

  accessor_t get_access(sycl::handler& handler) {
    auto element = get_buffer<typename base::value_t>(this->get_ptr());
    return accessor_t(element, handler);
  }
};

template <class T, std::size_t Dimension>
using global_memory = device_memory<T, memory_region::global, Dimension>;
template <class T, std::size_t Dimension>
using constant_memory = device_memory<T, memory_region::constant, Dimension>;
template <class T, std::size_t Dimension>
using shared_memory = device_memory<T, memory_region::usm_shared, Dimension>;

}  // namespace syclcompat
