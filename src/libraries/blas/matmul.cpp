#include "libraries/blas/matmul.h"

#include "libraries/blas/call.h"
#include "libraries/blas/matmul_cpu.h"
#include "libraries/blas/matmul_gpu.h"

namespace heddle::blas {
namespace {

void check_type(hipDataType type) {
  size_of(type);
  need(is_convertible(type) && !is_complex(type) && type != HIP_R_64I, Cause::not_supported);
}

/// Checks a matrix that must be `rows` by `columns`. One that is not a batch serves every item.
void check_layout(const Layout& layout, int64_t rows, int64_t columns, int32_t count) {
  check_type(layout.type);
  check_sizes({layout.rows, layout.columns, layout.count});
  need(layout.rows == rows && layout.columns == columns && layout.step >= layout.line_length(), Cause::invalid_size);
  need(layout.count == count || layout.count == 1, Cause::invalid_size);
  need(std::max({rows, columns, layout.step}) <= INT32_MAX, Cause::not_supported);
}

void spread(Layout& layout, int32_t count) {
  if (layout.count != count) layout.stride = 0;
  layout.count = count;
  layout.step = std::max<int64_t>(layout.step, 1);
}

Shape shape_of(const Layout& layout) { return Shape::matrix(layout.line_length(), layout.lines(), layout.step); }

Operand<const void> reads(Routine& routine, const void* address, const Layout& layout) {
  return routine.reads(address, layout.type, shape_of(layout), Items::strided(layout.count, layout.stride));
}

Operand<void> writes(Routine& routine, void* address, const Layout& layout) {
  return routine.writes(address, layout.type, shape_of(layout), Items::strided(layout.count, layout.stride));
}

/// For memory that only some routines write.
Operand<void> as_output(Operand<const void> operand) { return {operand.index}; }

bool is_known_zero(PointerMode mode, const void* scalar, hipDataType type) {
  return mode == PointerMode::host && scalar != nullptr && load_as<double>(scalar, type) == 0;
}

void declare_epilogue(Routine& routine, const Matmul& product, const MatmulPointers& pointers,
                      MatmulOperands& operands) {
  const auto scale = [&](const void* address, int64_t length = 1) {
    return address != nullptr ? routine.reads(address, HIP_R_32F, length) : Operand<const void>();
  };
  const int64_t m = product.d.rows, n = product.d.columns;
  operands.scale_a = scale(pointers.scale_a, product.has_scale_for_each_row ? m : 1);
  operands.scale_b = scale(pointers.scale_b, product.has_scale_for_each_column ? n : 1);
  operands.scale_c = scale(pointers.scale_c);
  operands.scale_d = scale(pointers.scale_d);
  if (pointers.amax != nullptr) operands.amax = routine.writes(pointers.amax, HIP_R_32F, 1);
  if (product.bias == Bias::added) {
    operands.bias = as_output(routine.reads(pointers.bias, product.bias_type, m));
  } else if (product.bias != Bias::none) {
    operands.bias = routine.writes(pointers.bias, product.bias_type, product.bias == Bias::sum_of_b ? n : m);
  }
  if (!product.has_aux) return;
  check_layout(product.aux, m, n, product.d.count);
  operands.scale_aux = scale(pointers.scale_aux);
  operands.aux = product.activation == Activation::gelu_gradient ? as_output(reads(routine, pointers.aux, product.aux))
                                                                 : writes(routine, pointers.aux, product.aux);
}

}  // namespace

std::shared_ptr<MatmulHandle> MatmulHandle::create() {
  auto handle = std::make_shared<MatmulHandle>();
  load_library(*handle, kCublasLt);
  return handle;
}

void check(const Matmul& product) {
  check(product.first);
  check(product.second);
  check(product.compute);
  check_type(product.scalar_type);
  const Layout a = product.a.after(product.first), &d = product.d;
  check_layout(d, d.rows, d.columns, d.count);
  check_layout(a, d.rows, a.columns, d.count);
  check_layout(product.b.after(product.second), a.columns, d.columns, d.count);
  const bool is_wide = scalar_type(product.compute) == HIP_R_64F;
  for (const Layout& layout : {a, product.b, d}) need(is_wide || layout.type != HIP_R_64F, Cause::not_supported);
  if (product.bias != Bias::none) check_type(product.bias_type);
  need(product.bias <= Bias::added || d.count == 1, Cause::not_supported);
}

void matmul(MatmulHandle& handle, hipStream_t stream, Matmul product, const MatmulPointers& pointers) {
  check(product);
  const Layout& d = product.d;
  const bool uses_c = !is_known_zero(product.pointer_mode, pointers.beta, product.scalar_type);
  if (!uses_c) product.c = d;
  check_layout(product.c, d.rows, d.columns, d.count);
  if (d.rows == 0 || d.columns == 0 || d.count == 0) return;
  for (Layout* layout : {&product.a, &product.b, &product.c, &product.d}) spread(*layout, d.count);
  need(!uses_c || pointers.c != pointers.d || product.c == d);

  Routine routine(handle, stream);
  routine.pointer_mode = product.pointer_mode;
  MatmulOperands operands;
  operands.alpha = product.has_alpha_for_each_row ? routine.reads(pointers.alpha, product.scalar_type, d.rows)
                                                  : routine.scalar(pointers.alpha, product.scalar_type);
  operands.beta = routine.scalar(pointers.beta, product.scalar_type);
  const bool may_lack_factors = !product.has_alpha_for_each_row && product.bias < Bias::sum_of_a &&
                                is_known_zero(product.pointer_mode, pointers.alpha, product.scalar_type);
  const bool lacks_factors = may_lack_factors && (pointers.a == nullptr || pointers.b == nullptr);
  if (!lacks_factors) {
    operands.a = reads(routine, pointers.a, product.a);
    operands.b = reads(routine, pointers.b, product.b);
  }
  if (uses_c) operands.c = reads(routine, pointers.c, product.c);
  operands.d = writes(routine, pointers.d, d);
  declare_epilogue(routine, product, pointers, operands);
  if (routine.is_on_gpu() && !lacks_factors) multiply_on_gpu(routine, handle, product, pointers, operands, uses_c);
  routine.on_cpu(openblas::load, [product, operands](const Run& run) { multiply_on_cpu(product, operands, run); });
  routine.submit();
}

void transform(MatmulHandle& handle, hipStream_t stream, Transform sum,
               const TransformMemory<const void*, void*>& pointers) {
  const Layout& c = sum.c;
  check_type(sum.scalar_type);
  check_layout(c, c.rows, c.columns, c.count);
  Routine routine(handle, stream);
  routine.pointer_mode = sum.pointer_mode;
  TransformOperands operands;
  const bool is_empty = c.rows == 0 || c.columns == 0 || c.count == 0;
  // A term may be left out altogether, or have a null matrix if its scalar is 0.
  const auto add_term = [&](const void* scalar, const void* matrix,
                            Layout& layout) -> std::array<Operand<const void>, 2> {
    if (scalar == nullptr && matrix == nullptr) return {};
    if (is_known_zero(sum.pointer_mode, scalar, sum.scalar_type)) return {routine.scalar(scalar, sum.scalar_type), {}};
    check_layout(layout, c.rows, c.columns, c.count);
    if (is_empty) return {};
    need(matrix != pointers.c || layout == c);
    spread(layout, c.count);
    const bool may_be_null = matrix == nullptr && sum.pointer_mode == PointerMode::device;
    return {routine.scalar(scalar, sum.scalar_type),
            may_be_null ? Operand<const void>() : reads(routine, matrix, layout)};
  };
  const auto first = add_term(pointers.alpha, pointers.a, sum.a), second = add_term(pointers.beta, pointers.b, sum.b);
  if (is_empty) return;
  operands = {first[0], first[1], second[0], second[1], writes(routine, pointers.c, c)};
  if (routine.is_on_gpu()) transform_on_gpu(routine, sum, operands);
  routine.on_cpu([sum, operands](const Run& run) { transform_on_cpu(sum, operands, run); });
  routine.submit();
}

}  // namespace heddle::blas
