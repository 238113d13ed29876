#pragma once

#include "core/memory/transfer.h"

namespace heddle::cpu {

class Workers;

/// Both places are memory that the host can address. Large boxes are spread over the workers.
void run_copy(const Copy& copy, Workers& workers);
void run_fill(const Fill& fill, Workers& workers);

}  // namespace heddle::cpu
