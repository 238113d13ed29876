// Reading and changing single properties of sparse matrices' descriptors.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseCsrSetPointers(hipsparseSpMatDescr_t descr, void* offsets, void* columns,
                                                       void* values);
__HEDDLE_API hipsparseStatus_t hipsparseCscSetPointers(hipsparseSpMatDescr_t descr, void* offsets, void* rows,
                                                       void* values);
__HEDDLE_API hipsparseStatus_t hipsparseCooSetPointers(hipsparseSpMatDescr_t descr, void* rows, void* columns,
                                                       void* values);
__HEDDLE_API hipsparseStatus_t hipsparseSpMatGetSize(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n,
                                                     int64_t* nnz);
__HEDDLE_API hipsparseStatus_t hipsparseSpMatGetFormat(hipsparseConstSpMatDescr_t descr, hipsparseFormat_t* format);
__HEDDLE_API hipsparseStatus_t hipsparseSpMatGetIndexBase(hipsparseConstSpMatDescr_t descr, hipsparseIndexBase_t* base);
__HEDDLE_API hipsparseStatus_t hipsparseSpMatGetStridedBatch(hipsparseConstSpMatDescr_t descr, int* batch_count);
__HEDDLE_API hipsparseStatus_t hipsparseSpMatGetValues(hipsparseSpMatDescr_t descr, void** values);
__HEDDLE_API hipsparseStatus_t hipsparseConstSpMatGetValues(hipsparseConstSpMatDescr_t descr, const void** values);
__HEDDLE_API hipsparseStatus_t hipsparseSpMatSetValues(hipsparseSpMatDescr_t descr, void* values);
__HEDDLE_API hipsparseStatus_t hipsparseSpMatSetStridedBatch(hipsparseSpMatDescr_t descr, int batch_count);
__HEDDLE_API hipsparseStatus_t hipsparseCooSetStridedBatch(hipsparseSpMatDescr_t descr, int batch_count,
                                                           int64_t batch_stride);
__HEDDLE_API hipsparseStatus_t hipsparseCsrSetStridedBatch(hipsparseSpMatDescr_t descr, int batch_count,
                                                           int64_t offset_stride, int64_t batch_stride);
__HEDDLE_API hipsparseStatus_t hipsparseSpMatGetAttribute(hipsparseConstSpMatDescr_t descr,
                                                          hipsparseSpMatAttribute_t attribute, void* data,
                                                          size_t data_size);
__HEDDLE_API hipsparseStatus_t hipsparseSpMatSetAttribute(hipsparseSpMatDescr_t descr,
                                                          hipsparseSpMatAttribute_t attribute, const void* data,
                                                          size_t data_size);
