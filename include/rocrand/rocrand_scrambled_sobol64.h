// One header has the whole device interface.
#pragma once

#include <rocrand/rocrand_kernel.h>
