template <int CYCLES> __global__ void spin() {
    const long long start = clock64();
    while (clock64() - start < CYCLES) {
    }
}
