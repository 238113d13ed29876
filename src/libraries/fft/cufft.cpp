#include "libraries/fft/cufft.h"

#include <hip/library_types.h>

#include <optional>
#include <vector>

namespace heddle::fft {
namespace {

namespace nvidia = libraries::nvidia;

constexpr nvidia::Description kCufft{.name = "cufft",
                                     .user = "a Fourier transform",
                                     .major_in_cuda12 = 11,
                                     .major_in_cuda13 = 12,
                                     .out_of_memory = 2,
                                     .invalid_value = 4,
                                     .not_supported = 16};

using Size = long long;
constinit const nvidia::Function<int*> cufft_create{"cufftCreate"};
constinit const nvidia::Function<int> cufft_destroy{"cufftDestroy"};
constinit const nvidia::Function<int, int> cufft_set_auto_allocation{"cufftSetAutoAllocation"};
constinit const nvidia::Function<int, void*> cufft_set_stream{"cufftSetStream"};
constinit const nvidia::Function<int, void*> cufft_set_work_area{"cufftSetWorkArea"};
constinit const nvidia::Function<int, void*, void*, int> cufft_execute{"cufftXtExec"};
constinit const nvidia::Function<int, int, Size*, Size*, Size, Size, hipDataType, Size*, Size, Size, hipDataType, Size,
                                 size_t*, hipDataType>
    cufft_make_plan{"cufftXtMakePlanMany"};

/// cuFFT's form of a layout: the data is a corner of a larger array with these extents, slowest first.
struct Embedding {
  std::array<Size, 3> extents{};
  Size stride = 1;
  Size distance = 1;
};

std::optional<Embedding> embedding_of(const Problem& problem, Side side) {
  const Layout& layout = problem.layout(side);
  const Axes counts = problem.counts(side);
  if (layout.is_planar || layout.strides[0] == 0) return std::nullopt;
  Embedding result{.stride = Size(layout.strides[0]), .distance = Size(layout.strides[kBatchAxis])};
  const size_t last = problem.rank - 1;
  for (size_t axis = 0; axis < last; ++axis) {
    const size_t extent = layout.strides[axis + 1] / layout.strides[axis];
    if (extent < counts[axis] || layout.strides[axis + 1] % layout.strides[axis] != 0) return std::nullopt;
    result.extents[last - axis] = Size(extent);
  }
  result.extents[0] = Size(counts[last]);
  // cuFFT looks at the distance even if there is only one item, and expects the real side's to be even.
  const size_t outermost = last == 0 && problem.holds_reals(side) ? counts[0] / 2 * 2 + 2 : counts[last];
  if (counts[kBatchAxis] == 1) result.distance = Size(layout.strides[last]) * Size(outermost);
  return result.distance == 0 ? std::nullopt : std::optional(result);
}

hipDataType type_of(Precision precision, bool is_real) {
  if (precision == Precision::half) return is_real ? HIP_R_16F : HIP_C_16F;
  if (precision == Precision::single) return is_real ? HIP_R_32F : HIP_C_32F;
  return is_real ? HIP_R_64F : HIP_C_64F;
}

struct Dropped {
  struct Entry {
    Device* gpu;
    nvidia::Library* library;
    int handle;
  };

  std::mutex mutex;
  std::vector<Entry> entries;
};

Dropped& dropped() {
  static auto* const all = new Dropped;
  return *all;
}

}  // namespace

std::shared_ptr<CufftPlan> CufftPlan::make(const Problem& problem, Device& gpu) {
  std::optional<Embedding> input = embedding_of(problem, Side::input), output = embedding_of(problem, Side::output);
  nvidia::Library& library = nvidia::Library::suited_to(kCufft, gpu);
  if (!input || !output) return nullptr;
  std::array<Size, 3> lengths{};
  for (size_t axis = 0; axis < problem.rank; ++axis) lengths[problem.rank - 1 - axis] = Size(problem.lengths[axis]);

  // Without extents cuFFT knows that the data is packed, and may choose quicker kernels.
  const bool is_packed = problem.input.strides == problem.packed(Side::input).strides &&
                         problem.output.strides == problem.packed(Side::output).strides;
  const auto extents = [&](Embedding& embedding) { return is_packed ? nullptr : embedding.extents.data(); };

  destroy_dropped();
  std::shared_ptr<CufftPlan> plan;
  nvidia::with_context(gpu, [&] {
    int handle = 0;
    library.call(cufft_create, &handle);
    plan = std::make_shared<CufftPlan>(gpu, library, handle);
    library.call(cufft_set_auto_allocation, handle, 0);
    const int status =
        library.attempt(cufft_make_plan, handle, int(problem.rank), lengths.data(), extents(*input), input->stride,
                        input->distance, type_of(problem.precision, problem.holds_reals(Side::input)), extents(*output),
                        output->stride, output->distance, type_of(problem.precision, problem.holds_reals(Side::output)),
                        Size(problem.lengths[kBatchAxis]), &plan->work_bytes_, type_of(problem.precision, false));
    if (status == kCufft.out_of_memory) library.check(cufft_make_plan, status);
    if (status != 0) plan = nullptr;
  });
  return plan;
}

// Even real arrays must be aligned like complex ones.
bool CufftPlan::accepts(const View& input, const View& output) {
  const auto is_aligned = [](const View& view) {
    return reinterpret_cast<uintptr_t>(view.real) % (2 * view.number_bytes()) == 0;
  };
  return is_aligned(input) && is_aligned(output) && (rows_coincide(input, output) || !overlap(input, output));
}

void CufftPlan::destroy_dropped() noexcept {
  std::vector<Dropped::Entry> entries;
  if (const std::lock_guard lock(dropped().mutex); !dropped().entries.empty()) entries.swap(dropped().entries);
  try {
    for (const Dropped::Entry& entry : entries)
      nvidia::with_context(*entry.gpu, [&] { entry.library->attempt(cufft_destroy, entry.handle); });
  } catch (const std::exception&) {
    return;  // The GPU has faulted, and its memory is of no more use.
  }
}

CufftPlan::CufftPlan(Device& gpu, nvidia::Library& library, int handle)
    : gpu_(gpu), library_(library), handle_(handle) {}

CufftPlan::~CufftPlan() {
  const std::lock_guard lock(dropped().mutex);
  dropped().entries.push_back({&gpu_, &library_, handle_});
}

void CufftPlan::enqueue(void* stream, void* work, void* input, void* output, Kind kind) {
  const std::lock_guard lock(mutex_);
  library_.call(cufft_set_stream, handle_, stream);
  if (work != nullptr) library_.call(cufft_set_work_area, handle_, work);
  library_.call(cufft_execute, handle_, input, output, is_inverse(kind) ? 1 : -1);
}

}  // namespace heddle::fft
