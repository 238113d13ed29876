// Routines on a matrix and vectors.
#include "libraries/blas/call.h"

namespace heddle::blas {
namespace {

using enum Use;

/// One triangle in packed storage.
Slot packed_triangle(Call& call, Use use, Array a, int64_t n) {
  need(n <= INT32_MAX, Cause::invalid_size);
  return call.packed(use, a, n * (n + 1) / 2);
}

/// The operands of y = alpha A x + beta y, other than A.
struct Product {
  Product(Call& call, Scalar alpha_value, Array from, int64_t from_length, Scalar beta_value, Array to,
          int64_t to_length)
      : alpha(call.alpha(alpha_value, IfZero::scale_by_beta)),
        x(call.vector(factor, from, from_length)),
        beta(call.beta(beta_value)),
        y(call.vector(update, to, from_length == 0 ? 0 : to_length)) {}

  /// `before` are the arguments up to alpha, and `a` those that describe the matrix.
  template <class... Matrix>
  auto with(Call& call, const Functions& functions, double operations, Matrix... a) const {
    return [=, this, &call, &functions](auto... before) {
      call.forward(functions, operations, before..., alpha, a..., x, x.step(), beta, y, y.step());
    };
  }

  Slot alpha, x, beta, y;
};

void symmetric_product(Call& call, const Functions& functions, bool is_packed, Fill fill, int64_t n, Scalar alpha,
                       Array matrix, Array x, Scalar beta, Array y) {
  check(fill);
  check_sizes({n});
  const Slot a = is_packed ? packed_triangle(call, factor, matrix, n) : call.triangle(factor, matrix, n, fill);
  const Product product(call, alpha, x, n, beta, y, n);
  if (is_packed) return product.with(call, functions, double(n) * n, a)(fill, n);
  product.with(call, functions, double(n) * n, a, a.step())(fill, n);
}

enum class Storage { full, packed, banded };

void triangular(Call& call, const Functions& functions, Storage storage, Fill fill, Operation operation,
                Diagonal diagonal, int64_t n, std::optional<int64_t> k, Array matrix, Array vector) {
  check(fill);
  check(operation);
  check(diagonal);
  check_sizes({n, k.value_or(0)});
  const Slot a = storage == Storage::packed ? packed_triangle(call, read, matrix, n)
                                            : call.triangle(read, matrix, n, fill, diagonal, k);
  const Slot x = call.vector(update, vector, n);
  const double operations = double(n) * k.value_or(n);
  if (storage == Storage::packed)
    return call.forward(functions, operations, fill, operation, diagonal, n, a, x, x.step());
  if (k) return call.forward(functions, operations, fill, operation, diagonal, n, *k, a, a.step(), x, x.step());
  call.forward(functions, operations, fill, operation, diagonal, n, a, a.step(), x, x.step());
}

void outer_product(Call& call, const Functions& functions, int64_t m, int64_t n, Scalar alpha_value, Array column,
                   Array row, Array matrix) {
  check_sizes({m, n});
  const Slot alpha = call.alpha(alpha_value, IfZero::keep);
  const Slot x = call.vector(factor, column, m), y = call.vector(factor, row, n), a = call.matrix(update, matrix, m, n);
  call.forward(functions, double(m) * n, m, n, alpha, x, x.step(), y, y.step(), a, a.step());
}

/// Adds an outer product of `first` with itself, or with `second` and its mirror image, to a triangle.
void rank_update(Call& call, const Functions& functions, Storage storage, Element factor_kind, Fill fill, int64_t n,
                 Scalar alpha_value, Array first, std::optional<Array> second, Array matrix) {
  check(fill);
  check_sizes({n});
  const Slot alpha = call.alpha(alpha_value, IfZero::keep, factor_kind);
  const Slot x = call.vector(factor, first, n), y = second ? call.vector(factor, *second, n) : x;
  const bool is_packed = storage == Storage::packed;
  const Slot a = is_packed ? packed_triangle(call, update, matrix, n) : call.triangle(update, matrix, n, fill);
  const auto forward = [&](auto... rest) {
    call.forward(functions, double(n) * n, fill, n, alpha, x, x.step(), rest...);
  };
  if (second) return is_packed ? forward(y, y.step(), a) : forward(y, y.step(), a, a.step());
  is_packed ? forward(a) : forward(a, a.step());
}

/// cuBLAS's batched gemv for these types, if it has one.
const CublasFunction* batched_gemv(Call& call, hipDataType input, hipDataType output) {
  static constinit const CublasFunction kFunctions[][2] = {{"?gemvBatched_64", "?gemvStridedBatched_64"},
                                                           {"HSHgemvBatched_64", "HSHgemvStridedBatched_64"},
                                                           {"HSSgemvBatched_64", "HSSgemvStridedBatched_64"},
                                                           {"TSTgemvBatched_64", "TSTgemvStridedBatched_64"},
                                                           {"TSSgemvBatched_64", "TSSgemvStridedBatched_64"}};
  if (call.batching() == Batching::none) return nullptr;
  const int row = call.is_plain() ? 0 : (input == HIP_R_16F ? 1 : 3) + (output == HIP_R_32F);
  return &kFunctions[row][call.batching() == Batching::strided];
}

}  // namespace

void gemv(Call& call, Operation operation, int64_t m, int64_t n, Scalar alpha, Array matrix, Array x, Scalar beta,
          Array y) {
  static constinit const Functions kGemv{"?gemv_", "?gemv_v2_64"};
  check(operation);
  check_sizes({m, n});
  const bool transposes = operation != Operation::none;
  const Slot a = call.matrix(factor, matrix, m, n);
  const Product p(call, alpha, x, transposes ? m : n, beta, y, transposes ? n : m);
  if (const CublasFunction* batched = batched_gemv(call, matrix.type, y.type)) {
    call.on_gpu_at_once(*batched,
                        [=, is_listed = call.batching() == Batching::listed, count = call.count()](const Cublas& run) {
                          if (is_listed)
                            return run(operation, m, n, p.alpha, a, a.step(), p.x, x.step, p.beta, p.y, y.step, count);
                          run(operation, m, n, p.alpha, a, a.step(), matrix.stride, p.x, x.step, x.stride, p.beta, p.y,
                              y.step, y.stride, count);
                        });
  }
  p.with(call, kGemv, double(m) * n, a, a.step())(operation, m, n);
}

void gbmv(Call& call, Operation operation, int64_t m, int64_t n, int64_t below, int64_t above, Scalar alpha,
          Array matrix, Array x, Scalar beta, Array y) {
  static constinit const Functions kGbmv{"?gbmv_", "?gbmv_v2_64"};
  check(operation);
  check_sizes({m, n, below, above});
  const bool transposes = operation != Operation::none;
  const Slot a = call.matrix(factor, matrix, below + above + 1, n, Band{m, below, above, above});
  const Product product(call, alpha, x, transposes ? m : n, beta, y, transposes ? n : m);
  product.with(call, kGbmv, double(below + above + 1) * n, a, a.step())(operation, m, n, below, above);
}

void hbmv(Call& call, Fill fill, int64_t n, int64_t k, Scalar alpha, Array matrix, Array x, Scalar beta, Array y) {
  static constinit const Functions kHbmv{{"?sbmv_", "?hbmv_"}, {"?sbmv_v2_64", "?hbmv_v2_64"}};
  check(fill);
  check_sizes({n, k});
  const Slot a = call.triangle(factor, matrix, n, fill, Diagonal::stored, k);
  Product(call, alpha, x, n, beta, y, n).with(call, kHbmv, double(k + 1) * n, a, a.step())(fill, n, k);
}

void ger(Call& call, int64_t m, int64_t n, Scalar alpha, Array x, Array y, Array a) {
  static constinit const Functions kGer{{"?ger_", "?geru_"}, {"?ger_v2_64", "?geru_v2_64"}};
  outer_product(call, kGer, m, n, alpha, x, y, a);
}

void gerc(Call& call, int64_t m, int64_t n, Scalar alpha, Array x, Array y, Array a) {
  static constinit const Functions kGerc{"?gerc_", "?gerc_v2_64"};
  outer_product(call, kGerc, m, n, alpha, x, y, a);
}

#define HEDDLE_FUNCTIONS(name) static constinit const Functions kFunctions{"?" #name "_", "?" #name "_v2_64"}

#define HEDDLE_SYMMETRIC_PRODUCT(name, is_packed)                                                     \
  void name(Call& call, Fill fill, int64_t n, Scalar alpha, Array a, Array x, Scalar beta, Array y) { \
    HEDDLE_FUNCTIONS(name);                                                                           \
    symmetric_product(call, kFunctions, is_packed, fill, n, alpha, a, x, beta, y);                    \
  }
HEDDLE_SYMMETRIC_PRODUCT(symv, false)
HEDDLE_SYMMETRIC_PRODUCT(hemv, false)
HEDDLE_SYMMETRIC_PRODUCT(spmv, true)
HEDDLE_SYMMETRIC_PRODUCT(hpmv, true)

#define HEDDLE_TRIANGULAR(name, storage)                                                                  \
  void name(Call& call, Fill fill, Operation operation, Diagonal diagonal, int64_t n, Array a, Array x) { \
    HEDDLE_FUNCTIONS(name);                                                                               \
    triangular(call, kFunctions, Storage::storage, fill, operation, diagonal, n, {}, a, x);               \
  }
HEDDLE_TRIANGULAR(trmv, full)
HEDDLE_TRIANGULAR(trsv, full)
HEDDLE_TRIANGULAR(tpmv, packed)
HEDDLE_TRIANGULAR(tpsv, packed)

#define HEDDLE_TRIANGULAR_BAND(name)                                                                                 \
  void name(Call& call, Fill fill, Operation operation, Diagonal diagonal, int64_t n, int64_t k, Array a, Array x) { \
    HEDDLE_FUNCTIONS(name);                                                                                          \
    triangular(call, kFunctions, Storage::banded, fill, operation, diagonal, n, k, a, x);                            \
  }
HEDDLE_TRIANGULAR_BAND(tbmv)
HEDDLE_TRIANGULAR_BAND(tbsv)

#define HEDDLE_RANK_ONE_UPDATE(name, storage, factor_kind)                                           \
  void name(Call& call, Fill fill, int64_t n, Scalar alpha, Array x, Array a) {                      \
    HEDDLE_FUNCTIONS(name);                                                                          \
    rank_update(call, kFunctions, Storage::storage, Element::factor_kind, fill, n, alpha, x, {}, a); \
  }
HEDDLE_RANK_ONE_UPDATE(syr, full, number)
HEDDLE_RANK_ONE_UPDATE(spr, packed, number)
HEDDLE_RANK_ONE_UPDATE(her, full, real)
HEDDLE_RANK_ONE_UPDATE(hpr, packed, real)

void her2(Call& call, Fill fill, int64_t n, Scalar alpha, Array x, Array y, Array a) {
  HEDDLE_FUNCTIONS(her2);
  rank_update(call, kFunctions, Storage::full, Element::number, fill, n, alpha, x, y, a);
}

void hpr2(Call& call, Fill fill, int64_t n, Scalar alpha, Array x, Array y, Array a) {
  static constinit const Functions kHpr2{{"?spr2_", "?hpr2_"}, {"?spr2_v2_64", "?hpr2_v2_64"}};
  rank_update(call, kHpr2, Storage::packed, Element::number, fill, n, alpha, x, y, a);
}

void syr2(Call& call, Fill fill, int64_t n, Scalar alpha_value, Array first, Array second, Array matrix) {
  HEDDLE_FUNCTIONS(syr2);
  if (!is_complex(call.precision()))
    return rank_update(call, kFunctions, Storage::full, Element::number, fill, n, alpha_value, first, second, matrix);
  // Neither BLAS nor LAPACK defines this for complex numbers.
  check(fill);
  check_sizes({n});
  const Slot alpha = call.alpha(alpha_value, IfZero::keep);
  const Slot x = call.vector(factor, first, n), y = call.vector(factor, second, n);
  const Slot a = call.triangle(update, matrix, n, fill);
  const auto add = [=]<class T>(Item& item, T scale) {
    const Matrix<T> u = item.vector<T>(x, n), v = item.vector<T>(y, n), sum = item.matrix<T>(a);
    for (int64_t column = 0; column < n; ++column) {
      const T of_u = scale * v(0, column), of_v = scale * u(0, column);
      const int64_t end = fill == Fill::upper ? column + 1 : n;
      for (int64_t row = fill == Fill::upper ? 0 : column; row < end; ++row)
        sum(row, column) += u(0, row) * of_u + v(0, row) * of_v;
    }
  };
  call.on_cpu(double(n) * n, [=](Item& item) {
    is_double(item.precision()) ? add(item, *item.at<DoubleComplex>(alpha)) : add(item, *item.at<Complex>(alpha));
  });
  call.on_gpu(kFunctions.cublas,
              [=](const Cublas& run) { run(fill, n, alpha, x, x.step(), y, y.step(), a, a.step()); });
  call.submit();
}

}  // namespace heddle::blas
