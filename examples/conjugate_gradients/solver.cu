// The scalars come by pointer: they stay on the device, so the host need not wait for them between launches.

// 0 / 0 arises only once the residual is exactly zero, and then nothing should move.
static __device__ double ratio(double numerator, double denominator) {
    return denominator == 0 ? 0 : numerator / denominator;
}

// y = A x, for a matrix in compressed sparse rows.
__global__ void multiply(int n, const int *row_starts, const int *columns, const double *values, const double *x,
                         double *y) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n)
        return;
    double total = 0;
    for (int k = row_starts[row]; k < row_starts[row + 1]; k++)
        total += values[k] * x[columns[k]];
    y[row] = total;
}

// Moves the solution x along the direction p, and the residual r with it. q is A p.
__global__ void descend(int n, const double *rr, const double *pq, const double *p, const double *q, double *x,
                        double *r) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const double alpha = ratio(*rr, *pq);
    x[i] += alpha * p[i];
    r[i] -= alpha * q[i];
}

// Makes the next direction.
__global__ void turn(int n, const double *new_rr, const double *rr, const double *r, double *p) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        p[i] = r[i] + ratio(*new_rr, *rr) * p[i];
}
