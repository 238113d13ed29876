// The release of ROCm whose interface Heddle offers. It is the same as HIP's.
#ifndef _ROCM_VERSION_H_
#define _ROCM_VERSION_H_

// These are spelt out, because build scripts search this file for them.
#define ROCM_VERSION_MAJOR 7
#define ROCM_VERSION_MINOR 0
#define ROCM_VERSION_PATCH 0
#define ROCM_BUILD_INFO "7.0.0.0-heddle"

typedef enum {
  VerSuccess = 0,
  VerIncorrectParameters,
  VerMemoryAllocationFailed,
  VerValuesNotDefined,
  VerErrorMAX
} VerErrors;

#ifdef __cplusplus
extern "C" {
#endif

__attribute__((visibility("default"))) VerErrors getROCmVersion(unsigned int* major, unsigned int* minor,
                                                                unsigned int* patch);

/// Prints ROCM_BUILD_INFO to the standard output.
__attribute__((visibility("default"))) VerErrors printBuildInfo(void);

#ifdef __cplusplus
}
#endif

#endif
