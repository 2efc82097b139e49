/* Like many real headers, this has no include guard. The sources define these types for themselves. */
#include <stdint.h>

typedef enum colour { RED, GREEN = 70000 } colour;

struct box {
    char tag;
    double low, high;
    float *corner;
};

typedef struct tile {
    int cells[64];
} tile;

#ifdef WIDE_SAMPLES
typedef double sample;
#else
typedef int sample;
#endif

/* Each of these differs from forms.cu's. */
#define REAL float
typedef int32_t offset;
typedef struct record {
    int id;
} record;
