// The scalar and pair types of one 16-bit format, and their conversions. cuda_fp16.h and cuda_bf16.h each include this
// with their own values of:
//   CUK__H                      the scalar type
//   CUK__FORMAT                 the cuk__cpu::num::narrow that encodes it
//   CUK__NAME(before, after)    before##half##after
//   CUK__IMPLICIT               defined if the scalar converts to and from the built-in types
// clang-format off

struct CUK__RAW { unsigned short x; };
struct alignas(4) CUK__RAW2 { unsigned short x, y; };

struct CUK__H {
    using cuk__format = CUK__FORMAT;

    CUK__H() = default;
    constexpr CUK__H(const CUK__RAW &raw) : __x(raw.x) {}
    CUK__H &operator=(const CUK__RAW &raw) { __x = raw.x; return *this; }
    void operator=(const volatile CUK__RAW &raw) volatile { __x = raw.x; }
    void operator=(const CUK__RAW &raw) volatile { __x = raw.x; }
    operator CUK__RAW() const { return {__x}; }
    operator CUK__RAW() const volatile { return {__x}; }

    // What the functions below are written in, since a source may turn the conversions off.
    float cuk__value() const { return cuk__format::decode(__x); }
    constexpr unsigned short cuk__bits() const { return __x; }
    template <class Real> static CUK__H cuk__from(Real x, cuk__cpu::num::rounding mode = cuk__cpu::num::rounding::rn) {
        const unsigned short nearest = cuk__format::nearest(x);
        if (mode == cuk__cpu::num::rounding::rn)
            return CUK__RAW{nearest};
        return CUK__RAW{cuk__cpu::num::rerounded<uint16_t>(nearest, double(x) - double(cuk__format::decode(nearest)), mode)};
    }

#ifdef CUK__IMPLICIT
    CUK__H(float x) : CUK__H(cuk__from(x)) {}
    CUK__H(double x) : CUK__H(cuk__from(x)) {}
    template <class Other, class = typename Other::cuk__format> explicit CUK__H(Other x) : CUK__H(x.cuk__value()) {}
    operator float() const { return cuk__value(); }
    constexpr operator bool() const { return (__x & 0x7fff) != 0; }

#define CUK__TO(T) operator T() const { return cuk__cpu::num::to_integer<T>(cuk__value(), cuk__cpu::num::rounding::rz); }
#define CUK__BOTH_WAYS(T) CUK__TO(T) CUK__H(T x) : CUK__H(cuk__cpu::num::to_double(x, cuk__cpu::num::rounding::odd)) {}
    CUK__TO(char) CUK__TO(signed char) CUK__TO(unsigned char)
    CUK__BOTH_WAYS(short) CUK__BOTH_WAYS(unsigned short)
    CUK__BOTH_WAYS(int) CUK__BOTH_WAYS(unsigned)
    CUK__BOTH_WAYS(long) CUK__BOTH_WAYS(unsigned long)
    CUK__BOTH_WAYS(long long) CUK__BOTH_WAYS(unsigned long long)
#undef CUK__BOTH_WAYS
#undef CUK__TO
#endif

  protected:
    unsigned short __x;
};

struct alignas(4) CUK__H2 {
    CUK__H x, y;

    CUK__H2() = default;
    constexpr CUK__H2(const CUK__H &low, const CUK__H &high) : x(low), y(high) {}
    constexpr CUK__H2(const CUK__RAW2 &raw) : x(CUK__RAW{raw.x}), y(CUK__RAW{raw.y}) {}
    operator CUK__RAW2() const { return {x.cuk__bits(), y.cuk__bits()}; }
};

CUK__YIELDING unsigned short CUK__NAME(__, _as_ushort)(CUK__H x) { return x.cuk__bits(); }
CUK__YIELDING short CUK__NAME(__, _as_short)(CUK__H x) { return short(x.cuk__bits()); }
CUK__YIELDING CUK__H CUK__NAME(__ushort_as_, )(unsigned short x) { return CUK__RAW{x}; }
CUK__YIELDING CUK__H CUK__NAME(__short_as_, )(short x) { return CUK__RAW{uint16_t(x)}; }

CUK__YIELDING float CUK__NAME(__, 2float)(CUK__H x) { return x.cuk__value(); }
CUK__YIELDING CUK__H CUK__NAME(__float2, )(float x) { return CUK__H::cuk__from(x); }
CUK__YIELDING CUK__H CUK__NAME(__double2, )(double x) { return CUK__H::cuk__from(x); }

// CUK__NAME has to expand before CUK__CONVERSIONS pastes a suffix to it, which passing it through here sees to.
#define CUK__ROUNDED(name, To, From, result) CUK__CONVERSIONS(name, To, From, result)
#define CUK__INTEGER(to_name, from_name, T)                                   \
    CUK__ROUNDED(to_name, T, CUK__H, to_integer<T>(x.cuk__value(), how))      \
    CUK__ROUNDED(from_name, CUK__H, T, CUK__H::cuk__from(to_double(x, rounding::odd), how))
CUK__ROUNDED(CUK__NAME(__float2, ), CUK__H, float, CUK__H::cuk__from(x, how))
CUK__INTEGER(CUK__NAME(__, 2short), CUK__NAME(__short2, ), short)
CUK__INTEGER(CUK__NAME(__, 2ushort), CUK__NAME(__ushort2, ), unsigned short)
CUK__INTEGER(CUK__NAME(__, 2int), CUK__NAME(__int2, ), int)
CUK__INTEGER(CUK__NAME(__, 2uint), CUK__NAME(__uint2, ), unsigned)
CUK__INTEGER(CUK__NAME(__, 2ll), CUK__NAME(__ll2, ), long long)
CUK__INTEGER(CUK__NAME(__, 2ull), CUK__NAME(__ull2, ), unsigned long long)
#undef CUK__INTEGER
#undef CUK__ROUNDED

CUK__YIELDING signed char CUK__NAME(__, 2char_rz)(CUK__H x) {
    return cuk__cpu::num::to_integer<signed char>(x.cuk__value(), cuk__cpu::num::rounding::rz);
}
CUK__YIELDING unsigned char CUK__NAME(__, 2uchar_rz)(CUK__H x) {
    return cuk__cpu::num::to_integer<unsigned char>(x.cuk__value(), cuk__cpu::num::rounding::rz);
}

CUK__YIELDING CUK__H2 CUK__NAME(make_, 2)(CUK__H low, CUK__H high) { return {low, high}; }
CUK__YIELDING CUK__H2 CUK__NAME(__halves2, 2)(CUK__H low, CUK__H high) { return {low, high}; }
CUK__YIELDING CUK__H2 CUK__NAME(__floats2, 2_rn)(float low, float high) {
    return {CUK__H::cuk__from(low), CUK__H::cuk__from(high)};
}
CUK__YIELDING CUK__H2 CUK__NAME(__float2, 2_rn)(float x) { return CUK__NAME(__floats2, 2_rn)(x, x); }
CUK__YIELDING CUK__H2 CUK__NAME(__float22, 2_rn)(float2 v) { return CUK__NAME(__floats2, 2_rn)(v.x, v.y); }
CUK__YIELDING float2 CUK__NAME(__, 22float2)(CUK__H2 v) { return {v.x.cuk__value(), v.y.cuk__value()}; }
CUK__YIELDING float __low2float(CUK__H2 v) { return v.x.cuk__value(); }
CUK__YIELDING float __high2float(CUK__H2 v) { return v.y.cuk__value(); }
CUK__YIELDING CUK__H CUK__NAME(__low2, )(CUK__H2 v) { return v.x; }
CUK__YIELDING CUK__H CUK__NAME(__high2, )(CUK__H2 v) { return v.y; }
CUK__YIELDING CUK__H2 CUK__NAME(__low2, 2)(CUK__H2 v) { return {v.x, v.x}; }
CUK__YIELDING CUK__H2 CUK__NAME(__high2, 2)(CUK__H2 v) { return {v.y, v.y}; }
CUK__YIELDING CUK__H2 CUK__NAME(__lows2, 2)(CUK__H2 a, CUK__H2 b) { return {a.x, b.x}; }
CUK__YIELDING CUK__H2 CUK__NAME(__highs2, 2)(CUK__H2 a, CUK__H2 b) { return {a.y, b.y}; }
CUK__YIELDING CUK__H2 __lowhigh2highlow(CUK__H2 v) { return {v.y, v.x}; }

// clang-format on
