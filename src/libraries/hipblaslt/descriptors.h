// hipBLASLt's descriptors. Each holds its attributes as the program set them, and routines.cpp interprets those.
#pragma once

#include <hipblaslt/hipblaslt.h>

#include "libraries/common/library.h"

namespace heddle::hipblaslt {

using namespace libraries;

// Enumerations are held as numbers, since a program may set any value.

struct MatrixLayout : Object {
  int32_t type = HIP_R_32F;
  uint64_t rows = 0;
  uint64_t columns = 0;
  int64_t step = 0;
  int32_t order = HIPBLASLT_ORDER_COL;
  int32_t count = 1;
  int64_t stride = 0;
};

/// What a product and a transform both have.
struct Operations : Object {
  int32_t scalar_type = HIP_R_32F;
  int32_t pointer_mode = HIPBLASLT_POINTER_MODE_HOST;
  int32_t first = HIPBLAS_OP_N;
  int32_t second = HIPBLAS_OP_N;
};

struct MatrixTransformDesc : Operations {};

struct MatmulDesc : Operations {
  static constexpr int32_t kDefaultType = 255;

  int32_t compute = HIPBLAS_COMPUTE_32F;
  int32_t epilogue = HIPBLASLT_EPILOGUE_DEFAULT;
  std::array<float, 2> bounds{};
  void* bias = nullptr;
  int32_t bias_type = kDefaultType;
  std::array<const void*, 5> scales{};  // Of A, B, C, D and the auxiliary matrix.
  std::array<int32_t, 2> scale_modes{};
  void* aux = nullptr;
  int64_t aux_step = 0;
  int64_t aux_stride = 0;
  int32_t aux_type = kDefaultType;
  void* amax = nullptr;
  /// These allow the factors to be rounded to a smaller type first. Heddle keeps their precision.
  std::array<int32_t, 2> input_types{kDefaultType, kDefaultType};
};

struct MatmulPreference : Object {
  uint32_t search_mode = 0;
  uint64_t most_workspace_bytes = 0;
};

}  // namespace heddle::hipblaslt
