// Where rocSOLVER kept its header before ROCm 5.2.
#pragma once

#include <rocsolver/rocsolver.h>
