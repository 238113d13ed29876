// Switching between stacks. This uses Boost.Context's low-level fcontext API, because a faulting kernel's stacks must
// simply be abandoned, and Boost's fiber class would unwind them.
#pragma once

#include <boost/context/detail/fcontext.hpp>
#include <cstddef>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace heddle::cpu {

/// Tells AddressSanitizer which stack is running. In other builds its methods do nothing.
struct StackBounds {
  const void* bottom = nullptr;
  size_t size = 0;

  /// Makes these the current bounds, and returns the previous ones.
  StackBounds announce() const {
    StackBounds before;
#ifdef __SANITIZE_ADDRESS__
    void* fake_stack = nullptr;  // ASan keeps locals on a fake stack, which it destroys unless it is saved here.
    __sanitizer_start_switch_fiber(&fake_stack, bottom, size);
    __sanitizer_finish_switch_fiber(fake_stack, &before.bottom, &before.size);
#endif
    return before;
  }

  /// Announces a new stack whose top is the caller's frame.
  static void announce_new() {
#ifdef __SANITIZE_ADDRESS__
    constexpr size_t kMostBytes = 32 << 20;
    const auto* top = static_cast<const std::byte*>(__builtin_frame_address(0));
    StackBounds{top - kMostBytes, kMostBytes}.announce();
#endif
  }
};

/// A suspended stack, with its floating-point modes. It can be resumed once.
using Context = boost::context::detail::fcontext_t;

/// `Body` runs at the first switch, and must end by switching away.
template <void (*Body)()>
Context make_context(std::byte* stack_begin, std::byte* stack_end) {
#ifdef __SANITIZE_ADDRESS__
  constexpr size_t kMarkedBytes = 32 << 10;  // The frames of an abandoned context may have left this much poisoned.
  __asan_unpoison_memory_region(stack_end - kMarkedBytes, kMarkedBytes);
#endif
  return boost::context::detail::make_fcontext(stack_end, stack_end - stack_begin,
                                               [](boost::context::detail::transfer_t from) {
                                                 *static_cast<Context*>(from.data) = from.fctx;
                                                 StackBounds::announce_new();
                                                 Body();
                                               });
}

/// Suspends the caller into `saved`, and resumes `next`.
inline void switch_context(Context& saved, Context next) {
  const StackBounds own = StackBounds{}.announce();
  const auto from = boost::context::detail::jump_fcontext(next, &saved);
  own.announce();
  *static_cast<Context*>(from.data) = from.fctx;
}

}  // namespace heddle::cpu
