// SYCL 2020's sampled and unsampled images.
#pragma once

#include <sycl/buffer.hpp>
#include <sycl/detail/texels.hpp>

namespace sycl {

// An image keeps its texels in a buffer, so it has the buffer's properties.
namespace property::image {
using buffer::context_bound;
using buffer::use_host_ptr;
using buffer::use_mutex;
}  // namespace property::image

enum class image_target { device, host_task };
using image_allocator = std::allocator<std::byte>;

template <class DataT, int Dimensions, access_mode AccessMode, image_target AccessTarget = image_target::device>
class unsampled_image_accessor;
template <class DataT, int Dimensions = 1, access_mode AccessMode = detail::kDefaultMode<DataT>>
class host_unsampled_image_accessor;
template <class DataT, int Dimensions, image_target AccessTarget = image_target::device>
class sampled_image_accessor;
template <class DataT, int Dimensions>
class host_sampled_image_accessor;

namespace detail {

template <int Dimensions, class AllocatorT>
class Image : public HasProperties<Image<Dimensions, AllocatorT>> {
 public:
  using Pitch = range<Dimensions == 1 ? 1 : Dimensions - 1>;

  range<Dimensions> get_range() const {
    return range<Dimensions>::__generate([&](int at) { return layout_.sizes[at]; });
  }
  Pitch get_pitch() const {
    return Pitch::__generate([&](int at) { return layout_.pitches[at + 1]; });
  }
  size_t size() const noexcept { return get_range().size(); }
  size_t byte_size() const noexcept { return layout_.byte_size(); }
  AllocatorT get_allocator() const { return allocator_; }

  friend bool operator==(const Image& left, const Image& right) { return left.state_ == right.state_; }
  friend bool operator!=(const Image& left, const Image& right) { return !(left == right); }

  const ImageLayout& __layout() const { return layout_; }
  const property_list& __properties() const { return state_.__properties(); }
  const void* __identity() const { return state_.__identity(); }

 protected:
  friend Access;

  /// `memory` is any host data argument that a buffer of bytes accepts.
  template <class Memory>
  Image(const Memory& memory, TexelFormat format, const range<Dimensions>& extent, const Pitch& pitch,
        AllocatorT allocator, const property_list& properties)
      : layout_(format, range<3>::__generate([&](int at) { return at < Dimensions ? extent[at] : 1; }),
                range<2>::__generate([&](int at) { return at < Dimensions - 1 ? pitch[at] : 0; })),
        allocator_(allocator),
        state_(memory, layout_.byte_size(), properties) {}

  ImageLayout layout_;
  AllocatorT allocator_;
  buffer<unsigned char> state_;
};

template <int Dimensions, class AllocatorT>
class WritableImage : public Image<Dimensions, AllocatorT> {
 public:
  /// The destination is a pointer, a weak_ptr, or null.
  template <class Destination = std::nullptr_t>
  void set_final_data(Destination finalData = nullptr) {
    static_assert(std::is_pointer_v<Destination> || !detail::kIsIterator<Destination>,
                  "an image cannot be written to an iterator");
    this->state_.set_final_data(finalData);
  }
  void set_write_back(bool flag = true) { this->state_.set_write_back(flag); }

 protected:
  using Image<Dimensions, AllocatorT>::Image;
};

}  // namespace detail

// Defines four constructors: with and without a pitch, and with and without an allocator.
#define HEDDLE_SYCL_IMAGE_CONSTRUCTORS(name, memory, format, ...)                                                \
  name(__VA_ARGS__, const range<Dimensions>& rangeRef, const property_list& propList = {})                       \
      : Base(memory, format, rangeRef, Pitch(), AllocatorT(), propList) {}                                       \
  name(__VA_ARGS__, const range<Dimensions>& rangeRef, AllocatorT allocator, const property_list& propList = {}) \
      : Base(memory, format, rangeRef, Pitch(), allocator, propList) {}                                          \
  name(__VA_ARGS__, const range<Dimensions>& rangeRef, const Pitch& pitch, const property_list& propList = {})   \
      : Base(memory, format, rangeRef, pitch, AllocatorT(), propList) {}                                         \
  name(__VA_ARGS__, const range<Dimensions>& rangeRef, const Pitch& pitch, AllocatorT allocator,                 \
       const property_list& propList = {})                                                                       \
      : Base(memory, format, rangeRef, pitch, allocator, propList) {}

template <int Dimensions = 1, class AllocatorT = image_allocator>
class unsampled_image : public detail::WritableImage<Dimensions, AllocatorT> {
  using Base = detail::WritableImage<Dimensions, AllocatorT>;
  using Pitch = typename Base::Pitch;

 public:
  HEDDLE_SYCL_IMAGE_CONSTRUCTORS(unsampled_image, static_cast<unsigned char*>(nullptr), format, image_format format)
  HEDDLE_SYCL_IMAGE_CONSTRUCTORS(unsampled_image, static_cast<unsigned char*>(hostPointer), format, void* hostPointer,
                                 image_format format)
  HEDDLE_SYCL_IMAGE_CONSTRUCTORS(unsampled_image, std::static_pointer_cast<unsigned char>(hostPointer), format,
                                 const std::shared_ptr<void>& hostPointer, image_format format)

  template <class DataT, access_mode Mode = detail::kDefaultMode<DataT>, image_target Targ = image_target::device>
  unsampled_image_accessor<DataT, Dimensions, Mode, Targ> get_access(handler& commandGroupHandler,
                                                                     const property_list& propList = {}) {
    return {*this, commandGroupHandler, propList};
  }

  template <class DataT, access_mode Mode = detail::kDefaultMode<DataT>>
  host_unsampled_image_accessor<DataT, Dimensions, Mode> get_host_access(const property_list& propList = {}) {
    return {*this, propList};
  }
};

template <int Dimensions = 1, class AllocatorT = image_allocator>
class sampled_image : public detail::Image<Dimensions, AllocatorT> {
  using Base = detail::Image<Dimensions, AllocatorT>;
  using Pitch = typename Base::Pitch;

 public:
  sampled_image(const void* hostPointer, image_format format, image_sampler sampler, const range<Dimensions>& rangeRef,
                const property_list& propList = {})
      : sampled_image(hostPointer, format, sampler, rangeRef, Pitch(), propList) {}
  sampled_image(const void* hostPointer, image_format format, image_sampler sampler, const range<Dimensions>& rangeRef,
                const Pitch& pitch, const property_list& propList = {})
      : Base(static_cast<const unsigned char*>(hostPointer), format, rangeRef, pitch, AllocatorT(), propList),
        sampler_(sampler) {}
  sampled_image(const std::shared_ptr<const void>& hostPointer, image_format format, image_sampler sampler,
                const range<Dimensions>& rangeRef, const property_list& propList = {})
      : sampled_image(hostPointer.get(), format, sampler, rangeRef, propList) {}
  sampled_image(const std::shared_ptr<const void>& hostPointer, image_format format, image_sampler sampler,
                const range<Dimensions>& rangeRef, const Pitch& pitch, const property_list& propList = {})
      : sampled_image(hostPointer.get(), format, sampler, rangeRef, pitch, propList) {}

  template <class DataT, image_target Targ = image_target::device>
  sampled_image_accessor<DataT, Dimensions, Targ> get_access(handler& commandGroupHandler,
                                                             const property_list& propList = {}) {
    return {*this, commandGroupHandler, propList};
  }

  template <class DataT>
  host_sampled_image_accessor<DataT, Dimensions> get_host_access(const property_list& propList = {}) {
    return {*this, propList};
  }

  const image_sampler& __sampler() const { return sampler_; }

 private:
  image_sampler sampler_;
};

template <class Property, int Dimensions, class AllocatorT>
struct is_property_of<Property, unsampled_image<Dimensions, AllocatorT>> : is_property_of<Property, buffer<char>> {};
template <class Property, int Dimensions, class AllocatorT>
struct is_property_of<Property, sampled_image<Dimensions, AllocatorT>> : is_property_of<Property, buffer<char>> {};

}  // namespace sycl

template <int Dimensions, class AllocatorT>
struct std::hash<sycl::unsampled_image<Dimensions, AllocatorT>> : sycl::detail::HashByIdentity {};
template <int Dimensions, class AllocatorT>
struct std::hash<sycl::sampled_image<Dimensions, AllocatorT>> : sycl::detail::HashByIdentity {};
