#include "libraries/fft/problem.h"

#include <algorithm>

#include "core/geometry.h"

namespace heddle::fft {
namespace {

/// No array comes near this, and sums of a few such sizes cannot wrap.
constexpr size_t kMostElements = size_t{1} << 56;

/// A view that is not planar has the same plane twice.
std::array<const char*, 2> planes_of(const View& view) {
  return {view.real, view.is_planar() ? view.imaginary : view.real};
}

}  // namespace

Axes Problem::counts(Side side) const {
  Axes result = lengths;
  if (is_real(kind) && !holds_reals(side)) result[0] = lengths[0] / 2 + 1;
  return result;
}

Layout Problem::packed(Side side, bool is_in_place) const {
  Axes extents = counts(side);
  if (is_in_place && holds_reals(side)) extents[0] = checked_multiply(2, lengths[0] / 2 + 1);
  Layout result{.strides = {1}};
  for (size_t axis = 1; axis < kAxes; ++axis)
    result.strides[axis] = checked_multiply(result.strides[axis - 1], extents[axis - 1]);
  return result;
}

void Problem::check() const {
  size_t elements = 1;
  for (const size_t length : lengths) elements = checked_multiply(elements, length);
  require(elements != 0, Status::invalid_value, "a length or the size of the batch is zero");
  require(elements <= kMostElements, Status::invalid_value, "the transform is too large");
  for (const Side side : {Side::input, Side::output}) {
    const Layout& place = layout(side);
    const Axes extents = counts(side);
    size_t last = std::ranges::max(place.offsets);
    for (size_t axis = 0; axis < kAxes; ++axis) {
      require(side == Side::input || extents[axis] == 1 || place.strides[axis] != 0, Status::invalid_value,
              "a stride or the distance of the output is zero");
      last = checked_add(last, checked_multiply(extents[axis] - 1, place.strides[axis]));
    }
    require(last <= kMostElements, Status::invalid_value, "a stride, distance or offset is too large");
  }
}

Problem Problem::simplified() const {
  return {kind, std::max(precision, Precision::single), rank, lengths, packed(Side::input), packed(Side::output)};
}

View Problem::view(Side side, const Buffer& buffer) const {
  const Layout& place = layout(side);
  View result{.is_interleaved = !holds_reals(side) && !place.is_planar, .precision = precision};
  const auto start = [&](size_t plane) {
    return reinterpret_cast<uintptr_t>(buffer[plane]) + place.offsets[plane] * result.element_bytes();
  };
  result.real = reinterpret_cast<char*>(start(0));
  if (!holds_reals(side))
    result.imaginary = reinterpret_cast<char*>(place.is_planar ? start(1) : start(0) + result.number_bytes());
  std::ranges::copy(counts(side), result.counts);
  std::ranges::copy(place.strides, result.strides);
  return result;
}

size_t span_of(const View& view) {
  size_t last = 0;
  for (size_t axis = 0; axis < kAxes; ++axis) last += (view.counts[axis] - 1) * view.strides[axis];
  return (last + 1) * view.element_bytes();
}

bool overlap(const View& first, const View& second) {
  for (const char* left : planes_of(first)) {
    for (const char* right : planes_of(second)) {
      if (left < right + span_of(second) && right < left + span_of(first)) return true;
    }
  }
  return false;
}

bool rows_coincide(const View& first, const View& second) {
  if (planes_of(first) != planes_of(second)) return false;
  const bool is_real = first.imaginary == nullptr || second.imaginary == nullptr;
  if (is_real && (first.strides[0] != 1 || second.strides[0] != 1)) return false;
  for (size_t axis = is_real ? 1 : 0; axis < kAxes; ++axis) {
    if (first.counts[axis] == 1) continue;
    if (first.strides[axis] * first.element_bytes() != second.strides[axis] * second.element_bytes()) return false;
  }
  return true;
}

libraries::Shape shape_of(const View& view) {
  std::array<libraries::Axis, kAxes> axes;
  for (size_t axis = 0; axis < kAxes; ++axis) axes[axis] = {int64_t(view.counts[axis]), int64_t(view.strides[axis])};
  std::ranges::sort(axes, {}, [](libraries::Axis axis) { return axis.count == 1 ? INT64_MAX : axis.step; });
  return libraries::Shape::grid(axes);
}

}  // namespace heddle::fft
