// Handles that are readable addresses. Intel's loader finds a handle's adapter by dereferencing the handle, and expects
// a pointer to the adapter's dispatch tables there.
#pragma once

#include "core/handle_table.h"

namespace heddle::ur {

/// Must be called before the first handle is issued. The library does so when it is loaded.
void set_dispatch_tables(const void* tables);

/// A handle that was never issued before. It is the address of a pointer to the tables, and always stays readable.
Handle issue_readable_handle();

}  // namespace heddle::ur
