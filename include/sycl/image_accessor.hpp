// The accessors of SYCL 2020's images.
#pragma once

#include <sycl/accessor.hpp>
#include <sycl/image.hpp>

namespace sycl {
namespace detail {

constexpr target target_of(image_target where) {
  return where == image_target::device ? target::device : target::host_task;
}

template <class DataT, int Dimensions, access_mode Mode, target Target>
class ImageView : public HasProperties<ImageView<DataT, Dimensions, Mode, Target>> {
 public:
  using value_type = Accessed<DataT, Mode>;
  using reference = value_type&;
  using const_reference = const DataT&;

  size_t size() const noexcept { return size_t(layout_.sizes[0]) * layout_.sizes[1] * layout_.sizes[2]; }

  friend bool operator==(const ImageView& left, const ImageView& right) { return left.bytes_ == right.bytes_; }
  friend bool operator!=(const ImageView& left, const ImageView& right) { return !(left == right); }

  const property_list& __properties() const { return bytes_.__properties(); }
  const void* __identity() const { return bytes_.__identity(); }

 protected:
  using Texel = std::remove_const_t<DataT>;
  using Channel = typename Texel::element_type;
  static_assert(Texel::size() == 4, "an image is accessed as int4, uint4, float4 or half4");

  template <class Image, class... Arguments>
  explicit ImageView(std::nullptr_t, Image& image, Arguments&... arguments)
      : layout_(image.__layout()), bytes_(Access::state(image), arguments...) {}

  ImageLayout layout_;
  accessor<unsigned char, 1, Mode, Target> bytes_;
};

template <class DataT, int Dimensions, access_mode Mode, target Target>
class UnsampledView : public ImageView<DataT, Dimensions, Mode, Target> {
  using Base = ImageView<DataT, Dimensions, Mode, Target>;

 public:
  template <class AllocatorT, bool InGroup = Target != target::host_buffer, Requires<InGroup> = 0>
  UnsampledView(WritableImage<Dimensions, AllocatorT>& imageRef, handler& commandGroupHandlerRef,
                const property_list& propList = {})
      : Base(nullptr, imageRef, commandGroupHandlerRef, propList) {}
  template <class AllocatorT, bool InGroup = Target != target::host_buffer, Requires<!InGroup> = 0>
  UnsampledView(WritableImage<Dimensions, AllocatorT>& imageRef, const property_list& propList = {})
      : Base(nullptr, imageRef, propList) {}

  typename Base::Texel read(const ImageCoordinates<int, Dimensions>& coords) const noexcept {
    static_assert(Mode != access_mode::write, "the accessor can only write");
    return this->layout_.template read<typename Base::Channel>(this->bytes_.__first(),
                                                               all_coordinates<int, Dimensions>(coords));
  }

  void write(const ImageCoordinates<int, Dimensions>& coords, const DataT& color) const {
    static_assert(Mode != access_mode::read, "the accessor can only read");
    this->layout_.write(this->bytes_.__first(), all_coordinates<int, Dimensions>(coords), color);
  }
};

template <class DataT, int Dimensions, target Target>
class SampledView : public ImageView<DataT, Dimensions, access_mode::read, Target> {
  using Base = ImageView<DataT, Dimensions, access_mode::read, Target>;

 public:
  template <class AllocatorT, bool InGroup = Target != target::host_buffer, Requires<InGroup> = 0>
  SampledView(sampled_image<Dimensions, AllocatorT>& imageRef, handler& commandGroupHandlerRef,
              const property_list& propList = {})
      : Base(nullptr, imageRef, commandGroupHandlerRef, propList), sampler_(imageRef.__sampler()) {}
  template <class AllocatorT, bool InGroup = Target != target::host_buffer, Requires<!InGroup> = 0>
  SampledView(sampled_image<Dimensions, AllocatorT>& imageRef, const property_list& propList = {})
      : Base(nullptr, imageRef, propList), sampler_(imageRef.__sampler()) {}

  typename Base::Texel read(const ImageCoordinates<float, Dimensions>& coords) const noexcept {
    return sample<typename Base::Channel, Dimensions>(this->layout_, this->bytes_.__first(), sampler_,
                                                      all_coordinates<float, Dimensions>(coords));
  }

 private:
  image_sampler sampler_;
};

}  // namespace detail

template <class DataT, int Dimensions, access_mode AccessMode, image_target AccessTarget>
class unsampled_image_accessor
    : public detail::UnsampledView<DataT, Dimensions, AccessMode, detail::target_of(AccessTarget)> {
  using detail::UnsampledView<DataT, Dimensions, AccessMode, detail::target_of(AccessTarget)>::UnsampledView;
};

template <class DataT, int Dimensions, access_mode AccessMode>
class host_unsampled_image_accessor : public detail::UnsampledView<DataT, Dimensions, AccessMode, target::host_buffer> {
  using detail::UnsampledView<DataT, Dimensions, AccessMode, target::host_buffer>::UnsampledView;
};

template <class DataT, int Dimensions, image_target AccessTarget>
class sampled_image_accessor : public detail::SampledView<DataT, Dimensions, detail::target_of(AccessTarget)> {
  using detail::SampledView<DataT, Dimensions, detail::target_of(AccessTarget)>::SampledView;
};

template <class DataT, int Dimensions>
class host_sampled_image_accessor : public detail::SampledView<DataT, Dimensions, target::host_buffer> {
  using detail::SampledView<DataT, Dimensions, target::host_buffer>::SampledView;
};

template <class T, int D, access_mode M, image_target G>
struct is_property_of<property::no_init, unsampled_image_accessor<T, D, M, G>> : std::true_type {};
template <class T, int D, access_mode M>
struct is_property_of<property::no_init, host_unsampled_image_accessor<T, D, M>> : std::true_type {};

}  // namespace sycl

template <class T, int D, sycl::access_mode M, sycl::image_target G>
struct std::hash<sycl::unsampled_image_accessor<T, D, M, G>> : sycl::detail::HashByIdentity {};
template <class T, int D, sycl::access_mode M>
struct std::hash<sycl::host_unsampled_image_accessor<T, D, M>> : sycl::detail::HashByIdentity {};
template <class T, int D, sycl::image_target G>
struct std::hash<sycl::sampled_image_accessor<T, D, G>> : sycl::detail::HashByIdentity {};
template <class T, int D>
struct std::hash<sycl::host_sampled_image_accessor<T, D>> : sycl::detail::HashByIdentity {};
