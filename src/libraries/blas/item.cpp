#include "libraries/blas/item.h"

namespace heddle::blas {

void convert_matrix(int64_t rows, int64_t columns, void* to, hipDataType to_type, int64_t to_step, const void* from,
                    hipDataType from_type, int64_t from_step) {
  constexpr int64_t kGrain = 1 << 16;
  if (to_step == rows && from_step == rows) rows *= std::exchange(columns, 1);
  const int64_t to_bytes = size_of(to_type), from_bytes = size_of(from_type);
  parallel_for(rows * columns, kGrain, [&](int64_t begin, int64_t end) {
    for (int64_t column = begin / rows, row = begin % rows; begin < end; ++column, row = 0) {
      const int64_t count = std::min(end - begin, rows - row);
      convert(static_cast<char*>(to) + (row + column * to_step) * to_bytes, to_type,
              static_cast<const char*>(from) + (row + column * from_step) * from_bytes, from_type, count);
      begin += count;
    }
  });
}

Item::Item(const Plan& plan, const Run& run, int64_t index) : plan_(plan), is_complex_(is_complex(plan.precision)) {
  for (size_t position = 0; position < plan.arguments.size(); ++position) {
    const Argument& argument = plan.arguments[position];
    steps_[position] = argument.array.step;
    if (argument.is_unused) continue;
    addresses_[position] = originals_[position] = plan.address(run, {uint8_t(position)}, index);
    if (argument.array.type != argument.working_type) use_copy(position);
  }
}

void Item::use_copy(size_t position) {
  const Argument& argument = plan_.arguments[position];
  if (argument.shape.is_empty()) return;
  const int64_t step = steps_[position];
  const int64_t count = argument.shape.rows * argument.shape.axes[0].count;
  copies_[position] = allocate_temporary(count * size_of(argument.working_type));
  addresses_[position] = copies_[position].get();
  steps_[position] = argument.kind == Argument::Kind::vector ? (step > 0) - (step < 0) : argument.shape.rows;
  if (argument.use != Use::write) convert(position, false);
}

void Item::separate(Slot input, Slot output) {
  if (at(input) != nullptr && at(input) == at(output)) use_copy(input.index);
}

void Item::convert(size_t index, bool is_back) const {
  const Argument& argument = plan_.arguments[index];
  const int64_t rows = argument.shape.rows;
  const Axis columns = argument.shape.axes[0];
  if (is_back) {
    convert_matrix(rows, columns.count, originals_[index], argument.array.type, columns.step, addresses_[index],
                   argument.working_type, rows);
  } else {
    convert_matrix(rows, columns.count, addresses_[index], argument.working_type, rows, originals_[index],
                   argument.array.type, columns.step);
  }
}

bool Item::is_zero(Slot scalar) const {
  if (at(scalar) == nullptr) return true;
  return with_precision(plan_.arguments[scalar.index].working_type,
                        [&]<class T>(T zero) { return *at<T>(scalar) == zero; });
}

void Item::copy(int64_t rows, int64_t columns, Slot to, Slot from) const {
  if (at(to) == at(from) && steps_[to.index] == steps_[from.index]) return;
  convert_matrix(rows, columns, at(to), precision(), steps_[to.index], at(from), precision(), steps_[from.index]);
}

void Item::scale_output() const {
  const Slot output = plan_.output;
  Shape shape = plan_.arguments[output.index].shape;
  if (copies_[output.index] != nullptr) shape.axes[0].step = shape.rows;
  const bool clears = plan_.if_zero == IfZero::clear || is_zero(*plan_.beta);
  for_each_range(at(output), shape, {}, element_bytes(), true, [&](const LibraryCall::Range& range) {
    for (size_t row = 0; row < range.rows; ++row) {
      void* first = static_cast<char*>(const_cast<void*>(range.address)) + row * range.pitch;
      if (clears) {
        std::memset(first, 0, range.width);
        continue;
      }
      static constinit const openblas::Symbol kScal{"?scal_"};
      DoubleComplex beta;  // Large enough for any precision.
      libraries::convert(&beta, precision(), at(*plan_.beta), plan_.arguments[plan_.beta->index].working_type, 1);
      call(kScal, int64_t(range.width / element_bytes()), &beta, first, int64_t{1});
    }
  });
}

void Item::run(const Plan& plan, const Run& run, int64_t index, const std::function<void(Item&)>& body) {
  Item item(plan, run, index);
  const Shape& shape = plan.arguments[plan.output.index].shape;
  if (plan.start) item.copy(shape.rows, shape.axes[0].count, plan.output, *plan.start);
  if (!plan.alpha || !item.is_zero(*plan.alpha)) {
    body(item);
  } else if (plan.if_zero != IfZero::keep) {
    item.scale_output();
  }
  for (size_t position = 0; position < plan.arguments.size(); ++position) {
    if (item.copies_[position] != nullptr && plan.arguments[position].is_written()) item.convert(position, true);
  }
}

}  // namespace heddle::blas
