// Routines whose settings are given one at a time, through a descriptor.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

namespace {

struct Settings : Object {
  Array scalar(const void* address) const {
    need(scalar_type.has_value());
    return {address, *scalar_type};
  }

  void check(const Matrix& a, const Matrix& x, const Matrix& y) const {
    need(compute_type.has_value());
    check_product(*compute_type, a.after(on_a), x, y);
  }

  Operation on_a = Operation::none;
  Operation on_b = Operation::none;
  std::optional<hipDataType> scalar_type;
  std::optional<hipDataType> compute_type;
  const void* alpha = nullptr;
  const void* beta = nullptr;
  int64_t entries = kUntold;  // Of the result, once it has been counted.
};

struct Failure : Object {
  rocsparse_status status = rocsparse_status_success;
};

/// Returns the status. If it is a failure, and the caller has asked for that, it also gets an object to describe it.
rocsparse_status reported(rocsparse_error* error, rocsparse_status status) {
  if (error == nullptr || status == rocsparse_status_success) return status;
  const auto failure = std::make_shared<Failure>();
  failure->status = status;
  publish(error, failure);
  return status;
}

}  // namespace

rocsparse_status rocsparse_create_spmv_descr(rocsparse_spmv_descr* descr) {
  return api([&] { create<Settings>(descr); });
}

rocsparse_status rocsparse_create_spgeam_descr(rocsparse_spgeam_descr* descr) {
  return api([&] { create<Settings>(descr); });
}

rocsparse_status rocsparse_destroy_spmv_descr(rocsparse_spmv_descr descr) {
  return api([&] { destroy_if_given<Settings>(descr); });
}

rocsparse_status rocsparse_destroy_spgeam_descr(rocsparse_spgeam_descr descr) {
  return api([&] { destroy_if_given<Settings>(descr); });
}

rocsparse_status rocsparse_spmv_set_input(rocsparse_handle handle, rocsparse_spmv_descr descr,
                                          rocsparse_spmv_input input, const void* data, size_t data_size,
                                          rocsparse_error* error) {
  return reported(error, with_handle(handle, [&](Handle&) {
                    Settings& settings = *object<Settings>(descr);
                    const int value = int_at(data, data_size);
                    index_in(input, 0, 3);
                    if (input == rocsparse_spmv_input_alg) index_in(value, 0, 8);
                    if (input == rocsparse_spmv_input_operation) settings.on_a = operation(rocsparse_operation(value));
                    if (input == rocsparse_spmv_input_scalar_datatype)
                      settings.scalar_type = element_type(rocsparse_datatype(value));
                    if (input == rocsparse_spmv_input_compute_datatype)
                      settings.compute_type = element_type(rocsparse_datatype(value));
                  }));
}

rocsparse_status rocsparse_v2_spmv_buffer_size(rocsparse_handle handle, rocsparse_spmv_descr descr,
                                               rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x,
                                               rocsparse_const_dnvec_descr y, rocsparse_v2_spmv_stage,
                                               size_t* buffer_size, rocsparse_error* error) {
  return reported(error, with_handle(handle, [&](Handle&) {
                    object<Settings>(descr)->check(sparse_matrix_of(a), dense_vector_of(x), dense_vector_of(y));
                    report_buffer(buffer_size);
                  }));
}

rocsparse_status rocsparse_v2_spmv(rocsparse_handle handle, rocsparse_spmv_descr descr, const void* alpha,
                                   rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x, const void* beta,
                                   rocsparse_dnvec_descr y, rocsparse_v2_spmv_stage stage, size_t, void*,
                                   rocsparse_error* error) {
  return reported(error, with_handle(handle, [&](Handle& context) {
                    const Settings settings = *object<Settings>(descr);
                    const Matrix left = sparse_matrix_of(a), right = dense_vector_of(x), result = dense_vector_of(y);
                    settings.check(left, right, result);
                    if (index_in(stage, 0, 1) == 0) return;
                    multiply(context, settings.scalar(alpha), left.after(settings.on_a), right, settings.scalar(beta),
                             result, settings.compute_type);
                  }));
}

rocsparse_status rocsparse_spgeam_set_input(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                            rocsparse_spgeam_input input, const void* data, size_t data_size,
                                            rocsparse_error* error) {
  return reported(error, with_handle(handle, [&](Handle&) {
                    Settings& settings = *object<Settings>(descr);
                    if (index_in(input, 0, 6) >= rocsparse_spgeam_input_scalar_alpha) {
                      need_pointers({data});
                      (input == rocsparse_spgeam_input_scalar_alpha ? settings.alpha : settings.beta) = data;
                      return;
                    }
                    const int value = int_at(data, data_size);
                    if (input == rocsparse_spgeam_input_operation_A)
                      settings.on_a = operation(rocsparse_operation(value));
                    if (input == rocsparse_spgeam_input_operation_B)
                      settings.on_b = operation(rocsparse_operation(value));
                    if (input == rocsparse_spgeam_input_scalar_datatype)
                      settings.scalar_type = element_type(rocsparse_datatype(value));
                    if (input == rocsparse_spgeam_input_compute_datatype)
                      settings.compute_type = element_type(rocsparse_datatype(value));
                  }));
}

rocsparse_status rocsparse_spgeam_get_output(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                             rocsparse_spgeam_output output, void* data, size_t data_size,
                                             rocsparse_error* error) {
  return reported(error, with_handle(handle, [&](Handle& context) {
                    const int64_t entries = object<Settings>(descr)->entries;
                    need(output == rocsparse_spgeam_output_nnz && entries != kUntold);
                    need(data_size == sizeof(entries), Cause::invalid_size);
                    copy_out(context, data, &entries, sizeof(entries));
                  }));
}

rocsparse_status rocsparse_spgeam_buffer_size(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                              rocsparse_const_spmat_descr a, rocsparse_const_spmat_descr b,
                                              rocsparse_const_spmat_descr, rocsparse_spgeam_stage, size_t* buffer_size,
                                              rocsparse_error* error) {
  return reported(error, with_handle(handle, [&](Handle&) {
                    object<Settings>(descr);
                    sparse_matrix_of(a);
                    sparse_matrix_of(b);
                    report_buffer(buffer_size);
                  }));
}

rocsparse_status rocsparse_spgeam(rocsparse_handle handle, rocsparse_spgeam_descr descr, rocsparse_const_spmat_descr a,
                                  rocsparse_const_spmat_descr b, rocsparse_spmat_descr c, rocsparse_spgeam_stage stage,
                                  size_t, void*, rocsparse_error* error) {
  return reported(error, with_handle(handle, [&](Handle& context) {
                    Settings& settings = *object<Settings>(descr);
                    const Terms terms{
                        sparse_matrix_of(a).after(settings.on_a), {}, sparse_matrix_of(b).after(settings.on_b)};
                    switch (stage) {
                      case rocsparse_spgeam_stage_analysis:
                      case rocsparse_spgeam_stage_symbolic_analysis:
                      case rocsparse_spgeam_stage_numeric_analysis:
                        // C need not exist yet.
                        settings.entries =
                            count_combined(context, terms, csr(terms.a.height(), terms.a.width(), 0, {}, {}, {}, {}));
                        return;
                      case rocsparse_spgeam_stage_symbolic_compute:
                        return combine(context, {}, terms, {}, sparse_matrix_of(c).without_values());
                      case rocsparse_spgeam_stage_numeric_compute:
                        return combine(context, settings.scalar(settings.alpha), terms, settings.scalar(settings.beta),
                                       sparse_matrix_of(c).only_values());
                      case rocsparse_spgeam_stage_compute:
                        return combine(context, settings.scalar(settings.alpha), terms, settings.scalar(settings.beta),
                                       sparse_matrix_of(c));
                    }
                    refuse(Cause::invalid_enum);
                  }));
}

rocsparse_status rocsparse_destroy_error(rocsparse_error error) {
  return api([&] { destroy_if_given<Failure>(error); });
}

const char* rocsparse_error_get_message(rocsparse_error error) {
  const auto failure = std::dynamic_pointer_cast<Failure>(find_object(error));
  return failure != nullptr ? rocsparse_get_status_description(failure->status) : nullptr;
}
