// Intel's loader finds a handle's adapter by reading a pointer to the dispatch tables from the handle's address.
#pragma once

#include "core/handle_table.h"

namespace heddle::ur {

/// It is called when the library is loaded.
void set_dispatch_tables(const void* tables);

/// A value never issued before. It is the address of a pointer to those tables, and it stays readable for good.
Handle issue_readable_handle();

}  // namespace heddle::ur
