#include "frontends/hip/runtime/library_access.h"

#include "frontends/hip/stream/stream.h"

using namespace heddle::hip;

void __heddle_find_queue(hipStream_t stream, std::shared_ptr<heddle::Queue>& queue) {
  try {
    prepare_call();
    queue = find_queue(stream);
  } catch (const Refusal&) {
    throw heddle::Error(heddle::Status::invalid_handle, "there is no such stream");
  }
}

void __heddle_explain(const heddle::Error& error) { explain(error); }
