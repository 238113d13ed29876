// The generic interface's descriptors of sparse matrices.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseCreateCsr(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz,
                                                  void* offsets, void* columns, void* values,
                                                  hipsparseIndexType_t offset_type, hipsparseIndexType_t index_type,
                                                  hipsparseIndexBase_t base, hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateConstCsr(hipsparseConstSpMatDescr_t* descr, int64_t m, int64_t n,
                                                       int64_t nnz, const void* offsets, const void* columns,
                                                       const void* values, hipsparseIndexType_t offset_type,
                                                       hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                                       hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateCsc(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz,
                                                  void* offsets, void* rows, void* values,
                                                  hipsparseIndexType_t offset_type, hipsparseIndexType_t index_type,
                                                  hipsparseIndexBase_t base, hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateConstCsc(hipsparseConstSpMatDescr_t* descr, int64_t m, int64_t n,
                                                       int64_t nnz, const void* offsets, const void* rows,
                                                       const void* values, hipsparseIndexType_t offset_type,
                                                       hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                                       hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateCoo(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz,
                                                  void* rows, void* columns, void* values,
                                                  hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                                  hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateConstCoo(hipsparseConstSpMatDescr_t* descr, int64_t m, int64_t n,
                                                       int64_t nnz, const void* rows, const void* columns,
                                                       const void* values, hipsparseIndexType_t index_type,
                                                       hipsparseIndexBase_t base, hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateCooAoS(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz,
                                                     void* pairs, void* values, hipsparseIndexType_t index_type,
                                                     hipsparseIndexBase_t base, hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateBlockedEll(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n,
                                                         int64_t block_dim, int64_t ell_cols, void* columns,
                                                         void* values, hipsparseIndexType_t index_type,
                                                         hipsparseIndexBase_t base, hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCreateConstBlockedEll(hipsparseConstSpMatDescr_t* descr, int64_t m, int64_t n,
                                                              int64_t block_dim, int64_t ell_cols, const void* columns,
                                                              const void* values, hipsparseIndexType_t index_type,
                                                              hipsparseIndexBase_t base, hipDataType data_type);
__HEDDLE_API hipsparseStatus_t hipsparseDestroySpMat(hipsparseConstSpMatDescr_t descr);
__HEDDLE_API hipsparseStatus_t hipsparseCsrGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz,
                                               void** offsets, void** columns, void** values,
                                               hipsparseIndexType_t* offset_type, hipsparseIndexType_t* index_type,
                                               hipsparseIndexBase_t* base, hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseConstCsrGet(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n,
                                                    int64_t* nnz, const void** offsets, const void** columns,
                                                    const void** values, hipsparseIndexType_t* offset_type,
                                                    hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                                    hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCscGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz,
                                               void** offsets, void** rows, void** values,
                                               hipsparseIndexType_t* offset_type, hipsparseIndexType_t* index_type,
                                               hipsparseIndexBase_t* base, hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseConstCscGet(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n,
                                                    int64_t* nnz, const void** offsets, const void** rows,
                                                    const void** values, hipsparseIndexType_t* offset_type,
                                                    hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                                    hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCooGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz,
                                               void** rows, void** columns, void** values,
                                               hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                               hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseConstCooGet(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n,
                                                    int64_t* nnz, const void** rows, const void** columns,
                                                    const void** values, hipsparseIndexType_t* index_type,
                                                    hipsparseIndexBase_t* base, hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseCooAoSGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz,
                                                  void** pairs, void** values, hipsparseIndexType_t* index_type,
                                                  hipsparseIndexBase_t* base, hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseBlockedEllGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n,
                                                      int64_t* block_dim, int64_t* ell_cols, void** columns,
                                                      void** values, hipsparseIndexType_t* index_type,
                                                      hipsparseIndexBase_t* base, hipDataType* data_type);
__HEDDLE_API hipsparseStatus_t hipsparseConstBlockedEllGet(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n,
                                                           int64_t* block_dim, int64_t* ell_cols, const void** columns,
                                                           const void** values, hipsparseIndexType_t* index_type,
                                                           hipsparseIndexBase_t* base, hipDataType* data_type);
