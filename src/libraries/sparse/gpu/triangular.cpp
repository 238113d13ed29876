// Triangular solves.
#include "libraries/sparse/gpu/cusparse.h"
#include "libraries/sparse/gpu/routines.h"

namespace heddle::sparse::gpu {
namespace {

using nvidia::Function;

template <class... Last>
using Spsv = Function<int, const void*, void*, void*, void*, int, int, void*, Last...>;
template <class... Last>
using Spsm = Function<int, int, const void*, void*, void*, void*, int, int, void*, Last...>;

constinit const Spsv<size_t*> spsv_size{"cusparseSpSV_bufferSize"};
constinit const Spsv<void*> spsv_analysis{"cusparseSpSV_analysis"};
constinit const Spsv<> spsv_solve{"cusparseSpSV_solve"};
constinit const Spsm<size_t*> spsm_size{"cusparseSpSM_bufferSize"};
constinit const Spsm<void*> spsm_analysis{"cusparseSpSM_analysis"};
constinit const Spsm<> spsm_solve{"cusparseSpSM_solve"};
constinit const Function<void*, void*, int> spsv_update{"cusparseSpSV_updateMatrix"},
    spsm_update{"cusparseSpSM_updateMatrix"};
constinit const Function<void**> spsv_create{"cusparseSpSV_createDescr"}, spsm_create{"cusparseSpSM_createDescr"};
constinit const Descriptors::Destroy spsv_destroy{"cusparseSpSV_destroyDescr"},
    spsm_destroy{"cusparseSpSM_destroyDescr"};
constinit const Function<void*, int, void*, size_t> set_attribute{"cusparseSpMatSetAttribute"};

/// A side of a system without its address, in the form that cuSPARSE is given.
Matrix shape_of(const Matrix& side) {
  Matrix shape = untransposed(side);
  shape.values.data = nullptr;
  return shape;
}

}  // namespace

/// cuSPARSE's analysis of one triangular system.
struct SolvePlan {
  SolvePlan(Job& job, const Matrix& matrix, const Matrix& right, const Matrix& unknowns)
      : a(matrix), b(shape_of(right)), x(shape_of(unknowns)), device(&job.routine.device()), kept(library_for(job)) {}

  bool is_for_vectors() const { return x.columns == 1 && b.is_by_columns && x.is_by_columns; }

  /// The values may have moved since the analysis.
  bool serves(Job& job, Matrix matrix, const Matrix& right, const Matrix& unknowns) const {
    matrix.values.data = a.values.data;
    return device == &job.routine.device() && matrix == a && shape_of(right) == b && shape_of(unknowns) == x;
  }

  /// Calls one of the stages, which all start with the same parameters.
  void run(Call& call, const auto& for_vectors, const auto& for_matrices, const void* alpha, const Matrix& right,
           const Matrix& unknowns, auto... last) const {
    if (is_for_vectors()) {
      return call.handle.call(for_vectors, operation_of(a), alpha, triangle, call.of_vector(right),
                              call.of_vector(unknowns), a.values.type, kDefaultAlgorithm, analysis, last...);
    }
    call.handle.call(for_matrices, operation_of(a), kNoOperation, alpha, triangle, call.of(untransposed(right)),
                     call.of(untransposed(unknowns)), a.values.type, kDefaultAlgorithm, analysis, last...);
  }

  const Matrix a, b, x;
  const Device* const device;
  Descriptors kept;
  void* triangle = nullptr;
  void* analysis = nullptr;
  std::shared_ptr<void> workspace;
};

bool analyze_solve(Job& job, Analysis& analysis, const Matrix& a, const Matrix& b, const Matrix& x) {
  if (!job.routine.is_on_gpu()) return false;
  job.reads(a);  // This checks the arrays.
  std::erase_if(analysis.plans, [&](const auto& old) {
    return old->a.traits == a.traits && operation_of(old->a) == operation_of(a) && old->x == shape_of(x);
  });
  if (job.routine.is_captured() || (a.format != Format::csr && a.format != Format::coo)) return false;
  if (!is_describable(a) || b.is_conjugated || !is_describable(b) || !is_describable(x)) return false;
  const auto plan = std::make_shared<SolvePlan>(job, a, b, x);
  const bool is_for_vectors = plan->is_for_vectors();
  if (plan->kept.library.find(is_for_vectors ? spsv_update : spsm_update) == nullptr) return false;

  alignas(16) const DoubleComplex unused_alpha;
  size_t bytes = 0;
  const bool is_supported = run_now(job.handle, PointerMode::host, [&](Call& call) {
    plan->triangle = plan->kept.of(a);
    int attributes[] = {a.traits.is_upper, a.traits.has_unit_diagonal};
    for (int k = 0; k < 2; ++k) call.library.call(set_attribute, plan->triangle, k, &attributes[k], sizeof(int));
    plan->analysis =
        is_for_vectors ? plan->kept.create(spsv_create, spsv_destroy) : plan->kept.create(spsm_create, spsm_destroy);
    plan->run(call, spsv_size, spsm_size, &unused_alpha, b, x, &bytes);
  });
  if (!is_supported) return false;
  plan->workspace = allocate_scratch(job.routine.device(), bytes);
  const bool is_analyzed = run_now(job.handle, PointerMode::host, [&](Call& call) {
    plan->run(call, spsv_analysis, spsm_analysis, &unused_alpha, b, x, plan->workspace.get());
  });
  if (is_analyzed) analysis.plans.push_back(plan);
  return is_analyzed;
}

bool solve(Job& job, const Analysis& analysis, const Product& slots) {
  const Operands given(*job.bounds, nullptr);
  for (const std::shared_ptr<SolvePlan>& plan : analysis.plans) {
    if (!plan->serves(job, given(slots.a), given(slots.b), given(slots.c))) continue;
    assign(job, [plan, slots](Call& call, const Operands& at) {
      // cuSPARSE solves with the values that it analysed, and ROCm with those that the matrix has now.
      constexpr int kAllValues = 0;
      call.handle.call(plan->is_for_vectors() ? spsv_update : spsm_update, plan->analysis, at.address(slots.a),
                       kAllValues);
      plan->run(call, spsv_solve, spsm_solve, at.address(slots.alpha), at(slots.b), at(slots.c));
    });
    return true;
  }
  return false;
}

}  // namespace heddle::sparse::gpu
