#include "libraries/hipsolver/call.h"

#include <algorithm>

#include "libraries/common/shape.h"
#include "libraries/hipsolver/objects.h"
#include "libraries/solver/solve.h"

namespace heddle::hipsolver {
namespace {

using namespace libraries;
using solver::Method;
using solver::Problem;

/// What every query answers. The workspace is not used, but some programs take a size of 0 for a failure.
constexpr int kWorkspaceSize = 16;

void translate_job(const solver::Given<int>& job, char& letter) {
  if (!job) return;
  letter = char(job.value);
  need(std::string_view("ASON").find(letter) != std::string_view::npos);
}

/// The batched Jacobi routines take no strides.
void pack_batch(Problem& p) {
  p.strideA = p.lda * p.n;
  p.strideU = p.ldu * p.m;
  p.strideV = p.ldv * p.n;
  p.strideW = p.method == Method::syevd ? p.n : std::min(p.m, p.n);
}

Problem problem_of(const Call& call) {
  Problem p = call;
  translate(call.uplo, HIPSOLVER_FILL_MODE_UPPER, "UL", p.uplo);
  translate(call.trans, HIPSOLVER_OP_N, "NTC", p.trans);
  translate(call.range, HIPSOLVER_EIG_RANGE_ALL, "AVI", p.range);
  translate_job(call.jobu, p.jobu);
  translate_job(call.jobv, p.jobv);
  if (call.itype) p.itype = 1 + index_in(call.itype.value, HIPSOLVER_EIG_TYPE_1, HIPSOLVER_EIG_TYPE_3);
  if (p.method == Method::orgbr) {
    translate(call.side, HIPSOLVER_SIDE_LEFT, "CR", p.storev);
  } else {
    translate(call.side, HIPSOLVER_SIDE_LEFT, "LR", p.side);
  }
  if (p.method == Method::gesvdj || p.method == Method::gesvda) {
    translate(call.jobz, HIPSOLVER_EIG_MODE_NOVECTOR, call.econ != 0 || p.method == Method::gesvda ? "NS" : "NA",
              p.jobu);
    p.jobv = p.jobu;
  } else {
    translate(call.jobz, HIPSOLVER_EIG_MODE_NOVECTOR, "NV", p.jobz);
  }

  if (call.dataTypeA) p.type = hipDataType(call.dataTypeA.value);
  for (const auto& type : {call.dataTypeB, call.dataTypeTau, call.computeType})
    need(!type || type.value == p.type, Cause::invalid_enum);
  if (call.params != nullptr) look_up<Params>(call.params, Cause::invalid_value);

  if (call.batch_count) p.batch_count = call.batch_count.value;
  if (call.batch_count && (call.syevjParams || call.gesvdjParams)) pack_batch(p);
  if ((p.method == Method::getrf || p.method == Method::getrs) && p.ipiv.address == nullptr) p.ipiv = solver::Array();
  p.is_nev_on_host = p.nev.is_given;
  return p;
}

std::shared_ptr<JacobiInfo> jacobi_info_of(const Call& call) {
  if (call.syevjParams) return look_up<SyevjInfo>(call.syevjParams.value, Cause::invalid_value);
  if (call.gesvdjParams) return look_up<GesvdjInfo>(call.gesvdjParams.value, Cause::invalid_value);
  return nullptr;
}

}  // namespace

Call::Call(Method routine, hipDataType precision) : Problem{routine, precision} {}

hipsolverStatus_t Call::run(hipsolverHandle_t handle, const char* name) const {
  const auto body = [&] {
    const auto context = look_up<Handle>(handle);
    const auto jacobi = jacobi_info_of(*this);
    Problem problem = problem_of(*this);
    // ROCm stores a status for each item, but programs often have room for only one. cuSOLVER's potrsBatched takes that
    // too, and elsewhere the rounding of ROCm's allocations hides the overrun.
    problem.has_one_info = problem.batch_count > 1 && !fits(info.address, problem.batch_count, {}, sizeof(int));
    solver::solve(*context, problem);
    if (jacobi != nullptr) jacobi->last_use = batch_count ? JacobiInfo::Use::batched : JacobiInfo::Use::single;
    if (niters != nullptr) *niters = 0;  // There is no iterative refinement.
  };
  return api(body, name);
}

hipsolverStatus_t Call::query(hipsolverHandle_t handle, const char* name) const {
  const auto body = [&] {
    look_up<Handle>(handle);
    jacobi_info_of(*this);
    solver::check(problem_of(*this));
    need(!hostWorkBytes || hostWorkBytes.value != nullptr);
    if (workSize) deref(workSize.value) = kWorkspaceSize;
    if (workBytes) deref(workBytes.value) = kWorkspaceSize;
    if (hostWorkBytes) *hostWorkBytes.value = 0;
  };
  return api(body, name);
}

}  // namespace heddle::hipsolver
