// The vendors' extensions that BLAS has no counterpart for, which a CPU computes in plain loops.
#include "libraries/blas/call.h"

namespace heddle::blas {
namespace {

using enum Use;

/// Calls `body` for ranges of columns, on all threads if there is enough to do.
void for_columns(int64_t columns, int64_t work_per_column, int64_t multiple,
                 const std::function<void(int64_t, int64_t)>& body) {
  constexpr int64_t kGrain = 1 << 15;
  parallel_for(columns, (kGrain / (work_per_column * multiple + 1) + 1) * multiple, body);
}

/// A matrix with its operation and its scalar.
template <class T>
struct Term {
  T operator()(int64_t row, int64_t column) const {
    return scale == T() ? T() : scale * matrix.after(operation, row, column);
  }

  T scale;
  Matrix<T> matrix;
  Operation operation;
};

template <class T>
void add_matrices(int64_t m, int64_t n, Term<T> first, Term<T> second, Matrix<T> sum) {
  constexpr int64_t kTile = 32;  // So that a transposed operand stays in the cache.
  const int64_t height = first.operation == Operation::none && second.operation == Operation::none ? m : kTile;
  for_columns(n, m, kTile, [&](int64_t begin, int64_t end) {
    for (int64_t left = begin; left < end; left += kTile) {
      for (int64_t top = 0; top < m; top += height) {
        for (int64_t column = left; column < std::min(left + kTile, end); ++column) {
          for (int64_t row = top; row < std::min(top + height, m); ++row)
            sum(row, column) = first(row, column) + second(row, column);
        }
      }
    }
  });
}

}  // namespace

void dgmm(Call& call, Side side, int64_t m, int64_t n, Array matrix, Array diagonal, Array result) {
  static constinit const CublasFunction kDgmm{"?dgmm_64"};
  check(side);
  check_sizes({m, n});
  call.allow_zero_increments();
  const int64_t length = side == Side::left ? m : n;
  const Slot a = call.matrix(read, matrix, m, n), x = call.vector(read, diagonal, length);
  const Slot c = call.matrix(write, result, m, n);
  call.on_cpu(double(m) * n, [=](Item& item) {
    for_columns(n, m, 1, [&](int64_t begin, int64_t end) {
      with_precision(item.precision(), [&]<class T>(T) {
        const Matrix<T> from = item.matrix<T>(a), scales = item.vector<T>(x, length), to = item.matrix<T>(c);
        for (int64_t column = begin; column < end; ++column) {
          for (int64_t row = 0; row < m; ++row)
            to(row, column) = from(row, column) * scales(0, side == Side::left ? row : column);
        }
      });
    });
  });
  call.on_gpu(kDgmm, [=](const Cublas& run) { run(side, m, n, a, a.step(), x, x.step(), c, c.step()); });
  call.submit();
}

void geam(Call& call, Operation first, Operation second, int64_t m, int64_t n, Scalar alpha_value, Array left,
          Scalar beta_value, Array right, Array result) {
  static constinit const CublasFunction kGeam{"?geam_64"};
  check(first);
  check(second);
  check_sizes({m, n});
  const auto add_term = [&](Operation operation, Scalar scale, Array matrix) {
    const Slot slot = call.factor(operation, matrix, m, n, read);
    if (call.is_known_to_be(scale, 0)) {
      call.leave_unused(slot);
    } else if (matrix.address == result.address && matrix.address != nullptr) {
      need(operation == Operation::none && matrix.step == result.step, Cause::invalid_size);
    }
    return slot;
  };
  const Slot alpha = call.scalar(alpha_value), a = add_term(first, alpha_value, left);
  const Slot beta = call.scalar(beta_value), b = add_term(second, beta_value, right);
  const Slot c = call.matrix(write, result, m, n);
  call.on_cpu(double(m) * n, [=](Item& item) {
    with_precision(item.precision(), [&]<class T>(T) {
      add_matrices<T>(m, n, {*item.at<T>(alpha), item.matrix<T>(a), first},
                      {*item.at<T>(beta), item.matrix<T>(b), second}, item.matrix<T>(c));
    });
  });
  call.on_gpu(kGeam,
              [=](const Cublas& run) { run(first, second, m, n, alpha, a, a.step(), beta, b, b.step(), c, c.step()); });
  call.submit();
}

void semiring_product(Call& call, Operation first, Operation second, int64_t m, int64_t n, int64_t k,
                      Scalar alpha_value, Array left, Array right, Scalar beta_value, Array addend, Array result,
                      Semiring semiring) {
  check(first);
  check(second);
  need(semiring <= Semiring::plus_min, Cause::invalid_enum);
  check_sizes({m, n, k});
  need(!is_complex(call.precision()) && !is_complex(result.type), Cause::not_supported);
  const Slot alpha = call.scalar(alpha_value), beta = call.scalar(beta_value);
  const Slot a = call.factor(first, left, m, k, read), b = call.factor(second, right, k, n, read);
  const Slot c = call.matrix(read, addend, m, n), d = call.matrix(write, result, m, n);
  if (call.is_known_to_be(alpha_value, 0)) call.leave_unused(a), call.leave_unused(b);
  if (call.is_known_to_be(beta_value, 0)) call.leave_unused(c);
  const auto multiply = [=]<class T>(Item& item, T scale, int64_t begin, int64_t end) {
    const Term<T> x{scale, item.matrix<T>(a), first}, y{scale, item.matrix<T>(b), second};
    const Term<T> start{*item.at<T>(beta), item.matrix<T>(c), Operation::none};
    for (int64_t column = begin; column < end; ++column) {
      for (int64_t row = 0; row < m; ++row) {
        T total = start(row, column);
        for (int64_t term = 0; term < k; ++term) {
          const T u = x(row, term), v = y(term, column);
          total = semiring == Semiring::min_plus ? std::min(total, u + v) : total + std::min(u, v);
        }
        item.matrix<T>(d)(row, column) = total;
      }
    }
  };
  call.on_cpu(double(m) * n * k, [=](Item& item) {
    for_columns(n, m * k, 1, [&](int64_t begin, int64_t end) {
      if (is_double(item.precision())) return multiply(item, *item.at<double>(alpha), begin, end);
      multiply(item, *item.at<float>(alpha), begin, end);
    });
  });
  call.submit();
}

}  // namespace heddle::blas
