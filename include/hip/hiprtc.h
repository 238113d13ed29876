// hipRTC: compiling kernels at run time. It is part of libheddle_hip, and runs the prefix's hipcc.
#pragma once

#include <hip/detail/api_macros.h>
#include <hip/detail/link_types.h>
#include <stdlib.h>

typedef enum hiprtcResult {
  HIPRTC_SUCCESS = 0,
  HIPRTC_ERROR_OUT_OF_MEMORY = 1,
  HIPRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
  HIPRTC_ERROR_INVALID_INPUT = 3,
  HIPRTC_ERROR_INVALID_PROGRAM = 4,
  HIPRTC_ERROR_INVALID_OPTION = 5,
  HIPRTC_ERROR_COMPILATION = 6,
  HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
  HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
  HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9,
  HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
  HIPRTC_ERROR_INTERNAL_ERROR = 11,
  HIPRTC_ERROR_LINKING = 100,
} hiprtcResult;

typedef struct _hiprtcProgram* hiprtcProgram;
typedef struct ihiprtcLinkState* hiprtcLinkState;

#define hiprtcJIT_option hipJitOption
#define HIPRTC_JIT_MAX_REGISTERS hipJitOptionMaxRegisters
#define HIPRTC_JIT_THREADS_PER_BLOCK hipJitOptionThreadsPerBlock
#define HIPRTC_JIT_WALL_TIME hipJitOptionWallTime
#define HIPRTC_JIT_INFO_LOG_BUFFER hipJitOptionInfoLogBuffer
#define HIPRTC_JIT_INFO_LOG_BUFFER_SIZE_BYTES hipJitOptionInfoLogBufferSizeBytes
#define HIPRTC_JIT_ERROR_LOG_BUFFER hipJitOptionErrorLogBuffer
#define HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES hipJitOptionErrorLogBufferSizeBytes
#define HIPRTC_JIT_OPTIMIZATION_LEVEL hipJitOptionOptimizationLevel
#define HIPRTC_JIT_TARGET_FROM_HIPCONTEXT hipJitOptionTargetFromContext
#define HIPRTC_JIT_TARGET hipJitOptionTarget
#define HIPRTC_JIT_FALLBACK_STRATEGY hipJitOptionFallbackStrategy
#define HIPRTC_JIT_GENERATE_DEBUG_INFO hipJitOptionGenerateDebugInfo
#define HIPRTC_JIT_LOG_VERBOSE hipJitOptionLogVerbose
#define HIPRTC_JIT_GENERATE_LINE_INFO hipJitOptionGenerateLineInfo
#define HIPRTC_JIT_CACHE_MODE hipJitOptionCacheMode
#define HIPRTC_JIT_NEW_SM3X_OPT hipJitOptionSm3xOpt
#define HIPRTC_JIT_FAST_COMPILE hipJitOptionFastCompile
#define HIPRTC_JIT_GLOBAL_SYMBOL_NAMES hipJitOptionGlobalSymbolNames
#define HIPRTC_JIT_GLOBAL_SYMBOL_ADDRESS hipJitOptionGlobalSymbolAddresses
#define HIPRTC_JIT_GLOBAL_SYMBOL_COUNT hipJitOptionGlobalSymbolCount
#define HIPRTC_JIT_LTO hipJitOptionLto
#define HIPRTC_JIT_FTZ hipJitOptionFtz
#define HIPRTC_JIT_PREC_DIV hipJitOptionPrecDiv
#define HIPRTC_JIT_PREC_SQRT hipJitOptionPrecSqrt
#define HIPRTC_JIT_FMA hipJitOptionFma
#define HIPRTC_JIT_POSITION_INDEPENDENT_CODE hipJitOptionPositionIndependentCode
#define HIPRTC_JIT_MIN_CTA_PER_SM hipJitOptionMinCTAPerSM
#define HIPRTC_JIT_MAX_THREADS_PER_BLOCK hipJitOptionMaxThreadsPerBlock
#define HIPRTC_JIT_OVERRIDE_DIRECT_VALUES hipJitOptionOverrideDirectiveValues
#define HIPRTC_JIT_NUM_OPTIONS hipJitOptionNumOptions
#define HIPRTC_JIT_IR_TO_ISA_OPT_EXT hipJitOptionIRtoISAOptExt
#define HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT hipJitOptionIRtoISAOptCountExt

#define hiprtcJITInputType hipJitInputType
#define HIPRTC_JIT_INPUT_CUBIN hipJitInputCubin
#define HIPRTC_JIT_INPUT_PTX hipJitInputPtx
#define HIPRTC_JIT_INPUT_FATBINARY hipJitInputFatBinary
#define HIPRTC_JIT_INPUT_OBJECT hipJitInputObject
#define HIPRTC_JIT_INPUT_LIBRARY hipJitInputLibrary
#define HIPRTC_JIT_INPUT_NVVM hipJitInputNvvm
#define HIPRTC_JIT_INPUT_LLVM_BITCODE hipJitInputLLVMBitcode
#define HIPRTC_JIT_INPUT_LLVM_BUNDLED_BITCODE hipJitInputLLVMBundledBitcode
#define HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE hipJitInputLLVMArchivesOfBundledBitcode
#define HIPRTC_JIT_INPUT_SPIRV hipJitInputSpirv
#define HIPRTC_JIT_NUM_LEGACY_INPUT_TYPES hipJitNumLegacyInputTypes
#define HIPRTC_JIT_NUM_INPUT_TYPES hipJitNumInputTypes

__HEDDLE_API const char* hiprtcGetErrorString(hiprtcResult result);
__HEDDLE_API hiprtcResult hiprtcVersion(int* major, int* minor);

/// `#include "NAME"` finds a header by its entry in `header_names`, a relative path that may not lead outside with
/// "..".
__HEDDLE_API hiprtcResult hiprtcCreateProgram(hiprtcProgram* program, const char* source, const char* name,
                                              int header_count, const char* const* headers,
                                              const char* const* header_names);
__HEDDLE_API hiprtcResult hiprtcDestroyProgram(hiprtcProgram* program);
/// `expression` is the address of a kernel or variable, whose template is then instantiated. Call this before
/// compiling.
__HEDDLE_API hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char* expression);
/// The options are hipcc's.
__HEDDLE_API hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int option_count, const char* const* options);
/// The mangled name is valid until the program is destroyed or compiled again.
__HEDDLE_API hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char* expression, const char** name);
/// The size includes the terminating null character, unless the log is empty.
__HEDDLE_API hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, size_t* bytes);
__HEDDLE_API hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char* log);
// The code and the bitcode are the same thing: a module that can be loaded or linked.
__HEDDLE_API hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, size_t* bytes);
__HEDDLE_API hiprtcResult hiprtcGetCode(hiprtcProgram program, char* code);
__HEDDLE_API hiprtcResult hiprtcGetBitcodeSize(hiprtcProgram program, size_t* bytes);
__HEDDLE_API hiprtcResult hiprtcGetBitcode(hiprtcProgram program, char* code);

__HEDDLE_API hiprtcResult hiprtcLinkCreate(unsigned int option_count, hipJitOption* options, void** values,
                                           hiprtcLinkState* link);
__HEDDLE_API hiprtcResult hiprtcLinkAddData(hiprtcLinkState link, hipJitInputType type, void* image, size_t bytes,
                                            const char* name, unsigned int option_count, hipJitOption* options,
                                            void** values);
__HEDDLE_API hiprtcResult hiprtcLinkAddFile(hiprtcLinkState link, hipJitInputType type, const char* path,
                                            unsigned int option_count, hipJitOption* options, void** values);
__HEDDLE_API hiprtcResult hiprtcLinkComplete(hiprtcLinkState link, void** image, size_t* bytes);
__HEDDLE_API hiprtcResult hiprtcLinkDestroy(hiprtcLinkState link);
