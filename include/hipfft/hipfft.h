// hipFFT: Fourier transforms of device memory, in a stream's order. Link with -lhipfft.
// Lengths are given slowest first, as for a C array. No transform is normalised.
#ifndef HIPFFT_H_
#define HIPFFT_H_

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <hipfft/hipfft-version.h>

typedef enum hipfftResult_t {
  HIPFFT_SUCCESS = 0,
  HIPFFT_INVALID_PLAN = 1,
  HIPFFT_ALLOC_FAILED = 2,
  HIPFFT_INVALID_TYPE = 3,
  HIPFFT_INVALID_VALUE = 4,
  HIPFFT_INTERNAL_ERROR = 5,
  HIPFFT_EXEC_FAILED = 6,
  HIPFFT_SETUP_FAILED = 7,
  HIPFFT_INVALID_SIZE = 8,
  HIPFFT_UNALIGNED_DATA = 9,
  HIPFFT_INCOMPLETE_PARAMETER_LIST = 10,
  HIPFFT_INVALID_DEVICE = 11,
  HIPFFT_PARSE_ERROR = 12,
  HIPFFT_NO_WORKSPACE = 13,
  HIPFFT_NOT_IMPLEMENTED = 14,
  HIPFFT_NOT_SUPPORTED = 16
} hipfftResult;

typedef enum hipfftType_t {
  HIPFFT_R2C = 0x2a,
  HIPFFT_C2R = 0x2c,
  HIPFFT_C2C = 0x29,
  HIPFFT_D2Z = 0x6a,
  HIPFFT_Z2D = 0x6c,
  HIPFFT_Z2Z = 0x69
} hipfftType;

typedef enum hipfftLibraryPropertyType_t {
  HIPFFT_MAJOR_VERSION,
  HIPFFT_MINOR_VERSION,
  HIPFFT_PATCH_LEVEL
} hipfftLibraryPropertyType;

// The sign of the exponent.
#define HIPFFT_FORWARD (-1)
#define HIPFFT_BACKWARD 1

typedef struct hipfftHandle_t* hipfftHandle;
typedef hipComplex hipfftComplex;
typedef hipDoubleComplex hipfftDoubleComplex;
typedef float hipfftReal;
typedef double hipfftDoubleReal;

__HEDDLE_API hipfftResult hipfftGetVersion(int* version);
__HEDDLE_API hipfftResult hipfftGetProperty(hipfftLibraryPropertyType type, int* value);

// These make a handle and its plan in one step. With null for both `inembed` and `onembed` the data is packed, and the
// strides and distances are ignored.
__HEDDLE_API hipfftResult hipfftPlan1d(hipfftHandle* plan, int nx, hipfftType type, int batch);
__HEDDLE_API hipfftResult hipfftPlan2d(hipfftHandle* plan, int nx, int ny, hipfftType type);
__HEDDLE_API hipfftResult hipfftPlan3d(hipfftHandle* plan, int nx, int ny, int nz, hipfftType type);
__HEDDLE_API hipfftResult hipfftPlanMany(hipfftHandle* plan, int rank, int* n, int* inembed, int istride, int idist,
                                         int* onembed, int ostride, int odist, hipfftType type, int batch);
__HEDDLE_API hipfftResult hipfftDestroy(hipfftHandle plan);

// In two steps, so that options can be set in between.
__HEDDLE_API hipfftResult hipfftCreate(hipfftHandle* plan);
__HEDDLE_API hipfftResult hipfftExtPlanScaleFactor(hipfftHandle plan, double scalefactor);
__HEDDLE_API hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int autoAllocate);
__HEDDLE_API hipfftResult hipfftMakePlan1d(hipfftHandle plan, int nx, hipfftType type, int batch, size_t* workSize);
__HEDDLE_API hipfftResult hipfftMakePlan2d(hipfftHandle plan, int nx, int ny, hipfftType type, size_t* workSize);
__HEDDLE_API hipfftResult hipfftMakePlan3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type,
                                           size_t* workSize);
__HEDDLE_API hipfftResult hipfftMakePlanMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride, int idist,
                                             int* onembed, int ostride, int odist, hipfftType type, int batch,
                                             size_t* workSize);
__HEDDLE_API hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                               long long istride, long long idist, long long* onembed,
                                               long long ostride, long long odist, hipfftType type, long long batch,
                                               size_t* workSize);

// The size of the work area that a plan would need, or needs.
__HEDDLE_API hipfftResult hipfftEstimate1d(int nx, hipfftType type, int batch, size_t* workSize);
__HEDDLE_API hipfftResult hipfftEstimate2d(int nx, int ny, hipfftType type, size_t* workSize);
__HEDDLE_API hipfftResult hipfftEstimate3d(int nx, int ny, int nz, hipfftType type, size_t* workSize);
__HEDDLE_API hipfftResult hipfftEstimateMany(int rank, int* n, int* inembed, int istride, int idist, int* onembed,
                                             int ostride, int odist, hipfftType type, int batch, size_t* workSize);
__HEDDLE_API hipfftResult hipfftGetSize1d(hipfftHandle plan, int nx, hipfftType type, int batch, size_t* workSize);
__HEDDLE_API hipfftResult hipfftGetSize2d(hipfftHandle plan, int nx, int ny, hipfftType type, size_t* workSize);
__HEDDLE_API hipfftResult hipfftGetSize3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type, size_t* workSize);
__HEDDLE_API hipfftResult hipfftGetSizeMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride, int idist,
                                            int* onembed, int ostride, int odist, hipfftType type, int batch,
                                            size_t* workSize);
__HEDDLE_API hipfftResult hipfftGetSizeMany64(hipfftHandle plan, int rank, long long* n, long long* inembed,
                                              long long istride, long long idist, long long* onembed, long long ostride,
                                              long long odist, hipfftType type, long long batch, size_t* workSize);
__HEDDLE_API hipfftResult hipfftGetSize(hipfftHandle plan, size_t* workSize);

__HEDDLE_API hipfftResult hipfftSetWorkArea(hipfftHandle plan, void* workArea);
__HEDDLE_API hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream);

// A transform is in place if `idata` and `odata` are equal.
__HEDDLE_API hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex* idata, hipfftComplex* odata, int direction);
__HEDDLE_API hipfftResult hipfftExecR2C(hipfftHandle plan, hipfftReal* idata, hipfftComplex* odata);
__HEDDLE_API hipfftResult hipfftExecC2R(hipfftHandle plan, hipfftComplex* idata, hipfftReal* odata);
__HEDDLE_API hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex* idata, hipfftDoubleComplex* odata,
                                        int direction);
__HEDDLE_API hipfftResult hipfftExecD2Z(hipfftHandle plan, hipfftDoubleReal* idata, hipfftDoubleComplex* odata);
__HEDDLE_API hipfftResult hipfftExecZ2D(hipfftHandle plan, hipfftDoubleComplex* idata, hipfftDoubleReal* odata);

#endif
