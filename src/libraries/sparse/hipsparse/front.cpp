#include "libraries/sparse/hipsparse/front.h"

namespace heddle::sparse::hip {
namespace {

/// The status's name and its description.
std::pair<const char*, const char*> message_for(hipsparseStatus_t status) {
  static constexpr std::pair<const char*, const char*> kMessages[] = {
      {"HIPSPARSE_STATUS_SUCCESS", "success"},
      {"HIPSPARSE_STATUS_NOT_INITIALIZED", "there is no device, or a library that it needs is missing"},
      {"HIPSPARSE_STATUS_ALLOC_FAILED", "out of memory"},
      {"HIPSPARSE_STATUS_INVALID_VALUE", "an argument is invalid"},
      {"HIPSPARSE_STATUS_ARCH_MISMATCH", "the device is not supported"},
      {"HIPSPARSE_STATUS_MAPPING_ERROR", "memory could not be mapped"},
      {"HIPSPARSE_STATUS_EXECUTION_FAILED", "the work failed on the device"},
      {"HIPSPARSE_STATUS_INTERNAL_ERROR", "the library has failed"},
      {"HIPSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED", "the routine does not support this type of matrix"},
      {"HIPSPARSE_STATUS_ZERO_PIVOT", "a pivot is zero"},
      {"HIPSPARSE_STATUS_NOT_SUPPORTED", "the routine does not support these arguments"},
      {"HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES", "the problem is too large"},
      {"an unknown hipsparseStatus_t", "an unknown status"}};
  return kMessages[std::min<size_t>(status, std::size(kMessages) - 1)];
}

}  // namespace

hipsparseStatus_t status_for(Cause cause) {
  if (cause == Cause::not_supported) return HIPSPARSE_STATUS_NOT_SUPPORTED;
  if (cause == Cause::not_initialized) return HIPSPARSE_STATUS_NOT_INITIALIZED;
  if (cause == Cause::out_of_memory) return HIPSPARSE_STATUS_ALLOC_FAILED;
  if (cause == Cause::execution_failed) return HIPSPARSE_STATUS_EXECUTION_FAILED;
  return cause == Cause::internal ? HIPSPARSE_STATUS_INTERNAL_ERROR : HIPSPARSE_STATUS_INVALID_VALUE;
}

hipsparseStatus_t with_handle(hipsparseHandle_t handle, HandleBody body, const char* name) {
  return api([&] { body(*look_up<Handle>(handle)); }, name);
}

hipsparseStatus_t zero_pivot(hipsparseHandle_t handle, const void* info, Pivot pivot, int* position, const char* name) {
  const auto search = [&] {
    const bool is_found = find_pivot(*look_up<Handle>(handle), *analysis_of(info), pivot, position);
    return is_found ? HIPSPARSE_STATUS_ZERO_PIVOT : HIPSPARSE_STATUS_SUCCESS;
  };
  return api(search, name);
}

Operation operation(hipsparseOperation_t value) { return Operation(index_in(value, 0, 2)); }
bool by_columns(hipsparseDirection_t direction) { return index_in(direction, 0, 1) == HIPSPARSE_DIRECTION_COLUMN; }
bool by_columns(hipsparseOrder_t order) { return index_in(order, HIPSPARSE_ORDER_COL, HIPSPARSE_ORDER_ROW) == 0; }

hipsparseFormat_t format_of(const Matrix& matrix) {
  if (matrix.format == Format::csr) return HIPSPARSE_FORMAT_CSR;
  if (matrix.format == Format::csc) return HIPSPARSE_FORMAT_CSC;
  if (matrix.format == Format::coo) return HIPSPARSE_FORMAT_COO;
  if (matrix.format == Format::coo_pairs) return HIPSPARSE_FORMAT_COO_AOS;
  need(matrix.format == Format::blocked_ell, Cause::not_supported);
  return HIPSPARSE_FORMAT_BLOCKED_ELL;
}

hipsparseOrder_t order_of(const Matrix& matrix) {
  return matrix.is_by_columns ? HIPSPARSE_ORDER_COL : HIPSPARSE_ORDER_ROW;
}

}  // namespace heddle::sparse::hip

const char* hipsparseGetErrorName(hipsparseStatus_t status) { return heddle::sparse::hip::message_for(status).first; }
const char* hipsparseGetErrorString(hipsparseStatus_t status) {
  return heddle::sparse::hip::message_for(status).second;
}
