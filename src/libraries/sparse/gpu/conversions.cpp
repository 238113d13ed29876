// Routines whose result is sparse, and the conversion to a dense matrix.
#include "libraries/sparse/gpu/cusparse.h"
#include "libraries/sparse/gpu/routines.h"

namespace heddle::sparse::gpu {
namespace {

using nvidia::Function;

constinit const Function<void*, void*, int, size_t*> to_dense_size{"cusparseSparseToDense_bufferSize"},
    to_sparse_size{"cusparseDenseToSparse_bufferSize"};
constinit const Function<void*, void*, int, void*> to_dense{"cusparseSparseToDense"},
    to_sparse_analysis{"cusparseDenseToSparse_analysis"}, to_sparse{"cusparseDenseToSparse_convert"};

template <class Last>
using Transpose = Function<int, int, int, void*, void*, void*, void*, void*, void*, int, int, int, int, Last>;
constinit const Transpose<size_t*> transpose_size{"cusparseCsr2cscEx2_bufferSize"};
constinit const Transpose<void*> transpose{"cusparseCsr2cscEx2"};

constinit const Function<void*, int, int, void*, int> compress_rows{"cusparseXcoo2csr"},
    expand_rows{"cusparseXcsr2coo"};
constinit const Function<int, int, int, void*, void*, size_t*> sort_size{"cusparseXcsrsort_bufferSizeExt"};
constinit const Function<int, int, int, void*, void*, void*, void*, void*> sort_rows{"cusparseXcsrsort"};

template <class... Last>
using Spgemm = Function<int, int, const void*, void*, void*, const void*, void*, int, int, void*, Last...>;
constinit const Spgemm<size_t*, void*> spgemm_estimate{"cusparseSpGEMM_workEstimation"},
    spgemm_compute{"cusparseSpGEMM_compute"};
constinit const Spgemm<> spgemm_copy{"cusparseSpGEMM_copy"};
constinit const Function<void**> spgemm_create{"cusparseSpGEMM_createDescr"};
constinit const Descriptors::Destroy spgemm_destroy{"cusparseSpGEMM_destroyDescr"};

constinit const Function<void*, int64_t*, int64_t*, int64_t*> get_size{"cusparseSpMatGetSize"};
constinit const Function<void*, void*, void*, void*> set_csr_arrays{"cusparseCsrSetPointers"},
    set_csc_arrays{"cusparseCscSetPointers"};

/// A routine in several steps, each of which waits, and whose sparse result has a size that only cuSPARSE knows. Once a
/// step has failed, the later ones do nothing.
class Steps {
 public:
  /// Arrays that `result` lacks are made in scratch memory.
  Steps(Job& job, const Matrix& result) : kept(library_for(job)), job_(job), result_(result) {
    Matrix empty = result_;
    empty.entries = 0;
    empty.minor.data = empty.values.data = nullptr;
    if (result_.major.data == nullptr) result_.major.data = allocate((result_.lines() + 1) * result_.major.bytes);
    empty.major = result_.major;
    run([&](Call&) { target = kept.of(empty); });
  }

  bool run(const std::function<void(Call&)>& step) {
    return is_good_ = is_good_ && run_now(job_.handle, PointerMode::host, step);
  }

  void* allocate(size_t bytes) {
    return memory_.emplace_back(allocate_scratch(job_.routine.device(), std::max<size_t>(bytes, 1))).get();
  }

  /// The result's number of entries, or -1 after a failure.
  int64_t entries() {
    int64_t rows = 0, columns = 0, count = 0;
    return run([&](Call& call) { call.library.call(get_size, target, &rows, &columns, &count); }) ? count : -1;
  }

  /// Runs the step that writes the entries, of which there are `count`.
  bool finish(int64_t count, const std::function<void(Call&)>& step) {
    for (Array* array : {&result_.minor, &result_.values}) {
      if (array->data == nullptr) array->data = allocate(count * array->bytes);
    }
    return run([&](Call& call) {
      call.library.call(result_.stores_columns() ? set_csc_arrays : set_csr_arrays, target, result_.major.data,
                        result_.minor.data, result_.values.data);
      step(call);
    });
  }

  Descriptors kept;
  void* target = nullptr;

 private:
  Job& job_;
  Matrix result_;
  std::vector<std::shared_ptr<void>> memory_;
  bool is_good_ = true;
};

bool may_wait(Job& job) { return job.routine.is_on_gpu() && !job.routine.is_captured(); }

/// Counts a dense matrix's nonzeros, and writes them if `writes` and there is room. Returns the count, or -1.
int64_t compress(Job& job, const Matrix& dense, const Matrix& target, bool writes) {
  const bool is_plain = target.has_offsets() && target.block_size() == 1 && target.major.bytes == target.minor.bytes;
  if (!may_wait(job) || dense.format != Format::dense || !is_describable(dense) || !is_plain || !target.major)
    return -1;
  if (target.values.type != dense.values.type || !is_standard(dense.values.type) || target.traits.base != 0) return -1;
  Steps steps(job, target);
  void* source = nullptr;
  size_t bytes = 0;
  steps.run([&](Call& call) {
    source = steps.kept.of(dense);
    call.handle.call(to_sparse_size, source, steps.target, kDefaultAlgorithm, &bytes);
  });
  void* workspace = steps.allocate(bytes);
  steps.run(
      [&](Call& call) { call.handle.call(to_sparse_analysis, source, steps.target, kDefaultAlgorithm, workspace); });
  const int64_t count = steps.entries();
  if (!writes || count <= 0) return count;
  const auto write = [&](Call& call) {
    call.handle.call(to_sparse, source, steps.target, kDefaultAlgorithm, workspace);
  };
  return count <= target.entries && steps.finish(count, write) ? count : -1;
}

bool is_plain_csr(const Matrix& matrix) {
  return matrix.format == Format::csr && !matrix.is_transposed && matrix.traits.base == 0 && matrix.major.bytes != 8 &&
         matrix.minor.bytes != 8;
}

/// Computes alpha a b, and writes those arrays that c has, if there is room. Returns the number of entries, or -1.
int64_t product(Job& job, DoubleComplex alpha, const Matrix& a, const Matrix& b, const Matrix& c) {
  for (const Matrix* factor : {&a, &b}) {
    if (!is_plain_csr(*factor) || !is_describable(*factor) || factor->values.data == nullptr) return -1;
  }
  if (!is_plain_csr(c) || !is_standard(a.values.type)) return -1;
  const hipDataType type = a.values.type;
  alignas(16) DoubleComplex factor, zero;
  libraries::convert(&factor, type, &alpha, HIP_C_64F, 1);
  Matrix result = c;
  result.major = {c.major.data, HIP_R_32I};
  result.minor = {c.minor.data, HIP_R_32I};
  result.values = {c.values.data, type};
  Steps steps(job, result);
  void *left = nullptr, *right = nullptr, *state = nullptr;
  steps.run([&](Call&) {
    left = steps.kept.of(a);
    right = steps.kept.of(b);
    state = steps.kept.create(spgemm_create, spgemm_destroy);
  });
  const auto stage = [&](Call& call, const auto& function, auto... last) {
    call.handle.call(function, kNoOperation, kNoOperation, &factor, left, right, &zero, steps.target, type,
                     kDefaultAlgorithm, state, last...);
  };
  for (const auto* function : {&spgemm_estimate, &spgemm_compute}) {
    size_t bytes = 0;
    steps.run([&](Call& call) { stage(call, *function, &bytes, nullptr); });
    void* workspace = steps.allocate(bytes);
    steps.run([&](Call& call) { stage(call, *function, &bytes, workspace); });
  }
  const int64_t count = steps.entries();
  const bool has_entries = c.minor || c.values;
  if (count <= 0 || (has_entries && count > c.entries)) return -1;
  if (!has_entries && !c.major) return count;
  return steps.finish(count, [&](Call& call) { stage(call, spgemm_copy); }) ? count : -1;
}

/// cuSPARSE's workspace for a product can be many times the product's size. The CPU's code needs none of it.
int64_t product_if_it_fits(Job& job, DoubleComplex alpha, const Matrix& a, const Matrix& b, const Matrix& c) {
  try {
    return may_wait(job) ? product(job, alpha, a, b, c) : -1;
  } catch (const Error& error) {
    if (error.status() != Status::out_of_memory) throw;
    return -1;
  }
}

}  // namespace

void make_dense(Job& job, Slot source, Slot target) {
  if (!job.routine.is_on_gpu()) return;
  const Operands given(*job.bounds, nullptr);
  const Matrix from = given(source), to = given(target);
  if (!is_describable(from) || !is_describable(to) || from.values.type != to.values.type) return;
  offer(job, "to dense", [=](Call& call, const Operands& at) {
    call.run(to_dense_size, to_dense, call.of(at(source)), call.of(at(target)), kDefaultAlgorithm);
  });
}

bool convert(Job& job, Slot source, Slot target) {
  if (!job.routine.is_on_gpu()) return false;
  const Operands given(*job.bounds, nullptr);
  const Matrix from = given(source), to = given(target);
  if (from.format == Format::dense) return to.entries != kUntold && compress(job, from, to, true) >= 0;
  if (!from.minor && !from.values && from.major.bytes == 4 && from.entries > 0) {  // Only rows are converted.
    offer(job, "rows", [=](Call& call, const Operands& at) {
      const Matrix a = at(source);
      call.run_without_workspace(a.has_offsets() ? expand_rows : compress_rows, a.major.data, a.entries, a.rows,
                                 at(target).major.data, a.traits.base);
    });
  }
  const bool is_transposition = from.format == Format::csr && to.format == Format::csc && to.entries == from.entries &&
                                from.traits.base == to.traits.base && from.values.type == to.values.type;
  if (!is_transposition || !is_describable(from) || !is_describable(to)) return false;
  if (from.minor.bytes != 4 || to.minor.bytes != 4 || !is_standard(to.values.type)) return false;
  offer(job, "transpose", [=](Call& call, const Operands& at) {
    constexpr int kWithValues = 1, kAlgorithm = 1;
    const Matrix a = at(source), b = at(target);
    call.run(transpose_size, transpose, a.rows, a.columns, a.entries, a.values.data, a.major.data, a.minor.data,
             b.values.data, b.major.data, b.minor.data, a.values.type, kWithValues, a.traits.base, kAlgorithm);
  });
  return false;
}

void sort(Job& job, Slot matrix) {
  const Matrix given = Operands(*job.bounds, nullptr)(matrix);
  if (!job.routine.is_on_gpu() || !given.has_offsets() || !given.values || given.entries == 0) return;
  offer(job, "sort", [=](Call& call, const Operands& at) {
    const Matrix a = at(matrix);
    if (call.is_rehearsal) {
      return call.handle.call(sort_size, a.lines(), a.line_length(), a.entries, a.major.data, a.minor.data,
                              &call.bytes);
    }
    call.handle.call(sort_rows, a.lines(), a.line_length(), a.entries, call.of(a.traits), a.major.data, a.minor.data,
                     a.values.data, call.workspace);
  });
}

bool count_nonzeros(Job& job, const Matrix& dense, const Matrix& target, int64_t& count) {
  return (count = compress(job, dense, target, false)) >= 0;
}

bool count_product(Job& job, const Matrix& a, const Matrix& b, const Matrix& c, int64_t& count) {
  return (count = product_if_it_fits(job, 1, a, b, c)) >= 0;
}

bool multiply_sparse(Job& job, Array alpha, const Matrix& a, const Matrix& b, Array beta, const Matrix& c) {
  if (job.routine.pointer_mode != PointerMode::host || c.entries == kUntold) return false;
  const auto value = [](Array scalar, double absent) {
    return scalar ? load_as<DoubleComplex>(scalar.data, scalar.type) : absent;
  };
  return value(beta, 0) == 0.0 && product_if_it_fits(job, value(alpha, 1), a, b, c) >= 0;
}

}  // namespace heddle::sparse::gpu
