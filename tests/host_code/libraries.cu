// The headers of the toolkit's libraries: the toolkit's own where it has them, and with no toolkit the stand-ins.
#include "scenarios.h"

#include <cuComplex.h>
#include <cuda.h>

#ifdef WITH_LIBRARIES
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_profiler_api.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvtx3/nvToolsExt.h>
#endif

#if !defined(__DRIVER_TYPES_H__) || !defined(__CUDA_RUNTIME_H__)
#error "error helpers test for the toolkit's guards"
#endif

__global__ void square(cuFloatComplex number, cuFloatComplex *out) {
    *out = cuCmulf(number, number);
}

#ifdef CPU_ALONE
const char *what_the_cpu_lacks_fails() {
    EXPECT_ERROR(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal), cudaErrorNotSupported);
    EXPECT(cuInit(0) == CUDA_ERROR_NOT_SUPPORTED);

    cublasHandle_t blas = nullptr;
    float one = 1;
    EXPECT(cublasCreate(&blas) == CUBLAS_STATUS_SUCCESS && blas);
    for (int i = 0; i < 2; i++)
        EXPECT(cublasSscal(blas, 1, &one, &one, 1) == CUBLAS_STATUS_NOT_SUPPORTED);
    EXPECT(cublasDestroy(blas) == CUBLAS_STATUS_SUCCESS);

    cufftHandle plan = 0;
    nvtxRangePushA("planning");
    EXPECT(cufftPlan1d(&plan, 8, CUFFT_C2C, 1) == CUFFT_NOT_SUPPORTED);
    nvtxRangePop();
    return nullptr;
}
#endif
