// Transforms on a CPU. Each dimension is one pass, whose lines are spread over the threads.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "libraries/fft/problem.h"

namespace heddle::fft {

/// Several threads may run it at once. It keeps the tables and scratch memory that its runs have needed.
class CpuTransform {
 public:
  explicit CpuTransform(const Problem& problem);
  ~CpuTransform();

  /// The views may overlap in any way. Unless they do, the input is left as it was.
  void run(const View& input, const View& output);

 private:
  class Pass;

  const Problem problem_;
  std::vector<std::unique_ptr<Pass>> passes_;
  std::mutex mutex_;
  std::unique_ptr<char[]> spare_spectrum_;
};

}  // namespace heddle::fft
