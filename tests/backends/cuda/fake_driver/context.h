// The fake driver's contexts, and the checks that an object is used in the context that owns it.
#pragma once

#include <set>

#include "device.h"

namespace fake_cuda {

/// A context is never freed, so that other objects can point to it.
struct Context {
  cu::Device gpu = 0;
  bool is_destroyed = false;
  Result fault = Result::success;
  std::set<const Context*> peers;                        // Whose memory it can reach.
  std::array<size_t, 3> limits{1024, 1 << 20, 8 << 20};  // By cu::Limit.
  std::array<bool, 3> limit_is_fixed{};

  /// Fails the call with the context's fault, if it has one.
  void check() const { need(fault == Result::success, fault); }
};

Context& context_at(cu::Context handle);

/// Returns the current context. Having none breaks a rule, and a fault in the context fails the call.
Context& current_context();

/// Checks that an object's context is the current one. A fault in the context fails the call.
void use_in(const Context* owner, const char* kind);

/// Looks a handle up, for use in the current context.
template <class Table>
auto use(auto handle) {
  auto object = Table::get(handle);
  use_in(object->context, object->kKind);
  return object;
}

void fault_current_context(Result fault);

}  // namespace fake_cuda
