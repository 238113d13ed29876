// The _spt variants of the API, which files built with -fgpu-default-stream=per-thread call. This file includes only
// the C declarations, because decltype cannot be applied to a name that has C++ overloads.
#include <hip/detail/batch_copy_api.h>
#include <hip/detail/context_api.h>
#include <hip/detail/copy_api.h>
#include <hip/detail/fill_api.h>
#include <hip/detail/graph_api.h>
#include <hip/detail/launch_api.h>
#include <hip/detail/memory_api.h>
#include <hip/detail/module_api.h>
#include <hip/detail/pool_api.h>
#include <hip/detail/stream_api.h>
#include <hip/detail/stream_memory_api.h>

#include "frontends/hip/thread_state.h"

namespace heddle::hip {
namespace {

template <auto function>
struct PerThreadVariant;

template <class... Arguments, hipError_t (*function)(Arguments...)>
struct PerThreadVariant<function> {
  static hipError_t call(Arguments... arguments) {
    ThreadState& thread = this_thread();
    thread.null_stream_is_per_thread = true;
    const hipError_t code = function(arguments...);
    thread.null_stream_is_per_thread = false;
    return code;
  }
};

}  // namespace
}  // namespace heddle::hip

// Define each name_spt as a GNU indirect function (ifunc). That gives a template instance a C name without repeating
// its parameter list.
#undef __HEDDLE_STREAMED
#define __HEDDLE_STREAMED(name)                                                                     \
  extern "C" decltype(name)* resolve_##name() { return heddle::hip::PerThreadVariant<name>::call; } \
  __HEDDLE_API decltype(name) name##_spt __attribute__((ifunc("resolve_" #name)));

#include "streamed_functions.inc"
