#include "libraries/sparse/job.h"

#include "libraries/sparse/cpu/elements.h"

namespace heddle::sparse {
namespace {

Operand<const void> as_read(Operand<void> operand) { return {operand.index}; }

}  // namespace

Matrix Operands::operator()(Slot slot) const {
  if (slot.index < 0) return {};
  const Bound& bound = bounds_[slot.index];
  Matrix matrix = bound.matrix;
  if (run_ == nullptr) return matrix;
  matrix.major.data = const_cast<void*>((*run_)(bound.major));
  matrix.minor.data = const_cast<void*>((*run_)(bound.minor));
  matrix.values.data = const_cast<void*>((*run_)(bound.values));
  if (bound.late_size && run_->stream() == nullptr) {
    (matrix.format == Format::dense ? matrix.rows : matrix.entries) = bound.late_size(*run_);
  }
  return matrix;
}

Matrix Operands::operator()(Slot pattern, Slot values) const {
  Matrix matrix = (*this)(pattern);
  matrix.values = (*this)(values).values;
  return matrix;
}

DoubleComplex Operands::number(Slot slot, DoubleComplex if_absent) const {
  return slot.index < 0 ? if_absent : cpu::load((*this)(slot).values, 0);
}

Slot Job::append(Operands::Bound bound) {
  bounds->push_back(std::move(bound));
  return {int(bounds->size()) - 1};
}

Slot Job::add(const Matrix& matrix, bool is_written, const Size& size) {
  if (matrix.is_absent()) return {};
  Operands::Bound bound{matrix};
  const auto declare = [&](Array array, bool writes, const Shape& shape, int64_t stride) -> Operand<const void> {
    if (!array) return {};
    const Items items = Items::strided(matrix.batches, stride);
    return writes ? as_read(routine.writes(array.data, array.type, shape, items))
                  : routine.reads(array.data, array.type, shape, items);
  };
  const auto declare_entries = [&](Array array, int64_t each) -> Operand<const void> {
    if (!array) return {};
    if (!bound.late_size) return declare(array, is_written, matrix.entries * each, matrix.stride * each);
    const Routine::Length length = [count = bound.late_size, each](const Run& run) {
      int64_t elements = 0;
      return __builtin_mul_overflow(count(run), each, &elements) ? INT64_MAX : elements;
    };
    return is_written ? as_read(routine.writes_up_to(array.data, length, array.bytes))
                      : routine.reads_up_to<void>(array.data, length, array.bytes);
  };

  const bool is_untold = matrix.entries == kUntold;
  if (matrix.has_offsets()) {
    // A matrix with no lines may leave out its one offset.
    if (matrix.lines() == 0 && matrix.major.data == nullptr) bound.matrix.major = {};
    const bool are_read = is_untold && !size && (matrix.minor || matrix.values);
    bound.major = declare(bound.matrix.major, is_written && !are_read, matrix.lines() + 1, matrix.offset_stride);
  }
  if (is_untold && size) {
    // A copy of the earlier operands, since a reference to all of them would keep itself alive.
    bound.late_size = [earlier = *bounds, size](const Run& run) { return size({earlier, &run}); };
  } else if (is_untold && (!is_written || matrix.minor || matrix.values)) {
    bound.late_size = [described = bound.matrix, major = bound.major](const Run& run) -> int64_t {
      if (!described.major) return 0;
      return cpu::load_index({run(major), described.major.type}, described.lines()) - described.traits.base;
    };
    if (is_written) bound.matrix.major = {};
  }

  if (matrix.format == Format::dense && !is_untold) {
    const Shape shape = Shape::matrix(matrix.line_length(), matrix.lines(), std::max<int64_t>(matrix.leading, 1));
    bound.values = declare(matrix.values, is_written, shape, matrix.stride);
  } else {
    if (!matrix.has_offsets()) bound.major = declare_entries(matrix.major, matrix.format == Format::coo_pairs ? 2 : 1);
    bound.minor = declare_entries(matrix.minor, 1);
    bound.values = declare_entries(matrix.values, matrix.block_size());
  }
  return append(std::move(bound));
}

Slot Job::holds(const OwnedMatrix& owned) {
  need(owned.device == &routine.device(), Cause::invalid_pointer);
  const Matrix& matrix = owned.matrix;
  return append({matrix, as_read(routine.uses(owned.major, (matrix.rows + 1) * matrix.major.bytes)),
                 as_read(routine.uses(owned.minor, matrix.entries * matrix.minor.bytes)),
                 as_read(routine.uses(owned.values, matrix.entries * matrix.values.bytes))});
}

Slot Job::scalar(Array value) {
  return value ? append({.matrix = dense_vector(1, value), .values = routine.scalar(value.data, value.type)}) : Slot();
}

Slot Job::result(Array value) {
  if (!value) return {};
  return append({.matrix = dense_vector(1, value), .values = as_read(routine.result(value.data, value.type))});
}

void Job::on_cpu(Body body) {
  routine.on_cpu([all = bounds, body = std::move(body)](const Run& run) {
    try {
      body({*all, &run});
    } catch (const Error& error) {
      fail(error.status(), "{}: {}", run.name(), error.what());
    }
  });
}

void Job::run(Body body) {
  on_cpu(std::move(body));
  submit();
}

void Job::run_and_wait(Body body) {
  routine.must_wait();
  run(std::move(body));
}

}  // namespace heddle::sparse
