#include "libraries/blas/call.h"

namespace heddle::blas {
namespace {

using Kind = Argument::Kind;

/// A captured routine gets its own workspace. Otherwise cuBLAS would add allocation nodes to the CUDA graph, and a
/// child graph may not have those.
constexpr size_t kGraphWorkspaceBytes = 128 << 10;

constinit const nvidia::Function<void*, size_t> kSetWorkspace{"cublasSetWorkspace_v2"};
constinit const nvidia::Function<int> kSetPointerMode{"cublasSetPointerMode_v2"};
constinit const nvidia::Function<int> kSetMathMode{"cublasSetMathMode"};
constinit const nvidia::Function<int> kSetAtomicsMode{"cublasSetAtomicsMode"};

int to_cublas(MathMode mode) {
  constexpr int kModes[] = {0, 3, 2, 3, 16, 1};
  return kModes[static_cast<int>(mode)];
}

bool fits_openblas(const Argument& argument) {
  if (argument.kind != Kind::vector && argument.kind != Kind::matrix) return true;
  return std::max({argument.shape.rows, argument.shape.axes[0].count, std::abs(argument.array.step)}) <= INT32_MAX;
}

}  // namespace

int to_cublas(Compute compute) {
  constexpr int kTypes[] = {64, 65, 68, 69, 74, 75, 77, 70, 71, 72, 73};
  return kTypes[static_cast<int>(compute)];
}

void* Cublas::pass(Slot slot) const {
  return plan_.arguments[slot.index].is_unused ? nullptr : plan_.address(run_, slot, item_);
}

void check(Operation operation) { need(operation <= Operation::conjugate_transpose, Cause::invalid_enum); }
void check(Diagonal diagonal) { need(diagonal <= Diagonal::unit, Cause::invalid_enum); }
void check(Compute compute) { need(compute <= Compute::integer_pedantic, Cause::invalid_enum); }
void check(Fill fill) { need(fill < Fill::full, fill == Fill::full ? Cause::invalid_value : Cause::invalid_enum); }
void check(Side side) { need(side < Side::both, side == Side::both ? Cause::invalid_value : Cause::invalid_enum); }

void check_sizes(std::initializer_list<int64_t> sizes) {
  for (const int64_t size : sizes) need(size >= 0 && size <= INT64_MAX / 4, Cause::invalid_size);
}

hipDataType scalar_type(Compute compute) {
  if (compute <= Compute::half_pedantic) return HIP_R_16F;
  if (compute <= Compute::single_as_tf32) return HIP_R_32F;
  return compute <= Compute::wide_pedantic ? HIP_R_64F : HIP_R_32I;
}

Call::Call(Handle& handle, Form form) : handle_(handle), form_(form), plan_(std::make_shared<Plan>()) {
  plan_->arguments.reserve(Plan::kMostArguments);
}

bool Call::is_known_to_be(Scalar scalar, double value) const {
  if (!has_host_scalars() || scalar.address == nullptr || !is_convertible(scalar.type)) return false;
  return load_as<DoubleComplex>(scalar.address, scalar.type) == value;
}

int64_t Call::length(int64_t n) {
  allow_zero_increments();
  form_.count = std::max<int64_t>(form_.count, 0);
  return std::max<int64_t>(n, 0);
}

Slot Call::add(Argument argument) {
  const Slot slot{static_cast<uint8_t>(plan_->arguments.size())};
  if (argument.is_written()) plan_->output = slot;
  argument.is_listed = argument.kind < Kind::scalar && form_.batching == Batching::listed;
  plan_->arguments.push_back(argument);
  return slot;
}

Slot Call::vector(Use use, Array x, int64_t length) {
  need(x.step != 0 || allows_zero_increments_, Cause::invalid_size);
  return add({x, Shape::vector(length, x.step), Kind::vector, use});
}

Slot Call::matrix(Use use, Array a, int64_t rows, int64_t columns, std::optional<Band> band) {
  const Shape shape = Shape::matrix(rows, columns, a.step, band);
  a.step = std::max<int64_t>(a.step, 1);  // Fortran and cuBLAS require that even of a matrix with no rows.
  return add({a, shape, Kind::matrix, use});
}

Slot Call::factor(Operation operation, Array a, int64_t rows, int64_t columns, Use use) {
  return operation == Operation::none ? matrix(use, a, rows, columns) : matrix(use, a, columns, rows);
}

Slot Call::triangle(Use use, Array a, int64_t n, Fill fill, Diagonal diagonal, std::optional<int64_t> diagonals) {
  Band band{.rows = n, .below = diagonals.value_or(n), .above = diagonal == Diagonal::unit ? -1 : 0};
  if (fill == Fill::upper) std::swap(band.below, band.above);
  if (diagonals) band.diagonal_row = fill == Fill::upper ? *diagonals : 0;
  return matrix(use, a, diagonals ? *diagonals + 1 : n, n, band);
}

Slot Call::packed(Use use, Array a, int64_t length, Element element) {
  return add({a, length, Kind::packed, use, element});
}

Slot Call::integers(Use use, Array a, int64_t length) {
  if (form_.batching != Batching::strided) a.stride = length;
  const Slot slot = packed(use, a, length, Element::exact);
  plan_->arguments.back().is_listed = false;
  return slot;
}

Slot Call::scalar(Scalar value, Element element, Use use, int64_t length) {
  return add({{value.address, value.type}, length, Kind::scalar, use, element});
}

Slot Call::result(Scalar place, Element element) {
  return add({{place.address, place.type}, 1, Kind::result, Use::write, element});
}

Slot Call::alpha(Scalar value, IfZero if_zero, Element element) {
  has_zero_alpha_ = is_known_to_be(value, 0);
  plan_->if_zero = if_zero;
  return *(plan_->alpha = scalar(value, element));
}

Slot Call::beta(Scalar value, Element element) {
  has_unit_beta_ = is_known_to_be(value, 1);
  return *(plan_->beta = scalar(value, element));
}

void Call::has_no_terms() {
  has_zero_alpha_ = true;
  if (plan_->arguments[plan_->alpha->index].array.address == nullptr) leave_unused(*plan_->alpha);
}

void Call::settle_types() {
  size_of(form_.precision);
  bool complex = is_complex(form_.precision);
  for (const Argument& argument : plan_->arguments) complex = complex || is_complex(argument.array.type);
  // Integer sums are computed in double, which holds any sum of 8-bit products exactly.
  const bool wide = is_double(form_.precision) || form_.precision == HIP_R_32I;
  plan_->precision = precision_of(complex, wide);
  for (Argument& argument : plan_->arguments) {
    const hipDataType type = argument.array.type;
    argument.working_type =
        argument.element == Element::exact ? type : precision_of(complex && argument.element == Element::number, wide);
    if (type == argument.working_type) continue;
    size_of(type);
    const bool loses_part = complex && !is_complex(type) && argument.kind != Kind::scalar;
    need(is_convertible(type) && type != HIP_R_64I && !loses_part && (wide || !is_double(type)) &&
             (type != HIP_R_8I || !argument.is_written()),
         Cause::not_supported);
  }
}

bool Call::is_plain() {
  settle_types();
  return std::ranges::all_of(plan_->arguments, [](const Argument& one) { return one.array.type == one.working_type; });
}

void Call::on_cpu(double operations, CpuBody body) {
  operations_ = operations;
  cpu_body_ = std::move(body);
}

void Call::on_gpu(const CublasFunction& function, GpuBody body) {
  if (form_.batching == Batching::listed) return;
  on_gpu_at_once(function, std::move(body));
  gpu_takes_batch_ = false;
}

void Call::on_gpu_at_once(const CublasFunction& function, GpuBody body) {
  gpu_function_ = &function;
  gpu_body_ = std::move(body);
  gpu_takes_batch_ = true;
}

bool Call::has_work() const {
  const bool keeps_output = plan_->if_zero == IfZero::keep || (has_unit_beta_ && !plan_->start);
  if (form_.count == 0 || (has_zero_alpha_ && keeps_output)) return false;
  return std::ranges::any_of(plan_->arguments,
                             [](const Argument& one) { return one.is_written() && !one.shape.is_empty(); });
}

void Call::declare(Routine& routine, Argument& argument) const {
  void* address = const_cast<void*>(argument.array.address);
  const hipDataType type = argument.array.type;
  const Items items =
      argument.is_listed ? Items::listed(form_.count) : Items::strided(form_.count, argument.array.stride);
  const int64_t scalars = argument.kind == Kind::result ? form_.count : argument.shape.rows;
  if (argument.is_written()) {
    argument.operand = argument.kind >= Kind::scalar ? routine.result(address, type, scalars)
                                                     : routine.writes(address, type, argument.shape, items);
  } else {
    argument.operand.index = argument.kind >= Kind::scalar ? routine.scalar(address, type, scalars).index
                                                           : routine.reads(address, type, argument.shape, items).index;
  }
}

bool Call::set_gpu_body(Routine& routine) {
  if (!routine.is_on_gpu() || gpu_body_ == nullptr) return false;
  if (plan_->alpha && plan_->arguments[plan_->alpha->index].is_unused) return false;
  const nvidia::Symbol& function = gpu_function_->in(plan_->precision);
  if (handle_.nvidia_handle(kCublas, routine.device())->library().find(function) == nullptr) return false;
  const Operand<void> workspace = routine.is_captured() ? routine.scratch(kGraphWorkspaceBytes) : Operand<void>();
  routine.on_gpu(
      kCublas, [plan = plan_, &function, body = std::move(gpu_body_), workspace,
                count = gpu_takes_batch_ ? 1 : form_.count, pointers = handle_.pointer_mode, maths = handle_.math_mode,
                atomics = handle_.allows_atomics](const Run& run, nvidia::Handle& cublas) {
        // Setting the stream has reset the workspace to cuBLAS's own.
        if (run(workspace) != nullptr) cublas.call(kSetWorkspace, run(workspace), kGraphWorkspaceBytes);
        cublas.call(kSetPointerMode, static_cast<int>(pointers));
        cublas.call(kSetMathMode, to_cublas(maths));
        cublas.call(kSetAtomicsMode, atomics);
        for (int64_t item = 0; item < count; ++item) body(Cublas(*plan, run, cublas, function, item));
      });
  return true;
}

void Call::submit() {
  check_sizes({form_.count});
  settle_types();
  if (!has_work()) return;
  plan_->count = form_.count;
  Routine routine(handle_);
  for (Argument& argument : plan_->arguments) {
    if (has_zero_alpha_ && argument.use == Use::factor && !argument.shape.is_empty()) {
      // cuBLAS does not promise to accept a null factor, so on a GPU only the CPU's body can be given one.
      if (argument.array.address == nullptr) gpu_body_ = nullptr;
      argument.is_unused = argument.array.address == nullptr || !routine.is_on_gpu();
    }
    if (!argument.is_unused) declare(routine, argument);
  }
  const bool has_gpu_body = set_gpu_body(routine);
  need(has_gpu_body || std::ranges::all_of(plan_->arguments, fits_openblas), Cause::not_supported);
  routine.on_cpu(openblas::load, [plan = plan_, operations = operations_, body = std::move(cpu_body_)](const Run& run) {
    if (plan->count == 1) return Item::run(*plan, run, 0, body);
    openblas::for_each_item(plan->count, operations, [&](int64_t index) { Item::run(*plan, run, index, body); });
  });
  if (has_gpu_body && before_gpu_) before_gpu_(routine.queue());
  routine.submit();
}

}  // namespace heddle::blas
