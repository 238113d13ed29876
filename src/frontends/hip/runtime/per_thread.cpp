// The _spt variants that files built with -fgpu-default-stream=per-thread link to.
// It includes the C declarations alone, since an overloaded name has no one type.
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

// An indirect function gives a template's instance a C name, with no need to spell out its parameters again.
#undef __HEDDLE_STREAMED
#define __HEDDLE_STREAMED(name)                                                                     \
  extern "C" decltype(name)* resolve_##name() { return heddle::hip::PerThreadVariant<name>::call; } \
  __HEDDLE_API decltype(name) name##_spt __attribute__((ifunc("resolve_" #name)));

#include "streamed_functions.inc"
