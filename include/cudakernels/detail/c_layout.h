/* The C compiler's view of a parameter. C has no way to take a type from a parameter list, so there are two ways round.
   CUK__C_LAYOUT(struct range r) -> {16, 8, 1, 0, 0},   A pointer's entry is never read. */
#ifndef CUDAKERNELS_DETAIL_C_LAYOUT_H
#define CUDAKERNELS_DETAIL_C_LAYOUT_H

#include <cudakernels/detail/macros.h>

/* clang-format off */

/* As a struct's member. A size is a multiple of its alignment, so the struct's size is the sum of the two. */
#define CUK__HOLDER(parameter) struct { char cuk__first; parameter; }
#define CUK__AS_MEMBER(parameter) \
    {sizeof(CUK__HOLDER(parameter)) - _Alignof(CUK__HOLDER(parameter)), _Alignof(CUK__HOLDER(parameter)), 1, 0, 0},

#ifdef __GNUC__

/* By its function's type. This serves built-in types only, but takes an unnamed pointer, which no struct does. */
#define CUK__CASE(type) void (*)(type): sizeof(type)
#define CUK__CASES(type) CUK__CASE(signed type), CUK__CASE(unsigned type)
#define CUK__NUMBER_SIZE(parameter)                                                                              \
    _Generic((void (*)(parameter))0, CUK__CASE(char), CUK__CASES(char), CUK__CASES(short), CUK__CASES(int),      \
             CUK__CASES(long), CUK__CASES(long long), CUK__CASE(float), CUK__CASE(double), CUK__CASE(_Bool), \
             default: 0)
#define CUK__AS_NUMBER(parameter) {CUK__NUMBER_SIZE(parameter), CUK__NUMBER_SIZE(parameter), 1, 0, 0},

/* CUK__IS_BUILT_IN(const float *x) -> 1;  CUK__IS_BUILT_IN(real x) -> 0 */
#define CUK__IS_BUILT_IN(parameter) \
    CUK__SECOND(CUK__PASTE(CUK__BUILT_IN_, CUK__SECOND(CUK__CONST_##parameter, parameter, ~)), 0, ~)
#define CUK__CONST_const ~,
#define CUK__BUILT_IN_void ~, 1,
#define CUK__BUILT_IN__Bool ~, 1,
#define CUK__BUILT_IN_char ~, 1,
#define CUK__BUILT_IN_short ~, 1,
#define CUK__BUILT_IN_int ~, 1,
#define CUK__BUILT_IN_long ~, 1,
#define CUK__BUILT_IN_signed ~, 1,
#define CUK__BUILT_IN_unsigned ~, 1,
#define CUK__BUILT_IN_float ~, 1,
#define CUK__BUILT_IN_double ~, 1,
#define CUK__BUILT_IN_size_t ~, 1,
#define CUK__BUILT_IN_int8_t ~, 1,
#define CUK__BUILT_IN_int16_t ~, 1,
#define CUK__BUILT_IN_int32_t ~, 1,
#define CUK__BUILT_IN_int64_t ~, 1,
#define CUK__BUILT_IN_uint8_t ~, 1,
#define CUK__BUILT_IN_uint16_t ~, 1,
#define CUK__BUILT_IN_uint32_t ~, 1,
#define CUK__BUILT_IN_uint64_t ~, 1,

#define CUK__C_LAYOUT(parameter) CUK__IF(CUK__IS_BUILT_IN(parameter), CUK__AS_NUMBER, CUK__AS_MEMBER)(parameter)

/* Explains the syntax error that would follow. */
#define CUK__REQUIRE_NAME(parameter)                                                                          \
    _Static_assert(CUK__IS_BUILT_IN(parameter) || __builtin_strcmp(&#parameter[sizeof #parameter - 2], "*"),  \
                   "give the parameter `" #parameter "` a name in this row");

#else
#define CUK__C_LAYOUT(parameter) CUK__AS_MEMBER(parameter)
#define CUK__REQUIRE_NAME(parameter)
#endif

/* clang-format on */

#endif
