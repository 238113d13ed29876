// Products with a dense operand, and the routines on vectors.
#include "libraries/sparse/gpu/cusparse.h"
#include "libraries/sparse/gpu/routines.h"

namespace heddle::sparse::gpu {
namespace {

using nvidia::Function;

template <class Last>
using Spmv = Function<int, void*, void*, void*, void*, void*, int, int, Last>;
constinit const Spmv<size_t*> spmv_size{"cusparseSpMV_bufferSize"};
constinit const Spmv<void*> spmv{"cusparseSpMV"};

template <class Last>
using Spmm = Function<int, int, void*, void*, void*, void*, void*, int, int, Last>;
constinit const Spmm<size_t*> spmm_size{"cusparseSpMM_bufferSize"}, sddmm_size{"cusparseSDDMM_bufferSize"};
constinit const Spmm<void*> spmm{"cusparseSpMM"}, sddmm{"cusparseSDDMM"};

constinit const Function<int, int, int, int, int, void*, void*, void*, void*, void*, int, void*, void*, void*> bsrmv[] =
    HEDDLE_CUSPARSE_NAMES("bsrmv");
constinit const Function<int, int, int, int, int, int, int, void*, void*, void*, void*, void*, int, void*, int, void*,
                         void*, int>
    bsrmm[] = HEDDLE_CUSPARSE_NAMES("bsrmm");

constinit const Function<void*, void*, void*, void*> axpby{"cusparseAxpby"}, rot{"cusparseRot"};
constinit const Function<void*, void*> gather_function{"cusparseGather"}, scatter_function{"cusparseScatter"};
constinit const Function<int, void*, void*, void*, int, size_t*> spvv_size{"cusparseSpVV_bufferSize"};
constinit const Function<int, void*, void*, void*, int, void*> spvv{"cusparseSpVV"};

bool is_vector(const Matrix& x) { return x.width() == 1 && x.batches == 1 && x.is_flipped() && !x.is_conjugated; }

/// cuSPARSE wants every operand of a batch to have the same count, so one that is shared gets a stride of 0.
Matrix repeated(Matrix matrix, int64_t batches) {
  if (std::exchange(matrix.batches, batches) == 1) matrix.offset_stride = matrix.stride = 0;
  return matrix;
}

/// Blocks go to the older interface, since only the latest versions of the generic one multiply them by a vector.
void multiply_blocks(Job& job, const Product& slots) {
  const Operands given(*job.bounds, nullptr);
  const Matrix a = given(slots.a), b = given(slots.b), c = given(slots.c);
  const bool is_plain = a.block_rows == a.block_columns && a.major.bytes == 4 && a.minor.bytes == 4 && a.entries > 0 &&
                        !a.is_transposed && a.traits.kind == Kind::general && c.batches == 1;
  const bool has_one_type = a.values.type == slots.compute && b.values.type == slots.compute &&
                            c.values.type == slots.compute && is_standard(slots.compute);
  if (!is_plain || !has_one_type || !b.is_flipped() || b.is_conjugated || !c.is_flipped()) return;
  if (std::max({b.leading, c.leading, c.width()}) > INT32_MAX) return;
  offer(job, "bsrmm", [slots](Call& call, const Operands& at) {
    const Matrix m = at(slots.a), x = at(slots.b), y = at(slots.c);
    const int precision = precision_index(slots.compute), direction = m.is_by_columns;
    void *alpha = at.address(slots.alpha), *beta = at.address(slots.beta), *traits = call.of(m.traits);
    if (y.width() == 1) {
      return call.run_without_workspace(bsrmv[precision], direction, kNoOperation, m.rows, m.columns, m.entries, alpha,
                                        traits, m.values.data, m.major.data, m.minor.data, m.block_rows, x.values.data,
                                        beta, y.values.data);
    }
    call.run_without_workspace(bsrmm[precision], direction, kNoOperation, kNoOperation, m.rows, y.width(), m.columns,
                               m.entries, alpha, traits, m.values.data, m.major.data, m.minor.data, m.block_rows,
                               x.values.data, x.leading, beta, y.values.data, y.leading);
  });
}

/// Whether cuSPARSE takes the vectors. Its threads would race on vectors that overlap.
bool takes(Job& job, const VectorSlots& slots) {
  if (!job.routine.is_on_gpu()) return false;
  const Operands given(*job.bounds, nullptr);
  const Matrix x = given(slots.indices, slots.values), y = given(slots.y);
  const bool overlap = y.entries == kUntold ? x.values.data == y.values.data
                                            : x.values.data < y.values.from(y.rows).data &&
                                                  y.values.data < x.values.from(x.entries).data;
  return is_describable(x) && is_describable(y) && is_standard(x.values.type) && x.entries <= y.rows && !overlap;
}

}  // namespace

void multiply(Job& job, const Product& slots) {
  if (!job.routine.is_on_gpu()) return;
  const Operands given(*job.bounds, nullptr);
  const Matrix a = given(slots.a), b = given(slots.b), c = untransposed(given(slots.c));
  if (!is_describable(c) || !is_describable(in_order(b, c.is_by_columns))) return;
  if (a.block_size() > 1 && a.format == Format::bsr) return multiply_blocks(job, slots);
  if (!is_describable(repeated(a, c.batches)) || a.format == Format::vector) return;
  if (is_vector(b) && is_vector(c)) {
    return offer(job, "spmv", [slots](Call& call, const Operands& at) {
      const Matrix matrix = at(slots.a);
      call.run(spmv_size, spmv, operation_of(matrix), at.address(slots.alpha), call.of(matrix),
               call.of_vector(at(slots.b)), at.address(slots.beta), call.of_vector(at(slots.c)), slots.compute,
               kDefaultAlgorithm);
    });
  }
  offer(job, "spmm", [slots](Call& call, const Operands& at) {
    const Matrix result = untransposed(at(slots.c));
    const Matrix left = repeated(at(slots.a), result.batches);
    const Matrix right = repeated(in_order(at(slots.b), result.is_by_columns), result.batches);
    call.run(spmm_size, spmm, operation_of(left), operation_of(right), at.address(slots.alpha), call.of(left),
             call.of(right), at.address(slots.beta), call.of(result), slots.compute, kDefaultAlgorithm);
  });
}

void multiply_sampled(Job& job, const Product& slots, Slot pattern) {
  if (!job.routine.is_on_gpu()) return;
  const Operands given(*job.bounds, nullptr);
  const Matrix a = given(slots.a), b = given(slots.b), c = given(pattern, slots.c);
  if (a.is_conjugated || b.is_conjugated || c.format != Format::csr) return;
  if (!is_describable(a) || !is_describable(b) || !is_describable(c)) return;
  offer(job, "sddmm", [=](Call& call, const Operands& at) {
    const Matrix left = at(slots.a), right = at(slots.b);
    call.run(sddmm_size, sddmm, operation_of(left), operation_of(right), at.address(slots.alpha), call.of(left),
             call.of(right), at.address(slots.beta), call.of(at(pattern, slots.c)), slots.compute, kDefaultAlgorithm);
  });
}

void add_scaled(Job& job, const VectorSlots& slots, Slot alpha, Slot beta) {
  if (!takes(job, slots)) return;
  offer(job, "axpby", [=](Call& call, const Operands& at) {
    call.run_without_workspace(axpby, at.address(alpha), call.of(at(slots.indices, slots.values)), at.address(beta),
                               call.of_vector(at(slots.y)));
  });
}

void dot(Job& job, const VectorSlots& slots, bool conjugates_x, Slot result) {
  if (!takes(job, slots)) return;
  offer(job, conjugates_x ? "dotc" : "dot", [=](Call& call, const Operands& at) {
    call.run(spvv_size, spvv, conjugates_x ? 2 : kNoOperation, call.of(at(slots.indices, slots.values)),
             call.of_vector(at(slots.y)), at.address(result), at(result).values.type);
  });
}

void gather(Job& job, const VectorSlots& slots) {
  if (!takes(job, slots)) return;
  offer(job, "gather", [=](Call& call, const Operands& at) {
    call.run_without_workspace(gather_function, call.of_vector(at(slots.y)), call.of(at(slots.indices, slots.values)));
  });
}

void scatter(Job& job, const VectorSlots& slots) {
  if (!takes(job, slots)) return;
  offer(job, "scatter", [=](Call& call, const Operands& at) {
    call.run_without_workspace(scatter_function, call.of(at(slots.indices, slots.values)), call.of_vector(at(slots.y)));
  });
}

void rotate(Job& job, const VectorSlots& slots, Slot c, Slot s) {
  if (!takes(job, slots) || is_complex((*job.bounds)[slots.y.index].matrix.values.type)) return;
  offer(job, "rot", [=](Call& call, const Operands& at) {
    call.run_without_workspace(rot, at.address(c), at.address(s), call.of(at(slots.indices, slots.values)),
                               call.of_vector(at(slots.y)));
  });
}

}  // namespace heddle::sparse::gpu
