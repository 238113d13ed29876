#include "backends/cuda/host_calls.h"

#include <pthread.h>

#include <atomic>
#include <memory>
#include <span>

namespace heddle::cuda {
namespace {

constexpr size_t kGatesAtOnce = 1024;

}  // namespace

struct HostCalls::Call {
  HostCalls& owner;
  uint32_t* gate;
  std::function<void()> function;

  static void start(void* call) {
    pthread_t thread{};
    if (pthread_create(&thread, nullptr, run, call) == 0) {
      pthread_detach(thread);
    } else {
      run(call);
    }
  }

  // The function is destroyed last: what it owns may wait for the stream when it is freed.
  static void* run(void* address) {
    const std::unique_ptr<Call> call(static_cast<Call*>(address));
    call->function();
    std::atomic_ref(*call->gate).fetch_add(1);
    call->owner.return_gate(call->gate);
    return nullptr;
  }
};

// A gate only counts up, so it may serve another call before the GPU has looked at it.
uint32_t* HostCalls::take_gate() {
  const std::lock_guard lock(mutex_);
  if (free_gates_.empty()) {
    auto* gates = static_cast<uint32_t*>(
        context_.get(cu::cuMemHostAlloc, kGatesAtOnce * sizeof(uint32_t), cu::kHostPortableAndMapped));
    for (uint32_t& gate : std::span(gates, kGatesAtOnce)) free_gates_.push_back(&(gate = 0));
  }
  uint32_t* gate = free_gates_.back();
  free_gates_.pop_back();
  return gate;
}

void HostCalls::return_gate(uint32_t* gate) {
  const std::lock_guard lock(mutex_);
  free_gates_.push_back(gate);
}

void HostCalls::enqueue(cu::Stream stream, std::function<void()> function) {
  uint32_t* gate = take_gate();
  const uint32_t opened = std::atomic_ref(*gate).load() + 1;
  auto* call = new Call{*this, gate, std::move(function)};
  const cu::Result result = context_.attempt(cu::cuLaunchHostFunc, stream, &Call::start, call);
  if (result != cu::Result::success) {
    delete call;
    return_gate(gate);
  }
  context_.check(cu::cuLaunchHostFunc.name, result);
  context_.call(cu::cuStreamWaitValue32, stream, gate, opened, cu::kWaitUntilAtLeast);
}

}  // namespace heddle::cuda
