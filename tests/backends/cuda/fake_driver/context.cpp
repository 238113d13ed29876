// Contexts, and each thread's stack of current contexts.
#include "context.h"

#include <algorithm>

#include "tasks.h"

namespace fake_cuda {
namespace {

struct Contexts {
  std::vector<Context*> all;
  std::map<cu::Device, Context*> primary;
};

// Plain data, since exit handlers and other destructors of the thread may still call the driver.
thread_local std::array<Context*, 64> stack;
thread_local size_t depth = 0;

Context* top() { return depth == 0 ? nullptr : stack[depth - 1]; }
cu::Context handle_of(Context* context) { return reinterpret_cast<cu::Context>(context); }

void push(Context& context) {
  rule(depth < stack.size(), "each context that is pushed must be popped");
  stack[depth++] = &context;
}

Context* create(cu::Device gpu) {
  constexpr size_t kProhibited = 2;
  need(attribute(gpu, kComputeMode) != kProhibited, kDeviceUnavailable);
  count_object("context", 1);
  return lasting<Contexts>().all.emplace_back(new Context{gpu});
}

}  // namespace

Context& context_at(cu::Context handle) {
  auto* context = reinterpret_cast<Context*>(handle);
  rule(std::ranges::count(lasting<Contexts>().all, context) != 0 && !context->is_destroyed,
       "the handle must be of a live context");
  return *context;
}

Context& current_context() {
  rule(top() != nullptr, "a context must be current");
  Context& context = context_at(handle_of(top()));
  context.check();
  return context;
}

void use_in(const Context* owner, const char* kind) {
  rule(top() == owner, std::string("the context of the ") + kind + " must be current");
  current_context();
}

void fault_current_context(Result fault) {
  if (top() != nullptr) raise_fault(*top(), fault);
}

extern "C" {

Result cuDevicePrimaryCtxRetain(cu::Context* handle, cu::Device gpu) {
  return call(__func__, [&] {
    Context*& primary = lasting<Contexts>().primary[gpu];
    if (primary == nullptr) primary = create(gpu);
    *handle = handle_of(primary);
  });
}

Result cuCtxCreate_v2(cu::Context* handle, unsigned, cu::Device gpu) {
  return call(__func__, [&] {
    push(*create(gpu));
    *handle = handle_of(top());
  });
}

Result cuCtxDestroy_v2(cu::Context handle) {
  return call(__func__, [&] {
    Context& context = context_at(handle);
    context.is_destroyed = true;
    count_object("context", -1);
    if (top() == &context) --depth;
  });
}

Result cuCtxGetCurrent(cu::Context* handle) {
  return call(__func__, [&] { *handle = handle_of(top()); });
}

Result cuCtxSetCurrent(cu::Context handle) {
  return call(__func__, [&] {
    if (depth != 0) --depth;
    if (handle != nullptr) push(context_at(handle));
  });
}

Result cuCtxPushCurrent_v2(cu::Context handle) {
  return call(__func__, [&] { push(context_at(handle)); });
}

Result cuCtxPopCurrent_v2(cu::Context* handle) {
  return call(__func__, [&] {
    rule(depth != 0, "a context must be current");
    if (handle != nullptr) *handle = handle_of(top());
    --depth;
  });
}

Result cuCtxSynchronize() {
  return call(__func__, [] { wait_until_idle(current_context()); });
}

Result cuCtxGetStreamPriorityRange(int* least, int* greatest) {
  return call(__func__, [&] {
    const cu::Device gpu = current_context().gpu;
    if (least != nullptr) *least = 0;
    if (greatest != nullptr) *greatest = attribute(gpu, kStreamPriorities) != 0 ? gpu_at(gpu).greatest_priority : 0;
  });
}

Result cuCtxGetLimit(size_t* value, cu::Limit which) {
  return call(__func__, [&] { *value = current_context().limits.at(static_cast<size_t>(which)); });
}

Result cuCtxSetLimit(cu::Limit which, size_t value) {
  return call(__func__, [&] {
    constexpr size_t kMaxStackBytes = 512 << 10;
    Context& context = current_context();
    need(!context.limit_is_fixed.at(static_cast<size_t>(which)));
    need(which != cu::Limit::stack_bytes || value < kMaxStackBytes);
    need(value <= free_bytes(context.gpu), Result::out_of_memory);
    if (which == cu::Limit::stack_bytes) wait_until_idle(context);
    context.limits[static_cast<size_t>(which)] = value;
  });
}

Result cuCtxEnablePeerAccess(cu::Context handle, unsigned flags) {
  return call(__func__, [&] {
    const Context& peer = context_at(handle);
    rule(flags == 0 && &peer != &current_context(), "the flags must be 0, and the peer another context");
    need(machine().has_peer_access, kPeerAccessUnsupported);
    need(current_context().peers.insert(&peer).second, Result::peer_access_already_enabled);
  });
}

Result cuCtxDisablePeerAccess(cu::Context handle) {
  return call(__func__, [&] { need(current_context().peers.erase(&context_at(handle)) != 0, kPeerAccessNotEnabled); });
}
}

}  // namespace fake_cuda
