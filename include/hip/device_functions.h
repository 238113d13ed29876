// An older name for the kernel language's intrinsics.
#pragma once

#include <hip/hip_runtime.h>
