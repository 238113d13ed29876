// One call of a BLAS routine. A routine checks its sizes, describes its operands, and gives a body for each device.
//
// All routines refuse arguments in the order that rocBLAS does: first enumerators and sizes, and then, unless there is
// nothing to compute, pointers. So operands are only noted at first, and `submit` checks their pointers.
#pragma once

#include <functional>
#include <memory>

#include "libraries/blas/cublas.h"
#include "libraries/blas/item.h"
#include "libraries/blas/routines.h"

namespace heddle::blas {

/// One routine's functions in OpenBLAS and in cuBLAS.
struct Functions {
  openblas::Symbol fortran;
  CublasFunction cublas;
};

// Each refuses a value that its enumeration lacks, or that stands for both choices.
void check(Operation operation);
void check(Fill fill);
void check(Diagonal diagonal);
void check(Side side);
void check(Compute compute);

/// Refuses a negative size, and one so large that adding a few could overflow.
void check_sizes(std::initializer_list<int64_t> sizes);

/// The type of the scalars that go with a compute type, if the matrices are real.
hipDataType scalar_type(Compute compute);

class Call {
 public:
  using CpuBody = std::function<void(Item&)>;
  using GpuBody = std::function<void(const Cublas&)>;

  Call(Handle& handle, Form form);

  Handle& handle() const { return handle_; }
  Batching batching() const { return form_.batching; }
  int64_t count() const { return form_.count; }
  hipDataType precision() const { return form_.precision; }
  void set_precision(hipDataType precision) { form_.precision = precision; }
  bool has_host_scalars() const { return handle_.pointer_mode == PointerMode::host; }

  /// Whether the scalar is on the host, and has this value.
  bool is_known_to_be(Scalar scalar, double value) const;

  /// For a routine of level 1, where a negative length or count means that there is nothing to do, and an increment may
  /// be 0. Returns the length to use.
  int64_t length(int64_t n);
  void allow_zero_increments() { allows_zero_increments_ = true; }

  Slot vector(Use use, Array x, int64_t length);
  Slot matrix(Use use, Array a, int64_t rows, int64_t columns, std::optional<Band> band = {});
  /// A factor that is `rows` by `columns` after the operation.
  Slot factor(Operation operation, Array a, int64_t rows, int64_t columns, Use use = Use::factor);
  /// One triangle of a square matrix. For band storage, give the number of diagonals beside the main one.
  Slot triangle(Use use, Array a, int64_t n, Fill fill, Diagonal diagonal = Diagonal::stored,
                std::optional<int64_t> diagonals = {});
  /// Adjacent elements, with no step.
  Slot packed(Use use, Array a, int64_t length, Element element = Element::number);
  /// `length` ints for each item, in one array even if the batch is listed.
  Slot integers(Use use, Array a, int64_t length);

  Slot scalar(Scalar value, Element element = Element::number, Use use = Use::read, int64_t length = 1);
  /// One value for each item.
  Slot result(Scalar place, Element element);
  /// The scalar by which the factors are multiplied. If it is 0, the CPU's body is not called.
  Slot alpha(Scalar value, IfZero if_zero, Element element = Element::number);
  Slot beta(Scalar value, Element element = Element::number);

  /// Lets an operand's pointer be anything. The bodies get null for it.
  void leave_unused(Slot slot) { plan_->arguments[slot.index].is_unused = true; }
  /// On a CPU, copies this matrix to the output before the body runs.
  void start_from(Slot matrix) { plan_->start = matrix; }
  /// For a product with no terms, which is then the same as one whose alpha is 0, and needs no alpha.
  void has_no_terms();

  /// Whether every operand has the type that OpenBLAS and cuBLAS's typed functions take.
  bool is_plain();

  /// `operations` is about how many multiplications an item takes.
  void on_cpu(double operations, CpuBody body);
  /// The body is called for each item. A listed batch cannot be run so, and neither can a function that cuBLAS lacks.
  /// Those take the CPU's body, on copies.
  void on_gpu(const CublasFunction& function, GpuBody body);
  /// The body is called once, and gets the first item's address or the list of pointers.
  void on_gpu_at_once(const CublasFunction& function, GpuBody body);
  /// Runs on a GPU before its body, once the arguments have been accepted.
  void before_gpu(std::function<void(Queue&)> prepare) { before_gpu_ = std::move(prepare); }

  void submit();

  /// Submits a routine for which OpenBLAS and cuBLAS take the same arguments.
  void forward(const Functions& functions, double operations, auto... arguments) {
    on_cpu(operations, [&functions, arguments...](Item& item) { item.call(functions.fortran, arguments...); });
    if (gpu_body_ == nullptr && is_plain())
      on_gpu(functions.cublas, [arguments...](const Cublas& run) { run(arguments...); });
    submit();
  }

 private:
  Slot add(Argument argument);
  void settle_types();
  bool has_work() const;
  void declare(Routine& routine, Argument& argument) const;
  bool set_gpu_body(Routine& routine);

  Handle& handle_;
  Form form_;
  const std::shared_ptr<Plan> plan_;
  bool allows_zero_increments_ = false;
  bool has_zero_alpha_ = false;
  bool has_unit_beta_ = false;
  double operations_ = 0;
  CpuBody cpu_body_;
  GpuBody gpu_body_;
  const CublasFunction* gpu_function_ = nullptr;
  bool gpu_takes_batch_ = false;
  std::function<void(Queue&)> before_gpu_;
};

}  // namespace heddle::blas
