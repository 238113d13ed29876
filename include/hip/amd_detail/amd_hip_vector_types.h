// A private header of ROCm that programs name.
#pragma once

#include <hip/hip_vector_types.h>
