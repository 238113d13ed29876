// hipBLASLt's handle and routines. They translate descriptors into the engine's terms.
#include <cstdlib>

#include "libraries/blas/matmul.h"
#include "libraries/hipblas/status.h"
#include "libraries/hipblaslt/descriptors.h"

using namespace heddle::blas;
using namespace heddle::hipblaslt;
using heddle::hipblas::api;

namespace {

/// NVIDIA recommends this much for its fastest kernels. A product with less is still right.
constexpr uint64_t kGpuWorkspaceBytes = 32 << 20;

/// Marks the one algorithm that the heuristic returns.
constexpr uint8_t kChosenByLibrary = 1;

hipDataType to_type(int32_t type) { return static_cast<hipDataType>(index_in(type, HIP_R_32F, HIP_R_8F_E5M2_FNUZ)); }
Operation to_operation(int32_t operation) { return Operation(index_in(operation, HIPBLAS_OP_N, HIPBLAS_OP_C)); }

Layout to_layout(hipblasLtMatrixLayout_t opaque) {
  const auto given = look_up<MatrixLayout>(opaque);
  const bool is_row_major = index_in(given->order, HIPBLASLT_ORDER_COL, HIPBLASLT_ORDER_ROW) != 0;
  return {to_type(given->type), int64_t(given->rows), int64_t(given->columns), given->step, is_row_major,
          given->count,         given->stride};
}

/// An epilogue is a sum of flags, but only some sums have a meaning.
void read_epilogue(int32_t epilogue, Matmul& product) {
  constexpr int kAux = HIPBLASLT_EPILOGUE_GELU_AUX - HIPBLASLT_EPILOGUE_GELU;
  struct Meaning {
    int epilogue;
    Activation activation;
    Bias bias;
    int options;  // The flags that may be added.
  };
  constexpr Meaning kMeanings[] = {
      {HIPBLASLT_EPILOGUE_DEFAULT, Activation::none, Bias::none, 0},
      {HIPBLASLT_EPILOGUE_BIAS, Activation::none, Bias::added, 0},
      {HIPBLASLT_EPILOGUE_RELU, Activation::relu, Bias::none, HIPBLASLT_EPILOGUE_BIAS | kAux},
      {HIPBLASLT_EPILOGUE_GELU, Activation::gelu, Bias::none, HIPBLASLT_EPILOGUE_BIAS | kAux},
      {HIPBLASLT_EPILOGUE_SWISH_EXT, Activation::swish, Bias::none, HIPBLASLT_EPILOGUE_BIAS},
      {HIPBLASLT_EPILOGUE_CLAMP_EXT, Activation::clamp, Bias::none, HIPBLASLT_EPILOGUE_BIAS | kAux},
      {HIPBLASLT_EPILOGUE_DGELU, Activation::gelu_gradient, Bias::none, 0},
      {HIPBLASLT_EPILOGUE_DGELU_BGRAD, Activation::gelu_gradient, Bias::sum_of_d, 0},
      {HIPBLASLT_EPILOGUE_BGRADA, Activation::none, Bias::sum_of_a, 0},
      {HIPBLASLT_EPILOGUE_BGRADB, Activation::none, Bias::sum_of_b, 0},
  };
  const auto* meaning =
      std::ranges::find_if(kMeanings, [&](const Meaning& one) { return (epilogue & ~one.options) == one.epilogue; });
  need(meaning != std::end(kMeanings));
  product.activation = meaning->activation;
  product.bias = (epilogue & HIPBLASLT_EPILOGUE_BIAS) != 0 ? Bias::added : meaning->bias;
  product.has_aux = (epilogue & kAux) != 0;
}

bool is_outer_vector(int32_t scale_mode) {
  index_in(scale_mode, HIPBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F, HIPBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F);
  if (scale_mode == HIPBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F) return true;
  need(scale_mode == HIPBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F, Cause::not_supported);
  return false;
}

hipDataType default_bias_type(const Matmul& product) {
  if (product.compute >= Compute::integer) return HIP_R_32I;
  if (product.compute == Compute::single_as_tf32) return HIP_R_32F;
  const auto is_fp8 = [](hipDataType type) { return type >= HIP_R_8F_E4M3; };
  if (!is_fp8(product.a.type) || !is_fp8(product.b.type)) return product.d.type;
  return product.d.type == HIP_R_32F || product.d.type == HIP_R_16BF ? HIP_R_16BF : HIP_R_16F;
}

Matmul to_product(const MatmulDesc& given, const Layout& a, const Layout& b, const Layout& c, const Layout& d) {
  Matmul product{Compute(given.compute),
                 to_type(given.scalar_type),
                 to_operation(given.first),
                 to_operation(given.second),
                 a,
                 b,
                 c,
                 d};
  product.has_alpha_for_each_row = given.pointer_mode == HIPBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST;
  if (!product.has_alpha_for_each_row) product.pointer_mode = PointerMode(index_in(given.pointer_mode, 0, 1));
  product.has_scale_for_each_row = is_outer_vector(given.scale_modes[0]);
  product.has_scale_for_each_column = is_outer_vector(given.scale_modes[1]);
  read_epilogue(given.epilogue, product);
  if (product.activation == Activation::clamp)
    std::tie(product.lower_bound, product.upper_bound) = std::tuple_cat(given.bounds);
  product.bias_type =
      given.bias_type == MatmulDesc::kDefaultType ? default_bias_type(product) : to_type(given.bias_type);
  if (!product.has_aux) return product;
  product.aux = d;
  if (given.aux_type != MatmulDesc::kDefaultType) product.aux.type = to_type(given.aux_type);
  product.aux.step = given.aux_step != 0 ? given.aux_step : d.line_length();
  product.aux.stride = given.aux_stride != 0 ? given.aux_stride : int64_t(uint64_t(product.aux.step) * d.lines());
  return product;
}

}  // namespace

hipblasStatus_t hipblasLtCreate(hipblasLtHandle_t* handle) {
  return api([&] {
    need(handle != nullptr, Cause::invalid_pointer);
    publish(handle, MatmulHandle::create());
  });
}

hipblasStatus_t hipblasLtDestroy(hipblasLtHandle_t handle) {
  return api([&] { destroy<MatmulHandle>(handle); });
}

hipblasStatus_t hipblasLtGetVersion(hipblasLtHandle_t handle, int* version) {
  return api([&] {
    look_up<MatmulHandle>(handle);
    deref(version) = HIPBLASLT_VERSION_MAJOR * 100000 + HIPBLASLT_VERSION_MINOR * 100 + HIPBLASLT_VERSION_PATCH;
  });
}

hipblasStatus_t hipblasLtGetGitRevision(hipblasLtHandle_t handle, char* revision) {
  return api([&] {
    look_up<MatmulHandle>(handle);
    constexpr char kRevision[] = "heddle";
    std::ranges::copy(kRevision, &deref(revision));
  });
}

hipblasStatus_t hipblasLtGetArchName(char** name) {
  return api([&] {
    need(name != nullptr, Cause::invalid_pointer);
    int device = 0;
    hipDeviceProp_t properties;
    check(hipGetDevice(&device));
    check(hipGetDeviceProperties(&properties, device));
    *name = strndup(properties.gcnArchName, std::strcspn(properties.gcnArchName, ":"));
    need(*name != nullptr, Cause::out_of_memory);
  });
}

hipblasStatus_t hipblasLtMatmulAlgoGetHeuristic(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t descriptor,
                                                hipblasLtMatrixLayout_t a_layout, hipblasLtMatrixLayout_t b_layout,
                                                hipblasLtMatrixLayout_t c_layout, hipblasLtMatrixLayout_t d_layout,
                                                hipblasLtMatmulPreference_t preference, int wanted,
                                                hipblasLtMatmulHeuristicResult_t results[], int* found) {
  return api([&] {
    const auto context = look_up<MatmulHandle>(handle);
    const uint64_t allowed = look_up<MatmulPreference>(preference)->most_workspace_bytes;
    need(wanted > 0 && results != nullptr && found != nullptr);
    *found = 0;
    check(to_product(*look_up<MatmulDesc>(descriptor), to_layout(a_layout), to_layout(b_layout), to_layout(c_layout),
                     to_layout(d_layout)));
    const size_t workspace = is_gpu(context->device()) ? std::min(allowed, kGpuWorkspaceBytes) : 0;
    results[0] = {{{kChosenByLibrary}, allowed}, workspace};
    *found = 1;
  });
}

hipblasStatus_t hipblasLtMatmul(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t descriptor, const void* alpha,
                                const void* A, hipblasLtMatrixLayout_t a_layout, const void* B,
                                hipblasLtMatrixLayout_t b_layout, const void* beta, const void* C,
                                hipblasLtMatrixLayout_t c_layout, void* D, hipblasLtMatrixLayout_t d_layout,
                                const hipblasLtMatmulAlgo_t* /*algo*/, void* workspace, size_t workspace_size,
                                hipStream_t stream) {
  return api([&] {
    const auto context = look_up<MatmulHandle>(handle);
    const auto given = look_up<MatmulDesc>(descriptor);
    const auto& scales = given->scales;
    matmul(*context, stream,
           to_product(*given, to_layout(a_layout), to_layout(b_layout), to_layout(c_layout), to_layout(d_layout)),
           {alpha, A, B, beta, C, D, scales[0], scales[1], scales[2], scales[3], scales[4], given->bias, given->aux,
            given->amax, workspace, workspace_size});
  });
}

hipblasStatus_t hipblasLtMatrixTransform(hipblasLtHandle_t handle, hipblasLtMatrixTransformDesc_t descriptor,
                                         const void* alpha, const void* A, hipblasLtMatrixLayout_t a_layout,
                                         const void* beta, const void* B, hipblasLtMatrixLayout_t b_layout, void* C,
                                         hipblasLtMatrixLayout_t c_layout, hipStream_t stream) {
  return api([&] {
    const auto context = look_up<MatmulHandle>(handle);
    const auto given = look_up<MatrixTransformDesc>(descriptor);
    const Layout c = to_layout(c_layout);
    // A null matrix needs no layout.
    const auto term = [&](const void* matrix, hipblasLtMatrixLayout_t layout, int32_t operation) {
      return matrix == nullptr ? c : to_layout(layout).after(to_operation(operation));
    };
    transform(*context, stream,
              {to_type(given->scalar_type), PointerMode(index_in(given->pointer_mode, 0, 1)),
               term(A, a_layout, given->first), term(B, b_layout, given->second), c},
              {alpha, A, beta, B, C});
  });
}
