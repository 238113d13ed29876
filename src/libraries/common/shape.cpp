#include "libraries/common/shape.h"

#include <algorithm>

#include "core/memory/memory.h"
#include "libraries/common/api.h"

namespace heddle::libraries {
namespace {

void visit_matrix(const char* address, const Shape& shape, size_t bytes, bool is_written,
                  const LibraryCall::RangeVisitor& visit) {
  const Axis columns = shape.axes[0];
  if (!shape.band) {
    const size_t rows = shape.rows, count = columns.count, step = columns.step;
    if (step > rows) return visit({address, rows * bytes, count, step * bytes, is_written});
    return visit({.address = address, .width = ((count - 1) * step + rows) * bytes, .is_written = is_written});
  }
  const Band& band = *shape.band;
  for (int64_t column = 0; column < columns.count; ++column) {
    const int64_t first = std::max<int64_t>(column - band.above, 0);
    const int64_t end = std::min(column + band.below + 1, band.rows);
    if (first >= end) continue;
    const int64_t stored_first = band.diagonal_row ? *band.diagonal_row + first - column : first;
    visit({.address = address + (column * columns.step + stored_first) * bytes,
           .width = (end - first) * bytes,
           .is_written = is_written});
  }
}

/// Calls `visit` with the offset, in elements, of each point of the grid that `axes` span.
void for_each_offset(std::span<const Axis> axes, int64_t offset, const std::function<void(int64_t)>& visit) {
  if (axes.empty()) return visit(offset);
  const Axis outer = axes.back();
  for (int64_t index = 0; index < (outer.step == 0 ? 1 : outer.count); ++index)
    for_each_offset(axes.first(axes.size() - 1), offset + index * outer.step, visit);
}

}  // namespace

Shape::Shape(int64_t count) : rows(count) { need(count >= 0, Cause::invalid_size); }

Shape Shape::vector(int64_t length, int64_t increment) {
  need(increment != INT64_MIN, Cause::invalid_size);
  return grid({{Axis{length, std::abs(increment)}}});
}

Shape Shape::matrix(int64_t rows, int64_t columns, int64_t leading_dimension, std::optional<Band> band) {
  need(columns >= 0 && leading_dimension >= rows, Cause::invalid_size);
  Shape shape(rows);
  shape.axes[0] = {columns, leading_dimension};
  shape.band = band;
  return shape;
}

Shape Shape::triangle(int64_t n, int64_t leading_dimension, bool is_upper, bool has_unit_diagonal) {
  Band band{.rows = n, .below = n, .above = has_unit_diagonal ? -1 : 0};
  if (is_upper) std::swap(band.below, band.above);
  return matrix(n, n, leading_dimension, band);
}

Shape Shape::grid(std::span<const Axis> axes) {
  Shape shape;
  need(axes.size() <= shape.axes.size(), Cause::not_supported);
  for (const Axis& axis : axes) need(axis.count >= 0 && axis.step >= 0, Cause::invalid_size);
  if (!axes.empty() && axes.front().step == 1) {
    shape.rows = axes.front().count;
    axes = axes.subspan(1);
  }
  std::ranges::copy(axes, shape.axes.begin());
  return shape;
}

bool Shape::is_empty() const { return rows == 0 || std::ranges::count(axes, 0, &Axis::count) != 0; }

std::optional<Reach> reach_of(const Shape& shape, Items items, size_t element_bytes) {
  const __int128 limit = INT64_MAX / 2 / element_bytes;
  const __int128 last_item = __int128{items.stride} * (items.count - 1);
  __int128 end = shape.rows + std::max<__int128>(last_item, 0);
  for (const Axis& axis : shape.axes) {
    if (end > limit) return {};
    end += __int128{axis.count - 1} * axis.step;
  }
  if (end > limit || last_item < -limit) return {};
  const auto bytes = static_cast<int64_t>(element_bytes);
  return Reach{static_cast<int64_t>(std::min<__int128>(last_item, 0)) * bytes, static_cast<int64_t>(end) * bytes};
}

bool fits(const void* address, const Shape& shape, Items items, size_t element_bytes) {
  const std::optional<Reach> reach = reach_of(shape, items, element_bytes);
  if (!reach) return false;
  std::shared_ptr<const Allocation> held = find_allocation(address);
  if (held == nullptr || held->kind == MemoryKind::registered) return true;
  const auto offset_of = [&](const std::byte* place) { return place - static_cast<const std::byte*>(address); };
  if (reach->begin < offset_of(held->address)) return false;
  // Virtual memory may be mapped in several adjacent pieces.
  while (held != nullptr && reach->end > offset_of(held->address + held->size))
    held = find_allocation(held->address + held->size);
  return held != nullptr;
}

void for_each_range(const void* address, const Shape& shape, Items items, size_t element_bytes, bool is_written,
                    const LibraryCall::RangeVisitor& visit) {
  if (shape.is_empty() || items.count == 0) return;
  const Axis columns = shape.axes[0];
  const Axis outer[] = {shape.axes[1], shape.axes[2], shape.axes[3], {items.count, items.stride}};
  // A batch of plain arrays is a matrix, which makes one range of them all.
  const bool is_plain = !shape.band && (columns.count == 1 || columns.step == shape.rows);
  const bool is_matrix =
      is_plain && items.stride > 0 && std::all_of(outer, outer + 3, [](Axis axis) { return axis.count == 1; });
  if (is_matrix) {
    Shape whole(shape.rows * columns.count);
    whole.axes[0] = outer[3];
    return visit_matrix(static_cast<const char*>(address), whole, element_bytes, is_written, visit);
  }
  for_each_offset(outer, 0, [&](int64_t offset) {
    visit_matrix(static_cast<const char*>(address) + offset * int64_t(element_bytes), shape, element_bytes, is_written,
                 visit);
  });
}

}  // namespace heddle::libraries
