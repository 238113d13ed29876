// What makes the library an adapter for Intel's loader.
#pragma once

#include "core/handle_table.h"

namespace heddle::ur {

/// A value never issued before. It is the address of a pointer to the dispatch tables, which is how that loader finds
/// a handle's adapter, and it stays readable for good.
Handle issue_readable_handle();

}  // namespace heddle::ur
