// Where rocBLAS kept its header before ROCm 5.2.
#pragma once

#include <rocblas/rocblas.h>
