// A Routine whose operands are whole matrices.
#pragma once

#include <functional>
#include <vector>

#include "libraries/sparse/objects.h"

namespace heddle::sparse {

/// Stands for one of a job's operands. A default one stands for an absent matrix.
struct Slot {
  int index = -1;
};

/// A job's operands in one run, with the addresses that its body must use.
class Operands {
 public:
  struct Bound {
    Matrix matrix;
    Operand<const void> major, minor, values;
    Routine::Length late_size;  // Finds an untold number of entries, or the part of an unsized vector that is used.
  };

  /// Without a run, the addresses are the program's own.
  Operands(const std::vector<Bound>& bounds, const Run* run) : bounds_(bounds), run_(run) {}

  Matrix operator()(Slot slot) const;

  /// Joins a matrix whose pattern is only read and whose values are written.
  Matrix operator()(Slot pattern, Slot values) const;

  /// A scalar's value, in a CPU body.
  DoubleComplex number(Slot slot, DoubleComplex if_absent = 0) const;

  /// The address of a scalar or of a matrix's values.
  void* address(Slot slot) const { return (*this)(slot).values.data; }

 private:
  const std::vector<Bound>& bounds_;
  const Run* run_;
};

class Job {
 public:
  using Body = std::function<void(const Operands&)>;
  using Size = std::function<int64_t(const Operands&)>;

  explicit Job(Handle& library) : handle(library), routine(library) {}

  /// An untold number of entries comes from the matrix's last offset, so a routine does not write such a matrix's
  /// offsets. If `size` is given, it computes the number instead, from earlier operands.
  Slot reads(const Matrix& matrix, const Size& size = {}) { return add(matrix, false, size); }
  Slot writes(const Matrix& matrix, const Size& size = {}) { return add(matrix, true, size); }
  Slot holds(const OwnedMatrix& owned);

  /// These are where the pointer mode says, and may be absent.
  Slot scalar(Array value);
  Slot result(Array value);

  void on_cpu(Body body);
  void submit() { routine.submit(); }

  /// Sets the CPU's body, and submits.
  void run(Body body);

  /// As `run`, but waits for the body, which may therefore capture by reference.
  void run_and_wait(Body body);

  const std::shared_ptr<std::vector<Operands::Bound>> bounds = std::make_shared<std::vector<Operands::Bound>>();
  Handle& handle;
  Routine routine;

 private:
  Slot add(const Matrix& matrix, bool is_written, const Size& size);
  Slot append(Operands::Bound bound);
};

}  // namespace heddle::sparse
