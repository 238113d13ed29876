#include "libraries/solver/operands.h"

#include <algorithm>

namespace heddle::solver {
namespace {

using libraries::Cause;
using libraries::need;
using libraries::Shape;

constexpr bool kRead = false, kWritten = true;

/// Collects the uses. Each function with an array's name adds that array, if the call has it.
class Uses {
 public:
  explicit Uses(const Problem& problem)
      : p(problem), least(std::min(p.m, p.n)), shorter(std::max<int64_t>(p.n - 1, 0)) {}

  std::vector<Use> collect() && {
    need(std::min({p.m, p.n, p.k, p.nrhs, p.batch_count}) >= 0, Cause::invalid_size);
    uses_.reserve(8);
    if (p.method <= Method::gels) {
      systems();
    } else if (p.method <= Method::sygst) {
      reductions();
    } else if (p.method <= Method::ormtr) {
      orthogonal();
    } else if (p.method <= Method::lacgv) {
      reflectors();
    } else if (p.method <= Method::gesvda) {
      singular_values();
    } else {
      eigenvalues();
    }
    integers(&Problem::info, 1, p.has_one_info ? 0 : 1);
    integers(&Problem::n_sweeps, 1, 1);
    reals(&Problem::residual, 1, 1);
    return std::move(uses_);
  }

 private:
  void add(Array Problem::* array, hipDataType type, const Shape& shape, int64_t stride, bool is_written) {
    if (p.*array) uses_.push_back({array, type, shape, stride, is_written});
  }
  void integers(Array Problem::* array, int64_t count, int64_t stride, bool is_written = kWritten) {
    add(array, (p.*array).is_wide ? HIP_R_64I : HIP_R_32I, count, stride, is_written);
  }
  void reals(Array Problem::* array, int64_t count, int64_t stride) {
    add(array, libraries::real_type_of(p.type), std::max<int64_t>(count, 0), stride, kWritten);
  }

  void A(int64_t rows, int64_t columns, bool is_written = kWritten) {
    add(&Problem::A, p.type, Shape::matrix(rows, columns, p.lda), p.strideA, is_written);
  }
  void A_triangle(bool is_written = kWritten) {
    add(&Problem::A, p.type, Shape::triangle(p.n, p.lda, p.uplo == 'U', p.diag == 'U'), p.strideA, is_written);
  }
  void B(int64_t rows, bool is_written = kWritten) {
    add(&Problem::B, p.type, Shape::matrix(rows, p.nrhs, p.ldb), p.strideB, is_written);
  }
  void B_triangle(int64_t order, bool is_upper, bool is_written) {
    add(&Problem::B, p.type, Shape::triangle(order, p.ldb, is_upper), p.strideB, is_written);
  }
  void C(int64_t rows, int64_t columns) {
    add(&Problem::C, p.type, Shape::matrix(rows, columns, p.ldc), p.strideC, kWritten);
  }
  void V(int64_t rows, int64_t columns, bool is_written) {
    add(&Problem::V, p.type, Shape::matrix(rows, columns, p.ldv), p.strideV, is_written);
  }
  void tau(int64_t count, bool is_written) {
    add(&Problem::tau, p.type, std::max<int64_t>(count, 0), p.strideTau, is_written);
  }
  void ipiv(int64_t count, bool is_written) { integers(&Problem::ipiv, count, p.strideP, is_written); }
  void x(int64_t count, bool is_written) {
    need(p.incx != 0, Cause::invalid_size);
    add(&Problem::x, p.type, Shape::vector(std::max<int64_t>(count, 0), p.incx), 0, is_written);
  }

  void systems() {
    switch (p.method) {
      case Method::getrf:
        return A(p.m, p.n), ipiv(least, kWritten);
      case Method::getrs:
        return A(p.n, p.n, kRead), ipiv(p.n, kRead), B(p.n);
      case Method::gesv:
        return A(p.n, p.n), ipiv(p.n, kWritten), B(p.n, !p.C), C(p.n, p.nrhs);
      case Method::getri:
        return A(p.n, p.n, !p.C), ipiv(p.n, kRead), C(p.n, p.n);
      case Method::potrs:
      case Method::posv:
        return A_triangle(p.method == Method::posv), B(p.n);
      case Method::gels:
        need_real_or_conjugate();
        return A(p.m, p.n), B(p.C ? p.m : std::max(p.m, p.n), !p.C), C(p.n, p.nrhs);
      default:
        return A_triangle(), ipiv(p.n, kWritten);
    }
  }

  void reductions() {
    if (p.method == Method::sygst) return A_triangle(), B_triangle(p.n, p.uplo == 'U', kRead);
    const bool is_symmetric = p.method == Method::sytrd;
    const int64_t diagonal = is_symmetric ? p.n : least;
    is_symmetric ? A_triangle() : A(p.m, p.n);
    reals(&Problem::W, diagonal, p.strideW);
    reals(&Problem::E, diagonal - 1, p.strideE);
    tau(is_symmetric ? shorter : least, kWritten);
    add(&Problem::taup, p.type, least, p.strideP, kWritten);
  }

  void orthogonal() {
    const bool by_rows = p.method == Method::orglq || p.method == Method::ormlq || p.storev == 'R';
    if (p.method == Method::orgtr) return A(p.n, p.n), tau(shorter, kRead);
    if (p.method < Method::orgtr) {
      // Q has `vectors` orthonormal rows or columns of this length.
      const int64_t length = by_rows ? p.n : p.m, vectors = by_rows ? p.m : p.n;
      const int64_t reflectors = p.method == Method::orgbr ? std::min(length, p.k) : p.k;
      need(reflectors <= vectors && vectors <= length, Cause::invalid_size);
      return A(p.m, p.n), tau(reflectors, kRead);
    }
    need_real_or_conjugate();
    const int64_t order = order_of_q(p);
    C(p.m, p.n);
    if (p.method == Method::ormtr) return A(order, order, kRead), tau(order - 1, kRead);
    const int64_t reflectors = p.method == Method::ormbr ? std::min(order, p.k) : p.k;
    need(reflectors <= order, Cause::invalid_size);
    by_rows ? A(reflectors, order, kRead) : A(order, reflectors, kRead);
    tau(reflectors, kRead);
  }

  void reflectors() {
    if (p.method == Method::lacgv) return x(p.n, kWritten);
    if (p.method == Method::larf) return x(least == 0 ? 0 : order_of_q(p), kRead), tau(least != 0, kRead), C(p.m, p.n);
    if (p.method == Method::larfg) {
      need(p.incx > 0, Cause::invalid_size);
      return add(&Problem::alpha, p.type, p.n != 0, 0, kWritten), x(shorter, kWritten), tau(p.n != 0, kWritten);
    }
    const bool forms_factor = p.method == Method::larft;
    const int64_t order = forms_factor ? p.n : order_of_q(p);
    need(p.k >= 1 && (order == 0 || p.k <= order), Cause::invalid_size);
    need_real_or_conjugate();
    p.storev == 'R' ? V(p.k, order, kRead) : V(order, p.k, kRead);
    B_triangle(p.k, p.direct == 'F', forms_factor);
    tau(p.k, kRead);
    C(p.m, p.n);
  }

  void singular_values() {
    need(p.jobu != 'O' || p.jobv != 'O', Cause::invalid_enum);
    if (p.method == Method::gesvdx) {
      need((p.jobu == 'S' || p.jobu == 'N') && (p.jobv == 'S' || p.jobv == 'N'), Cause::invalid_enum);
      need(p.range != 'V' || p.vl >= 0, Cause::invalid_size);
    }
    const int64_t values = in_range(least);
    const auto vectors = [&](char job, int64_t all) { return job == 'A' ? all : values; };
    A(p.m, p.n, p.method != Method::gesvda);
    reals(&Problem::W, values, p.strideW);
    if (p.jobu == 'A' || p.jobu == 'S')
      add(&Problem::U, p.type, Shape::matrix(p.m, vectors(p.jobu, p.m), p.ldu), p.strideU, kWritten);
    if (p.jobv != 'A' && p.jobv != 'S') return;
    p.method >= Method::gesvdj ? V(p.n, vectors(p.jobv, p.n), kWritten) : V(vectors(p.jobv, p.n), p.n, kWritten);
  }

  void eigenvalues() {
    const int64_t values = in_range(p.n);
    reals(&Problem::W, values, p.strideW);
    if (p.jobz != 'N') C(p.n, values);
    if (p.method == Method::stedc) return reals(&Problem::E, shorter, 0);
    need(p.jobz != 'I', Cause::invalid_enum);
    p.jobz == 'V' && !p.C ? A(p.n, p.n) : A_triangle();
    B_triangle(p.n, p.uplo == 'U', kWritten);
  }

  /// Checks the range, and adds the arrays that report on it. Returns the most values that it can hold.
  int64_t in_range(int64_t count) {
    need(p.range != 'V' || p.vl < p.vu, Cause::invalid_size);
    need(p.range != 'I' || (p.il >= 1 && p.iu >= 0 && p.iu <= count && (count == 0 || p.il <= p.iu)),
         Cause::invalid_size);
    const int64_t most = count == 0 ? 0 : most_in_range(p, count);
    if (!p.is_nev_on_host) integers(&Problem::nev, 1, 1);
    if (p.jobz != 'N' || p.jobu != 'N' || p.jobv != 'N') integers(&Problem::ifail, most, p.strideF);
    return most;
  }

  void need_real_or_conjugate() const { need(p.trans != 'T' || !libraries::is_complex(p.type), Cause::invalid_enum); }

  const Problem& p;
  const int64_t least, shorter;  // min(m, n), and the length of an off-diagonal of order n.
  std::vector<Use> uses_;
};

}  // namespace

std::vector<Use> uses_of(const Problem& problem) { return Uses(problem).collect(); }

}  // namespace heddle::solver
