// Host code that two sources share, as plain C++ lets them.
#pragma once

inline int &precision() {
    static thread_local int bits;
    return bits;
}

inline int inverse(int n) {
    return ~n;
}

template <class T> T doubled(T value);
int from_the_first(void);

// Each source gives these its own body.
inline int edition() {
    return EDITION;
}
inline int edition_again() {
    return edition();
}

template <class T> __global__ void store_edition(T *out) {
    *out = EDITION;
}
