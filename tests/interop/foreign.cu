// Built for one old architecture alone.
__global__ void stranded() {}
