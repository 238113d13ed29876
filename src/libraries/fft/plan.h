// The engine behind hipFFT and rocFFT.
//
// Usually a transform is one routine, which KissFFT or cuFFT runs on the program's own arrays. With callbacks, or with
// a layout that cuFFT lacks, it is *staged*: a kernel packs the input into the plan's memory, the transform runs there,
// and the kernel unpacks the result.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "libraries/common/routine.h"
#include "libraries/fft/problem.h"

namespace heddle {
class Kernel;
}

namespace heddle::fft {

class CpuTransform;
class CufftPlan;

/// The libraries take an array of functions and one of their data, with an element for each device. Either may be null.
inline Callback callback_from_lists(void* const* functions, void* const* data) {
  return {functions != nullptr ? *functions : nullptr, data != nullptr ? *data : nullptr};
}

struct Execution {
  hipStream_t stream = nullptr;
  Buffer input{}, output{};
  bool is_reversed = false;  // Runs a complex plan in its other direction.
  Callback load, store;
};

/// A plan serves any device, and any number of streams and threads at once. It allocates the memory that it needs when
/// it first runs. Queued and captured work outlives it.
class Plan {
 public:
  /// Throws as Problem::check does.
  explicit Plan(const Problem& problem);
  ~Plan();

  const Problem& problem() const { return problem_; }

  /// Refuses an array that is null, misaligned or too small as invalid_pointer, and callbacks on planar or half
  /// precision data as not_supported.
  void execute(const Execution& execution);

 private:
  struct Workspace;

  void submit(libraries::Routine& routine, Kind kind, const View& input, const View& output,
              const std::shared_ptr<CufftPlan>& cufft);
  void execute_staged(libraries::Routine& routine, Kind kind, const Rearrangement& ends);
  std::shared_ptr<CufftPlan> cufft_for(Device& gpu);
  std::shared_ptr<Kernel> kernel(bool has_callbacks);
  Workspace& workspace(const Queue& queue);

  const Problem problem_;
  libraries::Context context_;
  std::mutex mutex_;
  std::array<std::shared_ptr<CpuTransform>, 2> on_cpu_;  // Forward and inverse.
  std::map<const Device*, std::shared_ptr<CufftPlan>> on_gpu_;
  std::vector<Workspace> workspaces_;
  std::unique_ptr<Plan> staged_;
  std::shared_ptr<Kernel> kernel_with_callbacks_;
};

}  // namespace heddle::fft
