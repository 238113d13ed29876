// SYCL 1.2.1's images, which take a sampler with each read.
#pragma once

#include <sycl/image_accessor.hpp>

namespace sycl {

class sampler {
 public:
  sampler(coordinate_normalization_mode normalizationMode, addressing_mode addressingMode, filtering_mode filteringMode,
          const property_list& = {})
      : state_{addressingMode, normalizationMode, filteringMode} {}

  addressing_mode get_addressing_mode() const { return state_.addressing; }
  filtering_mode get_filtering_mode() const { return state_.filtering; }
  coordinate_normalization_mode get_coordinate_normalization_mode() const { return state_.coordinate; }

 private:
  friend detail::Access;
  image_sampler state_;
};

template <int Dimensions = 1, class AllocatorT = image_allocator>
class image : public detail::WritableImage<Dimensions, AllocatorT> {
  using Base = detail::WritableImage<Dimensions, AllocatorT>;
  using Pitch = typename Base::Pitch;

 public:
#define HEDDLE_SYCL_FORMAT image_channel_order order, image_channel_type type
  HEDDLE_SYCL_IMAGE_CONSTRUCTORS(image, static_cast<unsigned char*>(nullptr), detail::TexelFormat(order, type),
                                 HEDDLE_SYCL_FORMAT)
  HEDDLE_SYCL_IMAGE_CONSTRUCTORS(image, static_cast<unsigned char*>(hostPointer), detail::TexelFormat(order, type),
                                 void* hostPointer, HEDDLE_SYCL_FORMAT)
  HEDDLE_SYCL_IMAGE_CONSTRUCTORS(image, static_cast<const unsigned char*>(hostPointer),
                                 detail::TexelFormat(order, type), const void* hostPointer, HEDDLE_SYCL_FORMAT)
  HEDDLE_SYCL_IMAGE_CONSTRUCTORS(image, std::static_pointer_cast<unsigned char>(hostPointer),
                                 detail::TexelFormat(order, type), const std::shared_ptr<void>& hostPointer,
                                 HEDDLE_SYCL_FORMAT)
#undef HEDDLE_SYCL_FORMAT

  size_t get_count() const { return this->size(); }
  size_t get_size() const { return this->byte_size(); }

  template <class DataT, access_mode Mode>
  accessor<DataT, Dimensions, Mode, target::image> get_access(handler& commandGroupHandler) {
    return {*this, commandGroupHandler};
  }
  template <class DataT, access_mode Mode>
  accessor<DataT, Dimensions, Mode, target::host_image> get_access() {
    return {*this};
  }
};

namespace detail {

template <class DataT, int Dimensions, access_mode Mode, target Target>
class LegacyImageView : public UnsampledView<DataT, Dimensions, Mode, Target> {
  using Base = UnsampledView<DataT, Dimensions, Mode, Target>;

 public:
  using Base::Base;
  using Base::read;

  size_t get_count() const { return this->size(); }
  range<Dimensions> get_range() const {
    return range<Dimensions>::__generate([&](int at) { return this->layout_.sizes[at]; });
  }

  /// The coordinates are floats or integers.
  template <class Coordinates>
  typename Base::Texel read(const Coordinates& coords, const sampler& smpl) const {
    static_assert(Mode == access_mode::read, "a sampler needs an accessor that only reads");
    return sample<typename Base::Channel, Dimensions>(this->layout_, this->bytes_.__first(), Access::state(smpl),
                                                      all_coordinates<float, Dimensions>(as_floats(coords)));
  }

 private:
  // An integer coordinate means the texel's corner, as the same value in floating point does.
  template <class Coordinates>
  static auto as_floats(const Coordinates& coords) {
    if constexpr (Dimensions == 1) {
      return float(coords);
    } else {
      return coords.template convert<float>();
    }
  }
};

}  // namespace detail

template <class DataT, int Dimensions, access_mode AccessMode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::image, IsPlaceholder>
    : public detail::LegacyImageView<DataT, Dimensions, AccessMode, target::device> {
  using detail::LegacyImageView<DataT, Dimensions, AccessMode, target::device>::LegacyImageView;
};

template <class DataT, int Dimensions, access_mode AccessMode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::host_image, IsPlaceholder>
    : public detail::LegacyImageView<DataT, Dimensions, AccessMode, target::host_buffer> {
  using detail::LegacyImageView<DataT, Dimensions, AccessMode, target::host_buffer>::LegacyImageView;
};

}  // namespace sycl

template <int Dimensions, class AllocatorT>
struct std::hash<sycl::image<Dimensions, AllocatorT>> : sycl::detail::HashByIdentity {};
