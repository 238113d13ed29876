// The host's half of abi/cuda_print.h.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "abi/cuda_print.h"
#include "backends/cuda/poller.h"
#include "backends/cuda/stream.h"

namespace heddle::cuda {

/// One lane's call of printf, whose pieces arrive one at a time.
class PrintCall {
 public:
  void begin(const PrintLane& lane);

  /// Takes the piece that the lane has sent, and writes the next request into the lane's record. Returns false if no
  /// more is needed.
  bool take_piece(PrintLane& lane);

  /// Formats the text once all pieces have arrived, and writes printf's result into the lane's record.
  std::string finish(PrintLane& lane) const;

 private:
  /// The format, the arguments, and then each string.
  struct Part {
    const char* address = nullptr;
    size_t most_bytes = 0;
    bool is_string = true;
    std::string bytes;
  };

  void add_parts();
  const void* arguments() const;

  const void* arguments_ = nullptr;
  std::vector<Part> parts_;
  size_t current_ = 0;
};

/// Prints for one GPU's kernels.
class Printer {
 public:
  explicit Printer(Context& context) : context_(context) {}

  /// Call this before accepting a kernel that prints. Throws if there is no thread or memory for printing.
  void prepare();

  /// The channel to give a kernel that is being loaded in `context`, which is one of this GPU's.
  PrintChannel channel(Context& context);

  /// Answers kernels until the stream is idle. Call it after each launch that may print.
  void serve(const std::shared_ptr<Stream>& stream);

  /// Drops the reference to a finished stream, which must be destroyed before its context is.
  void stop_serving(const std::shared_ptr<Stream>& stream);

 private:
  Poller::Outcome poll();
  bool answer(size_t index);

  Context& context_;
  Poller poller_{"heddle-print"};
  std::vector<std::array<PrintCall, 32>> calls_;  // By slot.
  uint64_t next_check_ns_ = 0;

  std::mutex mutex_;
  PrintChannel channel_{};
  bool has_cleared_locks_ = false;
  bool is_polling_ = false;
  std::unordered_set<std::shared_ptr<Stream>> streams_;
};

}  // namespace heddle::cuda
