// The options and input types of linking at run time.
#pragma once

#include <hip/detail/link_types.h>
