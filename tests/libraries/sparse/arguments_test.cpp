// Descriptors, bad and empty arguments, and capture.
#include "support.h"

namespace {

using Arguments = SparseTest;

TEST_F(Arguments, DescriptorsGiveBackWhatTheyWereGiven) {
  const Sparse m(Plain::random(3, 4), {rocsparse_format_csc, kC32, 1, true});
  int64_t rows = 0, columns = 0, entries = 0;
  void *offsets = nullptr, *indices = nullptr, *values = nullptr;
  hipsparseIndexType_t offset_type{}, index_type{};
  hipsparseIndexBase_t base{};
  hipDataType type{};
  EXPECT_EQ(hipsparseCsrGet(m, &rows, &columns, &entries, &offsets, &indices, &values, &offset_type, &index_type, &base,
                            &type),
            HIPSPARSE_STATUS_INVALID_VALUE);
  EXPECT_EQ(hipsparseSpMatGetSize(m, &rows, &columns, nullptr), HIPSPARSE_STATUS_INVALID_VALUE);
  EXPECT_EQ(rows, 0);
  OK(hipsparseCscGet(m, &rows, &columns, &entries, &offsets, &indices, &values, &offset_type, &index_type, &base,
                     &type));
  EXPECT_EQ((std::vector<int64_t>{rows, columns, entries, offset_type, index_type, base, type}),
            (std::vector<int64_t>{3, 4, 12, HIPSPARSE_INDEX_64I, HIPSPARSE_INDEX_64I, 1, HIP_C_32F}));
  EXPECT_EQ((std::vector<void*>{offsets, indices, values}), (std::vector<void*>{m.major, m.minor, m.values}));
  for (int format = rocsparse_format_coo; format <= rocsparse_format_bsr; ++format) {
    rocsparse_format found{};
    OK(rocsparse_spmat_get_format(Sparse(Plain::random(2, 2), {rocsparse_format(format)}), &found));
    EXPECT_EQ(found, format);
  }
  int attribute = 0;
  m.set(rocsparse_spmat_diag_type, rocsparse_diag_type_unit);
  OK(hipsparseSpMatGetAttribute(m, HIPSPARSE_SPMAT_DIAG_TYPE, &attribute, sizeof(attribute)));
  EXPECT_EQ(attribute, HIPSPARSE_DIAG_TYPE_UNIT);
  EXPECT_EQ(hipsparseGetMatIndexBase(m.traits.get()), HIPSPARSE_INDEX_BASE_ONE);
}

TEST_F(Arguments, ARefusalChangesNothing) {
  const Sparse a(Plain::random(4, 4));
  const Plain y = Plain::random(4, 1);
  const Dense in(y), out(y);
  const Scalar one(1);
  rocsparse_mat_descr traits = a.traits.get();
  const auto csrmv = [&](rocsparse_handle handle, int operation, int rows, int entries, rocsparse_mat_descr descriptor,
                         const double* alpha) {
    return rocsparse_dcsrmv(handle, rocsparse_operation(operation), rows, 4, entries, alpha, descriptor, a.values,
                            a.major, a.minor, nullptr, in.values, one, out.values);
  };
  EXPECT_EQ(csrmv(nullptr, kNone, 4, 16, traits, one), rocsparse_status_invalid_handle);
  EXPECT_EQ(csrmv(reinterpret_cast<rocsparse_handle>(info), kNone, 4, 16, traits, one),
            rocsparse_status_invalid_handle);
  EXPECT_EQ(csrmv(roc, 0, 4, 16, traits, one), rocsparse_status_invalid_value);
  EXPECT_EQ(csrmv(roc, kNone, -1, 16, traits, one), rocsparse_status_invalid_size);
  EXPECT_EQ(csrmv(roc, kNone, 4, 17, traits, one), rocsparse_status_invalid_pointer);  // The arrays are too short.
  EXPECT_EQ(csrmv(roc, kNone, 4, 16, nullptr, one), rocsparse_status_invalid_pointer);
  EXPECT_EQ(csrmv(roc, kNone, 4, 16, traits, nullptr), rocsparse_status_invalid_pointer);

  const auto spmv = [&](hipsparseConstDnVecDescr_t x, hipDataType compute) {
    return hipsparseSpMV(hip, kHipNone, one, a, x, one, out.vector, compute, HIPSPARSE_SPMV_ALG_DEFAULT, buffer);
  };
  rocsparse_dnvec_descr destroyed = Dense(y).vector;
  EXPECT_EQ(spmv(destroyed, HIP_R_64F), HIPSPARSE_STATUS_INVALID_VALUE);
  EXPECT_EQ(spmv(in.matrix, HIP_R_64F), HIPSPARSE_STATUS_INVALID_VALUE);
  EXPECT_EQ(spmv(Dense(Plain(5, 1)).vector, HIP_R_64F), HIPSPARSE_STATUS_INVALID_VALUE);
  EXPECT_EQ(spmv(in.vector, HIP_C_64F), HIPSPARSE_STATUS_NOT_SUPPORTED);
  EXPECT_EQ(rocsparse_dcsrmm(roc, kNone, kNone, 4, 1, 4, 16, one, traits, a.values, a.major, a.minor, in.values, 3, one,
                             out.values, 4),
            rocsparse_status_invalid_size);
  EXPECT_TRUE(out.equals(y));

  rocsparse_spmat_descr made = nullptr;
  constexpr rocsparse_indextype kIndex = rocsparse_indextype_i64;
  EXPECT_EQ(rocsparse_create_coo_descr(&made, 4, 4, 1, nullptr, a.minor, a.values, kIndex, kZeroBased, kF64),
            rocsparse_status_invalid_pointer);
  EXPECT_EQ(rocsparse_create_ell_descr(&made, INT64_MAX / 1024, 4, a.minor, a.values, 4096, kIndex, kZeroBased, kF64),
            rocsparse_status_invalid_size);
  EXPECT_EQ(made, nullptr);
}

TEST_F(Arguments, EmptyMatrices) {
  const Sparse none(Plain(3, 3));
  const Plain y = Plain::random(3, 1);
  const Dense out(y);
  rocsparse_mat_descr traits = none.traits.get();
  OK(hipsparseDcsrmv(hip, kHipNone, 0, 0, 0, Scalar(1), traits, nullptr, nullptr, nullptr, nullptr, Scalar(1),
                     nullptr));
  OK(hipsparseDcsrmv(hip, kHipNone, 3, 3, 0, Scalar(1), traits, nullptr, none.major, nullptr, buffer, Scalar(2),
                     out.values));
  EXPECT_TRUE(out.equals(2 * y));
  OK(hipsparseDgthr(hip, 0, nullptr, nullptr, nullptr, HIPSPARSE_INDEX_BASE_ZERO));
  OK(hipsparseXcsrsort(hip, 0, 0, 0, traits, nullptr, nullptr, nullptr, nullptr));
  OK(rocsparse_dcsrilu0(roc, 0, 0, traits, nullptr, nullptr, nullptr, info, rocsparse_solve_policy_auto, nullptr));
  const Buffer offsets = blank_indices(4);
  int total = -1;
  OK(hipsparseXcsrgeamNnz(hip, 3, 3, traits, 0, none.major, nullptr, traits, 0, none.major, nullptr, traits, offsets,
                          &total));
  OK(hipsparseDcsrgeam(hip, 3, 3, Scalar(1), traits, 0, nullptr, none.major, nullptr, Scalar(1), traits, 0, nullptr,
                       none.major, nullptr, traits, nullptr, offsets, nullptr));
  EXPECT_EQ(total, 0);
  EXPECT_EQ(offsets.indices(), Indices(4));
  double sum = 1;
  OK(hipsparseDdoti(hip, 0, nullptr, nullptr, nullptr, &sum, HIPSPARSE_INDEX_BASE_ZERO));
  EXPECT_EQ(sum, 0);
}

TEST_F(Arguments, ACapturedGraphReadsItsScalarsWhenItRuns) {
  const Plain a = Plain::random(6, 6, 50).dominant(), x = Plain::random(6, 1);
  const Sparse m(a);
  const Dense in(x), product(Plain(6, 1)), solved(Plain(6, 1)), whole(Plain(6, 6));
  const Buffer alpha(Numbers{1}), zero(Numbers{0});
  hipStream_t stream = nullptr;
  hipsparseSpSVDescr_t state = nullptr;
  OK(hipStreamCreate(&stream) || hipsparseSetStream(hip, stream) || hipsparseSpSV_createDescr(&state));
  OK(hipsparseSetPointerMode(hip, HIPSPARSE_POINTER_MODE_DEVICE));
  OK(hipsparseSpSV_analysis(hip, kHipNone, alpha, m, in.vector, solved.vector, HIP_R_64F, HIPSPARSE_SPSV_ALG_DEFAULT,
                            state, buffer));

  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  OK(hipsparseSpMV(hip, kHipNone, alpha, m, in.vector, zero, product.vector, HIP_R_64F, HIPSPARSE_SPMV_ALG_DEFAULT,
                   buffer));
  OK(hipsparseSpSV_solve(hip, kHipNone, alpha, m, product.vector, solved.vector, HIP_R_64F, HIPSPARSE_SPSV_ALG_DEFAULT,
                         state));
  OK(hipsparseDcsr2dense(hip, 6, 6, m.traits.get(), m.values, m.major, m.minor, whole.values, 7));
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipsparseSpSV_destroyDescr(state));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  EXPECT_TRUE(product.equals(Plain(6, 1)));
  for (const double factor : {2.0, 3.0}) {
    OK(hipMemcpy(alpha, &factor, sizeof(factor), hipMemcpyHostToDevice));
    OK(hipGraphLaunch(executable, stream) || hipStreamSynchronize(stream));
    EXPECT_TRUE(product.equals(factor * (a * x)));
    Plain solution(6, 1);
    solution.elements = solved.values.numbers();
    EXPECT_TRUE(near((a.triangle(false) * solution).elements, (factor * factor * (a * x)).elements));
  }
  EXPECT_TRUE(whole.equals(a));
  OK(hipGraphExecDestroy(executable) || hipGraphDestroy(graph));

  double sum = 0;
  OK(hipsparseSetPointerMode(hip, HIPSPARSE_POINTER_MODE_HOST));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  EXPECT_EQ(hipsparseDdoti(hip, 1, m.values, m.minor, in.values, &sum, HIPSPARSE_INDEX_BASE_ZERO),
            HIPSPARSE_STATUS_NOT_SUPPORTED);
  EXPECT_EQ(hipStreamEndCapture(stream, &graph), hipErrorStreamCaptureInvalidated);
  OK(hipStreamDestroy(stream));
}

}  // namespace
