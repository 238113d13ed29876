#include "libraries/hipblas/cublas.h"

#include <map>

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/memory/memory.h"
#include "libraries/hipblas/words.h"
#include "support/error.h"

namespace heddle::blas {
namespace {

// cuBLAS's enumerator values, indexed by hipBLAS's.
constexpr int64_t kMathModes[] = {0, 3, 2, 3, 16, 1};
constexpr int64_t kComputeTypes[] = {64, 65, 68, 69, 74, 75, 77, 70, 71, 72, 73};
constexpr int64_t kDefaultAlgorithm = -1;

enum : int { kSuccess = 0, kAllocationFailed = 3, kInvalidValue = 7, kWrongArchitecture = 8, kNotSupported = 15 };

/// A captured routine gets its own workspace. Otherwise cuBLAS would add allocation nodes to the CUDA graph, and a
/// child graph may not have those.
constexpr size_t kGraphWorkspaceBytes = 128 << 10;

using Words = std::array<int64_t, kMaxArguments + 1>;

void invoke(CublasLibrary& library, const char* name, const Words& words) {
  void* function = library.find(name);
  switch (const int status = function == nullptr ? kNotSupported : call_with_words<int>(function, words)) {
    case kSuccess:
      return;
    case kAllocationFailed:
      fail(Status::out_of_memory, "{}: cuBLAS is out of memory", name);
    case kInvalidValue:
      fail(Status::invalid_value, "{}: cuBLAS refuses its arguments", name);
    case kWrongArchitecture:
    case kNotSupported:
      fail(Status::not_supported, "{}: cuBLAS does not support these arguments", name);
    default:
      fail(Status::system, "{}: cuBLAS failed with status {}", name, status);
  }
}

int64_t word(const void* pointer) { return reinterpret_cast<int64_t>(pointer); }

int64_t translate(Role role, int64_t value) {
  switch (role) {
    case Role::operation:
      return value - HIPBLAS_OP_N;
    case Role::fill:
      return value == HIPBLAS_FILL_MODE_UPPER;
    case Role::diagonal:
      return value == HIPBLAS_DIAG_UNIT;
    case Role::side:
      return value == HIPBLAS_SIDE_RIGHT;
    case Role::compute_type:
      return kComputeTypes[value];
    case Role::algorithm:
      return kDefaultAlgorithm;
    default:
      return value;
  }
}

struct Spares {
  std::mutex mutex;
  std::multimap<const Device*, void*> handles;
};

Spares& spares() {
  static auto* const all = new Spares;
  return *all;
}

}  // namespace

std::shared_ptr<Cublas> Cublas::acquire(Device& device) {
  CublasLibrary& library = CublasLibrary::suited_to(device.info());
  {
    const std::lock_guard lock(spares().mutex);
    if (const auto spare = spares().handles.extract(&device))
      return std::make_shared<Cublas>(device, library, spare.mapped());
  }
  // cuBLAS uses the calling thread's CUDA context. Submitting to a queue makes the right context current.
  void* handle = nullptr;
  device.backend().create_queue(0)->submit(
      {LibraryCall{.enqueue = [&](void*) { invoke(library, "hipblasCreate", {word(&handle)}); }}});
  return std::make_shared<Cublas>(device, library, handle);
}

Cublas::~Cublas() {
  const std::lock_guard lock(spares().mutex);
  spares().handles.emplace(&device_, handle_);
}

LibraryCall Cublas::command(const std::shared_ptr<const Call>& call, const Modes& modes, bool is_for_graph) {
  const Allocation workspace =
      is_for_graph ? allocate_unlisted(device_, MemoryKind::device, kGraphWorkspaceBytes) : Allocation();
  return {.enqueue = [self = shared_from_this(), call, modes, workspace](void* stream) {
    self->enqueue(*call, modes, stream, workspace.address);
  }};
}

void Cublas::enqueue(const Call& call, const Modes& modes, void* stream, void* workspace) {
  const int64_t handle = word(handle_);
  int status = 0;
  Words words{handle};
  for (size_t position = 0; position < call.roles().size(); ++position) {
    const Role role = call.roles()[position];
    words[position + 1] = role == Role::status ? word(&status) : translate(role, call.argument(position));
  }
  for (const Operand& operand : call.operands()) words[operand.position + 1] = word(call.address_of(operand));

  const std::lock_guard lock(mutex_);
  invoke(library_, "hipblasSetStream", {handle, word(stream)});  // This also resets the workspace to cuBLAS's own.
  if (workspace != nullptr) invoke(library_, "hipblasSetWorkspace", {handle, word(workspace), kGraphWorkspaceBytes});
  invoke(library_, "hipblasSetPointerMode", {handle, modes.pointers});
  invoke(library_, "hipblasSetMathMode", {handle, kMathModes[modes.maths]});
  invoke(library_, "hipblasSetAtomicsMode", {handle, modes.atomics});
  invoke(library_, call.routine().name, words);
  require(status == 0, Status::not_supported, "cuBLAS does not solve a system of this shape");
}

}  // namespace heddle::blas
