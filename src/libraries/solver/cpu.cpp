#include "libraries/solver/cpu.h"

#include <algorithm>
#include <vector>

#include "libraries/blas/lu.h"
#include "libraries/solver/lapack.h"
#include "libraries/solver/spectra.h"

namespace heddle::solver {
namespace {

using Symbol = Lapack::Symbol;

constinit const Symbol getrf{"?getrf_"}, getrs{"?getrs_"}, getri{"?getri_"}, gels{"?gels_"}, sytrf{"?sytrf_"};
constinit const Symbol potrf{"?potrf_"}, potrs{"?potrs_"}, potri{"?potri_"}, trtri{"?trtri_"}, lauum{"?lauum_"};
constinit const Symbol gebrd{"?gebrd_"}, sytrd{"?sytrd_", "?hetrd_"}, sygst{"?sygst_", "?hegst_"};
constinit const Symbol orgbr{"?orgbr_", "?ungbr_"}, orgtr{"?orgtr_", "?ungtr_"};
constinit const Symbol ormbr{"?ormbr_", "?unmbr_"}, ormtr{"?ormtr_", "?unmtr_"};
constinit const Symbol larfg{"?larfg_"}, larf{"?larf_"}, larft{"?larft_"}, larfb{"?larfb_"}, lacgv{"?lacgv_"};
constinit const Symbol lacpy{"?lacpy_"};

// In the order of Method.
constinit const Symbol kFactorisations[] = {"?geqrf_", "?gerqf_", "?geqlf_", "?gelqf_"};
constinit const Symbol kGenerators[] = {{"?orgqr_", "?ungqr_"}, {"?orgql_", "?ungql_"}, {"?orglq_", "?unglq_"}};
constinit const Symbol kMultipliers[] = {{"?ormqr_", "?unmqr_"}, {"?ormql_", "?unmql_"}, {"?ormlq_", "?unmlq_"}};

class Solver {
 public:
  explicit Solver(const Problem& item)
      : p(item),
        lapack(p.type),
        a(p.type, p.A.address, p.lda),
        b(p.type, p.B.address, p.ldb),
        c(p.type, p.C.address, p.ldc) {}

  int run() const {
    switch (p.method) {
      case Method::getrf:
        return factorise(p.m);
      case Method::getrs:
        return substitute(b);
      case Method::gesv:
        if (p.C) c.copy_from(b, p.n, p.nrhs);
        if (const int info = factorise(p.n)) return info;
        return substitute(p.C ? c : b);
      case Method::getri:
        if (p.C) c.copy_from(a, p.n, p.n);
        return lapack(getri, {p.n, p.C ? c : a, pivots().data(), Work::elements});
      case Method::potrf:
        return lapack(potrf, {p.uplo, p.n, a});
      case Method::posv:
        if (const int info = lapack(potrf, {p.uplo, p.n, a})) return info;
        [[fallthrough]];
      case Method::potrs:
        return lapack(potrs, {p.uplo, p.n, p.nrhs, a, b});
      case Method::potri:
        return lapack(potri, {p.uplo, p.n, a});
      case Method::trtri:
        return lapack(trtri, {p.uplo, p.diag, p.n, a});
      case Method::lauum:
        return lapack(lauum, {p.uplo, p.n, a});
      case Method::sytrf:
        return lapack(sytrf, {p.uplo, p.n, a, p.ipiv, Work::elements});
      case Method::gels:
        return least_squares();
      case Method::geqrf:
      case Method::gerqf:
      case Method::geqlf:
      case Method::gelqf:
        if (std::min(p.m, p.n) == 0) return 0;
        return lapack(kFactorisations[after(Method::geqrf)], {p.m, p.n, a, p.tau, Work::elements});
      case Method::gebrd:
        if (std::min(p.m, p.n) == 0) return 0;
        return lapack(gebrd, {p.m, p.n, a, p.W, p.E, p.tau, p.taup, Work::elements});
      case Method::sytrd:
        return lapack(sytrd, {p.uplo, p.n, a, p.W, p.E, p.tau, Work::elements});
      case Method::sygst:
        return lapack(sygst, {p.itype, p.uplo, p.n, a, private_copy(b, p.uplo, p.n, p.n)});
      default:
        if (p.method >= Method::syevd) return find_eigenvalues(p);
        if (p.method >= Method::gesvd) return find_singular_values(p);
        if (p.n == 0) return 0;
        if (p.method <= Method::ormtr) return p.method <= Method::orgtr ? generate_q() : multiply_by_q();
        use_reflectors();
        return 0;
    }
  }

 private:
  int after(Method first) const { return int(p.method) - int(first); }

  /// Some routines change an input and then restore it, which would race with another stream that reads it.
  Matrix private_copy(const Matrix& input, char part, int64_t rows, int64_t columns) const {
    Matrix copy(p.type, rows, columns);
    lapack.without_info(lacpy, {part, rows, columns, input, copy});
    return copy;
  }

  /// The pivots as LAPACK takes them. They come from the program and may be garbage, so they are kept in range.
  std::vector<int> pivots() const {
    std::vector<int> rows(p.n);
    for (int64_t index = 0; index < p.n; ++index) {
      const int64_t row = !p.ipiv          ? index + 1
                          : p.ipiv.is_wide ? static_cast<int64_t*>(p.ipiv.address)[index]
                                           : static_cast<int*>(p.ipiv.address)[index];
      rows[index] = int(std::clamp<int64_t>(row, 1, p.n));
    }
    return rows;
  }

  int factorise(int64_t rows) const {
    if (!p.ipiv) return blas::factorise_without_pivots(p.type, int(rows), int(p.n), a.data, int(a.step));
    if (!p.ipiv.is_wide) return lapack(getrf, {rows, p.n, a, p.ipiv});
    std::vector<int> narrow(std::min(rows, p.n));
    const int info = lapack(getrf, {rows, p.n, a, narrow.data()});
    std::ranges::copy(narrow, static_cast<int64_t*>(p.ipiv.address));
    return info;
  }

  int substitute(const Matrix& sides) const { return lapack(getrs, {p.trans, p.n, p.nrhs, a, pivots().data(), sides}); }

  int least_squares() const {
    if (!p.C) return lapack(gels, {p.trans, p.m, p.n, p.nrhs, a, b, Work::elements});
    const Matrix sides(p.type, std::max(p.m, p.n), p.nrhs);
    sides.copy_from(b, p.m, p.nrhs);
    const int info = lapack(gels, {p.trans, p.m, p.n, p.nrhs, a, sides, Work::elements});
    if (info == 0) c.copy_from(sides, p.n, p.nrhs);
    return info;
  }

  char factor() const { return p.storev == 'R' ? 'P' : 'Q'; }

  int generate_q() const {
    if (p.method == Method::orgtr) return lapack(orgtr, {p.uplo, p.n, a, p.tau, Work::elements});
    if (p.method == Method::orgbr) return lapack(orgbr, {factor(), p.m, p.n, p.k, a, p.tau, Work::elements});
    return lapack(kGenerators[after(Method::orgqr)], {p.m, p.n, p.k, a, p.tau, Work::elements});
  }

  int multiply_by_q() const {
    const int64_t order = order_of_q(p), count = p.method == Method::ormtr ? order : std::min(order, p.k);
    const bool by_rows = p.method == Method::ormlq || p.storev == 'R';
    const Matrix reflectors = private_copy(a, 'A', by_rows ? count : order, by_rows ? order : count);
    if (p.method == Method::ormtr)
      return lapack(ormtr, {p.side, p.uplo, p.trans, p.m, p.n, reflectors, p.tau, c, Work::elements});
    if (p.method == Method::ormbr)
      return lapack(ormbr, {factor(), p.side, p.trans, p.m, p.n, p.k, reflectors, p.tau, c, Work::elements});
    return lapack(kMultipliers[after(Method::ormqr)],
                  {p.side, p.trans, p.m, p.n, p.k, reflectors, p.tau, c, Work::elements});
  }

  void use_reflectors() const {
    const Matrix v(p.type, p.V.address, p.ldv);
    if (p.method == Method::lacgv) return lapack.without_info(lacgv, {p.n, p.x, p.incx});
    if (p.method == Method::larfg) return lapack.without_info(larfg, {p.n, p.alpha, p.x, p.incx, p.tau});
    if (p.method == Method::larft) return lapack.without_info(larft, {p.direct, p.storev, p.n, p.k, v, p.tau, b});
    if (p.m == 0) return;
    const Matrix work(p.type, p.side == 'L' ? p.n : p.m, p.k);
    if (p.method == Method::larfb)
      return lapack.without_info(larfb, {p.side, p.trans, p.direct, p.storev, p.m, p.n, p.k, v, b, c, work});
    // With a negative increment, LAPACK goes wrong if the vector ends in zeros. So it gets a packed copy.
    const int64_t order = order_of_q(p);
    const Matrix x(p.type, p.x.address, std::abs(p.incx)), packed(p.type, 1, order);
    for (int64_t index = 0; index < order; ++index)
      packed.from(0, index).copy_from(x.from(0, p.incx > 0 ? index : order - 1 - index), 1, 1);
    lapack.without_info(larf, {p.side, p.m, p.n, packed.data, 1, p.tau, c, work.data});
  }

  const Problem& p;
  const Lapack lapack;
  const Matrix a, b, c;
};

}  // namespace

int solve_on_cpu(const Problem& item) { return Solver(item).run(); }

}  // namespace heddle::solver
