// hipBLAS's few routines of LAPACK. cuBLAS has them only for listed batches.
#include "libraries/blas/call.h"
#include "libraries/blas/lu.h"

namespace heddle::blas {
namespace {

using enum Use;

/// LAPACK's scratch space, with room for its blocked algorithms.
struct Workspace {
  explicit Workspace(int64_t columns) : size(std::clamp<int64_t>(64 * columns, 1, INT32_MAX)), numbers(size) {}

  int64_t size;
  std::vector<DoubleComplex> numbers;
};

/// A copy of the pivot indices, or the identity permutation if there are none.
std::vector<int> pivots_of(const Item& item, Slot slot, int64_t count) {
  std::vector<int> rows(count);
  std::iota(rows.begin(), rows.end(), 1);
  if (const int* given = item.at<int>(slot)) {
    // After a failed factorisation the pivots may be garbage, so keep them in range.
    std::transform(given, given + count, rows.begin(), [&](int row) { return std::clamp(row, 1, int(count)); });
  }
  return rows;
}

Slot optional_integers(Call& call, Use use, Array integers, int64_t length) {
  const Slot slot = call.integers(use, integers, length);
  if (integers.address == nullptr) call.leave_unused(slot);
  return slot;
}

/// Goes through a solver's arguments in order, and reports the position of the first bad one as LAPACK does.
class Positions {
 public:
  Positions(const Call& call, int* status) : call_(call), status_(deref(status)) {}

  void next(bool is_valid = true, Cause cause = Cause::invalid_size) {
    status_ = -++position_;
    need(is_valid, cause);
  }
  void array(Array array, int64_t elements) {
    next(array.address != nullptr || elements <= 0 || call_.count() <= 0, Cause::invalid_pointer);
  }
  void stride() { position_ += call_.batching() == Batching::strided; }
  void matrix(Array matrix, int64_t rows, int64_t columns) {
    array(matrix, rows * columns);
    next(matrix.step >= rows);
    stride();
  }
  void finish() {
    next(call_.count() >= 0);
    status_ = 0;
  }

 private:
  const Call& call_;
  int& status_;
  int position_ = 0;
};

/// Sets a GPU body if the batch is listed. `body` passes the arguments before the count.
template <class Body>
void on_gpu_if_listed(Call& call, const CublasFunction& function, Body body) {
  if (call.batching() != Batching::listed) return;
  call.on_gpu_at_once(function, [body, count = int(call.count())](const Cublas& run) {
    int status = 0;
    body([&](auto... arguments) { run(arguments..., count); }, &status);
    require(status == 0, Status::not_supported, "cuBLAS does not solve a system of this shape");
  });
}

int step_of(Array matrix) { return static_cast<int>(std::max<int64_t>(matrix.step, 1)); }

}  // namespace

void gels(Call& call, Operation operation, int64_t m, int64_t n, int64_t sides, Array matrix, Array right, int* status,
          int* outcomes) {
  static constinit const Functions kGels{"?gels_", "?gelsBatched"};
  Positions positions(call, status);
  positions.next(operation <= Operation::conjugate_transpose, Cause::invalid_enum);
  need(operation != Operation::transpose || !is_complex(matrix.type));
  for (const int64_t size : {m, n, sides}) positions.next(size >= 0);
  positions.matrix(matrix, m, n);
  positions.matrix(right, std::max(m, n), sides);
  positions.next();
  positions.next();
  positions.finish();
  const Slot a = call.matrix(update, matrix, m, n), b = call.matrix(update, right, std::max(m, n), sides);
  const Slot outcome = optional_integers(call, write, {outcomes, HIP_R_32I, 1, 1}, 1);
  call.on_cpu(double(m) * n * (std::min(m, n) + sides), [=](Item& item) {
    Workspace work(std::min(m, n) + sides);
    int unwanted = 0;
    item.call(kGels.fortran, operation, m, n, sides, a, a.step(), b, b.step(), work.numbers.data(), work.size,
              item.at(outcome) != nullptr ? item.at(outcome) : &unwanted);
  });
  if (operation == Operation::none && m >= n) {
    on_gpu_if_listed(call, kGels.cublas, [=](const auto& run, int* refused) {
      run(operation, int(m), int(n), int(sides), a, step_of(matrix), b, step_of(right), refused, outcome);
    });
  }
  call.submit();
}

void geqrf(Call& call, int64_t m, int64_t n, Array matrix, Array scales, int* status) {
  static constinit const Functions kGeqrf{"?geqrf_", "?geqrfBatched"};
  Positions positions(call, status);
  for (const int64_t size : {m, n}) positions.next(size >= 0);
  positions.matrix(matrix, m, n);
  positions.array(scales, std::min(m, n));
  positions.stride();
  positions.next();
  positions.finish();
  const Slot a = call.matrix(update, matrix, m, n), tau = call.packed(write, scales, std::min(m, n));
  call.on_cpu(double(m) * n * std::min(m, n), [=](Item& item) {
    Workspace work(n);
    int unwanted = 0;
    item.call(kGeqrf.fortran, m, n, a, a.step(), tau, work.numbers.data(), work.size, &unwanted);
  });
  on_gpu_if_listed(call, kGeqrf.cublas,
                   [=](const auto& run, int* refused) { run(int(m), int(n), a, step_of(matrix), tau, refused); });
  call.submit();
}

void getrf(Call& call, int64_t n, Array matrix, Array pivots, int* outcomes) {
  static constinit const Functions kGetrf{"?getrf_", "?getrfBatched"};
  check_sizes({n});
  const Slot a = call.matrix(update, matrix, n, n), rows = optional_integers(call, write, pivots, n);
  const Slot outcome = call.integers(write, {outcomes, HIP_R_32I, 1, 1}, 1);
  call.on_cpu(double(n) * n * n, [=](Item& item) {
    if (pivots.address != nullptr) return item.call(kGetrf.fortran, n, n, a, a.step(), rows, outcome);
    *item.at<int>(outcome) =
        factorise_without_pivots(item.precision(), item.pass(n), item.pass(n), item.at(a), item.pass(a.step()));
  });
  on_gpu_if_listed(call, kGetrf.cublas, [=](const auto& run, int*) { run(int(n), a, step_of(matrix), rows, outcome); });
  call.submit();
}

void getri(Call& call, int64_t n, Array factors, Array pivots, Array inverse, int* outcomes) {
  static constinit const Functions kGetri{"?getri_", "?getriBatched"};
  check_sizes({n});
  const Slot a = call.matrix(read, factors, n, n), rows = optional_integers(call, read, pivots, n);
  const Slot c = call.matrix(write, inverse, n, n), outcome = call.integers(write, {outcomes, HIP_R_32I, 1, 1}, 1);
  call.on_cpu(double(n) * n * n, [=](Item& item) {
    item.copy(n, n, c, a);
    Workspace work(n);
    item.call(kGetri.fortran, n, c, c.step(), pivots_of(item, rows, n).data(), work.numbers.data(), work.size, outcome);
  });
  on_gpu_if_listed(call, kGetri.cublas, [=](const auto& run, int*) {
    run(int(n), a, step_of(factors), rows, c, step_of(inverse), outcome);
  });
  call.submit();
}

void getrs(Call& call, Operation operation, int64_t n, int64_t sides, Array factors, Array pivots, Array right,
           int* status) {
  static constinit const Functions kGetrs{"?getrs_", "?getrsBatched"};
  Positions positions(call, status);
  positions.next(operation <= Operation::conjugate_transpose, Cause::invalid_enum);
  for (const int64_t size : {n, sides}) positions.next(size >= 0);
  positions.matrix(factors, n, n);
  positions.next();
  positions.stride();
  positions.matrix(right, n, sides);
  positions.next();
  positions.finish();
  const Slot a = call.matrix(read, factors, n, n), rows = optional_integers(call, read, pivots, n);
  const Slot b = call.matrix(update, right, n, sides);
  call.on_cpu(double(n) * n * sides, [=](Item& item) {
    int unwanted = 0;
    item.call(kGetrs.fortran, operation, n, sides, a, a.step(), pivots_of(item, rows, n).data(), b, b.step(),
              &unwanted);
  });
  on_gpu_if_listed(call, kGetrs.cublas, [=](const auto& run, int* refused) {
    run(operation, int(n), int(sides), a, step_of(factors), rows, b, step_of(right), refused);
  });
  call.submit();
}

}  // namespace heddle::blas
