// Tells a program where ROCm, here Heddle, is installed.
#ifndef _ROCM_GETPATH_H_
#define _ROCM_GETPATH_H_

typedef enum {
  PathSuccess = 0,
  PathWindowsNotSet = -993,
  PathIncorrecPararmeters = -994,
  PathValuesNotDefined = -995,
  PathValuesTooLong = -996,
  PathFailedToGetBase = -997,
  PathLinuxRuntimeErrors = -998,
  PathErrorMAX = -999
} PathErrors_t;

#ifdef __cplusplus
extern "C" {
#endif

/// The path ends with a slash, and the caller must free it. `bytes` gets its length.
__attribute__((visibility("default"))) PathErrors_t getROCmInstallPath(char** path, unsigned int* bytes);

#ifdef __cplusplus
}
#endif

#endif
