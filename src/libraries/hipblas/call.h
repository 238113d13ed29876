// One call of a BLAS routine, with its arguments validated and described.
//
// All arguments are integers, enumerators or pointers, and hipBLAS, cuBLAS and Fortran BLAS take them in the same
// order. So each routine describes its arguments once (routines.cpp), and the code that validates them, passes them to
// cuBLAS or OpenBLAS, and tells the checker what memory they cover is the same for all routines.
#pragma once

#include <hipblas/hipblas.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace heddle::blas {

struct Item;

/// An exception that makes the call return `status`.
struct Refusal {
  hipblasStatus_t status;
};

inline void need(bool condition, hipblasStatus_t status = HIPBLAS_STATUS_INVALID_VALUE) {
  if (!condition) throw Refusal{status};
}

inline constexpr size_t kMaxArguments = 24;

/// Stands for the precision of an Ex routine, which takes its data types as arguments.
inline constexpr hipDataType kNamedTypes = HIP_R_8U;

size_t size_of(hipDataType type);
bool is_complex(hipDataType type);
bool is_double(hipDataType type);

/// The kind of an argument. Arguments from `extra` on are not passed to Fortran.
enum class Role : uint8_t { integer, operation, fill, diagonal, side, operand, extra, compute_type, algorithm, status };

enum class Use : uint8_t { read = 1, write = 2, update = 3 };

/// An operand's element type: the routine's precision, its real counterpart, int, or an index (int64_t in a _64
/// routine).
enum class Element : uint8_t { number, real, integer, index };

/// The diagonals of a matrix that a routine uses. A triangle is treated as a wide band.
struct Band {
  int64_t rows = 0;   // The rows of the logical matrix, whatever its storage.
  int64_t below = 0;  // The number of diagonals below and above the main one. -1 excludes the main diagonal too.
  int64_t above = 0;
  /// Set for band storage, where each diagonal is stored as a row: the row that holds the main diagonal.
  std::optional<int64_t> diagonal_row;
};

/// The memory that a pointer argument refers to: `columns` columns of `rows` elements, starting `step` elements apart.
/// `step` is a matrix's leading dimension. A vector has one row, and `step` is its increment.
struct Operand {
  uint8_t position = 0;
  uint8_t step_position = 0;  // The index of the argument that gives the step, or 0 if none does.
  Use use = Use::read;
  Element element = Element::number;
  hipDataType type = kNamedTypes;
  hipDataType working_type = kNamedTypes;  // The type in which a CPU computes.
  int64_t rows = 1;
  int64_t columns = 1;
  int64_t step = 1;
  std::optional<Band> band;  // Set if the routine uses only part of each column.
  int64_t stride = 0;        // Elements from one item of a strided batch to the next.
  bool is_listed = false;    // The argument is an array of pointers, one for each item of the batch.
  bool is_scalar = false;    // On the host or the device, as the handle's pointer mode says.
  bool is_optional = false;
  bool is_copied = false;
  /// A copy of a host scalar, since the caller may change the original as soon as the call returns.
  alignas(16) std::array<double, 5> copy{};

  bool reads() const { return use != Use::write; }
  bool writes() const { return use != Use::read; }
  bool is_empty() const { return rows == 0 || columns == 0; }

  /// Whether a batch of `items` operands at `address` stays inside the allocation that contains `address`. True if the
  /// address is in no known allocation.
  bool fits(const void* address, int64_t items) const;
};

/// One hipBLAS entry point. The suffixes of its name (Batched, StridedBatched, Ex, _64) determine its extra arguments.
struct Routine {
  const char* name;
  const char* fortran_name;  // A pattern, as described at Call::calls.
  hipDataType precision;
  void (*describe)(class Call&);
};

class Call {
 public:
  using Runner = void (*)(const Item&);

  /// Validates `arguments` (those after the handle), and copies scalars that are on the host. Throws Refusal.
  Call(const Routine& routine, std::span<const int64_t> arguments, hipblasPointerMode_t pointer_mode);

  // A routine describes itself by calling these in the order of its parameters. Each consumes the next argument, along
  // with any type, increment, leading dimension or stride that belongs to it.

  /// Returns whether the operation transposes. `refused` is an operation that the complex routines do not accept.
  bool operation(std::optional<hipblasOperation_t> refused = {});
  void fill();
  void diagonal();
  bool is_left_side();
  int64_t size();
  /// A level 1 routine's length. A negative length counts as 0, and the routine's increments may be 0.
  int64_t length();
  void allow_zero_increments() { allows_zero_increments_ = true; }
  /// Returns false if the scalar is known to be 0.
  bool scalar(Element element = Element::number, int64_t count = 1);
  void result(Element element, Use use = Use::write, int64_t count = 1);
  void vector(Use use, int64_t length);
  void matrix(Use use, int64_t rows, int64_t columns, std::optional<Band> band = {});
  /// The triangle of an n by n matrix that fill() selected. Give `diagonals`, the number beside the main one, if the
  /// matrix is in band storage.
  void triangle(Use use, int64_t n, std::optional<int64_t> diagonals = {});
  /// Contiguous elements, with no increment argument.
  void array(Use use, int64_t length);
  /// One array of ints for the whole batch, such as pivots, with `count` for each item.
  void integers(Use use, int64_t count, bool is_optional);
  /// An int on the host that is set to 0 if the arguments are valid.
  void status();

  /// Overrides the OpenBLAS function that a CPU calls, and optionally gives a runner to call it. In `name`, ? stands
  /// for the precision's letter (s, d, c or z). # stands for the real precision's letter in a complex routine, and for
  /// nothing in a real one. For example, "#?nrm2_" is snrm2_ for float and scnrm2_ for complex float.
  void calls(const char* name, Runner runner = nullptr);

  const Routine& routine() const { return routine_; }
  std::span<const Role> roles() const { return {roles_.data(), count_}; }
  int64_t argument(size_t position) const { return arguments_[position]; }
  const std::vector<Operand>& operands() const { return operands_; }
  void* address_of(const Operand& operand) const;
  int64_t items() const { return items_; }
  hipDataType working_type() const { return working_type_; }
  const char* fortran_name() const { return fortran_name_; }
  Runner runner() const { return runner_; }
  bool is_wide() const { return name().ends_with("_64"); }
  bool has_host_scalars() const { return has_host_scalars_; }
  bool writes_to_host() const;

 private:
  std::string_view name() const { return routine_.name; }
  bool is_batched() const { return name().find("Batched") != std::string_view::npos; }
  bool is_strided() const { return name().find("Strided") != std::string_view::npos; }
  bool has_compute_type() const { return name().starts_with("hipblasGemm"); }

  int64_t take(Role role);
  int64_t take_enumerator(Role role, int first, int last);
  Operand& take_operand(Use use, Element element, bool may_name_type);
  void take_step_and_stride(Operand& operand);
  hipDataType take_execution_type();
  void settle_types(hipDataType execution);
  void check_operand(Operand& operand);

  const Routine& routine_;
  std::array<int64_t, kMaxArguments> arguments_{};
  std::array<Role, kMaxArguments> roles_{};
  size_t count_ = 0;
  std::vector<Operand> operands_;
  int64_t items_ = 1;
  hipDataType working_type_ = HIP_R_32F;
  const char* fortran_name_;
  Runner runner_ = nullptr;
  bool has_host_scalars_;
  bool allows_zero_increments_ = false;
  bool is_upper_ = false;
  bool has_unit_diagonal_ = false;
};

}  // namespace heddle::blas
