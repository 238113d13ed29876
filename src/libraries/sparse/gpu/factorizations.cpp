// Incomplete factorisations, and tridiagonal and pentadiagonal systems.
#include "libraries/sparse/gpu/cusparse.h"
#include "libraries/sparse/gpu/routines.h"

namespace heddle::sparse::gpu {
namespace {

using nvidia::Function;

template <class... Last>
using Stage = Function<int, int, void*, void*, void*, void*, void*, Last...>;

struct Factorization {
  Function<void**> create;
  Descriptors::Destroy destroy;
  Function<void*, int*> zero_pivot;
  Stage<int*> size[4];
  Stage<int, void*> analyze[4];
  Stage<int, void*> compute[4];
};

constinit const Factorization lu{"cusparseCreateCsrilu02Info",
                                 "cusparseDestroyCsrilu02Info",
                                 "cusparseXcsrilu02_zeroPivot",
                                 HEDDLE_CUSPARSE_NAMES("csrilu02_bufferSize"),
                                 HEDDLE_CUSPARSE_NAMES("csrilu02_analysis"),
                                 HEDDLE_CUSPARSE_NAMES("csrilu02")};
constinit const Factorization cholesky{"cusparseCreateCsric02Info",
                                       "cusparseDestroyCsric02Info",
                                       "cusparseXcsric02_zeroPivot",
                                       HEDDLE_CUSPARSE_NAMES("csric02_bufferSize"),
                                       HEDDLE_CUSPARSE_NAMES("csric02_analysis"),
                                       HEDDLE_CUSPARSE_NAMES("csric02")};

/// A banded solver, and the function that gives the size of its workspace.
template <class... Parameters>
struct Solver {
  void run(Call& call, const Matrix& x, std::type_identity_t<Parameters>... arguments) const {
    const int precision = precision_index(x.values.type);
    call.run(size[precision], solve[precision], arguments...);
  }

  Function<Parameters..., size_t*> size[4];
  Function<Parameters..., void*> solve[4];
};

#define HEDDLE_SOLVER(stem) {HEDDLE_CUSPARSE_NAMES(stem "_bufferSizeExt"), HEDDLE_CUSPARSE_NAMES(stem)}
constinit const Solver<int, int, void*, void*, void*, void*, int> shared HEDDLE_SOLVER("gtsv2"), interleaved
    HEDDLE_SOLVER("gtsvInterleavedBatch");
constinit const Solver<int, void*, void*, void*, void*, int, int> strided HEDDLE_SOLVER("gtsv2StridedBatch");
constinit const Solver<int, int, void*, void*, void*, void*, void*, void*, int> pentadiagonal
    HEDDLE_SOLVER("gpsvInterleavedBatch");

}  // namespace

bool factorize(Job& job, bool is_cholesky, const Matrix& a, PivotRecord& record) {
  if (!job.routine.is_on_gpu() || job.routine.is_captured()) return false;
  if (a.format != Format::csr || a.traits.is_unsorted || !is_describable(a) || a.minor.bytes != 4) return false;
  constexpr int kUseLevels = 1, kZeroPivot = 9;
  const Factorization& method = is_cholesky ? cholesky : lu;
  Descriptors kept(library_for(job));
  void* info = nullptr;
  const auto stage = [&](Call& call, const auto& functions, auto... last) {
    call.handle.call(functions[precision_index(a.values.type)], a.rows, a.entries, call.of(a.traits), a.values.data,
                     a.major.data, a.minor.data, info, last...);
  };
  int bytes = 0, position = -1;
  const bool is_supported = run_now(job.handle, PointerMode::host, [&](Call& call) {
    info = kept.create(method.create, method.destroy);
    stage(call, method.size, &bytes);
  });
  if (!is_supported) return false;
  const std::shared_ptr<void> workspace = allocate_scratch(job.routine.device(), bytes);
  // A missing diagonal entry fails this step, and so is left to the CPU's code.
  const bool is_analyzed = run_now(job.handle, PointerMode::host, [&](Call& call) {
    stage(call, method.analyze, kUseLevels, workspace.get());
    call.handle.call(method.zero_pivot, info, &position);
  });
  if (!is_analyzed) return false;
  // The values change from here on, so there is no going back to the CPU.
  const bool is_computed = run_now(job.handle, PointerMode::host, [&](Call& call) {
    stage(call, method.compute, kUseLevels, workspace.get());
    const int status = call.handle.attempt(method.zero_pivot, info, &position);
    if (status != kZeroPivot) call.library.check(method.zero_pivot, status);
  });
  need(is_computed, Cause::execution_failed);
  record.set({position, position});
  return true;
}

void solve_banded(Job& job, const std::vector<Slot>& diagonals, Slot x) {
  if (!job.routine.is_on_gpu()) return;
  const Matrix sides = Operands(*job.bounds, nullptr)(x);
  if (sides.rows < 3 || !is_describable(sides) || (!sides.is_by_columns && sides.leading != sides.columns)) return;
  offer(job, "banded", [=](Call& call, const Operands& at) {
    constexpr int kLuWithPivoting = 1, kQr = 0;
    const Matrix b = at(x);
    const auto d = [&](int k) { return at.address(diagonals[k]); };
    if (diagonals.size() == 5) {
      pentadiagonal.run(call, b, kQr, b.rows, d(0), d(1), d(2), d(3), d(4), b.values.data, b.columns);
    } else if (!b.is_by_columns) {
      interleaved.run(call, b, kLuWithPivoting, b.rows, d(0), d(1), d(2), b.values.data, b.columns);
    } else if (at(diagonals[0]).columns == 1) {
      shared.run(call, b, b.rows, b.columns, d(0), d(1), d(2), b.values.data, b.leading);
    } else {
      strided.run(call, b, b.rows, d(0), d(1), d(2), b.values.data, b.columns, b.leading);
    }
  });
}

}  // namespace heddle::sparse::gpu
