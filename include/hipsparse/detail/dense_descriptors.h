// The generic interface's descriptors of vectors and dense matrices.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseCreateSpVec(hipsparseSpVecDescr_t* descr, int64_t size, int64_t nnz,
                                                    void* indices, void* values, hipsparseIndexType_t index_type,
                                                    hipsparseIndexBase_t base, hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateConstSpVec(hipsparseConstSpVecDescr_t* descr, int64_t size, int64_t nnz,
                                                         const void* indices, const void* values,
                                                         hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                                         hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseDestroySpVec(hipsparseConstSpVecDescr_t descr);
__HEDDLE_API hipsparseStatus_t hipsparseSpVecGet(hipsparseSpVecDescr_t descr, int64_t* size, int64_t* nnz,
                                                 void** indices, void** values, hipsparseIndexType_t* index_type,
                                                 hipsparseIndexBase_t* base, hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseConstSpVecGet(hipsparseConstSpVecDescr_t descr, int64_t* size, int64_t* nnz,
                                                      const void** indices, const void** values,
                                                      hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                                      hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseSpVecGetIndexBase(hipsparseConstSpVecDescr_t descr, hipsparseIndexBase_t* base);
__HEDDLE_API hipsparseStatus_t hipsparseSpVecGetValues(hipsparseSpVecDescr_t descr, void** values);
__HEDDLE_API hipsparseStatus_t hipsparseConstSpVecGetValues(hipsparseConstSpVecDescr_t descr, const void** values);
__HEDDLE_API hipsparseStatus_t hipsparseSpVecSetValues(hipsparseSpVecDescr_t descr, void* values);
__HEDDLE_API hipsparseStatus_t hipsparseCreateDnVec(hipsparseDnVecDescr_t* descr, int64_t size, void* values,
                                                    hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateConstDnVec(hipsparseConstDnVecDescr_t* descr, int64_t size,
                                                         const void* values, hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseDestroyDnVec(hipsparseConstDnVecDescr_t descr);
__HEDDLE_API hipsparseStatus_t hipsparseDnVecGet(hipsparseDnVecDescr_t descr, int64_t* size, void** values,
                                                 hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseConstDnVecGet(hipsparseConstDnVecDescr_t descr, int64_t* size,
                                                      const void** values, hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseDnVecGetValues(hipsparseDnVecDescr_t descr, void** values);
__HEDDLE_API hipsparseStatus_t hipsparseConstDnVecGetValues(hipsparseConstDnVecDescr_t descr, const void** values);
__HEDDLE_API hipsparseStatus_t hipsparseDnVecSetValues(hipsparseDnVecDescr_t descr, void* values);
__HEDDLE_API hipsparseStatus_t hipsparseCreateDnMat(hipsparseDnMatDescr_t* descr, int64_t m, int64_t n, int64_t ld,
                                                    void* values, hipDataType data_type, hipsparseOrder_t order);
__HEDDLE_API hipsparseStatus_t hipsparseCreateConstDnMat(hipsparseConstDnMatDescr_t* descr, int64_t m, int64_t n,
                                                         int64_t ld, const void* values, hipDataType data_type,
                                                         hipsparseOrder_t order);
__HEDDLE_API hipsparseStatus_t hipsparseDestroyDnMat(hipsparseConstDnMatDescr_t descr);
__HEDDLE_API hipsparseStatus_t hipsparseDnMatGet(hipsparseDnMatDescr_t descr, int64_t* m, int64_t* n, int64_t* ld,
                                                 void** values, hipDataType* data_type, hipsparseOrder_t* order);
__HEDDLE_API hipsparseStatus_t hipsparseConstDnMatGet(hipsparseConstDnMatDescr_t descr, int64_t* m, int64_t* n,
                                                      int64_t* ld, const void** values, hipDataType* data_type,
                                                      hipsparseOrder_t* order);
__HEDDLE_API hipsparseStatus_t hipsparseDnMatGetValues(hipsparseDnMatDescr_t descr, void** values);
__HEDDLE_API hipsparseStatus_t hipsparseConstDnMatGetValues(hipsparseConstDnMatDescr_t descr, const void** values);
__HEDDLE_API hipsparseStatus_t hipsparseDnMatGetStridedBatch(hipsparseConstDnMatDescr_t descr, int* batch_count,
                                                             int64_t* batch_stride);
__HEDDLE_API hipsparseStatus_t hipsparseDnMatSetValues(hipsparseDnMatDescr_t descr, void* values);
__HEDDLE_API hipsparseStatus_t hipsparseDnMatSetStridedBatch(hipsparseDnMatDescr_t descr, int batch_count,
                                                             int64_t batch_stride);
