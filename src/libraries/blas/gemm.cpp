// General products of matrices, in one type or several.
#include "core/queue/queue.h"
#include "libraries/blas/call.h"

namespace heddle::blas {
namespace {

constexpr int kDefaultAlgorithm = -1;

bool is_same(Array one, Array other) {
  return one.address == other.address && one.type == other.type && one.step == other.step && one.stride == other.stride;
}

bool is_word_aligned(Array matrix) {
  return reinterpret_cast<uintptr_t>(matrix.address) % 4 == 0 && matrix.step % 4 == 0 && matrix.stride % 4 == 0;
}

bool cublas_supports(Compute compute, Array a, Array b, hipDataType result) {
  const hipDataType input = a.type;
  if (b.type != input || (input == HIP_R_8I && !(is_word_aligned(a) && is_word_aligned(b)))) return false;
  switch (scalar_type(compute)) {
    case HIP_R_16F:
      return input == HIP_R_16F && result == input;
    case HIP_R_32I:
      return input == HIP_R_8I && result == HIP_R_32I;
    case HIP_R_64F:
      return is_double(input) && result == input;
    default:
      if (input == HIP_R_16F || input == HIP_R_16BF) return result == input || result == HIP_R_32F;
      if (input == HIP_R_8I || input == HIP_R_32F) return result == HIP_R_32F;
      return input == HIP_C_32F && result == input;
  }
}

/// cuBLAS's products work in place, so one into D starts with a copy of C.
void copy_batch(Queue& queue, int64_t count, int64_t m, int64_t n, Array to, Array from) {
  const int64_t bytes = size_of(to.type);
  for (int64_t item = 0; item < count; ++item) {
    const auto place = [&](Array matrix) {
      return Location::pitched(static_cast<const char*>(matrix.address) + item * matrix.stride * bytes,
                               matrix.step * bytes);
    };
    queue.submit({make_copy(place(to), place(from), {size_t(m * bytes), size_t(n)})});
  }
}

}  // namespace

void gemm_into(Call& call, Operation first, Operation second, int64_t m, int64_t n, int64_t k, const void* alpha_value,
               Array left, Array right, const void* beta_value, Array addend, Array result, Compute compute) {
  static constinit const openblas::Symbol kGemm{"?gemm_"};
  static constinit const CublasFunction kForms[] = {"GemmEx", "GemmBatchedEx", "GemmStridedBatchedEx"};
  static constinit const CublasFunction kWideForms[] = {"GemmEx_64", "GemmBatchedEx_64", "GemmStridedBatchedEx_64"};
  check(first);
  check(second);
  check(compute);
  check_sizes({m, n, k});
  hipDataType scalars = scalar_type(compute);
  // A program written for hipBLAS 2 passes a data type here, and the value of float's is that of Compute::half.
  need(scalars != HIP_R_16F || left.type == HIP_R_16F, Cause::not_supported);
  if (is_complex(result.type)) scalars = precision_of(true, scalars == HIP_R_64F);
  call.set_precision(scalars);

  const bool is_in_place = is_same(addend, result);
  need(is_in_place || addend.address != result.address || addend.address == nullptr, Cause::invalid_size);
  const bool ignores_addend = call.is_known_to_be({beta_value, scalars}, 0);
  const bool has_zero_alpha = call.is_known_to_be({alpha_value, scalars}, 0);
  const Slot alpha = call.alpha({alpha_value, scalars}, IfZero::scale_by_beta);
  const Slot a = call.factor(first, left, m, k), b = call.factor(second, right, k, n);
  const Slot beta = call.beta({beta_value, scalars});
  const Slot d = call.matrix(is_in_place && !ignores_addend ? Use::update : Use::write, result, m, n);
  if (k == 0) call.has_no_terms();
  if (!is_in_place) {
    const Slot c = call.matrix(Use::read, addend, m, n);
    ignores_addend ? call.leave_unused(c) : call.start_from(c);
  }

  call.on_cpu(double(m) * n * k, [=](Item& item) {
    // BLAS forbids a product that replaces a factor, but a small one is right on a GPU, and programs rely on that.
    for (const Slot factor : {a, b}) item.separate(factor, d);
    item.call(kGemm, first, second, m, n, k, alpha, a, a.step(), b, b.step(), beta, d, d.step());
  });

  const Batching batching = call.batching();
  const int64_t count = call.count();
  const bool needs_copy = !is_in_place && !ignores_addend;
  const bool can_copy = batching != Batching::listed && addend.type == result.type;
  if (cublas_supports(compute, left, right, result.type) && (!needs_copy || can_copy)) {
    if (needs_copy) call.before_gpu([=](Queue& queue) { copy_batch(queue, count, m, n, result, addend); });
    const int64_t terms = has_zero_alpha ? 0 : k;  // So that a NaN in a factor has no effect.
    const auto body_with = [=]<class Size>(Size) {
      const auto step = [](Array matrix) { return Size(std::max<int64_t>(matrix.step, 1)); };
      return [=, lda = step(left), ldb = step(right), ldd = step(result)](const Cublas& run) {
        const auto product = [&](auto... rest) {
          run(first, second, Size(m), Size(n), Size(terms), alpha, rest..., compute, kDefaultAlgorithm);
        };
        if (batching == Batching::none)
          return product(a, left.type, lda, b, right.type, ldb, beta, d, result.type, ldd);
        if (batching == Batching::listed)
          return product(a, left.type, lda, b, right.type, ldb, beta, d, result.type, ldd, Size(count));
        product(a, left.type, lda, left.stride, b, right.type, ldb, right.stride, beta, d, result.type, ldd,
                result.stride, Size(count));
      };
    };
    // cuBLAS need not choose the same kernels for its 64-bit functions, so a product that fits takes the usual ones.
    if (std::max({m, n, k, count, left.step, right.step, result.step}) <= INT32_MAX) {
      call.on_gpu_at_once(kForms[static_cast<int>(batching)], body_with(int()));
    } else {
      call.on_gpu_at_once(kWideForms[static_cast<int>(batching)], body_with(int64_t()));
    }
  }
  call.submit();
}

void gemm_ex(Call& call, Operation first, Operation second, int64_t m, int64_t n, int64_t k, const void* alpha, Array a,
             Array b, const void* beta, Array c, Compute compute) {
  gemm_into(call, first, second, m, n, k, alpha, a, b, beta, c, c, compute);
}

void gemm(Call& call, Operation first, Operation second, int64_t m, int64_t n, int64_t k, Scalar alpha, Array a,
          Array b, Scalar beta, Array c) {
  const Compute compute = c.type == HIP_R_16F ? Compute::half : is_double(c.type) ? Compute::wide : Compute::single;
  gemm_ex(call, first, second, m, n, k, alpha.address, a, b, beta.address, c, compute);
}

}  // namespace heddle::blas
