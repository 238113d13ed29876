#include "libraries/sparse/rocsparse/front.h"

namespace heddle::sparse::roc {
namespace {

constexpr std::pair<rocsparse_datatype, hipDataType> kTypes[] = {
    {rocsparse_datatype_f32_r, HIP_R_32F}, {rocsparse_datatype_f64_r, HIP_R_64F},
    {rocsparse_datatype_f32_c, HIP_C_32F}, {rocsparse_datatype_f64_c, HIP_C_64F},
    {rocsparse_datatype_f16_r, HIP_R_16F}, {rocsparse_datatype_bf16_r, HIP_R_16BF},
    {rocsparse_datatype_i8_r, HIP_R_8I},   {rocsparse_datatype_u8_r, HIP_R_8U},
    {rocsparse_datatype_i32_r, HIP_R_32I}, {rocsparse_datatype_u32_r, HIP_R_32U}};

struct Message {
  const char* name;
  const char* description;
};

Message message_for(rocsparse_status status) {
  static constexpr Message kMessages[] = {
      {"rocsparse_status_success", "success"},
      {"rocsparse_status_invalid_handle", "the handle is null or has been destroyed"},
      {"rocsparse_status_not_implemented", "the routine does not support these arguments"},
      {"rocsparse_status_invalid_pointer", "a pointer or a descriptor is invalid"},
      {"rocsparse_status_invalid_size", "a size is invalid"},
      {"rocsparse_status_memory_error", "out of memory"},
      {"rocsparse_status_internal_error", "the device or the library has failed"},
      {"rocsparse_status_invalid_value", "an argument has an invalid value"},
      {"rocsparse_status_arch_mismatch", "the device is not supported"},
      {"rocsparse_status_zero_pivot", "a pivot is zero"},
      {"rocsparse_status_not_initialized", "there is no device, or a library that it needs is missing"},
      {"rocsparse_status_type_mismatch", "the types do not agree"},
      {"rocsparse_status_requires_sorted_storage", "the matrix must be sorted"},
      {"rocsparse_status_thrown_exception", "an exception was thrown"},
      {"rocsparse_status_continue", "the routine can go on"},
      {"an unknown rocsparse_status", "an unknown status"}};
  return kMessages[std::min<size_t>(status, std::size(kMessages) - 1)];
}

}  // namespace

rocsparse_status status_for(Cause cause) {
  switch (cause) {
    case Cause::invalid_handle:
      return rocsparse_status_invalid_handle;
    case Cause::invalid_pointer:
      return rocsparse_status_invalid_pointer;
    case Cause::invalid_size:
      return rocsparse_status_invalid_size;
    case Cause::invalid_enum:
    case Cause::invalid_value:
      return rocsparse_status_invalid_value;
    case Cause::not_supported:
      return rocsparse_status_not_implemented;
    case Cause::not_initialized:
      return rocsparse_status_not_initialized;
    case Cause::out_of_memory:
      return rocsparse_status_memory_error;
    default:
      return rocsparse_status_internal_error;
  }
}

rocsparse_status with_handle(rocsparse_handle handle, HandleBody body, const char* name) {
  return api([&] { body(*look_up<Handle>(handle)); }, name);
}

rocsparse_status zero_pivot(rocsparse_handle handle, rocsparse_mat_info info, Pivot pivot, int* position,
                            const char* name) {
  const auto search = [&] {
    const auto context = look_up<Handle>(handle);
    const bool is_found = find_pivot(*context, *analysis_of(info), pivot, position);
    return is_found ? rocsparse_status_zero_pivot : rocsparse_status_success;
  };
  return api(search, name);
}

Operation operation(rocsparse_operation value) {
  return Operation(index_in(value, rocsparse_operation_none, rocsparse_operation_conjugate_transpose));
}

bool by_columns(rocsparse_direction direction) { return index_in(direction, 0, 1) == rocsparse_direction_column; }
bool by_columns(rocsparse_order order) { return index_in(order, 0, 1) == rocsparse_order_column; }

hipDataType element_type(rocsparse_datatype type) {
  for (const auto& [theirs, ours] : kTypes) {
    if (theirs == type) return ours;
  }
  refuse(Cause::invalid_enum);
}

Traits described(rocsparse_index_base base, rocsparse_matrix_type kind, rocsparse_fill_mode triangle,
                 rocsparse_storage_mode order) {
  Traits traits = based(base);
  set_trait(traits, Trait::kind, kind);
  set_trait(traits, Trait::triangle, triangle);
  set_trait(traits, Trait::order, order);
  return traits;
}

rocsparse_datatype data_type_of(Array values) {
  for (const auto& [theirs, ours] : kTypes) {
    if (ours == values.type) return theirs;
  }
  refuse(Cause::not_supported);
}

rocsparse_format format_of(const Matrix& matrix) {
  constexpr rocsparse_format kFormats[] = {rocsparse_format_csr, rocsparse_format_bsr,     rocsparse_format_csc,
                                           rocsparse_format_coo, rocsparse_format_coo_aos, rocsparse_format_ell,
                                           rocsparse_format_bell};
  return kFormats[index_in(int(matrix.format), int(Format::csr), int(Format::blocked_ell))];
}

rocsparse_order order_of(const Matrix& matrix) {
  return matrix.is_by_columns ? rocsparse_order_column : rocsparse_order_row;
}

void report_defect(Handle& handle, const Matrix& matrix, rocsparse_data_status* status) {
  rocsparse_data_status& result = deref(status);
  result = rocsparse_data_status(find_defect(handle, matrix));  // Defect is in rocSPARSE's order.
}

}  // namespace heddle::sparse::roc

const char* rocsparse_get_status_name(rocsparse_status status) { return heddle::sparse::roc::message_for(status).name; }

const char* rocsparse_get_status_description(rocsparse_status status) {
  return heddle::sparse::roc::message_for(status).description;
}
