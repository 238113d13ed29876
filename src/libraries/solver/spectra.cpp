// A range is chosen from the whole spectrum. LAPACK's routines for ranges would save only a constant factor, since the
// reduction to tridiagonal or bidiagonal form takes cubic time anyway.
#include "libraries/solver/spectra.h"

#include <algorithm>
#include <vector>

#include "libraries/solver/lapack.h"

namespace heddle::solver {
namespace {

using libraries::real_type_of;

constinit const Lapack::Symbol syevd{"?syevd_", "?heevd_"}, sygvd{"?sygvd_", "?hegvd_"}, stedc{"?stedc_"};
constinit const Lapack::Symbol gesvd{"?gesvd_"}, gesdd{"?gesdd_"}, lacpy{"?lacpy_"};

struct Selection {
  int64_t first = 0;
  int64_t count = 0;
};

/// Stores the values of the problem's range in W, and reports their number. `is_inside` tests a value for range 'V'.
Selection select(const Problem& p, const Matrix& values, int64_t count, const auto& is_inside) {
  Selection chosen{p.range == 'I' ? p.il - 1 : 0, count == 0 ? 0 : most_in_range(p, count)};
  if (p.range == 'V') {
    const auto holds = [&](int64_t index) {
      return is_inside(libraries::load_as<double>(values.at(index, 0), values.type));
    };
    while (chosen.first < count && !holds(chosen.first)) ++chosen.first;
    for (chosen.count = 0; chosen.first + chosen.count < count && holds(chosen.first + chosen.count);) ++chosen.count;
  }
  Matrix(values.type, p.W.address, count).copy_from(values.from(chosen.first, 0), chosen.count, 1);
  if (p.nev) *static_cast<int*>(p.nev.address) = int(chosen.count);
  if (p.ifail.address != nullptr) std::fill_n(static_cast<int*>(p.ifail.address), chosen.count, 0);
  return chosen;
}

/// Divide and conquer is much the quicker, but it cannot give the vectors of one side alone.
int decompose(const Problem& p, const Matrix& a, void* values, const Matrix& u, const Matrix& adjoint_v) {
  const Lapack lapack(p.type);
  const int64_t least = std::min(p.m, p.n), most = std::max(p.m, p.n);
  const bool divides = p.jobu == p.jobv && p.jobu != 'N';
  const int64_t real_columns = divides ? std::max(5 * least + 7, 2 * most + 2 * least + 1) : 5;
  const Matrix reals(real_type_of(p.type), libraries::is_complex(p.type) ? least : 0, real_columns);
  if (!divides)
    return lapack(gesvd, {p.jobu, p.jobv, p.m, p.n, a, values, u, adjoint_v, Work::elements, IfComplex{reals.data}});
  std::vector<int> integers(8 * least);
  const int info = lapack(
      gesdd, {p.jobu, p.m, p.n, a, values, u, adjoint_v, Work::elements, IfComplex{reals.data}, integers.data()});
  return info < 0 ? 1 : info;  // It takes a NaN for a bad argument.
}

}  // namespace

int find_eigenvalues(const Problem& p) {
  const Lapack lapack(p.type);
  const Matrix given(p.type, p.A.address, p.lda), b(p.type, p.B.address, p.ldb), c(p.type, p.C.address, p.ldc);
  if (p.method == Method::stedc)
    return lapack(stedc, {p.jobz, p.n, p.W, p.E, c, Work::elements, Work::reals, Work::integers});

  // The vectors fill all of the matrix, of which the call may own only a triangle.
  const bool works_on_copy = p.C && p.jobz == 'V';
  const Matrix a = works_on_copy ? Matrix(p.type, p.n, p.n) : given.from(0, 0);
  if (works_on_copy) lapack.without_info(lacpy, {p.uplo, p.n, p.n, given, a});
  const Matrix values(real_type_of(p.type), p.n, 1);
  const int info =
      p.method == Method::syevd
          ? lapack(syevd, {p.jobz, p.uplo, p.n, a, values.data, Work::elements, Work::reals, Work::integers})
          : lapack(sygvd,
                   {p.itype, p.jobz, p.uplo, p.n, a, b, values.data, Work::elements, Work::reals, Work::integers});
  const Selection chosen =
      select(p, values, info == 0 ? p.n : 0, [&](double value) { return p.vl < value && value <= p.vu; });
  if (p.jobz == 'V' && (p.C || chosen.first != 0))
    (p.C ? c : given).copy_from(a.from(0, chosen.first), p.n, chosen.count);
  return info;
}

int find_singular_values(const Problem& p) {
  const Matrix given(p.type, p.A.address, p.lda), u(p.type, p.U.address, p.ldu), v(p.type, p.V.address, p.ldv);
  const int64_t least = std::min(p.m, p.n);
  if (least == 0) {
    if (p.nev) *static_cast<int*>(p.nev.address) = 0;
    return 0;
  }
  if (p.method == Method::gesvd) return decompose(p, given, p.W.address, u, v);

  const auto vectors = [](char job, int64_t all, int64_t some) { return job == 'A' ? all : job == 'S' ? some : 0; };
  const Matrix a = p.method == Method::gesvda ? Matrix(p.type, p.m, p.n) : given.from(0, 0);
  if (p.method == Method::gesvda) a.copy_from(given, p.m, p.n);
  const Matrix values(real_type_of(p.type), least, 1);
  const Matrix left(p.type, p.m, vectors(p.jobu, p.m, least)), right(p.type, vectors(p.jobv, p.n, least), p.n);
  const int info = decompose(p, a, values.data, left, right);
  const Selection chosen =
      select(p, values, info == 0 ? least : 0, [&](double value) { return p.vl <= value && value < p.vu; });
  if (info != 0) return info;
  u.copy_from(left.from(0, chosen.first), p.m, vectors(p.jobu, p.m, chosen.count));
  const int64_t rows = vectors(p.jobv, p.n, chosen.count);
  p.method == Method::gesvdx ? v.copy_from(right.from(chosen.first, 0), rows, p.n)
                             : v.copy_adjoint_of(right.from(chosen.first, 0), p.n, rows);
  return 0;
}

}  // namespace heddle::solver
