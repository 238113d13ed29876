// Routines on symmetric, Hermitian and triangular matrices.
#include "libraries/blas/call.h"

namespace heddle::blas {
namespace {

using enum Use;

constinit const openblas::Symbol kGemm{"?gemm_"};
constinit const Functions kTrsm{"?trsm_", "?trsm_v2_64"};

void sided_product(Call& call, const Functions& functions, Side side, Fill fill, int64_t m, int64_t n,
                   Scalar alpha_value, Array square, Array other, Scalar beta_value, Array result) {
  check(side);
  check(fill);
  check_sizes({m, n});
  const int64_t order = side == Side::left ? m : n;
  const Slot alpha = call.alpha(alpha_value, IfZero::scale_by_beta);
  const Slot a = call.triangle(factor, square, order, fill), b = call.matrix(factor, other, m, n);
  const Slot beta = call.beta(beta_value), c = call.matrix(update, result, m, n);
  call.forward(functions, double(m) * n * order, side, fill, m, n, alpha, a, a.step(), b, b.step(), beta, c, c.step());
}

/// The operands of C = alpha A B' + beta C, where only one triangle of C is computed and ' is some transposition.
struct Update {
  /// Without `right`, B is A.
  Update(Call& call, bool is_hermitian, Fill fill, Operation operation, int64_t n, int64_t k, Scalar alpha_value,
         Array left, std::optional<Array> right, Scalar beta_value, Array result) {
    check(fill);
    check(operation);
    need(!is_complex(result.type) ||
         operation != (is_hermitian ? Operation::transpose : Operation::conjugate_transpose));
    check_sizes({n, k});
    alpha = call.alpha(alpha_value, IfZero::scale_by_beta, is_hermitian && !right ? Element::real : Element::number);
    a = call.factor(operation, left, n, k);
    b = right ? call.factor(operation, *right, n, k) : a;
    beta = call.beta(beta_value, is_hermitian ? Element::real : Element::number);
    c = call.triangle(update, result, n, fill);
    if (k == 0) call.has_no_terms();
  }

  Slot alpha, a, b, beta, c;
};

/// One triangle of a general product, which OpenBLAS has only in its later versions. It goes by blocks of columns. The
/// part of a block that the diagonal crosses is computed whole, in a buffer.
void triangle_of_product(Item& item, const Update& operands, bool is_hermitian, Fill fill, Operation first,
                         Operation second, int64_t n, int64_t k) {
  constexpr int64_t kBlock = 128;
  const int64_t bytes = item.element_bytes(), side = std::min(n, kBlock);
  const int64_t a_step = item.pass(operands.a.step()), b_step = item.pass(operands.b.step());
  const int64_t c_step = item.pass(operands.c.step());
  DoubleComplex beta;  // Large enough for any precision.
  convert(&beta, item.precision(), item.at(operands.beta),
          is_hermitian ? real_type_of(item.precision()) : item.precision(), 1);
  const auto in_c = [&](int64_t row, int64_t column) {
    return item.at<char>(operands.c) + (row + column * c_step) * bytes;
  };
  const auto multiply = [&](int64_t top, int64_t rows, int64_t left, int64_t columns, void* to, int64_t to_step) {
    const char* a = item.at<char>(operands.a) + top * (first == Operation::none ? 1 : a_step) * bytes;
    const char* b = item.at<char>(operands.b) + left * (second == Operation::none ? b_step : 1) * bytes;
    item.call(kGemm, first, second, rows, columns, k, operands.alpha, a, a_step, b, b_step, &beta, to, to_step);
  };
  std::vector<char> buffer(side * side * bytes);
  for (int64_t left = 0; left < n; left += side) {
    const int64_t width = std::min(side, n - left);
    const auto copy_triangle = [&](bool is_back) {
      for (int64_t column = 0; column < width; ++column) {
        const int64_t top = fill == Fill::upper ? 0 : column, rows = fill == Fill::upper ? column + 1 : width - column;
        char* buffered = buffer.data() + (top + column * side) * bytes;
        char* stored = in_c(left + top, left + column);
        std::memcpy(is_back ? stored : buffered, is_back ? buffered : stored, rows * bytes);
        if (is_back && is_hermitian) std::memset(in_c(left + column, left + column) + bytes / 2, 0, bytes / 2);
      }
    };
    copy_triangle(false);
    multiply(left, width, left, width, buffer.data(), side);
    copy_triangle(true);
    const int64_t top = fill == Fill::upper ? 0 : left + width, rows = fill == Fill::upper ? left : n - top;
    if (rows != 0) multiply(top, rows, left, width, in_c(top, left), c_step);
  }
}

void rank_k_update(Call& call, const Functions& functions, bool is_hermitian, Fill fill, Operation operation, int64_t n,
                   int64_t k, Scalar alpha, Array a, std::optional<Array> b, Scalar beta, Array c) {
  const Update u(call, is_hermitian, fill, operation, n, k, alpha, a, b, beta, c);
  const auto forward = [&](auto... second) {
    call.forward(functions, double(n) * n * k, fill, operation, n, k, u.alpha, u.a, u.a.step(), second..., u.beta, u.c,
                 u.c.step());
  };
  b ? forward(u.b, u.b.step()) : forward();
}

void one_sided_update(Call& call, const CublasFunction& function, bool is_hermitian, Fill fill, Operation operation,
                      int64_t n, int64_t k, Scalar alpha, Array a, Array b, Scalar beta, Array c) {
  const Update u(call, is_hermitian, fill, operation, n, k, alpha, a, b, beta, c);
  const Operation mirror = is_hermitian ? Operation::conjugate_transpose : Operation::transpose;
  call.on_cpu(double(n) * n * k, [=](Item& item) {
    triangle_of_product(item, u, is_hermitian, fill, operation, operation == Operation::none ? mirror : Operation::none,
                        n, k);
  });
  call.on_gpu(function, [=](const Cublas& run) {
    run(fill, operation, n, k, u.alpha, u.a, u.a.step(), u.b, u.b.step(), u.beta, u.c, u.c.step());
  });
  call.submit();
}

/// Checks the arguments that trmm and trsm have in common, and returns alpha and the triangle.
std::pair<Slot, Slot> triangular(Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, int64_t m,
                                 int64_t n, Scalar alpha, Array a) {
  check(side);
  check(fill);
  check(operation);
  check(diagonal);
  check_sizes({m, n});
  return {call.alpha(alpha, IfZero::clear), call.triangle(factor, a, side == Side::left ? m : n, fill, diagonal)};
}

}  // namespace

void symm(Call& call, Side side, Fill fill, int64_t m, int64_t n, Scalar alpha, Array a, Array b, Scalar beta,
          Array c) {
  static constinit const Functions kSymm{"?symm_", "?symm_v2_64"};
  sided_product(call, kSymm, side, fill, m, n, alpha, a, b, beta, c);
}

void hemm(Call& call, Side side, Fill fill, int64_t m, int64_t n, Scalar alpha, Array a, Array b, Scalar beta,
          Array c) {
  static constinit const Functions kHemm{"?hemm_", "?hemm_v2_64"};
  sided_product(call, kHemm, side, fill, m, n, alpha, a, b, beta, c);
}

void syrk(Call& call, Fill fill, Operation operation, int64_t n, int64_t k, Scalar alpha, Array a, Scalar beta,
          Array c) {
  static constinit const Functions kSyrk{"?syrk_", "?syrk_v2_64"};
  rank_k_update(call, kSyrk, false, fill, operation, n, k, alpha, a, {}, beta, c);
}

void herk(Call& call, Fill fill, Operation operation, int64_t n, int64_t k, Scalar alpha, Array a, Scalar beta,
          Array c) {
  static constinit const Functions kHerk{"?herk_", "?herk_v2_64"};
  rank_k_update(call, kHerk, true, fill, operation, n, k, alpha, a, {}, beta, c);
}

#define HEDDLE_RANK_K_PAIR(name, run, Table, is_hermitian, ...)                                               \
  void name(Call& call, Fill fill, Operation operation, int64_t n, int64_t k, Scalar alpha, Array a, Array b, \
            Scalar beta, Array c) {                                                                           \
    static constinit const Table kTable{__VA_ARGS__};                                                         \
    run(call, kTable, is_hermitian, fill, operation, n, k, alpha, a, b, beta, c);                             \
  }
HEDDLE_RANK_K_PAIR(syr2k, rank_k_update, Functions, false, "?syr2k_", "?syr2k_v2_64")
HEDDLE_RANK_K_PAIR(her2k, rank_k_update, Functions, true, "?her2k_", "?her2k_v2_64")
HEDDLE_RANK_K_PAIR(syrkx, one_sided_update, CublasFunction, false, "?syrkx_64")
HEDDLE_RANK_K_PAIR(herkx, one_sided_update, CublasFunction, true, "?herkx_64")

void gemmt(Call& call, Fill fill, Operation first, Operation second, int64_t n, int64_t k, Scalar alpha, Array a,
           Array b, Scalar beta, Array c) {
  check(first);
  check(second);
  Update u(call, false, fill, first == Operation::none ? first : Operation::transpose, n, k, alpha, a, {}, beta, c);
  u.b = call.factor(second, b, k, n);
  call.on_cpu(double(n) * n * k, [=](Item& item) { triangle_of_product(item, u, false, fill, first, second, n, k); });
  call.submit();
}

void trmm(Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, int64_t m, int64_t n,
          Scalar alpha_value, Array triangle, Array other, Array result) {
  static constinit const Functions kTrmm{"?trmm_", "?trmm_v2_64"};
  const auto [alpha, a] = triangular(call, side, fill, operation, diagonal, m, n, alpha_value, triangle);
  need(other.address != result.address || other.step == result.step || result.address == nullptr);
  const Slot b = call.matrix(factor, other, m, n), c = call.matrix(write, result, m, n);
  call.on_cpu(double(m) * n * (side == Side::left ? m : n), [=](Item& item) {
    item.copy(m, n, c, b);  // Fortran's trmm works in place.
    item.call(kTrmm.fortran, side, fill, operation, diagonal, m, n, alpha, a, a.step(), c, c.step());
  });
  call.on_gpu(kTrmm.cublas, [=](const Cublas& run) {
    run(side, fill, operation, diagonal, m, n, alpha, a, a.step(), b, b.step(), c, c.step());
  });
  call.submit();
}

void trsm(Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, int64_t m, int64_t n,
          Scalar alpha_value, Array triangle, Array sides) {
  static constinit const CublasFunction kListed{"?trsmBatched_64"};
  const auto [alpha, a] = triangular(call, side, fill, operation, diagonal, m, n, alpha_value, triangle);
  const Slot b = call.matrix(update, sides, m, n);
  need(call.is_plain(), Cause::not_supported);
  if (call.batching() == Batching::listed) {
    call.on_gpu_at_once(kListed, [=, count = call.count()](const Cublas& run) {
      run(side, fill, operation, diagonal, m, n, alpha, a, a.step(), b, b.step(), count);
    });
  }
  call.forward(kTrsm, double(m) * n * (side == Side::left ? m : n), side, fill, operation, diagonal, m, n, alpha, a,
               a.step(), b, b.step());
}

void trtri(Call& call, Fill fill, Diagonal diagonal, int64_t n, Array triangle, Array inverse) {
  check(fill);
  check(diagonal);
  check_sizes({n});
  // Out of place, the inverse's other triangle is set to zero.
  const bool is_in_place = triangle.address == inverse.address;
  const Slot a = call.triangle(read, triangle, n, fill, diagonal);
  const Slot result = is_in_place ? call.triangle(write, inverse, n, fill) : call.matrix(write, inverse, n, n);
  call.on_cpu(double(n) * n * n, [=](Item& item) {
    // This solves for the identity. LAPACK's trtri would give up on a singular matrix, where a GPU gives infinities.
    const int64_t bytes = item.element_bytes(), step = item.pass(result.step());
    std::vector<char> solution(n * n * bytes);
    const float unit = 1;
    for (int64_t row = 0; row < n; ++row)
      convert(&solution[row * (n + 1) * bytes], item.precision(), &unit, HIP_R_32F, 1);
    DoubleComplex one;  // Large enough for any precision.
    convert(&one, item.precision(), &unit, HIP_R_32F, 1);
    item.call(kTrsm.fortran, Side::left, fill, Operation::none, diagonal, n, n, &one, a, a.step(), solution.data(), n);
    for (int64_t column = 0; column < n; ++column) {
      char* stored = item.at<char>(result) + column * step * bytes;
      const int64_t top = fill == Fill::upper ? 0 : column, rows = fill == Fill::upper ? column + 1 : n - column;
      if (!is_in_place) std::memset(stored, 0, n * bytes);
      std::memcpy(stored + top * bytes, &solution[(top + column * n) * bytes], rows * bytes);
    }
  });
  call.submit();
}

}  // namespace heddle::blas
