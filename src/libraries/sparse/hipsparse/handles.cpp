// Handles, and the descriptors of the older interface.
#include "libraries/sparse/hipsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::hip;

hipsparseStatus_t hipsparseCreate(hipsparseHandle_t* handle) {
  return api([&] {
    const auto context = std::make_shared<Handle>();
    context->device();
    // This refuses a machine that has none.
    publish(handle, context);
  });
}

hipsparseStatus_t hipsparseDestroy(hipsparseHandle_t handle) {
  return api([&] { destroy<Handle>(handle); });
}

hipsparseStatus_t hipsparseSetStream(hipsparseHandle_t handle, hipStream_t stream) {
  return with_handle(handle, [&](Handle& context) { context.set_stream(stream); });
}

hipsparseStatus_t hipsparseGetStream(hipsparseHandle_t handle, hipStream_t* stream) {
  return with_handle(handle, [&](Handle& context) { deref(stream) = context.stream(); });
}

hipsparseStatus_t hipsparseSetPointerMode(hipsparseHandle_t handle, hipsparsePointerMode_t mode) {
  return with_handle(handle, [&](Handle& context) { context.pointer_mode = PointerMode(index_in(mode, 0, 1)); });
}

hipsparseStatus_t hipsparseGetPointerMode(hipsparseHandle_t handle, hipsparsePointerMode_t* mode) {
  return with_handle(handle, [&](Handle& context) { deref(mode) = hipsparsePointerMode_t(context.pointer_mode); });
}

hipsparseStatus_t hipsparseGetVersion(hipsparseHandle_t handle, int* version) {
  return with_handle(handle, [&](Handle&) {
    deref(version) = hipsparseVersionMajor * 100000 + hipsparseVersionMinor * 100 + hipsparseVersionPatch;
  });
}

hipsparseStatus_t hipsparseGetGitRevision(hipsparseHandle_t handle, char* rev) {
  return with_handle(handle, [&](Handle&) { std::memcpy(&deref(rev), "heddle", sizeof("heddle")); });
}

hipsparseStatus_t hipsparseCreateMatDescr(hipsparseMatDescr_t* descr) {
  return api([&] { create<TraitsDescriptor>(descr); });
}

hipsparseStatus_t hipsparseCopyMatDescr(hipsparseMatDescr_t dest, hipsparseMatDescr_t src) {
  return api([&] {
    need(dest != src, Cause::invalid_pointer);
    object<TraitsDescriptor>(dest)->traits = traits_of(src);
  });
}

hipsparseStatus_t hipsparseDestroyMatDescr(hipsparseMatDescr_t descr) {
  return api([&] { destroy_if_given<TraitsDescriptor>(descr); });
}

hipsparseStatus_t hipsparseSetMatIndexBase(hipsparseMatDescr_t descr, hipsparseIndexBase_t base) {
  return api([&] { object<TraitsDescriptor>(descr)->traits.base = based(base).base; });
}

hipsparseIndexBase_t hipsparseGetMatIndexBase(hipsparseMatDescr_t descr) {
  return hipsparseIndexBase_t(traits_or_default(descr).base);
}

hipsparseStatus_t hipsparseSetMatType(hipsparseMatDescr_t descr, hipsparseMatrixType_t type) {
  return api([&] { set_trait(object<TraitsDescriptor>(descr)->traits, Trait::kind, type); });
}

hipsparseMatrixType_t hipsparseGetMatType(hipsparseMatDescr_t descr) {
  return hipsparseMatrixType_t(traits_or_default(descr).kind);
}

hipsparseStatus_t hipsparseSetMatFillMode(hipsparseMatDescr_t descr, hipsparseFillMode_t fill_mode) {
  return api([&] { set_trait(object<TraitsDescriptor>(descr)->traits, Trait::triangle, fill_mode); });
}

hipsparseFillMode_t hipsparseGetMatFillMode(hipsparseMatDescr_t descr) {
  return hipsparseFillMode_t(traits_or_default(descr).is_upper);
}

hipsparseStatus_t hipsparseSetMatDiagType(hipsparseMatDescr_t descr, hipsparseDiagType_t diag_type) {
  return api([&] { set_trait(object<TraitsDescriptor>(descr)->traits, Trait::diagonal, diag_type); });
}

hipsparseDiagType_t hipsparseGetMatDiagType(hipsparseMatDescr_t descr) {
  return hipsparseDiagType_t(traits_or_default(descr).has_unit_diagonal);
}

hipsparseStatus_t hipsparseCreateHybMat(hipsparseHybMat_t* hyb) {
  return api([&] { create<OwnedMatrix>(hyb); });
}

hipsparseStatus_t hipsparseDestroyHybMat(hipsparseHybMat_t hyb) {
  return api([&] { destroy_if_given<OwnedMatrix>(hyb); });
}

hipsparseStatus_t hipsparseCreateBsrsv2Info(bsrsv2Info_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateBsrsm2Info(bsrsm2Info_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateBsrilu02Info(bsrilu02Info_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateBsric02Info(bsric02Info_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateCsrsv2Info(csrsv2Info_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateCsrsm2Info(csrsm2Info_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateCsrilu02Info(csrilu02Info_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateCsric02Info(csric02Info_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateCsru2csrInfo(csru2csrInfo_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateColorInfo(hipsparseColorInfo_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreateCsrgemm2Info(csrgemm2Info_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseCreatePruneInfo(pruneInfo_t* info) {
  return api([&] { create<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyBsrsv2Info(bsrsv2Info_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyBsrsm2Info(bsrsm2Info_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyBsrilu02Info(bsrilu02Info_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyBsric02Info(bsric02Info_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyCsrsv2Info(csrsv2Info_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyCsrsm2Info(csrsm2Info_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyCsrilu02Info(csrilu02Info_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyCsric02Info(csric02Info_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyCsru2csrInfo(csru2csrInfo_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyColorInfo(hipsparseColorInfo_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyCsrgemm2Info(csrgemm2Info_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

hipsparseStatus_t hipsparseDestroyPruneInfo(pruneInfo_t info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}
