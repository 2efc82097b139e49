// Integer, bit and SIMD intrinsics.
#include "sheet.cuh"

__global__ OUT_OF_LINE void integers(sheet to) {
    writer out(to);
    INPUT(a, integer<unsigned>(0));
    INPUT(b, integer<unsigned>(1));
    INPUT(c, integer<unsigned>(2));
    INPUT(p, integer<unsigned long long>(0));
    INPUT(q, integer<unsigned long long>(1));
    const int i = int(a), j = int(b), k = int(c);
    const long long m = int64_t(p), n = int64_t(q);

    EXACT(__popc(a));
    EXACT(__popcll(p));
    EXACT(__clz(i));
    EXACT(__clzll(m));
    EXACT(__ffs(i));
    EXACT(__ffsll(m));
    EXACT(__brev(a));
    EXACT(__brevll(p));
    EXACT(__nv_bswap16(uint16_t(a)));
    EXACT(__nv_bswap32(a));
    EXACT(__nv_bswap64(p));
    EXACT(__byte_perm(a, b, c));
    EXACT(__fns(a, b % 32, k % 34));
    EXACT(__funnelshift_l(a, b, c));
    EXACT(__funnelshift_lc(a, b, c));
    EXACT(__funnelshift_r(a, b, c));
    EXACT(__funnelshift_rc(a, b, c));

    EXACT(__hadd(i, j));
    EXACT(__rhadd(i, j));
    EXACT(__uhadd(a, b));
    EXACT(__urhadd(a, b));
    EXACT(__sad(i, j, c));
    EXACT(__usad(a, b, c));
    EXACT(__mul24(i, j));
    EXACT(__umul24(a, b));
    EXACT(__mulhi(i, j));
    EXACT(__umulhi(a, b));
    EXACT(__mul64hi(m, n));
    EXACT(__umul64hi(p, q));
    EXACT(abs(i | 1));
    EXACT(abs(m | 1));
    EXACT(llabs(m | 1));

#define DOT(name, VectorA)                                      \
    EXACT(name(i, j, k));                                       \
    EXACT(name(a, b, c));                                       \
    EXACT(name(from_bits<VectorA>(a), from_bits<char4>(b), k)); \
    EXACT(name(from_bits<u##VectorA>(a), from_bits<uchar4>(b), c))
    DOT(__dp4a, char4);
    DOT(__dp2a_lo, short2);
    DOT(__dp2a_hi, short2);

#define PICKS(name)                     \
    EXACT(name(i, j));                  \
    EXACT(name(a, b));                  \
    EXACT(name(i, b));                  \
    EXACT(name(a, j));                  \
    EXACT(name(m, n));                  \
    EXACT(name(p, q));                  \
    EXACT(name(m, q));                  \
    EXACT(name(p, n));                  \
    EXACT(name(short(i), short(j)));    \
    EXACT(name(size_t(p), size_t(q)));  \
    EXACT(int(name(long(i), long(j)))); \
    EXACT(u##name(i, j));               \
    EXACT(ll##name(p, q));              \
    EXACT(ull##name(m, n))
    PICKS(min);
    PICKS(max);
}

__global__ OUT_OF_LINE void simd(sheet to) {
    writer out(to);
    INPUT(a, integer<unsigned>(0));
    INPUT(b, integer<unsigned>(1));
    INPUT(c, integer<unsigned>(2));
    const int i = int(a), j = int(b), k = int(c);

#define LANES(stem, ...)         \
    EXACT(stem##2(__VA_ARGS__)); \
    EXACT(stem##4(__VA_ARGS__))
#define SIGNS(stem)       \
    LANES(stem##s, a, b); \
    LANES(stem##u, a, b)
#define ORDER(relation)      \
    SIGNS(__vcmp##relation); \
    SIGNS(__vset##relation)
    LANES(__vabs, a);
    LANES(__vabsss, a);
    LANES(__vneg, a);
    LANES(__vnegss, a);
    LANES(__vadd, a, b);
    LANES(__vaddss, a, b);
    LANES(__vaddus, a, b);
    LANES(__vsub, a, b);
    LANES(__vsubss, a, b);
    LANES(__vsubus, a, b);
    LANES(__vhaddu, a, b);
    LANES(__vcmpeq, a, b);
    LANES(__vcmpne, a, b);
    LANES(__vseteq, a, b);
    LANES(__vsetne, a, b);
    SIGNS(__vabsdiff);
    SIGNS(__vavg);
    SIGNS(__vmax);
    SIGNS(__vmin);
    SIGNS(__vsad);
    ORDER(lt);
    ORDER(le);
    ORDER(gt);
    ORDER(ge);

#define THREE_WAY(stem)                \
    EXACT(stem##_s32(i, j, k));        \
    EXACT(stem##_s32_relu(i, j, k));   \
    EXACT(stem##_u32(a, b, c));        \
    EXACT(stem##_s16x2(a, b, c));      \
    EXACT(stem##_s16x2_relu(a, b, c)); \
    EXACT(stem##_u16x2(a, b, c))
    bool high = false, low = false;
#define WINNER(name, ...)           \
    EXACT(name(__VA_ARGS__, &low)); \
    out.put(#name "'s flags", cell_of(make_uchar2(low, high)), ROW_EXACT)
#define EXTREMES(which)                        \
    EXACT(__vi##which##_s32_relu(i, j));       \
    EXACT(__vi##which##_s16x2_relu(a, b));     \
    THREE_WAY(__vi##which##3);                 \
    THREE_WAY(__viadd##which);                 \
    WINNER(__vib##which##_s32, i, j);          \
    WINNER(__vib##which##_u32, a, b);          \
    WINNER(__vib##which##_s16x2, a, b, &high); \
    WINNER(__vib##which##_u16x2, a, b, &high)
    EXTREMES(min);
    EXTREMES(max);
}
