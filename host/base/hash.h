#ifndef CUK_HASH_H
#define CUK_HASH_H

#include <stdint.h>

/* Folds `value` into `hash`. The multiplier is 2^64 over the golden ratio. */
static inline uint64_t cuk__hash(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

#endif
