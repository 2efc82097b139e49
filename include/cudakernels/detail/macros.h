/* The row macros, and all the preprocessor machinery behind them. */
#ifndef CUDAKERNELS_DETAIL_MACROS_H
#define CUDAKERNELS_DETAIL_MACROS_H

/* clang-format off */

/* A pass over a table defines CUK__KERNEL and CUK__VARIABLE. Names are pasted here, in the outermost macro, so that a
   name or a stem that is also a macro (`unix`, `complex`) survives.
   CUK_KERNEL(vector, saxpy, (int n)) ->
   CUK__KERNEL(CUK__SOURCE_vector, "vector", "saxpy", KERNEL_saxpy, launch_saxpy, (saxpy), (int n)) */
#define CUK_KERNEL(stem, name, list) \
    CUK__KERNEL(CUK__SOURCE_##stem, #stem, #name, KERNEL_##name, launch_##name, (name), list)
#define CUK_KERNEL_AS(stem, name, kernel, list) \
    CUK__KERNEL(CUK__SOURCE_##stem, #stem, #name, KERNEL_##name, launch_##name, kernel, list)

/* CUK_VARIABLE(blur, taps, float[9]) ->
   CUK__VARIABLE(CUK__SOURCE_blur, "blur", "taps", VARIABLE_taps, (taps), float[9]) */
#define CUK_VARIABLE(stem, name, ...) \
    CUK__VARIABLE(CUK__SOURCE_##stem, #stem, #name, VARIABLE_##name, (name), __VA_ARGS__)
#define CUK_VARIABLE_AS(stem, name, variable, ...) \
    CUK__VARIABLE(CUK__SOURCE_##stem, #stem, #name, VARIABLE_##name, variable, __VA_ARGS__)

/* CUK_SPECIALIZE(filter, median, (count)) ->
   CUK__SPECIALIZE(CUK__SOURCE_filter, "filter", "median", KERNEL_median, (count)) */
#define CUK_SPECIALIZE(stem, name, names) CUK__SPECIALIZE(CUK__SOURCE_##stem, #stem, #name, KERNEL_##name, names)

/* CUK__UNWRAP (a, b) -> a, b */
#define CUK__UNWRAP(...) __VA_ARGS__
#define CUK__NOTHING(...)
#define CUK__TEXT(...) CUK__TEXT_(__VA_ARGS__)
#define CUK__TEXT_(...) #__VA_ARGS__
#define CUK__PASTE(a, b) CUK__PASTE_(a, b)
#define CUK__PASTE_(a, b) a##b
#define CUK__SECOND(...) CUK__SECOND_(__VA_ARGS__)
#define CUK__SECOND_(a, b, ...) b

/* CUK__IF(1, f, g)(x) -> f(x);  CUK__IF(0, f, g)(x) -> g(x) */
#define CUK__IF(condition, then, otherwise) CUK__PASTE(CUK__IF_, condition)(then, otherwise)
#define CUK__IF_1(then, otherwise) then
#define CUK__IF_0(then, otherwise) otherwise

/* A generated file says which sources it knows, and for which back ends they are built:
       #define CUK__SOURCE_vector(ask) ~, ask(1, 0)
   Then CUK__ASK(CUK__SOURCE_vector, CUK__ON_GPU) -> 1, and for an unknown source every answer is 0. */
#define CUK__ASK(source, question) CUK__SECOND(source(question), 0, ~)
#define CUK__KNOWN(gpu, cpu) 1
#define CUK__ON_GPU(gpu, cpu) gpu
#define CUK__ON_CPU(gpu, cpu) cpu
#define CUK__ON_ANY(gpu, cpu) CUK__IF(gpu, 1, cpu)

/* No linker objects when a call of the user's own launch_saxpy finds ours first. So a launcher's symbol holds its table's
   name, and the header binds to that: CUK__QUALIFIED(launch_saxpy) -> launch_saxpy__mykernels.
   Nor does one object when two shared libraries, or one and the program, define one name. So a shared table exports each
   id a second time, qualified: CUK__OWN(KERNEL_saxpy) -> KERNEL_saxpy__mykernels.
   For a static table, CUK__OWN(KERNEL_saxpy) -> KERNEL_saxpy, and CUK__IF_QUALIFIED(...) -> nothing. */
#define CUK__OWN(name) CUK__IF(CUK__IS_QUALIFIED, CUK__QUALIFIED, CUK__PUBLIC)(name)
#define CUK__IF_QUALIFIED(...) CUK__IF(CUK__IS_QUALIFIED, CUK__UNWRAP, CUK__NOTHING)(__VA_ARGS__)

/* For the same reason a static table exports nothing from the program or library that holds it.
   CUK__VISIBILITY -> CUK__EXPORT, or CUK__HIDDEN */
#define CUK__VISIBILITY CUK__IF(CUK__IS_SHARED, CUK__EXPORT, CUK__HIDDEN)

/* CUK__IS_EMPTY(void) -> 1;  CUK__IS_EMPTY() -> 1;  CUK__IS_EMPTY(void *p) -> 0;  CUK__IS_EMPTY(void (*f)(int)) -> 0 */
#define CUK__IS_EMPTY(...) CUK__IS_EMPTY_(__VA_ARGS__, ~)
#define CUK__IS_EMPTY_(first, ...) CUK__SECOND(CUK__EMPTY_##first(~, 1), 0, ~)
#define CUK__EMPTY_void(...) __VA_ARGS__
#define CUK__EMPTY_(...) __VA_ARGS__

/* CUK__LAUNCHER_LIST((int n)) -> (cuk_config, int n);  CUK__LAUNCHER_LIST((void)) -> (cuk_config) */
#define CUK__LAUNCHER_LIST(list) CUK__IF(CUK__IS_EMPTY list, CUK__CONFIG_ALONE, CUK__CONFIG_AND) list
#define CUK__CONFIG_ALONE(...) (cuk_config)
#define CUK__CONFIG_AND(...) (cuk_config, __VA_ARGS__)

/* CUK__COUNT((int n, float a)) -> 2;  CUK__COUNT((void)) -> 0;  more than 64 parameters -> 65 */
#define CUK__COUNT(list) CUK__IF(CUK__IS_EMPTY list, CUK__ZERO, CUK__COUNT_SOME) list
#define CUK__ZERO(...) 0
#define CUK__COUNT_SOME(...) CUK__COUNT_OF(CUK__65TH(__VA_ARGS__, \
    (64), (63), (62), (61), (60), (59), (58), (57), (56), (55), (54), (53), (52), (51), (50), (49), \
    (48), (47), (46), (45), (44), (43), (42), (41), (40), (39), (38), (37), (36), (35), (34), (33), \
    (32), (31), (30), (29), (28), (27), (26), (25), (24), (23), (22), (21), (20), (19), (18), (17), \
    (16), (15), (14), (13), (12), (11), (10), (9), (8), (7), (6), (5), (4), (3), (2), (1), ~))
#define CUK__65TH( \
    p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, \
    p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31, p32, \
    p33, p34, p35, p36, p37, p38, p39, p40, p41, p42, p43, p44, p45, p46, p47, p48, \
    p49, p50, p51, p52, p53, p54, p55, p56, p57, p58, p59, p60, p61, p62, p63, p64, p65, ...) p65
#define CUK__COUNT_OF(item) CUK__SECOND(CUK__IF_BRACKETED item, 65, ~)
#define CUK__IF_BRACKETED(count) ~, count

/* CUK__EACH(f, (int n, float a)) -> f(int n) f(float a) */
#define CUK__EACH(f, list) CUK__EACH_(CUK__PASTE(CUK__EACH_, CUK__COUNT(list)), f, CUK__UNWRAP list)
#define CUK__EACH_(each, f, ...) each(f, __VA_ARGS__)
#define CUK__EACH_0(f, ...)
#define CUK__EACH_1(f, p) f(p)
#define CUK__EACH_2(f, p, ...) f(p) CUK__EACH_1(f, __VA_ARGS__)
#define CUK__EACH_3(f, p, ...) f(p) CUK__EACH_2(f, __VA_ARGS__)
#define CUK__EACH_4(f, p, ...) f(p) CUK__EACH_3(f, __VA_ARGS__)
#define CUK__EACH_5(f, p, ...) f(p) CUK__EACH_4(f, __VA_ARGS__)
#define CUK__EACH_6(f, p, ...) f(p) CUK__EACH_5(f, __VA_ARGS__)
#define CUK__EACH_7(f, p, ...) f(p) CUK__EACH_6(f, __VA_ARGS__)
#define CUK__EACH_8(f, p, ...) f(p) CUK__EACH_7(f, __VA_ARGS__)
#define CUK__EACH_9(f, p, ...) f(p) CUK__EACH_8(f, __VA_ARGS__)
#define CUK__EACH_10(f, p, ...) f(p) CUK__EACH_9(f, __VA_ARGS__)
#define CUK__EACH_11(f, p, ...) f(p) CUK__EACH_10(f, __VA_ARGS__)
#define CUK__EACH_12(f, p, ...) f(p) CUK__EACH_11(f, __VA_ARGS__)
#define CUK__EACH_13(f, p, ...) f(p) CUK__EACH_12(f, __VA_ARGS__)
#define CUK__EACH_14(f, p, ...) f(p) CUK__EACH_13(f, __VA_ARGS__)
#define CUK__EACH_15(f, p, ...) f(p) CUK__EACH_14(f, __VA_ARGS__)
#define CUK__EACH_16(f, p, ...) f(p) CUK__EACH_15(f, __VA_ARGS__)
#define CUK__EACH_17(f, p, ...) f(p) CUK__EACH_16(f, __VA_ARGS__)
#define CUK__EACH_18(f, p, ...) f(p) CUK__EACH_17(f, __VA_ARGS__)
#define CUK__EACH_19(f, p, ...) f(p) CUK__EACH_18(f, __VA_ARGS__)
#define CUK__EACH_20(f, p, ...) f(p) CUK__EACH_19(f, __VA_ARGS__)
#define CUK__EACH_21(f, p, ...) f(p) CUK__EACH_20(f, __VA_ARGS__)
#define CUK__EACH_22(f, p, ...) f(p) CUK__EACH_21(f, __VA_ARGS__)
#define CUK__EACH_23(f, p, ...) f(p) CUK__EACH_22(f, __VA_ARGS__)
#define CUK__EACH_24(f, p, ...) f(p) CUK__EACH_23(f, __VA_ARGS__)
#define CUK__EACH_25(f, p, ...) f(p) CUK__EACH_24(f, __VA_ARGS__)
#define CUK__EACH_26(f, p, ...) f(p) CUK__EACH_25(f, __VA_ARGS__)
#define CUK__EACH_27(f, p, ...) f(p) CUK__EACH_26(f, __VA_ARGS__)
#define CUK__EACH_28(f, p, ...) f(p) CUK__EACH_27(f, __VA_ARGS__)
#define CUK__EACH_29(f, p, ...) f(p) CUK__EACH_28(f, __VA_ARGS__)
#define CUK__EACH_30(f, p, ...) f(p) CUK__EACH_29(f, __VA_ARGS__)
#define CUK__EACH_31(f, p, ...) f(p) CUK__EACH_30(f, __VA_ARGS__)
#define CUK__EACH_32(f, p, ...) f(p) CUK__EACH_31(f, __VA_ARGS__)
#define CUK__EACH_33(f, p, ...) f(p) CUK__EACH_32(f, __VA_ARGS__)
#define CUK__EACH_34(f, p, ...) f(p) CUK__EACH_33(f, __VA_ARGS__)
#define CUK__EACH_35(f, p, ...) f(p) CUK__EACH_34(f, __VA_ARGS__)
#define CUK__EACH_36(f, p, ...) f(p) CUK__EACH_35(f, __VA_ARGS__)
#define CUK__EACH_37(f, p, ...) f(p) CUK__EACH_36(f, __VA_ARGS__)
#define CUK__EACH_38(f, p, ...) f(p) CUK__EACH_37(f, __VA_ARGS__)
#define CUK__EACH_39(f, p, ...) f(p) CUK__EACH_38(f, __VA_ARGS__)
#define CUK__EACH_40(f, p, ...) f(p) CUK__EACH_39(f, __VA_ARGS__)
#define CUK__EACH_41(f, p, ...) f(p) CUK__EACH_40(f, __VA_ARGS__)
#define CUK__EACH_42(f, p, ...) f(p) CUK__EACH_41(f, __VA_ARGS__)
#define CUK__EACH_43(f, p, ...) f(p) CUK__EACH_42(f, __VA_ARGS__)
#define CUK__EACH_44(f, p, ...) f(p) CUK__EACH_43(f, __VA_ARGS__)
#define CUK__EACH_45(f, p, ...) f(p) CUK__EACH_44(f, __VA_ARGS__)
#define CUK__EACH_46(f, p, ...) f(p) CUK__EACH_45(f, __VA_ARGS__)
#define CUK__EACH_47(f, p, ...) f(p) CUK__EACH_46(f, __VA_ARGS__)
#define CUK__EACH_48(f, p, ...) f(p) CUK__EACH_47(f, __VA_ARGS__)
#define CUK__EACH_49(f, p, ...) f(p) CUK__EACH_48(f, __VA_ARGS__)
#define CUK__EACH_50(f, p, ...) f(p) CUK__EACH_49(f, __VA_ARGS__)
#define CUK__EACH_51(f, p, ...) f(p) CUK__EACH_50(f, __VA_ARGS__)
#define CUK__EACH_52(f, p, ...) f(p) CUK__EACH_51(f, __VA_ARGS__)
#define CUK__EACH_53(f, p, ...) f(p) CUK__EACH_52(f, __VA_ARGS__)
#define CUK__EACH_54(f, p, ...) f(p) CUK__EACH_53(f, __VA_ARGS__)
#define CUK__EACH_55(f, p, ...) f(p) CUK__EACH_54(f, __VA_ARGS__)
#define CUK__EACH_56(f, p, ...) f(p) CUK__EACH_55(f, __VA_ARGS__)
#define CUK__EACH_57(f, p, ...) f(p) CUK__EACH_56(f, __VA_ARGS__)
#define CUK__EACH_58(f, p, ...) f(p) CUK__EACH_57(f, __VA_ARGS__)
#define CUK__EACH_59(f, p, ...) f(p) CUK__EACH_58(f, __VA_ARGS__)
#define CUK__EACH_60(f, p, ...) f(p) CUK__EACH_59(f, __VA_ARGS__)
#define CUK__EACH_61(f, p, ...) f(p) CUK__EACH_60(f, __VA_ARGS__)
#define CUK__EACH_62(f, p, ...) f(p) CUK__EACH_61(f, __VA_ARGS__)
#define CUK__EACH_63(f, p, ...) f(p) CUK__EACH_62(f, __VA_ARGS__)
#define CUK__EACH_64(f, p, ...) f(p) CUK__EACH_63(f, __VA_ARGS__)
#define CUK__EACH_65(f, ...)

/* clang-format on */

#endif
