// The generic interface's routines that have a dense operand.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseAxpby(hipsparseHandle_t handle, const void* alpha, hipsparseConstSpVecDescr_t x,
                                              const void* beta, hipsparseDnVecDescr_t y);
__HEDDLE_API hipsparseStatus_t hipsparseGather(hipsparseHandle_t handle, hipsparseConstDnVecDescr_t y,
                                               hipsparseSpVecDescr_t x);
__HEDDLE_API hipsparseStatus_t hipsparseScatter(hipsparseHandle_t handle, hipsparseConstSpVecDescr_t x,
                                                hipsparseDnVecDescr_t y);
__HEDDLE_API hipsparseStatus_t hipsparseRot(hipsparseHandle_t handle, const void* c, const void* s,
                                            hipsparseSpVecDescr_t x, hipsparseDnVecDescr_t y);
__HEDDLE_API hipsparseStatus_t hipsparseSpVV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans,
                                                        hipsparseConstSpVecDescr_t x, hipsparseConstDnVecDescr_t y,
                                                        void* result, hipDataType compute_type, size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseSpVV(hipsparseHandle_t handle, hipsparseOperation_t trans,
                                             hipsparseConstSpVecDescr_t x, hipsparseConstDnVecDescr_t y, void* result,
                                             hipDataType compute_type, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSpMV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans,
                                                        const void* alpha, hipsparseConstSpMatDescr_t a,
                                                        hipsparseConstDnVecDescr_t x, const void* beta,
                                                        hipsparseDnVecDescr_t y, hipDataType compute_type,
                                                        hipsparseSpMVAlg_t alg, size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseSpMV_preprocess(hipsparseHandle_t handle, hipsparseOperation_t trans,
                                                        const void* alpha, hipsparseConstSpMatDescr_t a,
                                                        hipsparseConstDnVecDescr_t x, const void* beta,
                                                        hipsparseDnVecDescr_t y, hipDataType compute_type,
                                                        hipsparseSpMVAlg_t alg, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSpMV(hipsparseHandle_t handle, hipsparseOperation_t trans, const void* alpha,
                                             hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x,
                                             const void* beta, hipsparseDnVecDescr_t y, hipDataType compute_type,
                                             hipsparseSpMVAlg_t alg, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSpMM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                        hipsparseOperation_t trans_b, const void* alpha,
                                                        hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                                        const void* beta, hipsparseDnMatDescr_t c,
                                                        hipDataType compute_type, hipsparseSpMMAlg_t alg,
                                                        size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseSpMM_preprocess(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                        hipsparseOperation_t trans_b, const void* alpha,
                                                        hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                                        const void* beta, hipsparseDnMatDescr_t c,
                                                        hipDataType compute_type, hipsparseSpMMAlg_t alg, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSpMM(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                             hipsparseOperation_t trans_b, const void* alpha,
                                             hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                             const void* beta, hipsparseDnMatDescr_t c, hipDataType compute_type,
                                             hipsparseSpMMAlg_t alg, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSDDMM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                         hipsparseOperation_t trans_b, const void* alpha,
                                                         hipsparseConstDnMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                                         const void* beta, hipsparseSpMatDescr_t c,
                                                         hipDataType compute_type, hipsparseSDDMMAlg_t alg,
                                                         size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseSDDMM_preprocess(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                         hipsparseOperation_t trans_b, const void* alpha,
                                                         hipsparseConstDnMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                                         const void* beta, hipsparseSpMatDescr_t c,
                                                         hipDataType compute_type, hipsparseSDDMMAlg_t alg,
                                                         void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSDDMM(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                              hipsparseOperation_t trans_b, const void* alpha,
                                              hipsparseConstDnMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                              const void* beta, hipsparseSpMatDescr_t c, hipDataType compute_type,
                                              hipsparseSDDMMAlg_t alg, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSpSV_createDescr(hipsparseSpSVDescr_t* descr);
__HEDDLE_API hipsparseStatus_t hipsparseSpSM_createDescr(hipsparseSpSMDescr_t* descr);
__HEDDLE_API hipsparseStatus_t hipsparseSpSV_destroyDescr(hipsparseSpSVDescr_t descr);
__HEDDLE_API hipsparseStatus_t hipsparseSpSM_destroyDescr(hipsparseSpSMDescr_t descr);
__HEDDLE_API hipsparseStatus_t hipsparseSpSV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans,
                                                        const void* alpha, hipsparseConstSpMatDescr_t a,
                                                        hipsparseConstDnVecDescr_t x, hipsparseDnVecDescr_t y,
                                                        hipDataType compute_type, hipsparseSpSVAlg_t alg,
                                                        hipsparseSpSVDescr_t info, size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseSpSV_analysis(hipsparseHandle_t handle, hipsparseOperation_t trans,
                                                      const void* alpha, hipsparseConstSpMatDescr_t a,
                                                      hipsparseConstDnVecDescr_t x, hipsparseDnVecDescr_t y,
                                                      hipDataType compute_type, hipsparseSpSVAlg_t alg,
                                                      hipsparseSpSVDescr_t info, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSpSV_solve(hipsparseHandle_t handle, hipsparseOperation_t trans,
                                                   const void* alpha, hipsparseConstSpMatDescr_t a,
                                                   hipsparseConstDnVecDescr_t x, hipsparseDnVecDescr_t y,
                                                   hipDataType compute_type, hipsparseSpSVAlg_t alg,
                                                   hipsparseSpSVDescr_t info);
__HEDDLE_API hipsparseStatus_t hipsparseSpSM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                        hipsparseOperation_t trans_b, const void* alpha,
                                                        hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                                        hipsparseDnMatDescr_t c, hipDataType compute_type,
                                                        hipsparseSpSMAlg_t alg, hipsparseSpSMDescr_t info,
                                                        size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseSpSM_analysis(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                      hipsparseOperation_t trans_b, const void* alpha,
                                                      hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                                      hipsparseDnMatDescr_t c, hipDataType compute_type,
                                                      hipsparseSpSMAlg_t alg, hipsparseSpSMDescr_t info, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSpSM_solve(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                   hipsparseOperation_t trans_b, const void* alpha,
                                                   hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                                   hipsparseDnMatDescr_t c, hipDataType compute_type,
                                                   hipsparseSpSMAlg_t alg, hipsparseSpSMDescr_t info, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseSparseToDense_bufferSize(hipsparseHandle_t handle, hipsparseConstSpMatDescr_t a,
                                                                 hipsparseDnMatDescr_t b,
                                                                 hipsparseSparseToDenseAlg_t alg, size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseSparseToDense(hipsparseHandle_t handle, hipsparseConstSpMatDescr_t a,
                                                      hipsparseDnMatDescr_t b, hipsparseSparseToDenseAlg_t alg,
                                                      void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseDenseToSparse_bufferSize(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t a,
                                                                 hipsparseSpMatDescr_t b,
                                                                 hipsparseDenseToSparseAlg_t alg, size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseDenseToSparse_analysis(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t a,
                                                               hipsparseSpMatDescr_t b, hipsparseDenseToSparseAlg_t alg,
                                                               void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseDenseToSparse_convert(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t a,
                                                              hipsparseSpMatDescr_t b, hipsparseDenseToSparseAlg_t alg,
                                                              void* buffer);
