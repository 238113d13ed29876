// Work that a device's own back end cannot do as it stands, and the host calls that take its place.
#pragma once

#include "core/queue/command.h"
#include "core/queue/fence.h"

namespace heddle {

/// The device whose memory or image the command needs and `device` cannot reach by itself, or null.
Device* foreign_device(const Command& command, const Device& device);

/// For a command that has a foreign device. A failure becomes a fault of `device`.
Command across_back_ends(Command command, Device& device);

/// Waits for another back end's fence. Its fault becomes one of `device`.
Command wait_across_back_ends(std::shared_ptr<Fence> fence, Device& device);

/// Whether the command is Words, for a device whose memory is the host's. Its back end gets words_on_host instead.
bool needs_words_on_host(const Command& command, const Device& device);
Command words_on_host(const Command& command);

}  // namespace heddle
