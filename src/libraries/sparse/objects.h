// What programs create and destroy. hipSPARSE and rocSPARSE accept each other's objects, as they do on ROCm.
#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "libraries/sparse/matrix.h"

namespace heddle::sparse {

namespace gpu {
class Workspaces;
struct SolvePlan;
}  // namespace gpu

struct Handle : Context {
  Handle();

  const std::shared_ptr<gpu::Workspaces> workspaces;
};

/// The pivots that the last routine of one kind found. The routine sets them when it runs.
class PivotRecord {
 public:
  Pivots get() const;
  void set(Pivots pivots);

 private:
  mutable std::mutex mutex_;
  Pivots pivots_;
};

/// What the stages of a routine pass to each other. It is behind every "info" of the older interface.
struct Analysis : Object {
  std::shared_ptr<PivotRecord> solve_pivots = std::make_shared<PivotRecord>();
  std::shared_ptr<PivotRecord> factor_pivots = std::make_shared<PivotRecord>();

  /// cuSPARSE's analyses for triangular solves. It does not report pivots, so the matrix that it last saw is searched
  /// when the program asks for them.
  std::vector<std::shared_ptr<gpu::SolvePlan>> plans;
  std::optional<Matrix> unsearched;

  PivotRules pivot_rules;
  Array boost_limit;  // As on ROCm, these two are read by each factorisation, where its pointer mode says.
  Array boost;

  /// Which terms of alpha A B + beta D there are. The stage that counts entries is not given the scalars.
  bool has_product = true;
  bool has_addend = true;

  std::shared_ptr<std::vector<int64_t>> unsorted_places;  // Where each entry of a sorted matrix came from.
  std::optional<Matrix> product;                          // A result that waits in the program's buffer.
  int64_t entries = kUntold;                              // The size of a result that has been counted.
};

struct TraitsDescriptor : Object {
  Traits traits;
};

/// A vector or a matrix of the generic interface.
struct Descriptor : Object {
  Matrix matrix;
};
struct SparseVector : Descriptor {};
struct DenseVector : Descriptor {};
struct DenseMatrix : Descriptor {};
struct SparseMatrix : Descriptor {
  Analysis analysis;  // For rocSPARSE's routines that have no descriptor of their own.
};

/// A matrix in the library's own memory. Programs cannot see into the HYB format, so CSR stands for it.
struct OwnedMatrix : Descriptor {
  std::shared_ptr<void> major;
  std::shared_ptr<void> minor;
  std::shared_ptr<void> values;
  const Device* device = nullptr;  // Null until it has been filled.
};

/// The object behind a descriptor. Refuses one that is not a T as invalid_pointer.
template <class T>
std::shared_ptr<T> object(const void* descriptor) {
  return look_up<T>(descriptor, Cause::invalid_pointer);
}

}  // namespace heddle::sparse
