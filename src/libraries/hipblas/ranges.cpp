#include "libraries/hipblas/ranges.h"

#include <algorithm>

namespace heddle::blas {
namespace {

/// Visits the operand's memory for one item of a batch, which starts at `address`.
void visit_item(const Operand& operand, const char* address, const LibraryCall::RangeVisitor& visit) {
  const size_t bytes = size_of(operand.type);
  if (!operand.band) {
    const size_t rows = operand.rows, columns = operand.columns, step = operand.step;
    if (step == rows)
      return visit({.address = address, .width = rows * columns * bytes, .is_written = operand.writes()});
    return visit({address, rows * bytes, columns, step * bytes, operand.writes()});
  }
  const Band& band = *operand.band;
  for (int64_t column = 0; column < operand.columns; ++column) {
    const int64_t first = std::max<int64_t>(column - band.above, 0);
    const int64_t end = std::min(column + band.below + 1, band.rows);
    if (first >= end) continue;
    const int64_t stored_first = band.diagonal_row ? *band.diagonal_row + first - column : first;
    visit({.address = address + (column * operand.step + stored_first) * bytes,
           .width = (end - first) * bytes,
           .is_written = operand.writes()});
  }
}

}  // namespace

void for_each_range(const Call& call, const LibraryCall::RangeVisitor& visit) {
  for (const Operand& operand : call.operands()) {
    const auto* address = static_cast<const char*>(call.address_of(operand));
    if (address == nullptr || operand.is_empty() || (operand.is_scalar && call.has_host_scalars())) continue;
    if (operand.is_listed) {
      visit({address, call.items() * sizeof(void*)});
      for (const char* item : std::span(reinterpret_cast<const char* const*>(address), call.items()))
        visit_item(operand, item, visit);
      continue;
    }
    const int64_t stride_bytes = operand.stride * int64_t(size_of(operand.type));
    for (int64_t item = 0; item < (operand.stride == 0 ? 1 : call.items()); ++item)
      visit_item(operand, address + item * stride_bytes, visit);
  }
}

}  // namespace heddle::blas
