#include "libraries/rocsolver/call.h"

#include <cstring>

#include "libraries/blas/handle.h"
#include "libraries/rocblas/status.h"
#include "libraries/solver/solve.h"

using namespace heddle::libraries;
using heddle::rocblas::api;

namespace heddle::rocsolver {

Call::Call(solver::Method routine, hipDataType precision) : Problem{routine, precision} {}

rocblas_status Call::run(rocblas_handle handle, const char* name) const {
  const auto body = [&] {
    const auto context = look_up<blas::Handle>(handle);
    Problem problem = *this;
    translate(uplo, rocblas_fill_upper, "UL", problem.uplo);
    translate(trans, rocblas_operation_none, "NTC", problem.trans);
    translate(side, rocblas_side_left, "LR", problem.side);
    translate(diag, rocblas_diagonal_non_unit, "NU", problem.diag);
    translate(storev, rocblas_column_wise, "CR", problem.storev);
    translate(direct, rocblas_forward_direction, "FB", problem.direct);
    translate(jobz, rocblas_evect_original, "VIN", problem.jobz);
    translate(jobu, rocblas_svect_all, "ASON", problem.jobu);
    translate(jobv, rocblas_svect_all, "ASON", problem.jobv);
    translate(range, rocblas_erange_all, "AVI", problem.range);
    translate(srange, rocblas_srange_all, "AVI", problem.range);
    if (itype) problem.itype = 1 + index_in(itype.value, rocblas_eform_ax, rocblas_eform_bax);
    if (esort) index_in(esort.value, rocblas_esort_none, rocblas_esort_ascending);  // Sorted values serve for both.
    if (fast_alg) index_in(fast_alg.value, rocblas_outofplace, rocblas_inplace);
    need(max_sweeps > 0, Cause::invalid_size);
    if (context->is_querying_workspace) {
      solver::check(problem);
      return rocblas_status_size_unchanged;
    }
    solver::solve(*context, problem);
    return rocblas_status_success;
  };
  return api(body, name);
}

}  // namespace heddle::rocsolver

namespace {

std::string version() {
  return heddle::format("{}.{}.{}.{}", ROCSOLVER_VERSION_MAJOR, ROCSOLVER_VERSION_MINOR, ROCSOLVER_VERSION_PATCH,
                        ROCSOLVER_VERSION_TWEAK);
}

}  // namespace

rocblas_status rocsolver_get_version_string_size(size_t* len) {
  return api([&] { deref(len) = version().size() + 1; });
}

rocblas_status rocsolver_get_version_string(char* buf, size_t len) {
  return api([&] {
    const std::string text = version();
    need(len > text.size(), Cause::invalid_size);
    std::memcpy(&deref(buf), text.c_str(), text.size() + 1);
  });
}
