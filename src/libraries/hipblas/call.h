// One call of a routine. Its arguments are all integers, enumerators and pointers, and hipBLAS, cuBLAS and Fortran's
// BLAS take them in one order. So a routine says once what each is (routines.cpp), and the rest is common to all.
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

/// Thrown for whatever ends a call with a status of hipBLAS's.
struct Refusal {
  hipblasStatus_t status;
};

inline void need(bool condition, hipblasStatus_t status = HIPBLAS_STATUS_INVALID_VALUE) {
  if (!condition) throw Refusal{status};
}

inline constexpr size_t kMaxArguments = 24;

/// The precision of the Ex forms, whose arguments name their types.
inline constexpr hipDataType kNamedTypes = HIP_R_8U;

size_t size_of(hipDataType type);
bool is_complex(hipDataType type);
bool is_double(hipDataType type);

/// What an argument is. Those from `extra` on are not among Fortran's.
enum class Role : uint8_t { integer, operation, fill, diagonal, side, operand, extra, compute_type, algorithm, status };

enum class Use : uint8_t { read = 1, write = 2, update = 3 };

/// What an operand holds: numbers of the routine's precision, real ones, ints, or ints as wide as the call's sizes.
enum class Element : uint8_t { number, real, integer, index };

/// The diagonals of a matrix that a routine uses. A triangle is a band too.
struct Band {
  int64_t rows = 0;   // Of the matrix itself, however it is stored.
  int64_t below = 0;  // How many diagonals lie beside the main one. -1 leaves that one out as well.
  int64_t above = 0;
  /// In band storage, where each diagonal is a row: the main one's.
  std::optional<int64_t> diagonal_row;
};

/// Memory that an argument points to: `columns` runs of `rows` elements, which start `step` apart.
struct Operand {
  uint8_t position = 0;
  uint8_t step_position = 0;  // 0 if no argument gives the step.
  Use use = Use::read;
  Element element = Element::number;
  hipDataType type = kNamedTypes;
  hipDataType working_type = kNamedTypes;  // What a CPU computes in.
  int64_t rows = 1;
  int64_t columns = 1;
  int64_t step = 1;
  std::optional<Band> band;  // If it uses only a part of each column.
  int64_t stride = 0;        // Between the items of a batch.
  bool is_listed = false;    // The argument points to a pointer for each item.
  bool is_scalar = false;    // The pointer mode says where it is.
  bool is_optional = false;
  bool is_copied = false;
  /// Of a scalar on the host, which the caller may change as soon as the call returns.
  alignas(16) std::array<double, 5> copy{};

  bool reads() const { return use != Use::write; }
  bool writes() const { return use != Use::read; }
  bool is_empty() const { return rows == 0 || columns == 0; }

  /// Whether `items` of them, from `address` on, stay inside the allocation that holds that address, if one does.
  bool fits(const void* address, int64_t items) const;
};

/// An entry point. Its name tells its form: Batched, StridedBatched, Ex and _64.
struct Routine {
  const char* name;
  const char* fortran_name;  // As Call::calls takes it.
  hipDataType precision;
  void (*describe)(class Call&);
};

class Call {
 public:
  using Runner = void (*)(const Item&);

  /// Checks the arguments, which follow the handle, and copies the host's scalars. Throws Refusal.
  Call(const Routine& routine, std::span<const int64_t> arguments, hipblasPointerMode_t pointer_mode);

  // A routine's description. Each of these takes the next argument, and those that belong to it.

  /// Whether it transposes. `refused` is the one operation, if any, that a complex routine does not have.
  bool operation(std::optional<hipblasOperation_t> refused = {});
  void fill();
  void diagonal();
  bool is_left_side();
  int64_t size();
  /// Of a level 1 routine, for which a negative length means none and an increment may be 0.
  int64_t length();
  /// Whether it may be other than 0.
  bool scalar(Element element = Element::number, int64_t count = 1);
  void result(Element element, Use use = Use::write, int64_t count = 1);
  void vector(Use use, int64_t length);
  void matrix(Use use, int64_t rows, int64_t columns, std::optional<Band> band = {});
  /// An n by n matrix, of which `fill` has named one triangle. In band storage, it has `diagonals` beside the main one.
  void triangle(Use use, int64_t n, std::optional<int64_t> diagonals = {});
  /// It has no step.
  void array(Use use, int64_t length);
  /// One array of ints for a whole batch, with `count` for each item.
  void integers(Use use, int64_t count, bool is_optional);
  /// An int on the host that is set to 0 if the arguments are valid.
  void status();

  /// What a CPU calls, if not the routine's own name. In a name, ? is the precision's letter, and # the letter of the
  /// real precision if the routine is complex.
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
  bool is_level_1_ = false;
  bool is_upper_ = false;
  bool has_unit_diagonal_ = false;
};

}  // namespace heddle::blas
