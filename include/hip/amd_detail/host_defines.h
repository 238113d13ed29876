// A private header of ROCm that programs name.
#pragma once

#include <hip/detail/host_defines.h>
