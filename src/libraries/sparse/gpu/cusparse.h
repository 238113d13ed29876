// Calling cuSPARSE: its descriptors, and the workspace that its routines need.
#pragma once

#include <map>

#include "libraries/sparse/job.h"

namespace heddle::sparse::gpu {

// cuSPARSE's enumerators are passed as ints. Its data types, bases, directions, actions and pointer modes have the same
// values as hipSPARSE's.
inline constexpr int kDefaultAlgorithm = 0;
inline constexpr int kNoOperation = 0;

/// Whether one of cuSPARSE's descriptors can describe the matrix and its operation.
bool is_describable(const Matrix& matrix);

/// cuSPARSE's enumerator for the matrix's operation.
int operation_of(const Matrix& matrix);

/// The same elements, described in the other order if need be, so that they are stored by columns if `by_columns` and
/// by rows otherwise. That adds or removes a transposition.
Matrix in_order(Matrix dense, bool by_columns);

/// A dense matrix described so that it has no transposition.
inline Matrix untransposed(const Matrix& dense) { return in_order(dense, dense.is_flipped()); }

/// The position of a standard type in S, D, C, Z.
inline int precision_index(hipDataType type) { return 2 * is_complex(type) + is_double(type); }

/// The names of a function in the four precisions, to initialise an array that precision_index indexes.
#define HEDDLE_CUSPARSE_NAMES(stem) {"cusparseS" stem, "cusparseD" stem, "cusparseC" stem, "cusparseZ" stem}

/// Makes cuSPARSE's descriptors, and destroys them with itself.
class Descriptors {
 public:
  using Destroy = nvidia::Function<const void*>;

  explicit Descriptors(nvidia::Library& loaded) : library(loaded) {}
  Descriptors(const Descriptors&) = delete;
  ~Descriptors();

  /// Of a sparse vector or matrix, or of a dense matrix.
  void* of(const Matrix& matrix);
  void* of_vector(const Matrix& dense);
  /// The descriptor of the older interface.
  void* of(const Traits& traits);

  template <class... Parameters>
  void* create(const nvidia::Function<void**, Parameters...>& function, const Destroy& destroy,
               std::type_identity_t<Parameters>... arguments) {
    void* descriptor = nullptr;
    library.call(function, &descriptor, arguments...);
    made_.emplace_back(&destroy, descriptor);
    return descriptor;
  }

  nvidia::Library& library;

 private:
  void* of_sparse(const Matrix& matrix);

  std::vector<std::pair<const Destroy*, void*>> made_;
};

/// One use of cuSPARSE. A job's GPU body is called in a rehearsal, to learn whether cuSPARSE takes the arguments and
/// how much workspace it wants, and then again each time that the job runs.
class Call : public Descriptors {
 public:
  Call(nvidia::Handle& bound, PointerMode mode, bool rehearses, void* memory);

  /// Calls a routine whose last parameter is its workspace, or in a rehearsal the one that gives the workspace's size.
  void run(const auto& size_function, const auto& function, auto... arguments) {
    is_rehearsal ? handle.call(size_function, arguments..., &bytes) : handle.call(function, arguments..., workspace);
  }

  void run_without_workspace(const auto& function, auto... arguments) {
    is_rehearsal ? void(library.address_of(function)) : handle.call(function, arguments...);
  }

  nvidia::Handle& handle;
  const bool is_rehearsal;
  void* const workspace;
  size_t bytes = 0;  // What the rehearsal found.
};

using Body = std::function<void(Call&, const Operands&)>;

/// Gives the job a GPU body, if cuSPARSE takes its operands. `routine` is a static string that tells bodies apart.
void offer(Job& job, const char* routine, Body body);

/// As `offer`, with no rehearsal, for a body that needs no workspace and is known to be supported.
void assign(Job& job, Body body);

/// Runs one step of a routine that needs cuSPARSE's answers on the host, and waits for it. Returns false if cuSPARSE
/// fails, in which case the CPU's code must do the job.
bool run_now(Handle& handle, PointerMode mode, const std::function<void(Call&)>& step);

/// cuSPARSE as it is loaded for the job's GPU.
nvidia::Library& library_for(Job& job);

/// What a handle remembers so that a repeated routine costs no rehearsal and no allocation.
class Workspaces {
 public:
  /// A routine's name, its GPU, and its operands without their addresses.
  struct Key {
    const char* routine;
    const Device* device;
    std::vector<Matrix> operands;

    bool operator==(const Key&) const = default;
  };

  /// The bytes that the routine needs, or nothing if cuSPARSE does not take it. `rehearse` answers for a new key.
  std::optional<size_t> size_for(Key key, const std::function<std::optional<size_t>()>& rehearse);

  /// Memory that only work on the routine's queue uses.
  std::shared_ptr<void> memory_for(const Routine& routine, size_t bytes);

 private:
  static constexpr size_t kMostSizes = 256;
  static constexpr size_t kMostQueues = 16;

  std::mutex mutex_;
  std::vector<std::pair<Key, std::optional<size_t>>> sizes_;
  std::map<uint64_t, std::pair<size_t, std::shared_ptr<void>>> memories_;
};

}  // namespace heddle::sparse::gpu
