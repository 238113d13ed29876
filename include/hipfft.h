// Where hipFFT kept its header before ROCm 5.2.
#pragma once

#include <hipfft/hipfft.h>
