// The kernels of workloads.cu, for PoCL, which is at its best with its loops unrolled.

kernel void saxpy(int n, float a, global const float *x, global float *y) {
    int i = get_global_id(0);
    if (i < n)
        y[i] = a * x[i] + y[i];
}

kernel void tree_sum(global const float *in, global float *sums) {
    local float partial[256];
    unsigned t = get_local_id(0);
    partial[t] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (unsigned span = 128; span > 0; span /= 2) {
        if (t < span)
            partial[t] += partial[t + span];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0)
        sums[get_group_id(0)] = partial[0];
}

// PoCL 3.1 has no sub-groups, so the lanes exchange through local memory.
kernel void shuffle_sum(global const float *in, global float *sums) {
    local float lanes[256];
    unsigned i = get_global_id(0), t = get_local_id(0);
    float sum = in[i];
#pragma unroll
    for (unsigned distance = 16; distance > 0; distance /= 2) {
        lanes[t] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += lanes[t % 32 + distance < 32 ? t + distance : t];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i % 32 == 0)
        sums[i / 32] = sum;
}

kernel void matmul(int n, global const float *a, global const float *b, global float *c) {
    local float a_tile[16][16], b_tile[16][16];
    int x = get_local_id(0), y = get_local_id(1);
    int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < 16; k++)
            sum += a_tile[y][k] * b_tile[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}
