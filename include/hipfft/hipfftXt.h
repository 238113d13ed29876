// hipFFT's extensions: plans with explicit data types, which include half precision, and callbacks.
#ifndef HIPFFTXT_H_
#define HIPFFTXT_H_

#include <hipfft/hipfft.h>
#include <hipfft/hiplibxt.h>

__HEDDLE_API hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                               long long istride, long long idist, hipDataType inputType,
                                               long long* onembed, long long ostride, long long odist,
                                               hipDataType outputType, long long batch, size_t* workSize,
                                               hipDataType executionType);
__HEDDLE_API hipfftResult hipfftXtGetSizeMany(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                              long long istride, long long idist, hipDataType inputType,
                                              long long* onembed, long long ostride, long long odist,
                                              hipDataType outputType, long long batch, size_t* workSize,
                                              hipDataType executionType);
__HEDDLE_API hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output, int direction);

// A callback is a device function that reads each element of the input, or writes each element of the output.
typedef enum hipfftXtCallbackType_t {
  HIPFFT_CB_LD_COMPLEX = 0,
  HIPFFT_CB_LD_COMPLEX_DOUBLE = 1,
  HIPFFT_CB_LD_REAL = 2,
  HIPFFT_CB_LD_REAL_DOUBLE = 3,
  HIPFFT_CB_ST_COMPLEX = 4,
  HIPFFT_CB_ST_COMPLEX_DOUBLE = 5,
  HIPFFT_CB_ST_REAL = 6,
  HIPFFT_CB_ST_REAL_DOUBLE = 7,
  HIPFFT_CB_UNDEFINED = 8
} hipfftXtCallbackType;

#define HEDDLE_FFT_CALLBACKS(letter, T)                                                                        \
  typedef T (*hipfftCallbackLoad##letter)(void* dataIn, size_t offset, void* callerInfo, void* sharedPointer); \
  typedef void (*hipfftCallbackStore##letter)(void* dataOut, size_t offset, T element, void* callerInfo,       \
                                              void* sharedPointer);
HEDDLE_FFT_CALLBACKS(C, hipfftComplex)
HEDDLE_FFT_CALLBACKS(Z, hipfftDoubleComplex)
HEDDLE_FFT_CALLBACKS(R, hipfftReal)
HEDDLE_FFT_CALLBACKS(D, hipfftDoubleReal)
#undef HEDDLE_FFT_CALLBACKS

__HEDDLE_API hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** callbacks, hipfftXtCallbackType cbtype,
                                              void** callbackData);
__HEDDLE_API hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType cbtype);
__HEDDLE_API hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan, hipfftXtCallbackType cbtype,
                                                        size_t sharedSize);

// Plans that span several devices. Each of these functions returns HIPFFT_NOT_SUPPORTED.
typedef enum hipfftXtSubFormat_t {
  HIPFFT_XT_FORMAT_INPUT = 0,
  HIPFFT_XT_FORMAT_OUTPUT = 1,
  HIPFFT_XT_FORMAT_INPLACE = 2,
  HIPFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
  HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
  HIPFFT_FORMAT_UNDEFINED = 5
} hipfftXtSubFormat;

__HEDDLE_API hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int* gpus);
__HEDDLE_API hipfftResult hipfftXtMalloc(hipfftHandle plan, hipLibXtDesc** desc, hipfftXtSubFormat format);
__HEDDLE_API hipfftResult hipfftXtMemcpy(hipfftHandle plan, void* dest, void* src, hipfftXtCopyType type);
__HEDDLE_API hipfftResult hipfftXtFree(hipLibXtDesc* desc);
__HEDDLE_API hipfftResult hipfftXtExecDescriptor(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                                 int direction);
__HEDDLE_API hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                                    int direction);
__HEDDLE_API hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output,
                                                    int direction);
__HEDDLE_API hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output);
__HEDDLE_API hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output);
__HEDDLE_API hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output);
__HEDDLE_API hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle plan, hipLibXtDesc* input, hipLibXtDesc* output);

#endif
