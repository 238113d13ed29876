#include "libraries/hipblas/handle.h"

#include <cstdio>

#include "core/device/device.h"
#include "core/handle_table.h"
#include "core/observer.h"
#include "core/queue/queue.h"
#include "frontends/hip/runtime/library_access.h"
#include "libraries/hipblas/cublas.h"
#include "libraries/hipblas/openblas.h"
#include "libraries/hipblas/ranges.h"

namespace heddle::blas {
namespace {

struct State {
  Modes modes;
  std::shared_ptr<Cublas> cublas;  // Null on a CPU.
};

HandleTable<State>& handles() {
  static auto* const table = new HandleTable<State>;
  return *table;
}

hipblasStatus_t to_status(hipError_t code) {
  switch (code) {
    case hipSuccess:
      return HIPBLAS_STATUS_SUCCESS;
    case hipErrorOutOfMemory:
      return HIPBLAS_STATUS_ALLOC_FAILED;
    case hipErrorNotSupported:
    case hipErrorStreamCaptureUnsupported:
      return HIPBLAS_STATUS_NOT_SUPPORTED;
    case hipErrorNotFound:
    case hipErrorNoDevice:
    case hipErrorNotInitialized:
      return HIPBLAS_STATUS_NOT_INITIALIZED;
    case hipErrorInvalidValue:
    case hipErrorInvalidPitchValue:
    case hipErrorInvalidHandle:
    case hipErrorContextIsDestroyed:
      return HIPBLAS_STATUS_INVALID_VALUE;
    default:
      return HIPBLAS_STATUS_EXECUTION_FAILED;
  }
}

/// Runs `body` on the handle's state.
hipblasStatus_t with_state(hipblasHandle_t handle, const auto& body) {
  try {
    const std::shared_ptr<State> state = handles().find(reinterpret_cast<Handle>(handle));
    need(state != nullptr, HIPBLAS_STATUS_NOT_INITIALIZED);
    body(*state);
    return HIPBLAS_STATUS_SUCCESS;
  } catch (const Refusal& refusal) {
    return refusal.status;
  } catch (const std::bad_alloc&) {
    return HIPBLAS_STATUS_ALLOC_FAILED;
  }
}

/// Loads the library that the device needs. Throws not_found if it is missing.
void prepare(State& state, Device& device) {
  if (device.info().target == Target::cpu) return load_openblas();
  if (state.cublas == nullptr || &state.cublas->device() != &device) state.cublas = Cublas::acquire(device);
}

Call checked_call(const Routine& routine, std::span<const int64_t> arguments, hipblasPointerMode_t pointer_mode) {
  try {
    return {routine, arguments, pointer_mode};
  } catch (const Refusal& refusal) {
    if (observer) observer->failed({routine.name, refusal.status, hipblasStatusToString(refusal.status)});
    throw;
  }
}

void submit(State& state, Call&& arguments, Queue& queue) {
  prepare(state, queue.device());
  const auto call = std::make_shared<const Call>(std::move(arguments));
  if (call->writes_to_host()) queue.refuse_capture();
  const bool is_cpu = queue.device().info().target == Target::cpu;
  LibraryCall work =
      is_cpu ? on_openblas(call, queue.device()) : state.cublas->command(call, state.modes, queue.is_capturing());
  work.name = call->routine().name;
  work.for_each_range = [call](const LibraryCall::RangeVisitor& visit) { for_each_range(*call, visit); };
  queue.submit({std::move(work)});
  if (call->writes_to_host()) queue.synchronize();
}

template <class Mode>
hipblasStatus_t set_mode(hipblasHandle_t handle, Mode Modes::* field, Mode mode, Mode last) {
  return with_state(handle, [&](State& state) {
    need(static_cast<unsigned>(mode) <= last, HIPBLAS_STATUS_INVALID_ENUM);
    state.modes.*field = mode;
  });
}

template <class Mode>
hipblasStatus_t get_mode(hipblasHandle_t handle, Mode Modes::* field, Mode* mode) {
  return with_state(handle, [&](State& state) {
    need(mode != nullptr);
    *mode = state.modes.*field;
  });
}

/// If `stream` is null, waits for the copy.
hipblasStatus_t copy_matrix(int rows, int columns, int size, const void* from, int from_step, void* to, int to_step,
                            const hipStream_t* stream) {
  if (rows == 0 || columns == 0) return HIPBLAS_STATUS_SUCCESS;
  if (rows < 0 || columns < 0 || size <= 0 || from_step < rows || to_step < rows) return HIPBLAS_STATUS_INVALID_VALUE;
  const size_t bytes = size;
  if (stream == nullptr) {
    return to_status(
        hipMemcpy2D(to, to_step * bytes, from, from_step * bytes, rows * bytes, columns, hipMemcpyDefault));
  }
  return to_status(
      hipMemcpy2DAsync(to, to_step * bytes, from, from_step * bytes, rows * bytes, columns, hipMemcpyDefault, *stream));
}

hipblasStatus_t copy_vector(int n, int size, const void* from, int from_step, void* to, int to_step,
                            const hipStream_t* stream) {
  if (from_step == 1 && to_step == 1) return copy_matrix(n, 1, size, from, n, to, n, stream);
  return copy_matrix(1, n, size, from, from_step, to, to_step, stream);
}

}  // namespace

hipblasStatus_t run(const Routine& routine, hipblasHandle_t handle, std::span<const int64_t> arguments) {
  return with_state(handle, [&](State& state) {
    Call call = checked_call(routine, arguments, state.modes.pointers);
    if (call.items() == 0) return;
    const hipError_t code =
        hip::on_stream(routine.name, state.modes.stream, [&](Queue& queue) { submit(state, std::move(call), queue); });
    need(code == hipSuccess, to_status(code));
  });
}

}  // namespace heddle::blas

using namespace heddle::blas;

hipblasStatus_t hipblasCreate(hipblasHandle_t* handle) {
  if (handle == nullptr) return HIPBLAS_STATUS_HANDLE_IS_NULLPTR;
  return to_status(heddle::hip::on_stream(__func__, nullptr, [&](heddle::Queue& queue) {
    const auto state = std::make_shared<State>();
    prepare(*state, queue.device());
    *handle = reinterpret_cast<hipblasHandle_t>(handles().insert(state));
  }));
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t handle) {
  return with_state(handle, [&](State&) { handles().erase(reinterpret_cast<heddle::Handle>(handle)); });
}

hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream) {
  return with_state(handle, [&](State& state) {
    const hipError_t code = heddle::hip::on_stream("hipblasSetStream", stream, [](heddle::Queue&) {});
    need(code == hipSuccess, to_status(code));
    state.modes.stream = stream;
  });
}

hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t* stream) {
  return get_mode(handle, &Modes::stream, stream);
}

#define HEDDLE_MODE(Name, Type, field, last)                                                \
  hipblasStatus_t hipblasSet##Name(hipblasHandle_t handle, Type mode) {                     \
    return set_mode(handle, &Modes::field, mode, last);                                     \
  }                                                                                         \
  hipblasStatus_t hipblasGet##Name(hipblasHandle_t handle, std::add_pointer_t<Type> mode) { \
    return get_mode(handle, &Modes::field, mode);                                           \
  }
HEDDLE_MODE(PointerMode, hipblasPointerMode_t, pointers, HIPBLAS_POINTER_MODE_DEVICE)
HEDDLE_MODE(MathMode, hipblasMath_t, maths, HIPBLAS_TENSOR_OP_MATH)
HEDDLE_MODE(AtomicsMode, hipblasAtomicsMode_t, atomics, HIPBLAS_ATOMICS_ALLOWED)

#define HEDDLE_COPIES(direction)                                                                                    \
  hipblasStatus_t hipblas##direction##Vector(int n, int size, const void* x, int incx, void* y, int incy) {         \
    return copy_vector(n, size, x, incx, y, incy, nullptr);                                                         \
  }                                                                                                                 \
  hipblasStatus_t hipblas##direction##VectorAsync(int n, int size, const void* x, int incx, void* y, int incy,      \
                                                  hipStream_t stream) {                                             \
    return copy_vector(n, size, x, incx, y, incy, &stream);                                                         \
  }                                                                                                                 \
  hipblasStatus_t hipblas##direction##Matrix(int rows, int columns, int size, const void* A, int lda, void* B,      \
                                             int ldb) {                                                             \
    return copy_matrix(rows, columns, size, A, lda, B, ldb, nullptr);                                               \
  }                                                                                                                 \
  hipblasStatus_t hipblas##direction##MatrixAsync(int rows, int columns, int size, const void* A, int lda, void* B, \
                                                  int ldb, hipStream_t stream) {                                    \
    return copy_matrix(rows, columns, size, A, lda, B, ldb, &stream);                                               \
  }
HEDDLE_COPIES(Set)
HEDDLE_COPIES(Get)

const char* hipblasStatusToString(hipblasStatus_t status) {
  static constexpr const char* kNames[] = {
      "HIPBLAS_STATUS_SUCCESS",           "HIPBLAS_STATUS_NOT_INITIALIZED", "HIPBLAS_STATUS_ALLOC_FAILED",
      "HIPBLAS_STATUS_INVALID_VALUE",     "HIPBLAS_STATUS_MAPPING_ERROR",   "HIPBLAS_STATUS_EXECUTION_FAILED",
      "HIPBLAS_STATUS_INTERNAL_ERROR",    "HIPBLAS_STATUS_NOT_SUPPORTED",   "HIPBLAS_STATUS_ARCH_MISMATCH",
      "HIPBLAS_STATUS_HANDLE_IS_NULLPTR", "HIPBLAS_STATUS_INVALID_ENUM",    "HIPBLAS_STATUS_UNKNOWN"};
  return kNames[std::min<unsigned>(status, HIPBLAS_STATUS_UNKNOWN)];
}
