#include "libraries/hipblaslt/descriptors.h"

#include "libraries/hipblas/status.h"

using namespace heddle::hipblaslt;
using heddle::hipblas::api;

namespace {

using Bytes = std::span<std::byte>;

Bytes bytes_of(auto& field) { return std::as_writable_bytes(std::span(&field, 1)); }

// Each of these finds the field that holds an attribute.

Bytes field_of(MatrixLayout& layout, int attribute) {
  const Bytes fields[] = {bytes_of(layout.count), bytes_of(layout.stride), bytes_of(layout.type),
                          bytes_of(layout.order), bytes_of(layout.rows),   bytes_of(layout.columns),
                          bytes_of(layout.step)};
  need(attribute >= 0 && attribute <= HIPBLASLT_MATRIX_LAYOUT_LD);
  return fields[attribute];
}

Bytes field_of(MatrixTransformDesc& sum, int attribute) {
  const Bytes fields[] = {bytes_of(sum.scalar_type), bytes_of(sum.pointer_mode), bytes_of(sum.first),
                          bytes_of(sum.second)};
  need(attribute >= 0 && attribute <= HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSB);
  return fields[attribute];
}

Bytes field_of(MatmulPreference& preference, int attribute) {
  if (attribute == HIPBLASLT_MATMUL_PREF_SEARCH_MODE) return bytes_of(preference.search_mode);
  need(attribute == HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES);
  return bytes_of(preference.most_workspace_bytes);
}

Bytes field_of(MatmulDesc& product, int attribute) {
  const std::pair<int, Bytes> fields[] = {
      {HIPBLASLT_MATMUL_DESC_TRANSA, bytes_of(product.first)},
      {HIPBLASLT_MATMUL_DESC_TRANSB, bytes_of(product.second)},
      {HIPBLASLT_MATMUL_DESC_EPILOGUE, bytes_of(product.epilogue)},
      {HIPBLASLT_MATMUL_DESC_BIAS_POINTER, bytes_of(product.bias)},
      {HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, bytes_of(product.bias_type)},
      {HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER, bytes_of(product.scales[0])},
      {HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER, bytes_of(product.scales[1])},
      {HIPBLASLT_MATMUL_DESC_C_SCALE_POINTER, bytes_of(product.scales[2])},
      {HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER, bytes_of(product.scales[3])},
      {HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER, bytes_of(product.scales[4])},
      {HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, bytes_of(product.aux)},
      {HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, bytes_of(product.aux_step)},
      {HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, bytes_of(product.aux_stride)},
      {HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, bytes_of(product.aux_type)},
      {HIPBLASLT_MATMUL_DESC_POINTER_MODE, bytes_of(product.pointer_mode)},
      {HIPBLASLT_MATMUL_DESC_AMAX_D_POINTER, bytes_of(product.amax)},
      {HIPBLASLT_MATMUL_DESC_A_SCALE_MODE, bytes_of(product.scale_modes[0])},
      {HIPBLASLT_MATMUL_DESC_B_SCALE_MODE, bytes_of(product.scale_modes[1])},
      {HIPBLASLT_MATMUL_DESC_COMPUTE_INPUT_TYPE_A_EXT, bytes_of(product.input_types[0])},
      {HIPBLASLT_MATMUL_DESC_COMPUTE_INPUT_TYPE_B_EXT, bytes_of(product.input_types[1])},
      {HIPBLASLT_MATMUL_DESC_EPILOGUE_ACT_ARG0_EXT, bytes_of(product.bounds[0])},
      {HIPBLASLT_MATMUL_DESC_EPILOGUE_ACT_ARG1_EXT, bytes_of(product.bounds[1])},
  };
  const auto* found = std::ranges::find(fields, attribute, &std::pair<int, Bytes>::first);
  need(found != std::end(fields));
  return found->second;
}

void set(Bytes field, const void* value, size_t size) {
  need(value != nullptr && size >= field.size());
  std::memcpy(field.data(), value, field.size());
}

void get(Bytes field, void* value, size_t size, size_t* written) {
  need(size == 0 ? written != nullptr : value != nullptr && size >= field.size());
  if (written != nullptr) *written = field.size();
  if (size != 0) std::memcpy(value, field.data(), field.size());
}

}  // namespace

hipblasStatus_t hipblasLtMatrixLayoutCreate(hipblasLtMatrixLayout_t* layout, hipDataType type, uint64_t rows,
                                            uint64_t columns, int64_t ld) {
  return api([&] {
    size_of(type);
    const auto made = std::make_shared<MatrixLayout>();
    made->type = type;
    made->rows = rows;
    made->columns = columns;
    made->step = ld;
    publish(layout, made);
  });
}

hipblasStatus_t hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t* descriptor, hipblasComputeType_t compute_type,
                                          hipDataType scale_type) {
  return api([&] {
    size_of(scale_type);
    const auto made = std::make_shared<MatmulDesc>();
    made->compute = index_in(compute_type, HIPBLAS_COMPUTE_16F, HIPBLAS_COMPUTE_32I_PEDANTIC);
    made->scalar_type = scale_type;
    publish(descriptor, made);
  });
}

hipblasStatus_t hipblasLtMatrixTransformDescCreate(hipblasLtMatrixTransformDesc_t* descriptor, hipDataType scale_type) {
  return api([&] {
    size_of(scale_type);
    const auto made = std::make_shared<MatrixTransformDesc>();
    made->scalar_type = scale_type;
    publish(descriptor, made);
  });
}

hipblasStatus_t hipblasLtMatmulPreferenceCreate(hipblasLtMatmulPreference_t* preference) {
  return api([&] { publish(preference, std::make_shared<MatmulPreference>()); });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define HEDDLE_DESCRIPTOR(Name, Attribute)                                                                        \
  hipblasStatus_t hipblasLt##Name##Destroy(hipblasLt##Name##_t descriptor) {                                      \
    return api([&] { destroy<Name>(descriptor, Cause::invalid_pointer); });                                       \
  }                                                                                                               \
  hipblasStatus_t hipblasLt##Name##SetAttribute(hipblasLt##Name##_t descriptor, Attribute attribute,              \
                                                const void* value, size_t size) {                                 \
    return api([&] { set(field_of(*look_up<Name>(descriptor), attribute), value, size); });                       \
  }                                                                                                               \
  hipblasStatus_t hipblasLt##Name##GetAttribute(hipblasLt##Name##_t descriptor, Attribute attribute, void* value, \
                                                size_t size, size_t* written) {                                   \
    return api([&] { get(field_of(*look_up<Name>(descriptor), attribute), value, size, written); });              \
  }
// NOLINTEND(bugprone-macro-parentheses)
HEDDLE_DESCRIPTOR(MatrixLayout, hipblasLtMatrixLayoutAttribute_t)
HEDDLE_DESCRIPTOR(MatmulDesc, hipblasLtMatmulDescAttributes_t)
HEDDLE_DESCRIPTOR(MatmulPreference, hipblasLtMatmulPreferenceAttributes_t)
HEDDLE_DESCRIPTOR(MatrixTransformDesc, hipblasLtMatrixTransformDescAttributes_t)
