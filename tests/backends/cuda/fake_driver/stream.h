// The fake driver's streams.
#pragma once

#include "tasks.h"

namespace fake_cuda {

struct Stream {
  static constexpr char kKind[] = "stream";

  Context* context = nullptr;
  int priority = 0;
  std::shared_ptr<Task> last;
  bool is_capturing = false;
  std::vector<Work> captured;

  /// Queues the work, or captures it.
  void add(Work work, std::shared_ptr<Task> also_after = nullptr);

  /// Blocks until the stream's work so far is done.
  void synchronize() const;
};

using Streams = Table<cu::Stream, Stream>;

/// Looks up a stream, whose context must be the current one.
std::shared_ptr<Stream> stream_at(cu::Stream handle);

using Callback = void (*)(void*);

Work host_function_work(Callback function, void* argument);

}  // namespace fake_cuda
