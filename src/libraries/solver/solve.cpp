#include "libraries/solver/solve.h"

#include <algorithm>
#include <cstring>

#include "libraries/common/openblas.h"
#include "libraries/solver/batch.h"
#include "libraries/solver/cpu.h"
#include "libraries/solver/gpu.h"
#include "libraries/solver/operands.h"

namespace heddle::solver {
namespace {

using namespace libraries;

constexpr Array Problem::* kArrays[] = {
    &Problem::A,     &Problem::B,    &Problem::C,    &Problem::U,        &Problem::V,       &Problem::W,
    &Problem::E,     &Problem::tau,  &Problem::taup, &Problem::alpha,    &Problem::x,       &Problem::ipiv,
    &Problem::ifail, &Problem::info, &Problem::nev,  &Problem::residual, &Problem::n_sweeps};

/// Gives each problem one spelling.
void normalise(Problem& p) {
  need(p.type == precision_of(is_complex(p.type), is_double(p.type)), Cause::not_supported);
  if (p.trans == 'C' && !is_complex(p.type)) p.trans = 'T';
  if ((p.method == Method::gesv || p.method == Method::gels) && p.C.address == p.B.address && p.ldc == p.ldb)
    p.C = Array();
  if (p.method == Method::gesvda) p.range = 'I';
  if (p.method == Method::gesvdj && p.jobu == 'N') p.method = Method::gesvd;
}

Batch declare(Routine& routine, const Problem& problem, const std::vector<Use>& uses) {
  Batch batch{problem};
  for (const auto array : kArrays) (batch.problem.*array).address = nullptr;
  for (const Use& use : uses) {
    const Array& array = problem.*use.array;
    const Items items{problem.batch_count, array.is_listed ? 0 : use.stride, array.is_listed};
    batch.operands.emplace_back(use.array, use.is_written
                                               ? routine.writes(array.address, use.type, use.shape, items).index
                                               : routine.reads(array.address, use.type, use.shape, items).index);
  }
  if (problem.is_nev_on_host) {
    routine.pointer_mode = PointerMode::host;
    batch.operands.emplace_back(&Problem::nev, routine.result(problem.nev.address, HIP_R_32I).index);
  }
  return batch;
}

void run_on_cpu(const Batch& batch, const Run& run) {
  const Problem& p = batch.problem;
  const double rows = double(p.m != 0 ? p.m : p.n), columns = double(p.n);
  // Decompositions into values and vectors take about ten times as long as factorisations.
  const double operations =
      rows * columns * (std::min(rows, columns) + double(p.nrhs)) * (p.method >= Method::gesvd ? 10 : 1);
  std::vector<int> statuses(p.has_one_info ? p.batch_count : 0);
  openblas::for_each_item(p.batch_count, operations, [&](int64_t index) {
    const Problem item = batch.item(run, index);
    const int64_t info = solve_on_cpu(item);
    if (p.has_one_info) {
      statuses[index] = int(info);
    } else if (p.info) {
      convert(item.info.address, p.info.is_wide ? HIP_R_64I : HIP_R_32I, &info, HIP_R_64I, 1);
    }
    if (p.residual) std::memset(item.residual.address, 0, size_of(real_type_of(p.type)));
    if (p.n_sweeps) *static_cast<int*>(item.n_sweeps.address) = 0;
  });
  if (!p.has_one_info) return;
  std::erase(statuses, 0);
  *static_cast<int*>(batch.item(run, 0).info.address) = statuses.empty() ? 0 : statuses.front();
}

}  // namespace

void check(Problem problem) {
  normalise(problem);
  uses_of(problem);
}

void solve(Context& context, Problem problem) {
  normalise(problem);
  const std::vector<Use> uses = uses_of(problem);
  for (const int64_t size : {problem.m, problem.n, problem.nrhs, problem.lda, problem.ldb, problem.ldc, problem.incx})
    openblas::to_int(size);
  Routine routine(context);
  const auto batch = std::make_shared<const Batch>(declare(routine, problem, uses));
  if (problem.batch_count == 0) return;
  routine.on_cpu(openblas::load, [batch](const Run& run) { run_on_cpu(*batch, run); });
  if (routine.is_on_gpu()) use_gpu(context, routine, problem, batch);
  routine.submit();
}

}  // namespace heddle::solver
