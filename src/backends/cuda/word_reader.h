#pragma once

#include <cstdint>

#include "backends/cuda/stream.h"

namespace heddle::cuda {

/// Polls awaited words for one queue, without blocking. A word that the host cannot reach is copied to pinned memory.
class WordReader {
 public:
  WordReader(Context& context, const Stream& stream) : context_(context), stream_(stream) {}
  WordReader(const WordReader&) = delete;
  WordReader& operator=(const WordReader&) = delete;
  ~WordReader();

  /// Call this before polling a word that the host cannot reach. Throws out_of_memory.
  void prepare();

  /// Call this only while the stream is idle, and keep calling it with the same wait until it returns true.
  bool is_met(const WordOperation& wait);

 private:
  Context& context_;
  const Stream& stream_;
  uint64_t* copy_ = nullptr;
  bool has_copied_ = false;
};

}  // namespace heddle::cuda
