// Transforms on a GPU, through cuFFT.
#pragma once

#include <memory>
#include <mutex>

#include "libraries/common/nvidia.h"
#include "libraries/fft/problem.h"

namespace heddle::fft {

/// A plan of cuFFT's. It does not scale, and a complex one serves both directions.
class CufftPlan {
 public:
  /// Null if cuFFT cannot describe the layouts or lacks the transform. Throws not_found if cuFFT is missing.
  static std::shared_ptr<CufftPlan> make(const Problem& problem, Device& gpu);

  /// Whether cuFFT takes arrays at these addresses.
  static bool accepts(const View& input, const View& output);

  /// Destroying a plan waits for the GPU, which the thread that drops the last reference may not do. So that is left
  /// to this function, which entry points call.
  static void destroy_dropped() noexcept;

  CufftPlan(Device& gpu, libraries::nvidia::Library& library, int handle);
  CufftPlan(const CufftPlan&) = delete;
  ~CufftPlan();

  size_t work_bytes() const { return work_bytes_; }

  void enqueue(void* stream, void* work, void* input, void* output, Kind kind);

 private:
  Device& gpu_;
  libraries::nvidia::Library& library_;
  const int handle_;
  size_t work_bytes_ = 0;
  std::mutex mutex_;
};

}  // namespace heddle::fft
