// What accessor and host_accessor share.
#pragma once

#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_view.hpp>
#include <sycl/handler.hpp>

namespace sycl {

namespace property {
struct no_init : detail::Property<detail::PropertyKey::no_init> {};
}  // namespace property
inline constexpr property::no_init no_init{};

namespace detail {

struct AccessRequest {
  range<3> whole;
  range<3> extent;
  id<3> offset;
  size_t element_bytes;
  access_mode mode;
  target where;
};

/// An accessor's link to its buffer, and the address of its first element.
class Binding {
 public:
  Binding() = default;

  /// For target::host_buffer, this waits until the host has the data. For other targets, a null `group` makes a
  /// placeholder accessor.
  Binding(const BufferBase& buffer, const AccessRequest& request, handler* group, const property_list& properties);

#ifndef __SYCL_DEVICE_ONLY__
  /// When an accessor is copied into a command, the copy gets the address at which that command will find the data.
  Binding(const Binding& other);
  Binding& operator=(const Binding&) = default;
#endif

  bool is_placeholder() const;
  const property_list& properties() const;

  void* first = nullptr;
  HostState<AccessorState> state;
};

template <class Tag>
struct TagTraits;
template <access_mode Mode>
struct TagTraits<mode_tag_t<Mode>> {
  static constexpr access_mode mode = Mode;
  static constexpr target where = target::device;
};
template <access_mode Mode, target Target>
struct TagTraits<mode_target_tag_t<Mode, Target>> {
  static constexpr access_mode mode = Mode;
  static constexpr target where = Target;
};

template <class DataT, access_mode Mode>
using Accessed = std::conditional_t<Mode == access_mode::read, const DataT, DataT>;

template <class DataT, int Dimensions, access_mode Mode, target Target>
class BufferView : public View<BufferView<DataT, Dimensions, Mode, Target>, Accessed<DataT, Mode>, Dimensions, Mode,
                               access::address_space::global_space>,
                   public HasProperties<BufferView<DataT, Dimensions, Mode, Target>> {
  static_assert(!std::is_const_v<DataT> || Mode == access_mode::read, "const elements can only be read");

  using T = Accessed<DataT, Mode>;
  using Base = View<BufferView, T, Dimensions, Mode, access::address_space::global_space>;
  static constexpr int kRank = at_least_one(Dimensions);
  using Range = range<kRank>;
  using Id = id<kRank>;

  template <class Element>
  using IfElement = Requires<std::is_same_v<const Element, const DataT> && std::is_convertible_v<Element*, T*>>;
  template <class Tag>
  using IfTag = Requires<TagTraits<Tag>::mode == Mode>;

 public:
  BufferView() = default;

  // Defines a constructor twice: with and without an access mode tag.
#define HEDDLE_SYCL_CONSTRUCTORS(group, extent, offset, ...)                                   \
  template <class Element, class Allocator, IfElement<Element> = 0>                            \
  BufferView(__VA_ARGS__, const property_list& propList = {})                                  \
      : BufferView(propList, source, source.get_range(), group, extent, offset) {}             \
  template <class Element, class Allocator, class Tag, IfElement<Element> = 0, IfTag<Tag> = 0> \
  BufferView(__VA_ARGS__, Tag, const property_list& propList = {})                             \
      : BufferView(propList, source, source.get_range(), group, extent, offset) {}
#define HEDDLE_SYCL_BUFFER buffer<Element, kRank, Allocator>& source
  HEDDLE_SYCL_CONSTRUCTORS(nullptr, all_of(source.get_range()), Id(), HEDDLE_SYCL_BUFFER)
  HEDDLE_SYCL_CONSTRUCTORS(nullptr, extent, Id(), HEDDLE_SYCL_BUFFER, Range extent)
  HEDDLE_SYCL_CONSTRUCTORS(nullptr, extent, offset, HEDDLE_SYCL_BUFFER, Range extent, Id offset)
  HEDDLE_SYCL_CONSTRUCTORS(&group, all_of(source.get_range()), Id(), HEDDLE_SYCL_BUFFER, handler& group)
  HEDDLE_SYCL_CONSTRUCTORS(&group, extent, Id(), HEDDLE_SYCL_BUFFER, handler& group, Range extent)
  HEDDLE_SYCL_CONSTRUCTORS(&group, extent, offset, HEDDLE_SYCL_BUFFER, handler& group, Range extent, Id offset)
#undef HEDDLE_SYCL_BUFFER
#undef HEDDLE_SYCL_CONSTRUCTORS

  Id get_offset() const { return offset_; }

  T* __first() const { return static_cast<T*>(binding_.first); }
  T* __data() const { return __first() - linearize(offset_, whole_); }
  Range __whole() const { return whole_; }
  const std::shared_ptr<AccessorState>& __state() const { return binding_.state.get(); }
  const property_list& __properties() const { return binding_.properties(); }
  const void* __identity() const { return binding_.state.identity(); }

 protected:
  template <class, int, access_mode, target>
  friend class BufferView;

  template <class OtherT, access_mode OtherMode>
  using IfConverts =
      Requires<std::is_same_v<const OtherT, const DataT> &&
               (OtherMode == Mode || (OtherMode == access_mode::read_write && Mode == access_mode::read))>;

  template <class OtherT, access_mode OtherMode>
  BufferView(std::nullptr_t, const BufferView<OtherT, Dimensions, OtherMode, Target>& other)
      : Base(other.get_range()), binding_(other.binding_), whole_(other.whole_), offset_(other.offset_) {}

  Binding binding_;

 private:
  BufferView(const property_list& properties, const BufferBase& source, const Range& whole, handler* group,
             const Range& extent, const Id& offset)
      : Base(extent),
        binding_(source, {widen(whole, 1), widen(extent, 1), widen(offset, 0), sizeof(T), Mode, Target}, group,
                 properties),
        whole_(whole),
        offset_(offset) {}

  static Range all_of(const Range& whole) { return Dimensions == 0 ? Range() + 1 : whole; }

  Range whole_;
  Id offset_;
};

}  // namespace detail

// Expands GUIDE once for each of BufferView's constructors, with its parameters before the tag, to make deduction
// guides.
#define HEDDLE_SYCL_ACCESSOR_GUIDES(GUIDE)                             \
  GUIDE(buffer<T, D, A>&)                                              \
  GUIDE(buffer<T, D, A>&, detail::Same<range<D>>)                      \
  GUIDE(buffer<T, D, A>&, detail::Same<range<D>>, detail::Same<id<D>>) \
  GUIDE(buffer<T, D, A>&, handler&)                                    \
  GUIDE(buffer<T, D, A>&, handler&, detail::Same<range<D>>)            \
  GUIDE(buffer<T, D, A>&, handler&, detail::Same<range<D>>, detail::Same<id<D>>)

}  // namespace sycl
