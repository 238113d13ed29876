#include "libraries/sparse/cpu/routines.h"
#include "libraries/sparse/gpu/routines.h"
#include "libraries/sparse/routines.h"

namespace heddle::sparse {
namespace {

struct TermSlots {
  TermSlots(Job& job, const Terms& terms, bool needs_values) {
    const auto read = [&](const Matrix& term) { return job.reads(needs_values ? term : term.without_values()); };
    a = read(terms.a);
    b = read(terms.b);
    d = read(terms.d);
  }

  Slot a, b, d;
};

/// Each array in a buffer starts at a multiple of this.
constexpr int64_t kAlignment = 256;

std::array<std::pair<Array Matrix::*, int64_t>, 3> array_bytes(const Matrix& c) {
  return {{{&Matrix::major, (c.rows + 1) * c.major.bytes},
           {&Matrix::minor, c.entries * c.minor.bytes},
           {&Matrix::values, c.entries * c.values.bytes}}};
}

int64_t padded(int64_t bytes) { return (bytes + kAlignment - 1) / kAlignment * kAlignment; }

}  // namespace

void check_terms(const Terms& terms, const Matrix& c) {
  const auto& [a, b, d] = terms;
  need(a.is_absent() || a.height() == c.height(), Cause::invalid_size);
  need(a.is_absent() || a.width() == (b.is_absent() ? c.width() : b.height()), Cause::invalid_size);
  need(b.is_absent() || b.width() == c.width(), Cause::invalid_size);
  need(d.is_absent() || (d.height() == c.height() && d.width() == c.width()), Cause::invalid_size);
  need(!c.stores_columns() && !c.is_ell() && (!c.values || is_standard(c.values.type)), Cause::not_supported);
  for (const Matrix* term : {&a, &b, &d, &c}) {
    need(term->traits.kind == Kind::general && term->batches == 1, Cause::not_supported);
    need(!term->values || !c.values || term->values.type == c.values.type, Cause::not_supported);
  }
}

void combine(Handle& handle, Array alpha, const Terms& terms, Array beta, const Matrix& c) {
  check_terms(terms, c);
  need(!alpha || !c.values || alpha.type == c.values.type, Cause::not_supported);
  Job job(handle);
  const TermSlots slots(job, terms, bool(c.values));
  const Slot scale_product = job.scalar(alpha), scale_addend = job.scalar(beta), result = job.writes(c);
  if (terms.d.is_absent() && gpu::multiply_sparse(job, alpha, terms.a, terms.b, beta, c)) return;
  job.run([=](const Operands& at) {
    cpu::combine(at.number(scale_product, 1), at(slots.a), at(slots.b), at.number(scale_addend), at(slots.d),
                 at(result));
  });
}

int64_t count_combined(Handle& handle, const Terms& terms, const Matrix& c, Array total) {
  check_terms(terms, c);
  Job job(handle);
  const TermSlots slots(job, terms, false);
  const Slot offsets = job.writes(c.only_offsets());
  int64_t count = 0;
  if (!total && terms.d.is_absent() && gpu::count_product(job, terms.a, terms.b, c.only_offsets(), count)) return count;
  if (!total) job.routine.pointer_mode = PointerMode::host;
  const Slot result = job.result(total ? total : Array(&count));
  job.run([=](const Operands& at) {
    cpu::store_index(at(result).values, 0, cpu::combine(1, at(slots.a), at(slots.b), 0, at(slots.d), at(offsets)));
  });
  return count;
}

Matrix held_in(void* buffer, const Matrix& c) {
  need(c.format == Format::csr, Cause::not_supported);
  Matrix held = c;
  auto* next = static_cast<char*>(buffer);
  for (const auto& [array, bytes] : array_bytes(c)) (held.*array).data = std::exchange(next, next + padded(bytes));
  return held;
}

size_t bytes_to_hold(const Matrix& c) {
  size_t total = 0;
  for (const auto& [array, bytes] : array_bytes(c)) total += padded(bytes);
  return total;
}

void copy_held(Handle& handle, const Matrix& held, Array beta, const Matrix& c) {
  const bool is_plain_copy = handle.pointer_mode == PointerMode::host && beta.data != nullptr &&
                             load_as<DoubleComplex>(beta.data, beta.type) == 0.0 && c.rows > 0 &&
                             held_in(held.major.data, c) == held;
  if (!is_plain_copy) return combine(handle, {}, {held}, beta, c);
  Job(handle).writes(c);  // This refuses arrays that are too short, before any of them changes.
  for (const auto& [array, bytes] : array_bytes(c)) {
    check(hipMemcpyAsync((c.*array).data, (held.*array).data, bytes, hipMemcpyDefault, handle.stream()));
  }
}

void choose_terms(Analysis& analysis, const void* alpha, const void* beta) {
  analysis.has_product = alpha != nullptr;
  analysis.has_addend = beta != nullptr;
}

}  // namespace heddle::sparse
