// Handles, and the descriptors of the older interface.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

rocsparse_status rocsparse_create_handle(rocsparse_handle* handle) {
  return api([&] {
    const auto context = std::make_shared<Handle>();
    context->device();
    // This refuses a machine that has none.
    publish(handle, context);
  });
}

rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle) {
  return api([&] { destroy<Handle>(handle); });
}

rocsparse_status rocsparse_set_stream(rocsparse_handle handle, hipStream_t stream) {
  return with_handle(handle, [&](Handle& context) { context.set_stream(stream); });
}

rocsparse_status rocsparse_get_stream(rocsparse_handle handle, hipStream_t* stream) {
  return with_handle(handle, [&](Handle& context) { deref(stream) = context.stream(); });
}

rocsparse_status rocsparse_set_pointer_mode(rocsparse_handle handle, rocsparse_pointer_mode mode) {
  return with_handle(handle, [&](Handle& context) { context.pointer_mode = PointerMode(index_in(mode, 0, 1)); });
}

rocsparse_status rocsparse_get_pointer_mode(rocsparse_handle handle, rocsparse_pointer_mode* mode) {
  return with_handle(handle, [&](Handle& context) { deref(mode) = rocsparse_pointer_mode(context.pointer_mode); });
}

rocsparse_status rocsparse_get_version(rocsparse_handle handle, int* version) {
  return with_handle(handle, [&](Handle&) {
    deref(version) = ROCSPARSE_VERSION_MAJOR * 100000 + ROCSPARSE_VERSION_MINOR * 100 + ROCSPARSE_VERSION_PATCH;
  });
}

rocsparse_status rocsparse_get_git_rev(rocsparse_handle handle, char* rev) {
  return with_handle(handle, [&](Handle&) { std::memcpy(&deref(rev), "heddle", sizeof("heddle")); });
}

rocsparse_status rocsparse_create_mat_descr(rocsparse_mat_descr* descr) {
  return api([&] { create<TraitsDescriptor>(descr); });
}

rocsparse_status rocsparse_copy_mat_descr(rocsparse_mat_descr dest, rocsparse_mat_descr src) {
  return api([&] {
    need(dest != src, Cause::invalid_pointer);
    object<TraitsDescriptor>(dest)->traits = traits_of(src);
  });
}

rocsparse_status rocsparse_destroy_mat_descr(rocsparse_mat_descr descr) {
  return api([&] { destroy_if_given<TraitsDescriptor>(descr); });
}

rocsparse_status rocsparse_set_mat_index_base(rocsparse_mat_descr descr, rocsparse_index_base base) {
  return api([&] { object<TraitsDescriptor>(descr)->traits.base = based(base).base; });
}

rocsparse_index_base rocsparse_get_mat_index_base(rocsparse_mat_descr descr) {
  return rocsparse_index_base(traits_or_default(descr).base);
}

rocsparse_status rocsparse_set_mat_type(rocsparse_mat_descr descr, rocsparse_matrix_type type) {
  return api([&] { set_trait(object<TraitsDescriptor>(descr)->traits, Trait::kind, type); });
}

rocsparse_matrix_type rocsparse_get_mat_type(rocsparse_mat_descr descr) {
  return rocsparse_matrix_type(traits_or_default(descr).kind);
}

rocsparse_status rocsparse_set_mat_fill_mode(rocsparse_mat_descr descr, rocsparse_fill_mode fill_mode) {
  return api([&] { set_trait(object<TraitsDescriptor>(descr)->traits, Trait::triangle, fill_mode); });
}

rocsparse_fill_mode rocsparse_get_mat_fill_mode(rocsparse_mat_descr descr) {
  return rocsparse_fill_mode(traits_or_default(descr).is_upper);
}

rocsparse_status rocsparse_set_mat_diag_type(rocsparse_mat_descr descr, rocsparse_diag_type diag_type) {
  return api([&] { set_trait(object<TraitsDescriptor>(descr)->traits, Trait::diagonal, diag_type); });
}

rocsparse_diag_type rocsparse_get_mat_diag_type(rocsparse_mat_descr descr) {
  return rocsparse_diag_type(traits_or_default(descr).has_unit_diagonal);
}

rocsparse_status rocsparse_set_mat_storage_mode(rocsparse_mat_descr descr, rocsparse_storage_mode storage_mode) {
  return api([&] { set_trait(object<TraitsDescriptor>(descr)->traits, Trait::order, storage_mode); });
}

rocsparse_storage_mode rocsparse_get_mat_storage_mode(rocsparse_mat_descr descr) {
  return rocsparse_storage_mode(traits_or_default(descr).is_unsorted);
}

rocsparse_status rocsparse_create_hyb_mat(rocsparse_hyb_mat* hyb) {
  return api([&] { create<OwnedMatrix>(hyb); });
}

rocsparse_status rocsparse_copy_hyb_mat(rocsparse_hyb_mat dest, rocsparse_hyb_mat src) {
  return api([&] {
    need(dest != src, Cause::invalid_pointer);
    // The arrays never change once they are filled, so they can be shared.
    *object<OwnedMatrix>(dest) = *object<OwnedMatrix>(src);
  });
}

rocsparse_status rocsparse_destroy_hyb_mat(rocsparse_hyb_mat hyb) {
  return api([&] { destroy_if_given<OwnedMatrix>(hyb); });
}

rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info* info) {
  return api([&] { create<Analysis>(info); });
}

rocsparse_status rocsparse_create_color_info(rocsparse_color_info* info) {
  return api([&] { create<Analysis>(info); });
}

rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest, rocsparse_mat_info src) {
  return api([&] {
    need(dest != src, Cause::invalid_pointer);
    copy_analysis(*analysis_of(src), *analysis_of(dest));
  });
}

rocsparse_status rocsparse_copy_color_info(rocsparse_color_info dest, rocsparse_color_info src) {
  return api([&] {
    need(dest != src, Cause::invalid_pointer);
    copy_analysis(*analysis_of(src), *analysis_of(dest));
  });
}

rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}

rocsparse_status rocsparse_destroy_color_info(rocsparse_color_info info) {
  return api([&] { destroy_if_given<Analysis>(info); });
}
