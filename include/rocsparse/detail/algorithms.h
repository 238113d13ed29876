// The choices of algorithm, and the stages of routines. Heddle accepts every algorithm and chooses its own.
#pragma once

typedef enum rocsparse_sparse_to_sparse_alg_ {
  rocsparse_sparse_to_sparse_alg_default = 0,
} rocsparse_sparse_to_sparse_alg;

typedef enum rocsparse_sparse_to_sparse_stage_ {
  rocsparse_sparse_to_sparse_stage_analysis = 0,
  rocsparse_sparse_to_sparse_stage_compute = 1,
} rocsparse_sparse_to_sparse_stage;

typedef enum rocsparse_extract_alg_ {
  rocsparse_extract_alg_default = 0,
} rocsparse_extract_alg;

typedef enum rocsparse_extract_stage_ {
  rocsparse_extract_stage_analysis = 0,
  rocsparse_extract_stage_compute = 1,
} rocsparse_extract_stage;

typedef enum rocsparse_itilu0_alg_ {
  rocsparse_itilu0_alg_default = 0,
  rocsparse_itilu0_alg_async_inplace = 1,
  rocsparse_itilu0_alg_async_split = 2,
  rocsparse_itilu0_alg_sync_split = 3,
  rocsparse_itilu0_alg_sync_split_fusion = 4,
} rocsparse_itilu0_alg;

typedef enum rocsparse_itilu0_option_ {
  rocsparse_itilu0_option_verbose = 1,
  rocsparse_itilu0_option_stopping_criteria = 2,
  rocsparse_itilu0_option_compute_nrm_correction = 4,
  rocsparse_itilu0_option_compute_nrm_residual = 8,
  rocsparse_itilu0_option_convergence_history = 16,
  rocsparse_itilu0_option_coo_format = 32,
} rocsparse_itilu0_option;

typedef enum rocsparse_gtsv_interleaved_alg_ {
  rocsparse_gtsv_interleaved_alg_default = 0,
  rocsparse_gtsv_interleaved_alg_thomas = 1,
  rocsparse_gtsv_interleaved_alg_lu = 2,
  rocsparse_gtsv_interleaved_alg_qr = 3,
} rocsparse_gtsv_interleaved_alg;

typedef enum rocsparse_check_spmat_stage_ {
  rocsparse_check_spmat_stage_buffer_size = 0,
  rocsparse_check_spmat_stage_compute = 1,
} rocsparse_check_spmat_stage;

typedef enum rocsparse_spmv_stage_ {
  rocsparse_spmv_stage_buffer_size = 1,
  rocsparse_spmv_stage_preprocess = 2,
  rocsparse_spmv_stage_compute = 3,
} rocsparse_spmv_stage;

typedef enum rocsparse_spmv_alg_ {
  rocsparse_spmv_alg_default = 0,
  rocsparse_spmv_alg_coo = 1,
  rocsparse_spmv_alg_csr_adaptive = 2,
  rocsparse_spmv_alg_csr_stream = 3,
  rocsparse_spmv_alg_ell = 4,
  rocsparse_spmv_alg_coo_atomic = 5,
  rocsparse_spmv_alg_bsr = 6,
  rocsparse_spmv_alg_csr_lrb = 7,
  rocsparse_spmv_alg_csr_nnzsplit = 8,
  rocsparse_spmv_alg_csr_rowsplit = rocsparse_spmv_alg_csr_stream,
} rocsparse_spmv_alg;

typedef enum rocsparse_spsv_alg_ {
  rocsparse_spsv_alg_default = 0,
} rocsparse_spsv_alg;

typedef enum rocsparse_spsv_stage_ {
  rocsparse_spsv_stage_buffer_size = 1,
  rocsparse_spsv_stage_preprocess = 2,
  rocsparse_spsv_stage_compute = 3,
} rocsparse_spsv_stage;

typedef enum rocsparse_spitsv_alg_ {
  rocsparse_spitsv_alg_default = 0,
} rocsparse_spitsv_alg;

typedef enum rocsparse_spitsv_stage_ {
  rocsparse_spitsv_stage_buffer_size = 1,
  rocsparse_spitsv_stage_preprocess = 2,
  rocsparse_spitsv_stage_compute = 3,
} rocsparse_spitsv_stage;

typedef enum rocsparse_spsm_alg_ {
  rocsparse_spsm_alg_default = 0,
} rocsparse_spsm_alg;

typedef enum rocsparse_spsm_stage_ {
  rocsparse_spsm_stage_buffer_size = 1,
  rocsparse_spsm_stage_preprocess = 2,
  rocsparse_spsm_stage_compute = 3,
} rocsparse_spsm_stage;

typedef enum rocsparse_spmm_alg_ {
  rocsparse_spmm_alg_default = 0,
  rocsparse_spmm_alg_csr,
  rocsparse_spmm_alg_coo_segmented,
  rocsparse_spmm_alg_coo_atomic,
  rocsparse_spmm_alg_csr_row_split,
  rocsparse_spmm_alg_csr_merge,
  rocsparse_spmm_alg_coo_segmented_atomic,
  rocsparse_spmm_alg_bell,
  rocsparse_spmm_alg_bsr,
  rocsparse_spmm_alg_csr_merge_path,
  rocsparse_spmm_alg_csr_nnz_split = rocsparse_spmm_alg_csr_merge,
} rocsparse_spmm_alg;

typedef enum rocsparse_sddmm_alg_ {
  rocsparse_sddmm_alg_default = 0,
  rocsparse_sddmm_alg_dense = 1,
} rocsparse_sddmm_alg;

typedef enum rocsparse_sparse_to_dense_alg_ {
  rocsparse_sparse_to_dense_alg_default = 0,
} rocsparse_sparse_to_dense_alg;

typedef enum rocsparse_dense_to_sparse_alg_ {
  rocsparse_dense_to_sparse_alg_default = 0,
} rocsparse_dense_to_sparse_alg;

typedef enum rocsparse_spmm_stage_ {
  rocsparse_spmm_stage_buffer_size = 1,
  rocsparse_spmm_stage_preprocess = 2,
  rocsparse_spmm_stage_compute = 3,
} rocsparse_spmm_stage;

typedef enum rocsparse_spgemm_stage_ {
  rocsparse_spgemm_stage_buffer_size = 1,
  rocsparse_spgemm_stage_nnz = 2,
  rocsparse_spgemm_stage_compute = 3,
  rocsparse_spgemm_stage_symbolic = 4,
  rocsparse_spgemm_stage_numeric = 5,
} rocsparse_spgemm_stage;

typedef enum rocsparse_spgemm_alg_ {
  rocsparse_spgemm_alg_default = 0,
} rocsparse_spgemm_alg;

typedef enum rocsparse_gpsv_interleaved_alg_ {
  rocsparse_gpsv_interleaved_alg_default = 0,
  rocsparse_gpsv_interleaved_alg_qr = 1,
} rocsparse_gpsv_interleaved_alg;

typedef enum rocsparse_spmv_input_ {
  rocsparse_spmv_input_alg = 0,
  rocsparse_spmv_input_operation = 1,
  rocsparse_spmv_input_scalar_datatype = 2,
  rocsparse_spmv_input_compute_datatype = 3,
} rocsparse_spmv_input;

typedef enum rocsparse_v2_spmv_stage_ {
  rocsparse_v2_spmv_stage_analysis = 0,
  rocsparse_v2_spmv_stage_compute = 1,
} rocsparse_v2_spmv_stage;

typedef enum rocsparse_spgeam_stage_ {
  rocsparse_spgeam_stage_analysis = 1,
  rocsparse_spgeam_stage_compute = 2,
  rocsparse_spgeam_stage_symbolic_analysis = 3,
  rocsparse_spgeam_stage_symbolic_compute = 4,
  rocsparse_spgeam_stage_numeric_analysis = 5,
  rocsparse_spgeam_stage_numeric_compute = 6,
} rocsparse_spgeam_stage;

typedef enum rocsparse_spgeam_input_ {
  rocsparse_spgeam_input_alg = 0,
  rocsparse_spgeam_input_scalar_datatype = 1,
  rocsparse_spgeam_input_compute_datatype = 2,
  rocsparse_spgeam_input_operation_A = 3,
  rocsparse_spgeam_input_operation_B = 4,
  rocsparse_spgeam_input_scalar_alpha = 5,
  rocsparse_spgeam_input_scalar_beta = 6,
} rocsparse_spgeam_input;

typedef enum rocsparse_spgeam_output_ {
  rocsparse_spgeam_output_nnz = 0,
} rocsparse_spgeam_output;

typedef enum rocsparse_spgeam_alg_ {
  rocsparse_spgeam_alg_default = 0,
} rocsparse_spgeam_alg;
