#include "libraries/sparse/cpu/routines.h"
#include "libraries/sparse/gpu/routines.h"
#include "libraries/sparse/routines.h"

namespace heddle::sparse {
namespace {

void check_square(const Matrix& a) {
  need(a.height() == a.width(), Cause::invalid_size);
  need(is_standard(a.values.type) && a.batches == 1, Cause::not_supported);
  need(a.traits.kind == Kind::general || a.traits.kind == Kind::triangular, Cause::not_supported);
}

/// A factorisation uses the whole matrix, whatever its descriptor says for the solves that follow.
Matrix whole(Matrix a) {
  a.traits = {a.traits.base};
  check_square(a);
  return a;
}

void search_pattern(Job& job, const std::shared_ptr<PivotRecord>& record, const Matrix& a) {
  const Slot pattern = job.reads(a.without_values());
  job.run([=](const Operands& at) { record->set(cpu::find_pivots(at(pattern))); });
}

}  // namespace

void check_system(const Matrix& a, const Matrix& b, const Matrix& x) {
  check_square(a);
  need(b.height() == a.height() && x.height() == a.height() && b.width() == x.width(), Cause::invalid_size);
  for (const Matrix* side : {&b, &x}) {
    need(side->values.type == a.values.type && side->batches == 1, Cause::not_supported);
  }
}

void analyze_solve(Handle& handle, Analysis& analysis, const Matrix& a, Matrix b, Matrix x) {
  if (b.is_absent()) b = x = dense_vector(a.height(), a.values);
  check_system(a, b, x);
  Job job(handle);
  job.reads(a.only_values());
  if (gpu::analyze_solve(job, analysis, a, b, x)) {
    analysis.unsearched = a.without_values();
  } else {
    search_pattern(job, analysis.solve_pivots, a);
    analysis.unsearched.reset();
  }
}

void solve(Handle& handle, Analysis& analysis, Array alpha, const Matrix& a, const Matrix& b, const Matrix& x) {
  check_system(a, b, x);
  need(alpha.type == a.values.type, Cause::not_supported);
  Job job(handle);
  const gpu::Product slots{.alpha = job.scalar(alpha), .a = job.reads(a), .b = job.reads(b), .c = job.writes(x)};
  const bool is_planned = gpu::solve(job, analysis, slots);
  job.run([slots, record = analysis.solve_pivots](const Operands& at) {
    record->set(cpu::solve(at.number(slots.alpha), at(slots.a), at(slots.b), at(slots.c)));
  });
  if (is_planned || analysis.unsearched) analysis.unsearched = is_planned ? std::optional(a) : std::nullopt;
}

void solve_vector(Handle& handle, Analysis& analysis, Array alpha, const Matrix& a, Array b, Array x) {
  solve(handle, analysis, alpha, a, dense_vector(a.height(), b), dense_vector(a.height(), x));
}

void solve_iteratively(Handle& handle, Analysis& analysis, Iterations iterations, Array alpha, const Matrix& a,
                       const Matrix& b, const Matrix& x) {
  check_system(a, b, x);
  need(alpha.type == a.values.type, Cause::not_supported);
  int& count = deref(iterations.count);
  need(count >= 0);
  const hipDataType real = real_type_of(a.values.type);
  Job job(handle);
  const Slot factor = job.scalar(alpha), matrix = job.reads(a), right = job.reads(b), unknowns = job.writes(x);
  job.run_and_wait([&](const Operands& at) {
    analysis.solve_pivots->set(cpu::find_pivots(at(matrix)));
    for (int step = 0; step < count; ++step) {
      const double residual = cpu::relax(at.number(factor), at(matrix), at(right), at(unknowns));
      if (iterations.history != nullptr) cpu::store({iterations.history, real}, step, residual);
      if (iterations.tolerance != nullptr && residual <= load_as<double>(iterations.tolerance, real)) count = step + 1;
    }
  });
  analysis.unsearched.reset();
}

void analyze_factors(Handle& handle, Analysis& analysis, const Matrix& a) {
  Job job(handle);
  search_pattern(job, analysis.factor_pivots, whole(a));
}

void factorize(Handle& handle, Analysis& analysis, Factors factors, const Matrix& a) {
  Job job(handle);
  const Slot pattern = job.reads(whole(a).without_values()), values = job.writes(a.only_values());
  const PivotRules rules = analysis.pivot_rules;
  const bool is_boosted = factors == Factors::lu && rules.is_boosted;
  const Slot limit = job.scalar(is_boosted ? analysis.boost_limit : Array());
  const Slot boost = job.scalar(is_boosted ? analysis.boost : Array());
  const bool is_plain = !is_boosted && rules.singular == 0;
  if (is_plain && gpu::factorize(job, factors == Factors::cholesky, a, *analysis.factor_pivots)) return;
  job.run([=, record = analysis.factor_pivots](const Operands& at) {
    record->set(factors == Factors::lu
                    ? cpu::factorize_lu(at(pattern, values), rules, at.number(limit).real(), at.number(boost))
                    : cpu::factorize_cholesky(at(pattern, values), rules));
  });
}

void set_boost(Analysis& analysis, bool is_enabled, Array limit, Array value) {
  if (is_enabled) need_pointers({limit.data, value.data});
  analysis.pivot_rules.is_boosted = is_enabled;
  analysis.boost_limit = limit;
  analysis.boost = value;
}

bool factorize_iteratively(Handle& handle, int& count, const Matrix& a, Array factors, void* buffer) {
  need(count > 0);
  Job job(handle);
  const Slot matrix = job.reads(whole(a)), result = job.writes(dense_vector(a.entries, factors));
  const Slot history = job.writes(dense_vector(2, {buffer, real_type_of(factors.type)}));
  Pivots pivots;
  job.run_and_wait([&](const Operands& at) {
    const Matrix original = at(matrix), lu = at(matrix, result);
    for (int64_t k = 0; k < a.entries; ++k) cpu::copy_element(original.values, k, lu.values, k);
    pivots = cpu::factorize_lu(lu, {}, 0, 0);
    double correction = 0;
    for (int64_t k = 0; k < a.entries; ++k) {
      correction = std::max(correction, std::abs(cpu::load(lu.values, k) - cpu::load(original.values, k)));
    }
    cpu::store(at(history).values, 0, correction);
    cpu::store(at(history).values, 1, cpu::lu_residual(original, lu.values));
  });
  count = 1;
  return pivots.zero >= 0;
}

bool find_pivot(Handle& handle, Analysis& analysis, Pivot pivot, Array position) {
  Job job(handle);
  const bool is_of_solve = pivot == Pivot::of_solve;
  const Slot matrix = is_of_solve && analysis.unsearched ? job.reads(*analysis.unsearched) : Slot();
  const Slot result = job.result(position);
  int64_t row = -1;
  job.run_and_wait([&](const Operands& at) {
    if (!at(matrix).is_absent()) analysis.solve_pivots->set(cpu::find_pivots(at(matrix)));
    const Pivots pivots = (is_of_solve ? analysis.solve_pivots : analysis.factor_pivots)->get();
    row = pivot == Pivot::singular ? pivots.singular : pivots.zero;
    cpu::store_index(at(result).values, 0, row);
  });
  if (is_of_solve) analysis.unsearched.reset();
  return row >= 0;
}

void solve_banded(Handle& handle, std::initializer_list<Array> diagonals, const Matrix& x, bool are_shared) {
  Job job(handle);
  std::vector<Slot> slots;
  for (const Array& diagonal : diagonals) {
    Matrix layout = are_shared ? dense_vector(x.rows, diagonal) : x;
    layout.values = diagonal;
    slots.push_back(job.reads(layout));
  }
  const Slot unknowns = job.writes(x);
  gpu::solve_banded(job, slots, unknowns);
  job.run([=](const Operands& at) {
    std::vector<Matrix> bands(slots.size());
    for (size_t k = 0; k < slots.size(); ++k) bands[k] = at(slots[k]);
    cpu::solve_banded(bands, at(unknowns));
  });
}

}  // namespace heddle::sparse
