// Products and sums of matrices that descriptors describe, as hipBLASLt and cuBLASLt have them.
#pragma once

#include <array>
#include <map>
#include <mutex>

#include "libraries/blas/arguments.h"
#include "libraries/common/library.h"

namespace heddle::blas {

using namespace libraries;

/// A batch of matrices. `rows` and `columns` are the matrix's own, however it is stored.
struct Layout {
  /// The elements in one stored line, which is a column or a row, and the number of lines.
  int64_t line_length() const { return is_row_major ? columns : rows; }
  int64_t lines() const { return is_row_major ? rows : columns; }

  /// The same memory as the transposed matrix.
  Layout transposed() const { return {type, columns, rows, step, !is_row_major, count, stride}; }
  Layout after(Operation operation) const { return operation == Operation::none ? *this : transposed(); }

  auto operator<=>(const Layout&) const = default;

  hipDataType type = HIP_R_32F;
  int64_t rows = 0;
  int64_t columns = 0;
  int64_t step = 0;
  bool is_row_major = false;
  int32_t count = 1;
  int64_t stride = 0;
};

enum class Activation : uint8_t { none, relu, gelu, swish, clamp, gelu_gradient };

/// What the bias vector is for. It is added to each column, or it receives sums over each row of D or of A, or over
/// each column of B.
enum class Bias : uint8_t { none, added, sum_of_d, sum_of_a, sum_of_b };

/// All that a product is apart from its addresses:
///
///   D = scale_d * activation(alpha * (scale_a * A) (scale_b * B) + beta * scale_c * C + bias)
///
/// The auxiliary matrix receives the activation's argument, times scale_aux. gelu_gradient reads it instead, and
/// multiplies the result by GELU's slope there. `amax` receives the largest magnitude before scale_d.
struct Matmul {
  auto operator<=>(const Matmul&) const = default;

  Compute compute = Compute::single;
  hipDataType scalar_type = HIP_R_32F;
  Operation first = Operation::none;
  Operation second = Operation::none;
  Layout a, b, c, d;

  PointerMode pointer_mode = PointerMode::host;
  bool has_alpha_for_each_row = false;     // That vector is on the device, in any pointer mode.
  bool has_scale_for_each_row = false;     // Of scale_a.
  bool has_scale_for_each_column = false;  // Of scale_b.

  Activation activation = Activation::none;
  float lower_bound = 0;  // Of clamp.
  float upper_bound = 0;
  Bias bias = Bias::none;
  hipDataType bias_type = HIP_R_32F;
  bool has_aux = false;
  Layout aux;
};

/// The addresses that go with a Matmul, as pointers or as a routine's operands. Scales and amax are optional floats.
template <class In, class Out>
struct MatmulMemory {
  In alpha{}, a{}, b{}, beta{}, c{};
  Out d{};
  In scale_a{}, scale_b{}, scale_c{}, scale_d{}, scale_aux{};
  Out bias{}, aux{}, amax{}, workspace{};
  size_t workspace_bytes = 0;
};
using MatmulPointers = MatmulMemory<const void*, void*>;
using MatmulOperands = MatmulMemory<Operand<const void>, Operand<void>>;

/// C = alpha A + beta B. The layouts of A and B are those after any transposition.
struct Transform {
  hipDataType scalar_type = HIP_R_32F;
  PointerMode pointer_mode = PointerMode::host;
  Layout a, b, c;
};

template <class In, class Out>
struct TransformMemory {
  In alpha{}, a{}, beta{}, b{};
  Out c{};
};
using TransformOperands = TransformMemory<Operand<const void>, Operand<void>>;

struct MatmulHandle : Context {
  /// Loads the library that the current device needs, and throws not_found if it is missing.
  static std::shared_ptr<MatmulHandle> create();

  using Algorithm = std::array<uint64_t, 8>;
  /// What cuBLASLt's choice depends on: the device, the product, and its pointers' alignments and workspace.
  using Problem = std::tuple<const Device*, Matmul, std::array<uint64_t, 6>>;

  std::mutex mutex;
  std::map<Problem, std::optional<Algorithm>> algorithms;  // An empty one means that cuBLASLt has none.
};

/// Refuses a product whose sizes disagree or whose types are not supported. C is checked only when it is used.
void check(const Matmul& product);

void matmul(MatmulHandle& handle, hipStream_t stream, Matmul product, const MatmulPointers& pointers);
void transform(MatmulHandle& handle, hipStream_t stream, Transform sum,
               const TransformMemory<const void*, void*>& pointers);

}  // namespace heddle::blas
