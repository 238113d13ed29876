#include "frontends/hip/runtime/library_access.h"

#include "frontends/hip/stream/stream.h"

using namespace heddle::hip;

hipError_t __heddle_on_stream(const char* name, hipStream_t stream, const std::function<void(heddle::Queue&)>& body) {
  return api([&] { body(*find_queue(stream)); }, name);
}
