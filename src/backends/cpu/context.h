// Switching stacks. Boost.Context's lowest layer is used because a faulting kernel's stacks are simply abandoned,
// where its fibers would be unwound.
#pragma once

#include <boost/context/detail/fcontext.hpp>
#include <cstddef>

namespace heddle::cpu {

/// A suspended stack, with its floating-point modes. It can be resumed once.
using Context = boost::context::detail::fcontext_t;

/// `Body` runs at the first switch, and must end by switching away.
template <void (*Body)()>
Context make_context(std::byte* stack_begin, std::byte* stack_end) {
  return boost::context::detail::make_fcontext(stack_end, stack_end - stack_begin,
                                               [](boost::context::detail::transfer_t from) {
                                                 *static_cast<Context*>(from.data) = from.fctx;
                                                 Body();
                                               });
}

/// Suspends the caller into `saved`, and resumes `next`.
inline void switch_context(Context& saved, Context next) {
  const auto from = boost::context::detail::jump_fcontext(next, &saved);
  *static_cast<Context*>(from.data) = from.fctx;
}

}  // namespace heddle::cpu
