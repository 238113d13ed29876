// A private header of ROCm that programs name.
#pragma once

#include <hip/hip_complex.h>
