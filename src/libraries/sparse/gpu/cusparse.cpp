#include "libraries/sparse/gpu/cusparse.h"

#include "core/queue/queue.h"

namespace heddle::sparse {

Handle::Handle() : workspaces(std::make_shared<gpu::Workspaces>()) {}

namespace gpu {
namespace {

using nvidia::Function;

constexpr nvidia::Description kCusparse{.name = "cusparse",
                                        .user = "hipSPARSE or rocSPARSE",
                                        .major_in_cuda12 = 12,
                                        .major_in_cuda13 = 12,
                                        .out_of_memory = 2,
                                        .invalid_value = 3,
                                        .not_supported = 10,
                                        .wrong_architecture = 4,
                                        .create = "cusparseCreate",
                                        .set_stream = "cusparseSetStream"};

using CreateCompressed = Function<void**, int64_t, int64_t, int64_t, void*, void*, void*, int, int, int, int>;
constinit const CreateCompressed create_csr{"cusparseCreateCsr"}, create_csc{"cusparseCreateCsc"};
constinit const Function<void**, int64_t, int64_t, int64_t, void*, void*, void*, int, int, int> create_coo{
    "cusparseCreateCoo"};
constinit const Function<void**, int64_t, int64_t, void*, void*, int, int, int> create_sparse_vector{
    "cusparseCreateSpVec"};
constinit const Function<void**, int64_t, void*, int> create_vector{"cusparseCreateDnVec"};
constinit const Function<void**, int64_t, int64_t, int64_t, void*, int, int> create_dense{"cusparseCreateDnMat"};
constinit const Function<void**> create_traits{"cusparseCreateMatDescr"};
constinit const Descriptors::Destroy destroy_sparse{"cusparseDestroySpMat"},
    destroy_sparse_vector{"cusparseDestroySpVec"}, destroy_vector{"cusparseDestroyDnVec"},
    destroy_dense{"cusparseDestroyDnMat"}, destroy_traits{"cusparseDestroyMatDescr"};
constinit const Function<void*, int, int64_t> set_dense_batch{"cusparseDnMatSetStridedBatch"},
    set_coo_batch{"cusparseCooSetStridedBatch"};
constinit const Function<void*, int, int64_t, int64_t> set_csr_batch{"cusparseCsrSetStridedBatch"};
constinit const Function<void*, int> set_base{"cusparseSetMatIndexBase"};
constinit const Function<int> set_pointer_mode{"cusparseSetPointerMode"};

void set_body(Job& job, Body body, Operand<void> workspace) {
  job.routine.on_gpu(kCusparse, [body = std::move(body), bounds = job.bounds, mode = job.routine.pointer_mode,
                                 workspace](const Run& run, nvidia::Handle& handle) {
    Call call(handle, mode, false, run(workspace));
    body(call, {*bounds, &run});
  });
}

}  // namespace

bool is_describable(const Matrix& matrix) {
  if (matrix.rows == 0 || matrix.columns == 0 || (matrix.is_conjugated && !matrix.is_transposed)) return false;
  if (!matrix.values || reinterpret_cast<uintptr_t>(matrix.values.data) % matrix.values.bytes != 0) return false;
  if (matrix.format == Format::dense) return true;
  if (matrix.entries <= 0 || matrix.block_size() != 1 || !matrix.minor || matrix.is_ell()) return false;
  if (matrix.traits.kind == Kind::symmetric || matrix.traits.kind == Kind::hermitian) return false;
  if (matrix.format == Format::vector) return true;
  if (matrix.format == Format::coo) return matrix.major && !matrix.traits.is_unsorted;
  return matrix.major.bytes == matrix.minor.bytes && (matrix.batches == 1 || matrix.format != Format::csc);
}

int operation_of(const Matrix& matrix) { return int(matrix.is_transposed) + int(matrix.is_conjugated); }

Matrix in_order(Matrix dense, bool by_columns) {
  if (dense.is_by_columns == by_columns) return dense;
  dense.is_by_columns = by_columns;
  std::swap(dense.rows, dense.columns);
  return dense.transposed();
}

Descriptors::~Descriptors() {
  for (const auto& [destroy, descriptor] : made_) library.attempt(*destroy, descriptor);
}

void* Descriptors::of(const Matrix& matrix) {
  if (matrix.format == Format::vector) {
    return create(create_sparse_vector, destroy_sparse_vector, matrix.columns, matrix.entries, matrix.minor.data,
                  matrix.values.data, index_type_of(matrix.minor), matrix.traits.base, matrix.values.type);
  }
  if (matrix.format != Format::dense) return of_sparse(matrix);
  void* dense = create(create_dense, destroy_dense, matrix.rows, matrix.columns, matrix.leading, matrix.values.data,
                       matrix.values.type, matrix.is_by_columns ? 1 : 2);
  if (matrix.batches > 1) library.call(set_dense_batch, dense, int(matrix.batches), matrix.stride);
  return dense;
}

void* Descriptors::of_sparse(const Matrix& matrix) {
  const auto& [major, minor, values] = std::tie(matrix.major, matrix.minor, matrix.values);
  if (matrix.format == Format::coo) {
    void* coo = create(create_coo, destroy_sparse, matrix.rows, matrix.columns, matrix.entries, major.data, minor.data,
                       values.data, index_type_of(minor), matrix.traits.base, values.type);
    if (matrix.batches > 1) library.call(set_coo_batch, coo, int(matrix.batches), matrix.stride);
    return coo;
  }
  void* compressed = create(matrix.stores_columns() ? create_csc : create_csr, destroy_sparse, matrix.rows,
                            matrix.columns, matrix.entries, major.data, minor.data, values.data, index_type_of(major),
                            index_type_of(minor), matrix.traits.base, values.type);
  if (matrix.batches > 1) {
    library.call(set_csr_batch, compressed, int(matrix.batches), matrix.offset_stride, matrix.stride);
  }
  return compressed;
}

void* Descriptors::of_vector(const Matrix& dense) {
  return create(create_vector, destroy_vector, dense.height(), dense.values.data, dense.values.type);
}

void* Descriptors::of(const Traits& traits) {
  void* descriptor = create(create_traits, destroy_traits);
  library.call(set_base, descriptor, traits.base);
  return descriptor;
}

Call::Call(nvidia::Handle& bound, PointerMode mode, bool rehearses, void* memory)
    : Descriptors(bound.library()), handle(bound), is_rehearsal(rehearses), workspace(memory) {
  handle.call(set_pointer_mode, int(mode));
}

void offer(Job& job, const char* routine, Body body) {
  Device& device = job.routine.device();
  Workspaces::Key key{routine, &device};
  for (const Operands::Bound& bound : *job.bounds) {
    Matrix& shape = key.operands.emplace_back(bound.matrix);
    shape.major.data = shape.minor.data = shape.values.data = nullptr;
  }
  const std::optional<size_t> bytes = job.handle.workspaces->size_for(std::move(key), [&] {
    const std::shared_ptr<nvidia::Handle> handle = job.handle.nvidia_handle(kCusparse, device);
    std::optional<size_t> wanted;
    nvidia::with_context(device, [&] {
      const auto reservation = handle->bind(nullptr);
      try {
        Call call(*handle, job.routine.pointer_mode, true, nullptr);
        body(call, {*job.bounds, nullptr});
        wanted = call.bytes;
      } catch (const Error&) {
        wanted.reset();
      }
    });
    return wanted;
  });
  if (!bytes) return;
  set_body(job, std::move(body), job.routine.uses(job.handle.workspaces->memory_for(job.routine, *bytes), *bytes));
}

void assign(Job& job, Body body) { set_body(job, std::move(body), {}); }

bool run_now(Handle& handle, PointerMode mode, const std::function<void(Call&)>& step) {
  bool has_succeeded = false;
  Routine routine(handle);
  routine.on_gpu(kCusparse, [&](const Run&, nvidia::Handle& cusparse) {
    try {
      Call call(cusparse, mode, false, nullptr);
      step(call);
      has_succeeded = true;
    } catch (const Error&) {
      has_succeeded = false;
    }
  });
  routine.must_wait();
  routine.submit();
  return has_succeeded;
}

nvidia::Library& library_for(Job& job) { return nvidia::Library::suited_to(kCusparse, job.routine.device()); }

std::optional<size_t> Workspaces::size_for(Key key, const std::function<std::optional<size_t>()>& rehearse) {
  const std::lock_guard lock(mutex_);
  for (const auto& [known, bytes] : sizes_) {
    if (known == key) return bytes;
  }
  if (sizes_.size() == kMostSizes) sizes_.erase(sizes_.begin());
  return sizes_.emplace_back(std::move(key), rehearse()).second;
}

std::shared_ptr<void> Workspaces::memory_for(const Routine& routine, size_t bytes) {
  // A graph may be launched on any stream, so a captured routine shares nothing.
  if (routine.is_captured()) return allocate_scratch(routine.device(), bytes);
  const std::lock_guard lock(mutex_);
  const uint64_t queue = routine.queue().id();
  if (memories_.size() == kMostQueues && !memories_.contains(queue)) memories_.erase(memories_.begin());
  auto& kept = memories_[queue];
  if (kept.first < bytes) kept = {bytes, allocate_scratch(routine.device(), bytes)};
  return kept.second;
}

}  // namespace gpu
}  // namespace heddle::sparse
