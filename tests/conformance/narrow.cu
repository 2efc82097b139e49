// cuda_fp16.h and cuda_bf16.h.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "sheet.cuh"

template <> struct encoding_of<__half> : encoding<5, 10> {};
template <> struct encoding_of<__nv_bfloat16> : encoding<8, 7> {};

__device__ OUT_OF_LINE cell cell_of(__half x) {
    return {cell_of(__half2float(x)).bits, 10, -14};
}

__device__ OUT_OF_LINE cell cell_of(__nv_bfloat16 x) {
    return {cell_of(__bfloat162float(x)).bits, 7, -126};
}

// Runs over all 65536 encodings, in an order that spreads the first few over the range.
#define EVERY_VALUE(name, H)                             \
    writer out(to);                                      \
    INPUT(a, from_bits<H>(column() * 0x9e37U + 0x3e00)); \
    EXACT(__##name##2float(a));                          \
    EACH_ROUNDING(__##name##2short, a);                  \
    EACH_ROUNDING(__##name##2ushort, a);                 \
    EACH_ROUNDING(__##name##2int, a);                    \
    EACH_ROUNDING(__##name##2uint, a);                   \
    EACH_ROUNDING(__##name##2ll, a);                     \
    EACH_ROUNDING(__##name##2ull, a);                    \
    EXACT(__##name##2char_rz(a));                        \
    EXACT(__##name##2uchar_rz(a));                       \
    unary(out, a)

// A GPU rounds these correctly for every argument.
#define FUNCTIONS(ROW) \
    ROW(rcp);          \
    ROW(sqrt);         \
    ROW(rsqrt);        \
    ROW(exp);          \
    ROW(exp2);         \
    ROW(exp10);        \
    ROW(log);          \
    ROW(log2);         \
    ROW(log10);        \
    ROW(sin);          \
    ROW(cos);          \
    ROW(tanh)

template <class H> __device__ void unary(writer &out, H a) {
    EXACT(__hneg(a));
    EXACT(__habs(a));
    EXACT(__hisnan(a));
    EXACT(__hisinf(a));
    EXACT(hceil(a));
    EXACT(hfloor(a));
    EXACT(hrint(a));
    EXACT(htrunc(a));
#define SCALAR(name) EXACT(h##name(a))
    FUNCTIONS(SCALAR);
    NEAR(1, htanh_approx(a));
}

__global__ OUT_OF_LINE void every_half(sheet to) {
    EVERY_VALUE(half, __half);
}

__global__ OUT_OF_LINE void every_bfloat16(sheet to) {
    EVERY_VALUE(bfloat16, __nv_bfloat16);
}

template <class H, class H2> __device__ void arithmetic(writer &out, H a, H b, H c, H2 u, H2 v, H2 w) {
#define BOTH(stem, suffix)     \
    EXACT(stem##suffix(a, b)); \
    EXACT(stem##2##suffix(u, v))
#define BASIC(stem)  \
    BOTH(stem, );    \
    BOTH(stem, _rn); \
    BOTH(stem, _sat)
#define FUSED(suffix)               \
    EXACT(__hfma##suffix(a, b, c)); \
    EXACT(__hfma2##suffix(u, v, w))
    BASIC(__hadd);
    BASIC(__hsub);
    BASIC(__hmul);
    BOTH(__hmin, );
    BOTH(__hmax, );
    BOTH(__hmin, _nan);
    BOTH(__hmax, _nan);
    FUSED();
    FUSED(_sat);
    FUSED(_relu);
    EXACT(__hfma(a, b, -__hmul_rn(a, b)));
    EXACT(__hcmadd(u, v, w));
    EXACT(__hdiv(a, b));
    EXACT(__h2div(u, v));

#define COMPARE(relation)               \
    EXACT(__h##relation(a, b));         \
    EXACT(__h##relation##2(u, v));      \
    EXACT(__h##relation##2_mask(u, v)); \
    EXACT(__hb##relation##2(u, v))
#define RELATION(relation, op) \
    COMPARE(relation);         \
    COMPARE(relation##u);      \
    EXACT(a op b);             \
    EXACT(u op v)
    RELATION(eq, ==);
    RELATION(ne, !=);
    RELATION(lt, <);
    RELATION(le, <=);
    RELATION(gt, >);
    RELATION(ge, >=);

    EXACT(__hneg2(u));
    EXACT(__habs2(u));
    EXACT(__hisnan2(u));
    EXACT(h2ceil(u));
    EXACT(h2floor(u));
    EXACT(h2rint(u));
    EXACT(h2trunc(u));
#define PAIR(name) EXACT(h2##name(u))
    FUNCTIONS(PAIR);
    NEAR(1, h2tanh_approx(H2(b, a)).y);

    H h = a;
    H2 pair = u;
#define OPERATOR(op)         \
    EXACT(a op b);           \
    EXACT(u op v);           \
    EXACT((h = a) op## = c); \
    EXACT((pair = u) op## = w)
    OPERATOR(+);
    OPERATOR(-);
    OPERATOR(*);
    OPERATOR(/);
    EXACT(-a);
    EXACT(-u);
    EXACT(+a);
    EXACT(++(h = a));
    EXACT((h = a)--);
    EXACT(h);
    EXACT(--(pair = u));
    EXACT((pair = u)++);
    EXACT(pair);
}

template <class H> __device__ void casts(writer &out, H a, float x, double d, long long m) {
    EXACT(H(x));
    EXACT(H(d));
    EXACT(H(short(m)));
    EXACT(H(uint16_t(m)));
    EXACT(H(int(m)));
    EXACT(H(unsigned(m)));
    EXACT(H(long(int(m))));
    EXACT(H(m));
    EXACT(H(uint64_t(m)));
    EXACT(float(a));
    EXACT(bool(a));
    EXACT(int8_t(a));
    EXACT(uint8_t(a));
    EXACT(short(a));
    EXACT(uint16_t(a));
    EXACT(int(a));
    EXACT(unsigned(a));
    EXACT(int64_t(a));
    EXACT(uint64_t(a));
}

#define FORMAT(name, H)                              \
    writer out(to);                                  \
    INPUT(a, real<H>(0));                            \
    INPUT(b, real<H>(1));                            \
    INPUT(c, real<H>(2));                            \
    INPUT(x, real<float>(0));                        \
    INPUT(y, real<float>(1));                        \
    INPUT(d, real<double>(0));                       \
    INPUT(i, integer<int>(0));                       \
    INPUT(m, integer<long long>(0));                 \
    INPUT(u, make_##name##2(a, b));                  \
    INPUT(v, __halves2##name##2(b, c));              \
    INPUT(w, H##2(c, a));                            \
    EXACT(__float2##name(x));                        \
    EXACT(__double2##name(d));                       \
    EACH_ROUNDING(__float2##name, x);                \
    EACH_ROUNDING(__short2##name, short(i));         \
    EACH_ROUNDING(__ushort2##name, uint16_t(i));     \
    EACH_ROUNDING(__int2##name, i);                  \
    EACH_ROUNDING(__uint2##name, unsigned(i));       \
    EACH_ROUNDING(__ll2##name, m);                   \
    EACH_ROUNDING(__ull2##name, uint64_t(m));        \
    EXACT(__##name##_as_short(a));                   \
    EXACT(__##name##_as_ushort(a));                  \
    EXACT(__short_as_##name(short(i)));              \
    EXACT(__ushort_as_##name(uint16_t(i)));          \
    EXACT(H##_raw(a).x);                             \
    EXACT(H##2(H##2_raw(u)));                        \
    EXACT(__float2##name##2_rn(x));                  \
    EXACT(__floats2##name##2_rn(x, y));              \
    EXACT(__float22##name##2_rn(make_float2(x, y))); \
    EXACT(__##name##22float2(u).x);                  \
    EXACT(__##name##22float2(u).y);                  \
    EXACT(__##name##2##name##2(a));                  \
    EXACT(__low2float(u));                           \
    EXACT(__high2float(u));                          \
    EXACT(__low2##name(u));                          \
    EXACT(__high2##name(u));                         \
    EXACT(__low2##name##2(u));                       \
    EXACT(__high2##name##2(u));                      \
    EXACT(__lows2##name##2(u, w));                   \
    EXACT(__highs2##name##2(u, w));                  \
    EXACT(__lowhigh2highlow(u));                     \
    EXACT(__shfl_xor_sync(~0U, a, 1));               \
    EXACT(__shfl_down_sync(~0U, u, 3, 8));           \
    EXACT(__ldcg(&(scratch<H##2>() = u)));           \
    EXACT(atomicAdd(&(scratch<H>() = a), b));        \
    EXACT(scratch<H>());                             \
    EXACT(atomicAdd(&(scratch<H##2>() = u), v));     \
    EXACT(scratch<H##2>());                          \
    casts(out, a, x, d, m);                          \
    arithmetic(out, a, b, c, u, v, w)

#define CONSTANTS(format)              \
    EXACT(CUDART_INF_##format);        \
    EXACT(CUDART_NAN_##format);        \
    EXACT(CUDART_MIN_DENORM_##format); \
    EXACT(CUDART_MAX_NORMAL_##format); \
    EXACT(CUDART_NEG_ZERO_##format);   \
    EXACT(CUDART_ZERO_##format);       \
    EXACT(CUDART_ONE_##format)

__global__ OUT_OF_LINE void halves(sheet to) {
    FORMAT(half, __half);
    EXACT(__half(real<__nv_bfloat16>(0)));
    CONSTANTS(FP16);
}

__global__ OUT_OF_LINE void bfloat16s(sheet to) {
    FORMAT(bfloat16, __nv_bfloat16);
    EXACT(__nv_bfloat16(real<__half>(0)));
    CONSTANTS(BF16);
}

static_assert(sizeof(half) == 2 && sizeof(half2) == 4 && sizeof(nv_bfloat16) == 2 && sizeof(nv_bfloat162) == 4);
static_assert(alignof(half) == 2 && alignof(half2) == 4 && alignof(nv_bfloat16) == 2 && alignof(nv_bfloat162) == 4);
