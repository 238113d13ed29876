// An older name for the kernel language's maths functions.
#pragma once

#include <hip/hip_runtime.h>
