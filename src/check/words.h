#pragma once

#include "core/backend/device.h"

namespace heddle::check {

/// Converts a word operation to a command that the checker can track. A wait on device memory polls with copies, which
/// order it after the write that it saw.
Command in_checked_terms(const WordOperation& operation, backend::Device& device);

}  // namespace heddle::check
