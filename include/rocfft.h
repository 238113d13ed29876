// Where rocFFT kept its header before ROCm 5.2.
#pragma once

#include <rocfft/rocfft.h>
