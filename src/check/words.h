#pragma once

#include "core/backend/device.h"

namespace heddle::check {

/// The same as commands that the checker follows. A wait polls with copies, and so comes after the write that it saw.
Command in_checked_terms(const WordOperation& operation, backend::Device& device);

}  // namespace heddle::check
