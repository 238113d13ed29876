// Where rocRAND kept this header before ROCm 5.2.
#pragma once

#include <rocrand/rocrand_kernel.h>
