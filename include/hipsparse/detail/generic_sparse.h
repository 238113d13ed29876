// The generic interface's routines whose operands are all sparse.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseSpGEMM_createDescr(hipsparseSpGEMMDescr_t* descr);
__HEDDLE_API hipsparseStatus_t hipsparseSpGEMM_destroyDescr(hipsparseSpGEMMDescr_t descr);
__HEDDLE_API hipsparseStatus_t hipsparseSpGEMM_workEstimation(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                              hipsparseOperation_t trans_b, const void* alpha,
                                                              hipsparseConstSpMatDescr_t a,
                                                              hipsparseConstSpMatDescr_t b, const void* beta,
                                                              hipsparseSpMatDescr_t c, hipDataType compute_type,
                                                              hipsparseSpGEMMAlg_t alg, hipsparseSpGEMMDescr_t info,
                                                              size_t* buffer_size1, void* external_buffer1);
__HEDDLE_API hipsparseStatus_t hipsparseSpGEMMreuse_workEstimation(
    hipsparseHandle_t handle, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b, hipsparseConstSpMatDescr_t a,
    hipsparseConstSpMatDescr_t b, hipsparseSpMatDescr_t c, hipsparseSpGEMMAlg_t alg, hipsparseSpGEMMDescr_t info,
    size_t* buffer_size1, void* external_buffer1);
__HEDDLE_API hipsparseStatus_t hipsparseSpGEMM_compute(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                       hipsparseOperation_t trans_b, const void* alpha,
                                                       hipsparseConstSpMatDescr_t a, hipsparseConstSpMatDescr_t b,
                                                       const void* beta, hipsparseSpMatDescr_t c,
                                                       hipDataType compute_type, hipsparseSpGEMMAlg_t alg,
                                                       hipsparseSpGEMMDescr_t info, size_t* buffer_size2,
                                                       void* external_buffer2);
__HEDDLE_API hipsparseStatus_t hipsparseSpGEMM_copy(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                    hipsparseOperation_t trans_b, const void* alpha,
                                                    hipsparseConstSpMatDescr_t a, hipsparseConstSpMatDescr_t b,
                                                    const void* beta, hipsparseSpMatDescr_t c, hipDataType compute_type,
                                                    hipsparseSpGEMMAlg_t alg, hipsparseSpGEMMDescr_t info);
__HEDDLE_API hipsparseStatus_t hipsparseSpGEMMreuse_nnz(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                        hipsparseOperation_t trans_b, hipsparseConstSpMatDescr_t a,
                                                        hipsparseConstSpMatDescr_t b, hipsparseSpMatDescr_t c,
                                                        hipsparseSpGEMMAlg_t alg, hipsparseSpGEMMDescr_t info,
                                                        size_t* buffer_size2, void* external_buffer2,
                                                        size_t* buffer_size3, void* external_buffer3,
                                                        size_t* buffer_size4, void* external_buffer4);
__HEDDLE_API hipsparseStatus_t hipsparseSpGEMMreuse_copy(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                         hipsparseOperation_t trans_b, hipsparseConstSpMatDescr_t a,
                                                         hipsparseConstSpMatDescr_t b, hipsparseSpMatDescr_t c,
                                                         hipsparseSpGEMMAlg_t alg, hipsparseSpGEMMDescr_t info,
                                                         size_t* buffer_size5, void* external_buffer5);
__HEDDLE_API hipsparseStatus_t hipsparseSpGEMMreuse_compute(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                            hipsparseOperation_t trans_b, const void* alpha,
                                                            hipsparseConstSpMatDescr_t a, hipsparseConstSpMatDescr_t b,
                                                            const void* beta, hipsparseSpMatDescr_t c,
                                                            hipDataType compute_type, hipsparseSpGEMMAlg_t alg,
                                                            hipsparseSpGEMMDescr_t info);
