// Kernels that do or do not wait for the previous one, or have __restrict__ parameters, in ways that no row shows.
#if __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 11080
#define WAIT() cudaGridDependencySynchronize()
#define WAIT_IN_PTX() asm volatile("griddepcontrol.wait;" ::: "memory")
#else
#define WAIT()
#define WAIT_IN_PTX()
#endif
#define RESTRICT __restrict__

__device__ void inner();
__device__ void outer() {
    inner();
}
__device__ void inner() {
    WAIT();
}
struct waiter {
    __device__ void operator()() const;
};
__device__ void waiter::operator()() const {
    WAIT();
}
struct idler {
    __device__ void operator()() const {}
};
__device__ void copy(const int *RESTRICT from, int *RESTRICT to) {
    *to = *from;
}
typedef int *__restrict__ only_pointer;

__global__ void never(int *out) {
    // cudaGridDependencySynchronize();
    copy(out + 1, out);
}
__global__ void directly(int *) {
    WAIT();
}
__global__ void __launch_bounds__(64) in_ptx(int *) {
    WAIT_IN_PTX();
}
__global__ void through_calls(int *) {
    outer();
}
template <class Step> __global__ void stepping(int *) {
    Step()();
}
__global__ void overloaded(int *) {
    WAIT();
}
__global__ void overloaded(float *RESTRICT) {}
namespace other {
__global__ void directly(int *) {}
} // namespace other
__global__ void by_macro(const int *RESTRICT) {
    WAIT();
}
__global__ void by_typedef(only_pointer) {
    WAIT();
}
