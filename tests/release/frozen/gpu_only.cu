__global__ void on_gpu(int *out) {
    *out = warpSize;
}
