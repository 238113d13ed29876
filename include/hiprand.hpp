// Where hipRAND kept this header before ROCm 5.2.
#pragma once

#include <hiprand/hiprand.hpp>
