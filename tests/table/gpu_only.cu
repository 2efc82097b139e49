__global__ void doubled(int *value, float4) {
    *value *= 2;
}

extern "C" void doubled_the_old_way(int *value) {
    doubled<<<1, 1>>>(value, make_float4(0, 0, 0, 0));
}
