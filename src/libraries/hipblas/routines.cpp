// The description of each routine's arguments (see call.h), and the entry points.
#include <algorithm>

#include "libraries/hipblas/handle.h"
#include "libraries/hipblas/runners.h"

namespace heddle::blas {
namespace {

using enum Use;
using enum Element;

// Level 1

void two_vectors(Call& call, int64_t n, Use x, Use y) {
  call.vector(x, n);
  call.vector(y, n);
}

void reduction(Call& call, Element result, const char* name) {
  call.vector(read, call.length());
  call.result(result);
  call.calls(name, result == index ? runners::find_index : runners::measure);
}

void inner_product(Call& call, const char* complex_name) {
  two_vectors(call, call.length(), read, read);
  call.result(number);
  call.calls(complex_name, runners::dot);
}

void scaling(Call& call, Element factor) {
  const int64_t n = call.length();
  call.scalar(factor);
  call.vector(update, n);
}

void rotation(Call& call, Element sine) {
  two_vectors(call, call.length(), update, update);
  call.scalar(real);
  call.scalar(sine);
}

void amax(Call& call) { reduction(call, index, "i?amax_"); }
void amin(Call& call) { reduction(call, index, "i?amin_"); }
void asum(Call& call) { reduction(call, real, "#?asum_"); }
void nrm2(Call& call) { reduction(call, real, "#?nrm2_"); }
void dot(Call& call) { inner_product(call, "cblas_?dotu_sub"); }
void dotc(Call& call) { inner_product(call, "cblas_?dotc_sub"); }
void copy(Call& call) { two_vectors(call, call.length(), read, write); }
void swap(Call& call) { two_vectors(call, call.length(), update, update); }
void scal(Call& call) { scaling(call, number); }
void rot(Call& call) { rotation(call, number); }

void real_scal(Call& call) {
  scaling(call, real);
  call.calls("?#scal_");
}

void real_rot(Call& call) {
  rotation(call, real);
  call.calls("?#rot_");
}

void axpy(Call& call) {
  const int64_t n = call.length();
  call.scalar();
  two_vectors(call, n, read, update);
}

void rotg(Call& call) {
  call.result(number, update);
  call.result(number, update);
  call.result(real);
  call.result(number);
}

void rotm(Call& call) {
  two_vectors(call, call.length(), update, update);
  call.scalar(number, 5);
}

void rotmg(Call& call) {
  for (int argument = 0; argument < 3; ++argument) call.result(number, update);
  call.scalar();
  call.result(number, write, 5);
}

// Level 2

enum class Storage { full, banded, packed };

/// One triangle of an n by n matrix, in any storage. For a banded one, `diagonals` is the number beside the main one.
void square(Call& call, Use use, Storage storage, int64_t n, int64_t diagonals = 0) {
  if (storage == Storage::full) return call.triangle(use, n);
  if (storage == Storage::banded) return call.triangle(use, n, diagonals);
  need(n <= INT32_MAX);
  call.array(use, n * (n + 1) / 2);
}

void general_product(Call& call, bool is_banded) {
  const bool transposes = call.operation();
  const int64_t m = call.size(), n = call.size();
  const int64_t below = is_banded ? call.size() : 0, above = is_banded ? call.size() : 0;
  call.scalar();
  if (is_banded) {
    call.matrix(read, below + above + 1, n, Band{m, below, above, above});
  } else {
    call.matrix(read, m, n);
  }
  const bool is_empty = m == 0 || n == 0;
  call.vector(read, transposes ? m : n);
  call.scalar();
  call.vector(update, is_empty ? 0 : transposes ? n : m);
}

template <Storage storage>
void symmetric_product(Call& call) {
  call.fill();
  const int64_t n = call.size(), diagonals = storage == Storage::banded ? call.size() : 0;
  call.scalar();
  square(call, read, storage, n, diagonals);
  call.vector(read, n);
  call.scalar();
  call.vector(update, n);
}

template <Storage storage>
void triangular(Call& call) {
  call.fill();
  call.operation();
  call.diagonal();
  const int64_t n = call.size(), diagonals = storage == Storage::banded ? call.size() : 0;
  square(call, read, storage, n, diagonals);
  call.vector(update, n);
}

template <Storage storage, int vectors, Element factor = number>
void rank_update(Call& call) {
  call.fill();
  const int64_t n = call.size();
  call.scalar(factor);
  for (int vector = 0; vector < vectors; ++vector) call.vector(read, n);
  square(call, update, storage, n);
}

void gemv(Call& call) { general_product(call, false); }
void gbmv(Call& call) { general_product(call, true); }

void ger(Call& call) {
  const int64_t m = call.size(), n = call.size();
  call.scalar();
  call.vector(read, m);
  call.vector(read, n);
  call.matrix(update, m, n);
}

constexpr auto gerc = ger, geru = ger;
constexpr auto symv = symmetric_product<Storage::full>, hemv = symv;
constexpr auto sbmv = symmetric_product<Storage::banded>, hbmv = sbmv;
constexpr auto spmv = symmetric_product<Storage::packed>, hpmv = spmv;
constexpr auto trmv = triangular<Storage::full>, trsv = trmv;
constexpr auto tbmv = triangular<Storage::banded>, tbsv = tbmv;
constexpr auto tpmv = triangular<Storage::packed>, tpsv = tpmv;
constexpr auto syr = rank_update<Storage::full, 1>, her = rank_update<Storage::full, 1, real>;
constexpr auto spr = rank_update<Storage::packed, 1>, hpr = rank_update<Storage::packed, 1, real>;
constexpr auto syr2 = rank_update<Storage::full, 2>, her2 = syr2;
constexpr auto spr2 = rank_update<Storage::packed, 2>, hpr2 = spr2;

// Level 3

/// An input matrix that is `rows` by `columns` after the transposition, if any.
void factor(Call& call, bool transposes, int64_t rows, int64_t columns) {
  call.matrix(read, transposes ? columns : rows, transposes ? rows : columns);
}

void gemm(Call& call) {
  const bool first = call.operation(), second = call.operation();
  const int64_t m = call.size(), n = call.size(), k = call.size();
  call.scalar();
  factor(call, first, m, k);
  factor(call, second, k, n);
  call.scalar();
  call.matrix(update, m, n);
}

void geam(Call& call) {
  const bool first = call.operation(), second = call.operation();
  const int64_t m = call.size(), n = call.size();
  for (const bool transposes : {first, second}) {
    const bool is_used = call.scalar();
    factor(call, transposes, is_used ? m : 0, is_used ? n : 0);
  }
  call.matrix(write, m, n);
  call.calls("", runners::geam);
}

void dgmm(Call& call) {
  const bool is_left = call.is_left_side();
  const int64_t m = call.size(), n = call.size();
  call.allow_zero_increments();
  call.matrix(read, m, n);
  call.vector(read, is_left ? m : n);
  call.matrix(write, m, n);
  call.calls("", runners::dgmm);
}

/// The arguments from m to B that symm, trsm and trmm have in common. Returns B's size, m by n.
std::pair<int64_t, int64_t> sided_product(Call& call, bool is_left, Use b) {
  const int64_t m = call.size(), n = call.size();
  call.scalar();
  call.triangle(read, is_left ? m : n);
  call.matrix(b, m, n);
  return {m, n};
}

std::pair<int64_t, int64_t> triangular_product(Call& call, Use b) {
  const bool is_left = call.is_left_side();
  call.fill();
  call.operation();
  call.diagonal();
  return sided_product(call, is_left, b);
}

void symm(Call& call) {
  const bool is_left = call.is_left_side();
  call.fill();
  const auto [m, n] = sided_product(call, is_left, read);
  call.scalar();
  call.matrix(update, m, n);
}

void trsm(Call& call) { triangular_product(call, update); }

void trmm(Call& call) {
  const auto [m, n] = triangular_product(call, read);
  call.matrix(write, m, n);
  call.calls("?trmm_", runners::trmm);
}

template <int factors, Element alpha, Element beta>
void rank_k_update(Call& call) {
  call.fill();
  const bool transposes = call.operation(beta == real ? HIPBLAS_OP_T : HIPBLAS_OP_C);
  const int64_t n = call.size(), k = call.size();
  call.scalar(alpha);
  for (int matrix = 0; matrix < factors; ++matrix) factor(call, transposes, n, k);
  call.scalar(beta);
  call.triangle(update, n);
}

constexpr auto hemm = symm;
constexpr auto syrk = rank_k_update<1, number, number>, herk = rank_k_update<1, real, real>;
constexpr auto syr2k = rank_k_update<2, number, number>, her2k = rank_k_update<2, number, real>;

// Solvers

void gels(Call& call) {
  call.operation(HIPBLAS_OP_T);
  const int64_t m = call.size(), n = call.size(), sides = call.size();
  call.matrix(update, m, n);
  call.matrix(update, std::max(m, n), sides);
  call.status();
  call.integers(write, 1, true);
  call.calls("?gels_", runners::gels);
}

void geqrf(Call& call) {
  const int64_t m = call.size(), n = call.size();
  call.matrix(update, m, n);
  call.array(write, std::min(m, n));
  call.status();
  call.calls("?geqrf_", runners::geqrf);
}

void getrf(Call& call) {
  const int64_t n = call.size();
  call.matrix(update, n, n);
  call.integers(write, n, true);
  call.integers(write, 1, false);
  call.calls("?getrf_", runners::getrf);
}

void getri(Call& call) {
  const int64_t n = call.size();
  call.matrix(read, n, n);
  call.integers(read, n, true);
  call.matrix(write, n, n);
  call.integers(write, 1, false);
  call.calls("?getri_", runners::getri);
}

void getrs(Call& call) {
  call.operation();
  const int64_t n = call.size(), sides = call.size();
  call.matrix(read, n, n);
  call.integers(read, n, true);
  call.matrix(update, n, sides);
  call.status();
  call.calls("?getrs_", runners::getrs);
}

constexpr hipDataType hipblasH = HIP_R_16F, hipblasS = HIP_R_32F, hipblasD = HIP_R_64F, hipblasC = HIP_C_32F,
                      hipblasZ = HIP_C_64F, hipblasEx = kNamedTypes;

template <class Argument>
int64_t to_word(Argument argument) {
  if constexpr (std::is_pointer_v<Argument>) {
    return reinterpret_cast<int64_t>(argument);
  } else {
    return argument;
  }
}

template <const Routine& routine, class... Arguments>
hipblasStatus_t enter(hipblasHandle_t handle, Arguments... arguments) {
  const int64_t words[] = {to_word(arguments)...};
  return run(routine, handle, words);
}

}  // namespace

// Each entry point is a GNU indirect function (ifunc) that resolves to enter<>. An ordinary definition would have to
// name and forward every parameter.
#define HEDDLE_DEFINE(name, routine, precision, ...)                        \
  constexpr Routine k_##name{#name, "?" #routine "_", precision, routine};  \
  extern "C" decltype(&::name) resolve_##name() { return enter<k_##name>; } \
  extern "C" [[gnu::ifunc("resolve_" #name)]] hipblasStatus_t name(hipblasHandle_t, __VA_ARGS__);
#define HEDDLE_DEFINE_64(name, ...) HEDDLE_DEFINE(name##_64, __VA_ARGS__)
HEDDLE_BLAS_ROUTINES(HEDDLE_DEFINE, int)
HEDDLE_BLAS_ROUTINES(HEDDLE_DEFINE_64, int64_t)
HEDDLE_BLAS_SOLVERS(HEDDLE_DEFINE)

}  // namespace heddle::blas
