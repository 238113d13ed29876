#include "libraries/blas/matmul_cpu.h"

#include "libraries/blas/call.h"

namespace heddle::blas {
namespace {

constexpr int64_t kGrain = 1 << 14;

/// Copies a matrix into another layout, converting its elements.
void copy(void* to, const Layout& to_layout, const void* from, const Layout& layout) {
  if (to == from && to_layout.type == layout.type) return;
  if (to_layout.is_row_major == layout.is_row_major)
    return convert_matrix(layout.line_length(), layout.lines(), to, to_layout.type, to_layout.step, from, layout.type,
                          layout.step);
  // Transpose a tile at a time, in double, which holds every supported type exactly.
  constexpr int64_t kTile = 32;
  const int64_t to_bytes = size_of(to_layout.type), from_bytes = size_of(layout.type);
  parallel_for(
      layout.lines(), kTile * (kGrain / (kTile * layout.line_length() + 1) + 1), [&](int64_t begin, int64_t end) {
        double tile[kTile][kTile], turned[kTile];
        for (int64_t line = begin; line < end; line += kTile) {
          for (int64_t start = 0; start < layout.line_length(); start += kTile) {
            const int64_t lines = std::min(kTile, end - line), length = std::min(kTile, layout.line_length() - start);
            for (int64_t x = 0; x < lines; ++x) {
              const char* source = static_cast<const char*>(from) + ((line + x) * layout.step + start) * from_bytes;
              convert(tile[x], HIP_R_64F, source, layout.type, length);
            }
            for (int64_t y = 0; y < length; ++y) {
              for (int64_t x = 0; x < lines; ++x) turned[x] = tile[x][y];
              char* target = static_cast<char*>(to) + ((start + y) * to_layout.step + line) * to_bytes;
              convert(target, to_layout.type, turned, HIP_R_64F, lines);
            }
          }
        }
      });
}

/// A matrix of T: the program's own, or a temporary one.
template <class T>
class Working {
 public:
  /// Uses the memory at `address` if that is not null, and has elements of T. Otherwise the elements are not set.
  Working(const void* address, const Layout& like) : layout(like) {
    if (address != nullptr && like.type == type_of<T>()) {
      data = static_cast<T*>(const_cast<void*>(address));
      return;
    }
    layout.type = type_of<T>();
    layout.step = std::max<int64_t>(layout.line_length(), 1);
    storage_ = allocate_temporary(layout.rows * layout.columns * sizeof(T));
    data = static_cast<T*>(storage_.get());
  }

  /// Calls `body` with each element and its row and column, on all threads.
  void for_each(const auto& body) const {
    const int64_t length = layout.line_length();
    parallel_for(layout.lines(), kGrain / (length + 1) + 1, [&](int64_t begin, int64_t end) {
      for (int64_t line = begin; line < end; ++line) {
        T* elements = data + line * layout.step;
        for (int64_t index = 0; index < length; ++index)
          body(elements[index], layout.is_row_major ? line : index, layout.is_row_major ? index : line);
      }
    });
  }

  T& operator()(int64_t row, int64_t column) const {
    return layout.is_row_major ? data[row * layout.step + column] : data[row + column * layout.step];
  }

  void scale(T factor) const {
    if (factor != 1) for_each([=](T& element, int64_t, int64_t) { element *= factor; });
  }

  /// Stores the sum of each row.
  void sum_rows(void* to, hipDataType type) const {
    std::vector<double> sums(layout.rows);
    for (int64_t line = 0; line < layout.lines(); ++line) {
      for (int64_t index = 0; index < layout.line_length(); ++index)
        sums[layout.is_row_major ? line : index] += data[line * layout.step + index];
    }
    convert(to, type, sums.data(), HIP_R_64F, sums.size());
  }

  Layout layout;
  T* data;

 private:
  Temporary storage_;
};

template <class T>
Working<T> load(const void* address, const Layout& layout, bool must_copy = false) {
  Working<T> matrix(must_copy ? nullptr : address, layout);
  copy(matrix.data, matrix.layout, address, layout);
  return matrix;
}

template <class T>
std::vector<T> load_vector(const void* address, hipDataType type, int64_t length) {
  std::vector<T> vector(length);
  convert(vector.data(), type_of<T>(), address, type, length);
  return vector;
}

// GELU in its usual approximation, x (1 + tanh u) / 2, which equals x times the logistic function of 2u.
constexpr double kGeluLinear = 2 * 0.7978845608028654, kGeluCubic = kGeluLinear * 0.044715;

template <class T>
T logistic(T x) {
  return 1 / (1 + std::exp(-x));
}

template <class T>
T activate(const Matmul& product, T x) {
  switch (product.activation) {
    case Activation::relu:
      return std::max<T>(x, 0);
    case Activation::gelu:
      return x * logistic(x * (T(kGeluLinear) + T(kGeluCubic) * x * x));
    case Activation::swish:
      return x * logistic(x);
    default:
      return std::max<T>(std::min<T>(x, product.upper_bound), product.lower_bound);
  }
}

template <class T>
T gelu_slope(T x) {
  const T gate = logistic(x * (T(kGeluLinear) + T(kGeluCubic) * x * x));
  return gate + x * gate * (1 - gate) * (T(kGeluLinear) + T(3 * kGeluCubic) * x * x);
}

/// Computes a batch's items in T.
template <class T>
class Multiplier {
 public:
  Multiplier(const Matmul& product, const MatmulOperands& operands, const Run& run)
      : product_(product), operands_(operands), run_(run), m_(product.d.rows), n_(product.d.columns) {
    beta_ = load_as<T>(run(operands.beta), product.scalar_type) * scale(operands.scale_c);
    if (product.has_alpha_for_each_row) {
      row_scales_ = load_vector<T>(run(operands.alpha), product.scalar_type, m_);
    } else {
      alpha_ = load_as<T>(run(operands.alpha), product.scalar_type);
    }
    fold_scale(operands.scale_a, product.has_scale_for_each_row, row_scales_, m_);
    fold_scale(operands.scale_b, product.has_scale_for_each_column, column_scales_, n_);
    if (product.bias == Bias::added) bias_ = load_vector<T>(run(operands.bias), product.bias_type, m_);
  }

  /// Returns the largest magnitude before D's scale, if the product asks for it.
  T compute(int64_t item) const {
    void* d = run_(operands_.d, item);
    const Working<T> sum(d, product_.d);
    if (beta_ != 0) copy(sum.data, sum.layout, run_(operands_.c, item), product_.c);
    multiply(sum, item);
    if (!bias_.empty()) sum.for_each([bias = bias_.data()](T& x, int64_t row, int64_t) { x += bias[row]; });
    apply_activation(sum, item);
    if (product_.bias == Bias::sum_of_d) sum.sum_rows(run_(operands_.bias), product_.bias_type);
    T largest = 0;
    for (int64_t line = 0; line < sum.layout.lines() && run_(operands_.amax) != nullptr; ++line) {
      for (const T x : std::span(sum.data + line * sum.layout.step, sum.layout.line_length()))
        largest = std::max(largest, std::abs(x));
    }
    sum.scale(scale(operands_.scale_d));
    copy(d, product_.d, sum.data, sum.layout);
    return largest;
  }

 private:
  T scale(Operand<const void> operand) const { return run_(operand) != nullptr ? *run_.as<const float>(operand) : 1; }

  void fold_scale(Operand<const void> operand, bool is_vector, std::vector<T>& scales, int64_t length) {
    if (!is_vector || run_(operand) == nullptr) {
      alpha_ *= scale(operand);
      return;
    }
    scales.resize(length, 1);
    for (int64_t index = 0; index < length; ++index) scales[index] *= run_.as<const float>(operand)[index];
  }

  /// Loads A, or the transpose of B. Its rows are summed if `sums`, and then scaled.
  Working<T> load_factor(const void* address, const Layout& layout, bool sums, const std::vector<T>& scales) const {
    Working<T> factor = load<T>(address, layout, !scales.empty());
    if (sums) factor.sum_rows(run_(operands_.bias), product_.bias_type);
    if (!scales.empty()) factor.for_each([&](T& x, int64_t row, int64_t) { x *= scales[row]; });
    return factor;
  }

  void multiply(const Working<T>& sum, int64_t item) const {
    static constinit const openblas::Function<T, void(char, char, int, int, int, T, const T*, int, const T*, int, T, T*,
                                                      int)>
        kGemm{"?gemm_"};
    const auto only_scale = [&] {
      sum.for_each([beta = beta_](T& x, int64_t, int64_t) { x = beta == 0 ? 0 : beta * x; });
    };
    if (alpha_ == 0 && product_.bias < Bias::sum_of_a) return only_scale();
    Working<T> left = load_factor(run_(operands_.a, item), product_.a.after(product_.first),
                                  product_.bias == Bias::sum_of_a, row_scales_);
    Working<T> right = load_factor(run_(operands_.b, item), product_.b.after(product_.second).transposed(),
                                   product_.bias == Bias::sum_of_b, column_scales_);
    if (alpha_ == 0) return only_scale();
    // The sum is left times the transpose of right. If it is stored by rows, BLAS sees its transpose.
    if (sum.layout.is_row_major) std::swap(left, right);
    kGemm(left.layout.is_row_major ? 'T' : 'N', right.layout.is_row_major ? 'N' : 'T', left.layout.rows,
          right.layout.rows, left.layout.columns, alpha_, left.data, left.layout.step, right.data, right.layout.step,
          beta_, sum.data, sum.layout.step);
  }

  void apply_activation(const Working<T>& sum, int64_t item) const {
    void* aux = run_(operands_.aux, item);
    if (product_.activation == Activation::gelu_gradient) {
      const Working<T> before = load<T>(aux, product_.aux);
      return sum.for_each([&](T& x, int64_t row, int64_t column) { x *= gelu_slope(before(row, column)); });
    }
    if (product_.has_aux) {
      const T factor = scale(operands_.scale_aux);
      const Working<T> before = load<T>(sum.data, sum.layout, factor != 1);
      before.scale(factor);
      copy(aux, product_.aux, before.data, before.layout);
    }
    if (product_.activation != Activation::none)
      sum.for_each([&](T& x, int64_t, int64_t) { x = activate(product_, x); });
  }

  const Matmul& product_;
  const MatmulOperands& operands_;
  const Run& run_;
  const int64_t m_;
  const int64_t n_;
  T alpha_ = 1;
  T beta_ = 0;
  std::vector<T> row_scales_;  // Each is empty if the product has none.
  std::vector<T> column_scales_;
  std::vector<T> bias_;
};

template <class T>
void multiply_in(const Matmul& product, const MatmulOperands& operands, const Run& run) {
  const Multiplier<T> multiplier(product, operands, run);
  std::vector<T> largest(product.d.count);
  const double operations = double(product.a.rows) * product.a.columns * product.d.columns;
  openblas::for_each_item(product.d.count, operations, [&](int64_t item) { largest[item] = multiplier.compute(item); });
  if (auto* amax = run.as<float>(operands.amax)) *amax = static_cast<float>(std::ranges::max(largest));
}

template <class T>
void transform_in(const Transform& sum, const TransformOperands& operands, const Run& run, int64_t item) {
  // Each term is brought into C's order first. A term that is C itself then needs no copy.
  const auto load_term = [&](Operand<const void> scalar, Operand<const void> matrix, const Layout& layout) {
    const T factor = run(scalar) != nullptr ? load_as<T>(run(scalar), sum.scalar_type) : 0;
    std::optional<Working<T>> term;
    if (factor == 0) return std::pair(factor, std::move(term));
    const void* address = run(matrix, item);
    if (address == nullptr) fail(Status::illegal_address, "{}: a matrix is null, but its scalar is not 0", run.name());
    const bool is_in_order = layout.is_row_major == sum.c.is_row_major;
    term.emplace(is_in_order ? address : nullptr, is_in_order ? layout : sum.c);
    copy(term->data, term->layout, address, layout);
    return std::pair(factor, std::move(term));
  };
  const auto first = load_term(operands.alpha, operands.a, sum.a), second = load_term(operands.beta, operands.b, sum.b);
  const Working<T> result(run(operands.c, item), sum.c);
  result.for_each([&](T& x, int64_t row, int64_t column) {
    const auto value = [=](const auto& term) { return term.second ? term.first * (*term.second)(row, column) : 0; };
    x = value(first) + value(second);
  });
  copy(run(operands.c, item), sum.c, result.data, result.layout);
}

}  // namespace

void multiply_on_cpu(const Matmul& product, const MatmulOperands& operands, const Run& run) {
  if (product.compute >= Compute::wide) return multiply_in<double>(product, operands, run);
  multiply_in<float>(product, operands, run);
}

void transform_on_cpu(const Transform& sum, const TransformOperands& operands, const Run& run) {
  const bool is_wide = std::ranges::any_of(std::array{sum.scalar_type, sum.a.type, sum.b.type, sum.c.type},
                                           [](hipDataType type) { return type == HIP_R_64F || type == HIP_R_32I; });
  parallel_for(sum.c.count, kGrain / (sum.c.rows * sum.c.columns) + 1, [&](int64_t begin, int64_t end) {
    for (int64_t item = begin; item < end; ++item)
      is_wide ? transform_in<double>(sum, operands, run, item) : transform_in<float>(sum, operands, run, item);
  });
}

}  // namespace heddle::blas
