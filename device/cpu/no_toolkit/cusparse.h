// The everyday names of cuSPARSE. Its handle can be made, and the rest fails: see cuk_cpu/runtime/unsupported.hpp.
#pragma once

#include "library_types.h"

#include <cuComplex.h>
#include <cuda_fp16.h>

#define CUSPARSEAPI

using cusparseHandle_t = struct cusparseContext *;
using cusparseMatDescr_t = struct cusparseMatDescr *;
using cusparseSpMatDescr_t = struct cusparseSpMatDescr *;
using cusparseDnVecDescr_t = struct cusparseDnVecDescr *;
using cusparseDnMatDescr_t = struct cusparseDnMatDescr *;

// clang-format off
enum cusparseStatus_t {
    CUSPARSE_STATUS_SUCCESS, CUSPARSE_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_ALLOC_FAILED, CUSPARSE_STATUS_INVALID_VALUE,
    CUSPARSE_STATUS_ARCH_MISMATCH, CUSPARSE_STATUS_MAPPING_ERROR, CUSPARSE_STATUS_EXECUTION_FAILED,
    CUSPARSE_STATUS_INTERNAL_ERROR, CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, CUSPARSE_STATUS_ZERO_PIVOT,
    CUSPARSE_STATUS_NOT_SUPPORTED
};
enum cusparseOperation_t {
    CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
};
enum cusparsePointerMode_t { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE };
enum cusparseMatrixType_t { CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_MATRIX_TYPE_SYMMETRIC };
enum cusparseIndexBase_t { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE };
enum cusparseIndexType_t { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I };
enum cusparseOrder_t { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW };
enum cusparseSpMVAlg_t { CUSPARSE_SPMV_ALG_DEFAULT };
enum cusparseSpMMAlg_t { CUSPARSE_SPMM_ALG_DEFAULT };

CUK__CREATES(CUSPARSE_STATUS_SUCCESS, cusparseCreate, cusparseHandle_t)
#define CUK__X(name) CUK__INERT(CUSPARSE_STATUS_SUCCESS, name)
CUK__X(cusparseDestroy) CUK__X(cusparseSetStream) CUK__X(cusparseSetPointerMode)
#undef CUK__X

#define CUK__X(name) CUK__LACKING(CUSPARSE_STATUS_NOT_SUPPORTED, name)
CUK__X(cusparseCreateMatDescr) CUK__X(cusparseDestroyMatDescr) CUK__X(cusparseSetMatType) CUK__X(cusparseSetMatIndexBase)
CUK__X(cusparseCreateCsr) CUK__X(cusparseCreateCoo) CUK__X(cusparseCreateDnVec) CUK__X(cusparseCreateDnMat)
CUK__X(cusparseDestroySpMat) CUK__X(cusparseDestroyDnVec) CUK__X(cusparseDestroyDnMat) CUK__X(cusparseSpMV)
CUK__X(cusparseSpMV_bufferSize) CUK__X(cusparseSpMM) CUK__X(cusparseSpMM_bufferSize)
#undef CUK__X
    // clang-format on

    inline const char *cusparseGetErrorString(cusparseStatus_t status) {
    return status == CUSPARSE_STATUS_SUCCESS ? "success" : "a build for the CPU alone has no cuSPARSE";
}
