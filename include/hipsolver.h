// Where hipSOLVER kept its header before ROCm 5.2.
#pragma once

#include <hipsolver/hipsolver.h>
