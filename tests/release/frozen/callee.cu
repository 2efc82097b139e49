__device__ float unit = 1;

__device__ float in_units(float value) {
    return value / unit;
}
