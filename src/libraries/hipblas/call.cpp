#include "libraries/hipblas/call.h"

#include <algorithm>
#include <cstring>

#include "core/memory/memory.h"

namespace heddle::blas {
namespace {

hipDataType number_type(bool complex, bool wide) {
  if (complex) return wide ? HIP_C_64F : HIP_C_32F;
  return wide ? HIP_R_64F : HIP_R_32F;
}

hipDataType scalar_type(hipblasComputeType_t compute) {
  if (compute <= HIPBLAS_COMPUTE_16F_PEDANTIC) return HIP_R_16F;
  if (compute <= HIPBLAS_COMPUTE_32F_FAST_TF32) return HIP_R_32F;
  return compute <= HIPBLAS_COMPUTE_64F_PEDANTIC ? HIP_R_64F : HIP_R_32I;
}

}  // namespace

size_t size_of(hipDataType type) {
  switch (type) {
    case HIP_R_8I:
      return 1;
    case HIP_R_16F:
    case HIP_R_16BF:
      return 2;
    case HIP_R_32F:
    case HIP_R_32I:
      return 4;
    case HIP_R_64F:
    case HIP_R_64I:
    case HIP_C_32F:
      return 8;
    case HIP_C_64F:
      return 16;
    default:
      throw Refusal{HIPBLAS_STATUS_NOT_SUPPORTED};
  }
}

bool is_complex(hipDataType type) { return type == HIP_C_32F || type == HIP_C_64F; }
bool is_double(hipDataType type) { return type == HIP_R_64F || type == HIP_C_64F; }

bool Operand::fits(const void* address, int64_t items) const {
  const __int128 reach = __int128{stride} * (items - 1);
  const __int128 elements = __int128{columns - 1} * step + rows + std::max<__int128>(reach, 0);
  if (elements > INT64_MAX || reach < -INT64_MAX) return false;
  std::shared_ptr<const Allocation> held = find_allocation(address);
  if (held == nullptr || held->kind == MemoryKind::registered) return true;
  const auto offset_of = [&](const std::byte* place) { return place - static_cast<const std::byte*>(address); };
  const __int128 bytes = size_of(type);
  if (reach * bytes < offset_of(held->address)) return false;
  // Virtual memory may be mapped in several adjacent pieces.
  while (held != nullptr && elements * bytes > offset_of(held->address + held->size)) {
    held = find_allocation(held->address + held->size);
  }
  return held != nullptr;
}

Call::Call(const Routine& routine, std::span<const int64_t> arguments, hipblasPointerMode_t pointer_mode)
    : routine_(routine),
      fortran_name_(routine.fortran_name),
      has_host_scalars_(pointer_mode == HIPBLAS_POINTER_MODE_HOST) {
  std::ranges::copy(arguments, arguments_.begin());
  routine.describe(*this);
  if (is_batched()) items_ = take(Role::extra);
  need(items_ >= 0);
  settle_types(take_execution_type());
  for (Operand& operand : operands_) check_operand(operand);
  for (size_t position = 0; position < count_; ++position) {
    if (roles_[position] == Role::status) *reinterpret_cast<int*>(arguments_[position]) = 0;
  }
}

int64_t Call::take(Role role) {
  roles_[count_] = role;
  return arguments_[count_++];
}

int64_t Call::take_enumerator(Role role, int first, int last) {
  const int64_t value = take(role);
  need(first <= value && value <= last, HIPBLAS_STATUS_INVALID_ENUM);
  return value;
}

bool Call::operation(std::optional<hipblasOperation_t> refused) {
  const int64_t value = take_enumerator(Role::operation, HIPBLAS_OP_N, HIPBLAS_OP_C);
  need(value != refused || !is_complex(routine_.precision));
  if (value == HIPBLAS_OP_C && !is_complex(routine_.precision) && routine_.precision != kNamedTypes) {
    arguments_[count_ - 1] = HIPBLAS_OP_T;
  }
  return value != HIPBLAS_OP_N;
}

void Call::fill() {
  const int64_t fill = take_enumerator(Role::fill, HIPBLAS_FILL_MODE_UPPER, HIPBLAS_FILL_MODE_FULL);
  need(fill != HIPBLAS_FILL_MODE_FULL);
  is_upper_ = fill == HIPBLAS_FILL_MODE_UPPER;
}

void Call::diagonal() {
  has_unit_diagonal_ = take_enumerator(Role::diagonal, HIPBLAS_DIAG_NON_UNIT, HIPBLAS_DIAG_UNIT) == HIPBLAS_DIAG_UNIT;
}

bool Call::is_left_side() {
  const int64_t side = take_enumerator(Role::side, HIPBLAS_SIDE_LEFT, HIPBLAS_SIDE_BOTH);
  need(side != HIPBLAS_SIDE_BOTH);
  return side == HIPBLAS_SIDE_LEFT;
}

int64_t Call::size() {
  const int64_t value = take(Role::integer);
  need(value >= 0 && value <= INT64_MAX / 4);  // The limit lets descriptions add sizes without overflow.
  return value;
}

int64_t Call::length() {
  allow_zero_increments();
  arguments_[count_] = std::max<int64_t>(arguments_[count_], 0);
  return size();
}

Operand& Call::take_operand(Use use, Element element, bool may_name_type) {
  Operand& operand = operands_.emplace_back(Operand{.position = uint8_t(count_), .use = use, .element = element});
  take(Role::operand);
  if (may_name_type && routine_.precision == kNamedTypes) {
    operand.type = hipDataType(take_enumerator(Role::extra, HIP_R_32F, HIP_R_8F_E5M2_FNUZ));
    size_of(operand.type);
  }
  return operand;
}

void Call::take_step_and_stride(Operand& operand) {
  operand.step_position = count_;
  operand.step = take(Role::integer);
  need(operand.step != INT64_MIN);
  if (is_strided()) operand.stride = take(Role::extra);
  operand.is_listed = is_batched() && !is_strided();
}

bool Call::scalar(Element element, int64_t count) {
  Operand& operand = take_operand(Use::read, element, !has_compute_type());
  operand.is_scalar = true;
  operand.rows = count;
  const auto* bytes = static_cast<const char*>(address_of(operand));
  if (!has_host_scalars_ || bytes == nullptr || element != Element::number || routine_.precision == kNamedTypes) {
    return true;
  }
  return std::any_of(bytes, bytes + size_of(routine_.precision), std::identity());
}

void Call::result(Element element, Use use, int64_t count) {
  Operand& operand = take_operand(use, element, true);
  operand.is_scalar = true;
  operand.rows = count;
}

void Call::vector(Use use, int64_t length) {
  Operand& operand = take_operand(use, Element::number, true);
  take_step_and_stride(operand);
  need(operand.step != 0 || allows_zero_increments_);
  operand.columns = operand.step == 0 ? std::min<int64_t>(length, 1) : length;
  operand.step = std::abs(operand.step);
}

void Call::matrix(Use use, int64_t rows, int64_t columns, std::optional<Band> band) {
  Operand& operand = take_operand(use, Element::number, true);
  take_step_and_stride(operand);
  need(operand.step >= rows);
  operand.rows = rows;
  operand.columns = columns;
  operand.band = band;
  // Fortran and cuBLAS require a leading dimension of at least 1, even for a matrix with no rows.
  arguments_[operand.step_position] = std::max<int64_t>(operand.step, 1);
}

void Call::triangle(Use use, int64_t n, std::optional<int64_t> diagonals) {
  Band band{.rows = n, .below = diagonals.value_or(n), .above = has_unit_diagonal_ ? -1 : 0};
  if (is_upper_) std::swap(band.below, band.above);
  if (diagonals) band.diagonal_row = is_upper_ ? *diagonals : 0;
  matrix(use, diagonals ? *diagonals + 1 : n, n, band);
}

void Call::array(Use use, int64_t length) {
  Operand& operand = take_operand(use, Element::number, false);
  operand.rows = length;
  operand.is_listed = is_batched();
}

void Call::integers(Use use, int64_t count, bool is_optional) {
  Operand& operand = take_operand(use, Element::integer, false);
  operand.rows = operand.stride = count;
  operand.is_optional = is_optional;
}

void Call::status() { need(take(Role::status) != 0); }

void Call::calls(const char* name, Runner runner) {
  fortran_name_ = name;
  runner_ = runner;
}

hipDataType Call::take_execution_type() {
  if (routine_.precision != kNamedTypes) return routine_.precision;
  if (!has_compute_type()) return hipDataType(take_enumerator(Role::extra, HIP_R_32F, HIP_R_8F_E5M2_FNUZ));
  const int64_t compute = take_enumerator(Role::compute_type, HIPBLAS_COMPUTE_16F, HIPBLAS_COMPUTE_32I_PEDANTIC);
  take(Role::algorithm);  // Only a hint, so any value is accepted.
  return scalar_type(hipblasComputeType_t(compute));
}

void Call::settle_types(hipDataType execution) {
  size_of(execution);
  const bool complex = is_complex(execution) || std::ranges::any_of(operands_, is_complex, &Operand::type);
  // Integer sums are computed in double, which holds any sum of 8-bit products exactly.
  const bool wide = is_double(execution) || execution == HIP_R_32I;
  working_type_ = number_type(complex, wide);
  for (Operand& operand : operands_) {
    if (operand.element == Element::integer || operand.element == Element::index) {
      operand.type = operand.working_type = operand.element == Element::index && is_wide() ? HIP_R_64I : HIP_R_32I;
      continue;
    }
    operand.working_type = number_type(complex && operand.element == Element::number, wide);
    if (operand.type == kNamedTypes) operand.type = complex ? operand.working_type : execution;
    const bool is_real_factor = operand.is_scalar && !operand.writes();
    need(operand.type == operand.working_type || !complex || (is_real_factor && !is_complex(operand.type)),
         HIPBLAS_STATUS_NOT_SUPPORTED);
    need(operand.type != HIP_R_64I && (operand.type != HIP_R_8I || !operand.writes()) &&
             (wide || !is_double(operand.type)),
         HIPBLAS_STATUS_NOT_SUPPORTED);
  }
}

void Call::check_operand(Operand& operand) {
  const void* address = address_of(operand);
  // A call with no output elements does nothing, so its pointers are not checked.
  const bool has_work = items_ != 0 && std::ranges::any_of(operands_, [](const Operand& other) {
                          return other.writes() && !other.is_empty();
                        });
  if (!has_work) items_ = 0;
  if (!has_work || operand.is_empty() || (operand.is_optional && address == nullptr)) return;
  need(address != nullptr);
  if (operand.is_listed) return need(Operand{.type = HIP_R_64I, .rows = items_}.fits(address, 1));
  if (!operand.is_scalar || !has_host_scalars_) return need(operand.fits(address, items_));
  if (operand.writes()) return;
  std::memcpy(operand.copy.data(), address, operand.rows * size_of(operand.type));
  operand.is_copied = true;
}

void* Call::address_of(const Operand& operand) const {
  if (operand.is_copied) return const_cast<double*>(operand.copy.data());
  return reinterpret_cast<void*>(arguments_[operand.position]);
}

bool Call::writes_to_host() const {
  return has_host_scalars_ &&
         std::ranges::any_of(operands_, [](const Operand& operand) { return operand.is_scalar && operand.writes(); });
}

}  // namespace heddle::blas
