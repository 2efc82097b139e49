// Each job is one device function, so that the kernel that takes its constants and the one that has them written in are
// the same code. Every kernel has the same parameters: n, two numbers that may be fixed, an input and an output.

namespace {

__device__ __forceinline__ int element() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

struct window_sum {
    __device__ __forceinline__ static void run(int n, int radius, int width, const float *in, float *out) {
        const int centre = element();
        if (centre >= n)
            return;
        float total = 0;
        for (int row = -radius; row <= radius; row++)
            for (int column = -radius; column <= radius; column++)
                total += in[min(max(centre + row * width + column, 0), n - 1)];
        out[centre] = total;
    }
};

struct running_median {
    __device__ __forceinline__ static void run(int n, int count, int, const float *in, float *out) {
        const int first = element();
        if (first >= n)
            return;
        float sorted[32];
        for (int k = 0; k < count; k++)
            sorted[k] = in[min(first + k, n - 1)];
        for (int sweep = 0; sweep < count; sweep++) {
            for (int k = 1; k < count; k++) {
                const float left = sorted[k - 1], right = sorted[k];
                sorted[k - 1] = fminf(left, right);
                sorted[k] = fmaxf(left, right);
            }
        }
        out[first] = sorted[count / 2];
    }
};

// What neural networks call im2col.
struct unfold_patches {
    __device__ __forceinline__ static void run(int n, int side, int width, const float *in, float *out) {
        const int at = element();
        if (at >= n)
            return;
        const int patch = at / (side * side);
        const int column = patch % width + at % side, row = patch / width + at / side % side;
        out[at] = column < width ? in[(row * width + column) % n] : 0;
    }
};

struct tiled_filter {
    __device__ __forceinline__ static void run(int n, int taps, int, const float *in, float *out) {
        enum { THREADS = 256, MAX_TAPS = 64 };
        __shared__ float staged[THREADS + MAX_TAPS];
        const int start = blockIdx.x * THREADS;
        for (int k = threadIdx.x; k < THREADS + taps; k += THREADS)
            staged[k] = in[min(start + k, n - 1)];
        __syncthreads();
        float total = 0;
        for (int tap = 0; tap < taps; tap++)
            total += staged[threadIdx.x + tap] / (tap + 1);
        out[start + threadIdx.x] = total;
    }
};

// It waits for memory, whatever the compiler knows.
struct scale_and_shift {
    __device__ __forceinline__ static void run(int n, int scale, int shift, const float *in, float *out) {
        const int at = element();
        if (at < n)
            out[at] = in[at] * scale + shift;
    }
};

} // namespace

template <class Job> __global__ void taking(int n, int a, int b, const float *in, float *out) {
    Job::run(n, a, b, in, out);
}

template <class Job, int A, int B> __global__ void written_in(int n, int, int, const float *in, float *out) {
    Job::run(n, A, B, in, out);
}
