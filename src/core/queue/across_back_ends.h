// Turns commands that a device's own back end cannot run, such as a copy from another back end's memory, into host
// calls.
#pragma once

#include "core/queue/command.h"
#include "core/queue/fence.h"

namespace heddle {

/// The other device whose memory or image the command needs, if `device` cannot reach it. Otherwise null.
Device* foreign_device(const Command& command, const Device& device);

/// Wraps a command that has a foreign_device in a host call, which runs it on a device that can and waits for it. A
/// failure becomes a fault of `device`.
Command across_back_ends(Command command, Device& device);

/// Returns a host call that waits for another back end's fence. If the wait throws, that becomes a fault of `device`.
Command wait_across_back_ends(std::shared_ptr<Fence> fence, Device& device);

/// Whether the command is Words, for a device whose memory is the host's. Its back end gets words_on_host instead.
bool needs_words_on_host(const Command& command, const Device& device);
Command words_on_host(const Command& command);

}  // namespace heddle
