__device__ float in_units(float value);

__global__ void volume(float3 box, float *out) {
    *out = in_units(box.x * box.y * box.z);
}
