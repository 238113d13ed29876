// Making plans, and asking for their sizes.
#include <cmath>

#include "libraries/hipfft/handle.h"

using namespace heddle::fft;
using namespace heddle::hipfft;
using namespace heddle::libraries;

namespace {

/// One side of hipfftPlanMany's "advanced layout".
template <class I>
struct Embedding {
  const I* extents = nullptr;
  I stride = 1;
  I distance = 0;
};

template <class I>
Layout layout_of(const Embedding<I>& embedding, int rank) {
  need(embedding.stride >= 0 && embedding.distance >= 0);
  Layout layout{.strides = {size_t(embedding.stride)}};
  for (int axis = 1; axis < rank; ++axis) {
    need(embedding.extents[rank - axis] > 0, Cause::invalid_size);
    layout.strides[axis] = heddle::checked_multiply(layout.strides[axis - 1], embedding.extents[rank - axis]);
  }
  layout.strides[kBatchAxis] = embedding.distance;
  return layout;
}

/// A checked request for a plan.
struct Request {
  template <class I>
  Request(Type type, int rank, const I* lengths, I batch, Embedding<I> input = {}, Embedding<I> output = {})
      : problem{type.kind, type.precision, size_t(rank)}, is_packed(input.extents == nullptr) {
    need(lengths != nullptr && is_packed == (output.extents == nullptr));
    need(rank >= 1 && rank <= 3 && batch > 0, Cause::invalid_size);
    for (int axis = 0; axis < rank; ++axis) {
      need(lengths[rank - 1 - axis] > 0, Cause::invalid_size);
      problem.lengths[axis] = lengths[rank - 1 - axis];
    }
    problem.lengths[kBatchAxis] = batch;
    problem.input = is_packed ? problem.packed(Side::input) : layout_of(input, rank);
    problem.output = is_packed ? problem.packed(Side::output) : layout_of(output, rank);
    problem.check();
  }

  Request(Type type, std::initializer_list<int> lengths, int batch = 1)
      : Request(type, int(lengths.size()), lengths.begin(), batch) {}

  void make(Handle& handle) const {
    Problem scaled = problem;
    scaled.scale = handle.scale;
    const auto out_of_place = std::make_shared<Plan>(scaled);
    if (is_packed && is_real(problem.kind)) {
      scaled.input = problem.packed(Side::input, true);
      scaled.output = problem.packed(Side::output, true);
      handle.in_place = std::make_shared<Plan>(scaled);
    } else {
      handle.in_place = out_of_place;
    }
    handle.out_of_place = out_of_place;
  }

  Problem problem;
  bool is_packed;
};

/// A plan keeps the memory that it needs itself, so it asks for no work area.
constexpr size_t kWorkBytes = 0;

void create(hipfftHandle* plan, const Request& request) {
  const auto handle = std::make_shared<Handle>();
  request.make(*handle);
  publish(plan, handle, Cause::invalid_value);
}

void make(hipfftHandle plan, const Request& request, size_t* work_size) {
  const auto handle = look_up<Handle>(plan);
  need(handle->out_of_place == nullptr, Cause::invalid_handle);
  request.make(*handle);
  if (work_size != nullptr) *work_size = kWorkBytes;
}

void measure(const Request&, size_t* work_size) { deref(work_size, Cause::invalid_value) = kWorkBytes; }

Type type_of(hipDataType input, hipDataType output, hipDataType execution) {
  const bool is_half = execution == HIP_C_16F;
  need(is_half || execution == HIP_C_32F || execution == HIP_C_64F);
  const hipDataType real = is_half ? HIP_R_16F : execution == HIP_C_32F ? HIP_R_32F : HIP_R_64F;
  const Precision precision = is_half ? Precision::half : real == HIP_R_32F ? Precision::single : Precision::double_;
  if (input == real && output == execution) return {Kind::real_forward, precision};
  need(input == execution && (output == execution || output == real));
  return {output == real ? Kind::real_inverse : Kind::forward, precision};
}

}  // namespace

hipfftResult hipfftCreate(hipfftHandle* plan) {
  return api([&] { publish(plan, std::make_shared<Handle>(), Cause::invalid_value); });
}

hipfftResult hipfftDestroy(hipfftHandle plan) {
  return api([&] {
    if (plan != nullptr) destroy<Handle>(plan);
  });
}

hipfftResult hipfftExtPlanScaleFactor(hipfftHandle plan, double scalefactor) {
  return api([&] {
    const auto handle = look_up<Handle>(plan);
    need(handle->out_of_place == nullptr, Cause::invalid_handle);  // It would have no effect.
    need(std::isfinite(scalefactor));
    handle->scale = scalefactor;
  });
}

hipfftResult hipfftGetSize(hipfftHandle plan, size_t* workSize) {
  return api([&] {
    look_up<Handle>(plan);
    deref(workSize, Cause::invalid_value) = kWorkBytes;
  });
}

hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int) {
  return api([&] { look_up<Handle>(plan); });
}

hipfftResult hipfftSetWorkArea(hipfftHandle plan, void*) {
  return api([&] { look_up<Handle>(plan); });
}

// The four functions for each way to describe a transform. `request` is in parentheses.
#define HEDDLE_FFT_MAKE(suffix, request, ...)                                             \
  hipfftResult hipfftMakePlan##suffix(hipfftHandle plan, __VA_ARGS__, size_t* workSize) { \
    return api([&] { make(plan, Request request, workSize); });                           \
  }                                                                                       \
  hipfftResult hipfftGetSize##suffix(hipfftHandle, __VA_ARGS__, size_t* workSize) {       \
    return api([&] { measure(Request request, workSize); });                              \
  }
#define HEDDLE_FFT_PLAN(suffix, request, ...)                          \
  HEDDLE_FFT_MAKE(suffix, request, __VA_ARGS__)                        \
  hipfftResult hipfftPlan##suffix(hipfftHandle* plan, __VA_ARGS__) {   \
    return api([&] { create(plan, Request request); });                \
  }                                                                    \
  hipfftResult hipfftEstimate##suffix(__VA_ARGS__, size_t* workSize) { \
    return api([&] { measure(Request request, workSize); });           \
  }

HEDDLE_FFT_PLAN(1d, (type, {nx}, batch), int nx, hipfftType type, int batch)
HEDDLE_FFT_PLAN(2d, (type, {nx, ny}), int nx, int ny, hipfftType type)
HEDDLE_FFT_PLAN(3d, (type, {nx, ny, nz}), int nx, int ny, int nz, hipfftType type)
HEDDLE_FFT_PLAN(Many, (type, rank, n, batch, {inembed, istride, idist}, {onembed, ostride, odist}), int rank, int* n,
                int* inembed, int istride, int idist, int* onembed, int ostride, int odist, hipfftType type, int batch)
HEDDLE_FFT_MAKE(Many64, (type, rank, n, batch, {inembed, istride, idist}, {onembed, ostride, odist}), int rank,
                long long* n, long long* inembed, long long istride, long long idist, long long* onembed,
                long long ostride, long long odist, hipfftType type, long long batch)

hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long* n, long long* inembed, long long istride,
                                  long long idist, hipDataType inputType, long long* onembed, long long ostride,
                                  long long odist, hipDataType outputType, long long batch, size_t* workSize,
                                  hipDataType executionType) {
  return api([&] {
    const Type type = type_of(inputType, outputType, executionType);
    make(plan, {type, rank, n, batch, {inembed, istride, idist}, {onembed, ostride, odist}}, workSize);
  });
}

hipfftResult hipfftXtGetSizeMany(hipfftHandle, int rank, long long* n, long long* inembed, long long istride,
                                 long long idist, hipDataType inputType, long long* onembed, long long ostride,
                                 long long odist, hipDataType outputType, long long batch, size_t* workSize,
                                 hipDataType executionType) {
  return api([&] {
    const Type type = type_of(inputType, outputType, executionType);
    measure({type, rank, n, batch, {inembed, istride, idist}, {onembed, ostride, odist}}, workSize);
  });
}
