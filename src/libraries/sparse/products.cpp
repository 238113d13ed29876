#include "libraries/sparse/cpu/routines.h"
#include "libraries/sparse/gpu/routines.h"
#include "libraries/sparse/routines.h"

namespace heddle::sparse {
namespace {

void submit_product(Job& job, Array alpha, Slot a, const Matrix& b, Array beta, const Matrix& c, hipDataType compute) {
  const gpu::Product slots{job.scalar(alpha), a, job.reads(b), job.scalar(beta), job.writes(c), compute};
  if (alpha.type == compute) gpu::multiply(job, slots);
  job.run([slots](const Operands& at) {
    cpu::multiply(slots.compute, at.number(slots.alpha), at(slots.a), at(slots.b), at.number(slots.beta), at(slots.c));
  });
}

}  // namespace

void check_product(hipDataType compute, const Matrix& a, const Matrix& b, const Matrix& c) {
  need(a.width() == b.height() && a.height() == c.height() && b.width() == c.width(), Cause::invalid_size);
  const bool stores_half = a.traits.kind == Kind::symmetric || a.traits.kind == Kind::hermitian;
  need(!stores_half || a.height() == a.width(), Cause::invalid_size);
  need(is_standard(compute) || compute == HIP_R_16F || compute == HIP_R_32I, Cause::not_supported);
  need(is_complex(compute) == is_complex(c.values.type), Cause::not_supported);
  for (const Matrix* operand : {&a, &b, &c}) {
    const hipDataType type = operand->values.type;
    need(operand->batches == 1 || operand->batches == c.batches);
    need(is_convertible(type) && (is_complex(compute) || !is_complex(type)), Cause::not_supported);
    need(compute != HIP_R_32I || type == HIP_R_8I || type == HIP_R_32I, Cause::not_supported);
  }
}

void multiply(Handle& handle, Array alpha, const Matrix& a, const Matrix& b, Array beta, const Matrix& c,
              std::optional<hipDataType> compute) {
  check_product(compute.value_or(alpha.type), a, b, c);
  need(is_convertible(alpha.type), Cause::not_supported);
  Job job(handle);
  submit_product(job, alpha, job.reads(a), b, beta, c, compute.value_or(alpha.type));
}

void multiply_columns(Handle& handle, Array alpha, const Matrix& a, int64_t width, Operation on_b, Array b,
                      int64_t b_leading, Array beta, Array c, int64_t c_leading) {
  multiply(handle, alpha, a, dense_after(on_b, a.width(), width, b, b_leading), beta,
           dense(a.height(), width, c, c_leading));
}

void multiply_vector(Handle& handle, Array alpha, const Matrix& a, Array x, Array beta, Array y) {
  multiply(handle, alpha, a, dense_vector(a.width(), x), beta, dense_vector(a.height(), y));
}

void multiply_owned(Handle& handle, Array alpha, const OwnedMatrix& a, Operation operation, Array x, Array beta,
                    Array y) {
  OwnedMatrix applied = a;
  applied.matrix = a.matrix.after(operation);
  Job job(handle);
  const Slot matrix = job.holds(applied);
  need(a.matrix.values.type == x.type);
  submit_product(job, alpha, matrix, dense_vector(applied.matrix.width(), x), beta,
                 dense_vector(applied.matrix.height(), y), alpha.type);
}

void multiply_masked(Handle& handle, Array alpha, const Matrix& a, Array ends, int64_t count, Array mask, Array x,
                     Array beta, Array y) {
  need_sizes({count});
  need(!a.is_transposed && a.traits.kind == Kind::general, Cause::not_supported);
  Job job(handle);
  const Slot scale_new = job.scalar(alpha), scale_old = job.scalar(beta);
  const Slot matrix = job.reads(a.without_offsets());  // There is an offset for each row, but none after the last.
  const Slot starts = job.reads(dense_vector(a.rows, a.major)), stops = job.reads(dense_vector(a.rows, ends));
  const Slot rows = job.reads(dense_vector(count, mask));
  const Slot input = job.reads(dense_vector(a.width(), x)), output = job.writes(dense_vector(a.height(), y));
  job.run([=](const Operands& at) {
    Matrix whole = at(matrix);
    whole.major = at(starts).values;
    cpu::multiply_masked(at.number(scale_new), whole, at(stops), at(rows), at(input), at.number(scale_old), at(output));
  });
}

void multiply_sampled(Handle& handle, Array alpha, const Matrix& a, const Matrix& b, Array beta, const Matrix& c) {
  check_product(alpha.type, a, b, c);
  Job job(handle);
  const Slot pattern = job.reads(c.without_values());
  const gpu::Product slots{job.scalar(alpha),           job.reads(a), job.reads(b), job.scalar(beta),
                           job.writes(c.only_values()), alpha.type};
  gpu::multiply_sampled(job, slots, pattern);
  job.run([=](const Operands& at) {
    cpu::multiply_sampled(slots.compute, at.number(slots.alpha), at(slots.a), at(slots.b), at.number(slots.beta),
                          at(pattern, slots.c));
  });
}

}  // namespace heddle::sparse
