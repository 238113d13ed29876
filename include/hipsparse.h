// Where hipSPARSE kept its header before ROCm 5.2.
#pragma once

#include <hipsparse/hipsparse.h>
