// rocFFT's entry points.
#include <rocfft/rocfft.h>

#include <cmath>
#include <cstdio>
#include <cstring>

#include "libraries/fft/plan.h"

using namespace heddle::fft;
using namespace heddle::libraries;

namespace {

rocfft_status status_for(Cause cause) {
  if (cause == Cause::invalid_size) return rocfft_status_invalid_dimensions;
  const bool is_argument = cause == Cause::invalid_handle || cause == Cause::invalid_pointer ||
                           cause == Cause::invalid_enum || cause == Cause::invalid_value;
  return is_argument ? rocfft_status_invalid_arg_value : rocfft_status_failure;
}

const char* name_of(rocfft_status status) {
  static constexpr const char* kNames[] = {"rocfft_status_success",
                                           "rocfft_status_failure",
                                           "rocfft_status_invalid_arg_value",
                                           "rocfft_status_invalid_dimensions",
                                           "rocfft_status_invalid_array_type",
                                           "rocfft_status_invalid_strides",
                                           "rocfft_status_invalid_distance",
                                           "rocfft_status_invalid_offset",
                                           "rocfft_status_invalid_work_buffer"};
  return kNames[status];
}

constexpr Api<rocfft_status, status_for, name_of> api;

void need_or(bool condition, rocfft_status status) {
  if (!condition) refuse_with(status);
}

bool is_planar(rocfft_array_type type) {
  return type == rocfft_array_type_complex_planar || type == rocfft_array_type_hermitian_planar;
}

/// What a description says of the input or of the output. What it leaves out depends on the plan.
struct DataLayout {
  void set(rocfft_array_type new_type, const size_t* new_offsets, size_t rank, const size_t* new_strides,
           size_t new_distance) {
    need_or(new_type >= 0 && new_type <= rocfft_array_type_unset, rocfft_status_invalid_array_type);
    type = new_type;
    if (new_offsets != nullptr) std::copy_n(new_offsets, is_planar(type) ? 2 : 1, offsets.begin());
    if (new_strides != nullptr) strides.assign(new_strides, new_strides + std::min(rank, kAxes));
    if (new_distance != 0) distance = new_distance;
  }

  Layout resolve(const Problem& problem, Side side, bool is_in_place) const {
    const bool holds_reals = problem.holds_reals(side);
    const bool is_hermitian =
        type == rocfft_array_type_hermitian_interleaved || type == rocfft_array_type_hermitian_planar;
    need_or(type == rocfft_array_type_unset || ((type == rocfft_array_type_real) == holds_reals &&
                                                is_hermitian == (is_real(problem.kind) && !holds_reals)),
            rocfft_status_invalid_array_type);
    Layout layout = problem.packed(side, is_in_place);
    layout.is_planar = is_planar(type);
    layout.offsets = {offsets[0], layout.is_planar ? offsets[1] : 0};
    if (!strides.empty()) {
      need_or(strides.size() >= problem.rank, rocfft_status_invalid_strides);
      const size_t last = problem.rank - 1;
      const size_t last_extent = layout.strides[last + 1] / layout.strides[last];
      for (size_t axis = 0; axis <= last; ++axis) {
        need_or(strides[axis] != 0 || side == Side::input || problem.counts(side)[axis] == 1,
                rocfft_status_invalid_strides);
        layout.strides[axis] = strides[axis];
      }
      layout.strides[kBatchAxis] = heddle::checked_multiply(strides[last], last_extent);
    }
    if (distance != 0) layout.strides[kBatchAxis] = distance;
    return layout;
  }

  rocfft_array_type type = rocfft_array_type_unset;
  std::array<size_t, 2> offsets{};
  std::vector<size_t> strides;
  size_t distance = 0;
};

struct Description : Object {
  DataLayout input, output;
  double scale = 1;
};

struct PlanObject : Object {
  PlanObject(const Problem& problem, bool in_place) : plan(problem), is_in_place(in_place) {}

  Plan plan;
  const bool is_in_place;
};

struct ExecutionInfo : Context {
  Callback load, store;
};

/// rocFFT lets a program destroy a null object.
template <class T>
void destroy_unless_null(const void* opaque) {
  if (opaque != nullptr) destroy<T>(opaque);
}

Buffer buffer_of(void* const* pointers, const Layout& layout) {
  return {deref(pointers), layout.is_planar ? pointers[1] : nullptr};
}

void set_callback(Callback& callback, void** functions, void** data, size_t shared_bytes) {
  need(shared_bytes == 0);  // As on ROCm, callbacks get no shared memory.
  callback = callback_from_lists(functions, data);
}

}  // namespace

// There is no state to set up or to clean up.
rocfft_status rocfft_setup() {
  return api([] {});
}
rocfft_status rocfft_cleanup() {
  return api([] {});
}

rocfft_status rocfft_get_version_string(char* buf, size_t len) {
  return api([&] {
    const std::string text = heddle::format("{}.{}.{}.{}", rocfft_version_major, rocfft_version_minor,
                                            rocfft_version_patch, rocfft_version_tweak);
    need(buf != nullptr && len > text.size());
    std::memcpy(buf, text.c_str(), text.size() + 1);
  });
}

rocfft_status rocfft_plan_create(rocfft_plan* plan, rocfft_result_placement placement,
                                 rocfft_transform_type transform_type, rocfft_precision precision, size_t dimensions,
                                 const size_t* lengths, size_t number_of_transforms,
                                 rocfft_plan_description description) {
  return api([&] {
    constexpr Kind kKinds[] = {Kind::forward, Kind::inverse, Kind::real_forward, Kind::real_inverse};
    constexpr Precision kPrecisions[] = {Precision::single, Precision::double_, Precision::half};
    need(dimensions >= 1 && dimensions <= 3, Cause::invalid_size);
    need(lengths != nullptr && number_of_transforms != 0);
    need(std::count(lengths, lengths + dimensions, 0) == 0, Cause::invalid_size);
    const bool is_in_place = index_in(placement, rocfft_placement_inplace, rocfft_placement_notinplace) == 0;
    const auto given = description != nullptr ? look_up<Description>(description) : std::make_shared<Description>();
    Problem problem{.kind = kKinds[index_in(transform_type, 0, rocfft_transform_type_real_inverse)],
                    .precision = kPrecisions[index_in(precision, 0, rocfft_precision_half)],
                    .rank = dimensions,
                    .scale = given->scale};
    std::copy_n(lengths, dimensions, problem.lengths.begin());
    problem.lengths[kBatchAxis] = number_of_transforms;
    problem.input = given->input.resolve(problem, Side::input, is_in_place);
    problem.output = given->output.resolve(problem, Side::output, is_in_place);
    need_or(!is_in_place || problem.input.is_planar == problem.output.is_planar, rocfft_status_invalid_array_type);
    publish(plan, std::make_shared<PlanObject>(problem, is_in_place));
  });
}

rocfft_status rocfft_plan_destroy(rocfft_plan plan) {
  return api([&] { destroy_unless_null<PlanObject>(plan); });
}

// A plan keeps the memory that it needs itself.
rocfft_status rocfft_plan_get_work_buffer_size(rocfft_plan plan, size_t* size_in_bytes) {
  return api([&] {
    look_up<PlanObject>(plan);
    deref(size_in_bytes) = 0;
  });
}

rocfft_status rocfft_plan_get_print(rocfft_plan plan) {
  return api([&] {
    constexpr const char* kKinds[] = {"complex forward", "complex inverse", "real forward", "real inverse"};
    const auto object = look_up<PlanObject>(plan);
    const Problem& problem = object->plan.problem();
    std::printf("%s transform of %zu-bit numbers, %s, scaled by %g\n", kKinds[int(problem.kind)],
                8 * size_t(problem.precision), object->is_in_place ? "in place" : "not in place", problem.scale);
    for (size_t axis = 0; axis < kAxes; ++axis) {
      if (axis >= problem.rank && axis != kBatchAxis) continue;
      std::printf("%s %zu: input stride %zu, output stride %zu\n", axis == kBatchAxis ? "batch" : "length",
                  problem.lengths[axis], problem.input.strides[axis], problem.output.strides[axis]);
    }
  });
}

rocfft_status rocfft_execute(rocfft_plan plan, void* in_buffer[], void* out_buffer[], rocfft_execution_info info) {
  return api([&] {
    const auto object = look_up<PlanObject>(plan);
    const Problem& problem = object->plan.problem();
    Execution execution{.input = buffer_of(in_buffer, problem.input),
                        .output = buffer_of(object->is_in_place ? in_buffer : out_buffer, problem.output)};
    if (info != nullptr) {
      const auto given = look_up<ExecutionInfo>(info);
      execution.stream = given->stream();
      execution.load = given->load;
      execution.store = given->store;
    }
    object->plan.execute(execution);
  });
}

rocfft_status rocfft_plan_description_create(rocfft_plan_description* description) {
  return api([&] { publish(description, std::make_shared<Description>()); });
}

rocfft_status rocfft_plan_description_destroy(rocfft_plan_description description) {
  return api([&] { destroy_unless_null<Description>(description); });
}

rocfft_status rocfft_plan_description_set_scale_factor(rocfft_plan_description description, double scale_factor) {
  return api([&] {
    need(std::isfinite(scale_factor));
    look_up<Description>(description)->scale = scale_factor;
  });
}

rocfft_status rocfft_plan_description_set_data_layout(rocfft_plan_description description,
                                                      rocfft_array_type in_array_type, rocfft_array_type out_array_type,
                                                      const size_t* in_offsets, const size_t* out_offsets,
                                                      size_t in_strides_size, const size_t* in_strides,
                                                      size_t in_distance, size_t out_strides_size,
                                                      const size_t* out_strides, size_t out_distance) {
  return api([&] {
    const auto object = look_up<Description>(description);
    Description changed = *object;
    changed.input.set(in_array_type, in_offsets, in_strides_size, in_strides, in_distance);
    changed.output.set(out_array_type, out_offsets, out_strides_size, out_strides, out_distance);
    *object = changed;
  });
}

rocfft_status rocfft_plan_description_set_comm(rocfft_plan_description description, rocfft_comm_type comm_type, void*) {
  return api([&] {
    look_up<Description>(description);
    need(comm_type == rocfft_comm_none, Cause::not_supported);
  });
}

rocfft_status rocfft_execution_info_create(rocfft_execution_info* info) {
  return api([&] { publish(info, std::make_shared<ExecutionInfo>()); });
}

rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info) {
  return api([&] { destroy_unless_null<ExecutionInfo>(info); });
}

rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info, void* work_buffer,
                                                    size_t size_in_bytes) {
  return api([&] {
    look_up<ExecutionInfo>(info);
    need_or(work_buffer != nullptr || size_in_bytes == 0, rocfft_status_invalid_work_buffer);
  });
}

rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info, void* stream) {
  return api([&] { look_up<ExecutionInfo>(info)->set_stream(static_cast<hipStream_t>(stream)); });
}

rocfft_status rocfft_execution_info_set_load_callback(rocfft_execution_info info, void** cb_functions, void** cb_data,
                                                      size_t shared_mem_bytes) {
  return api([&] { set_callback(look_up<ExecutionInfo>(info)->load, cb_functions, cb_data, shared_mem_bytes); });
}

rocfft_status rocfft_execution_info_set_store_callback(rocfft_execution_info info, void** cb_functions, void** cb_data,
                                                       size_t shared_mem_bytes) {
  return api([&] { set_callback(look_up<ExecutionInfo>(info)->store, cb_functions, cb_data, shared_mem_bytes); });
}

rocfft_status rocfft_cache_serialize(void** buffer, size_t* buffer_len_bytes) {
  return api([&] {
    need(buffer != nullptr && buffer_len_bytes != nullptr);
    *buffer = nullptr;
    *buffer_len_bytes = 0;
  });
}

rocfft_status rocfft_cache_buffer_free(void* buffer) {
  return api([&] { need(buffer == nullptr); });
}

rocfft_status rocfft_cache_deserialize(const void*, size_t buffer_len_bytes) {
  return api([&] { need(buffer_len_bytes == 0, Cause::not_supported); });  // Anything else holds AMD's machine code.
}

#define HEDDLE_FFT_UNSUPPORTED(name, ...)             \
  rocfft_status name(__VA_ARGS__) {                   \
    return api([] { refuse(Cause::not_supported); }); \
  }
HEDDLE_FFT_UNSUPPORTED(rocfft_field_create, rocfft_field*)
HEDDLE_FFT_UNSUPPORTED(rocfft_field_destroy, rocfft_field)
HEDDLE_FFT_UNSUPPORTED(rocfft_field_add_brick, rocfft_field, rocfft_brick)
HEDDLE_FFT_UNSUPPORTED(rocfft_brick_create, rocfft_brick*, const size_t*, const size_t*, const size_t*, size_t, int)
HEDDLE_FFT_UNSUPPORTED(rocfft_brick_destroy, rocfft_brick)
HEDDLE_FFT_UNSUPPORTED(rocfft_plan_description_add_infield, rocfft_plan_description, rocfft_field)
HEDDLE_FFT_UNSUPPORTED(rocfft_plan_description_add_outfield, rocfft_plan_description, rocfft_field)
