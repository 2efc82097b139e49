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

/* Only the build tool reads this row. */
#define CUK_SPECIALIZE(stem, name, names)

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

/* A source's glue has `#define CUK__SOURCE_vector() ~, 1`. Then CUK__IF_OWN(CUK__SOURCE_vector, f)(x) -> f(x), and the
   row of another source comes to nothing. */
#define CUK__IF_OWN(source, then) CUK__IF(CUK__SECOND(source(), 0, ~), then, CUK__NOTHING)

/* No linker objects when a call of the user's own launch_saxpy finds ours first. So a launcher's symbol holds its table's
   name, and the header binds to that: CUK__QUALIFIED(launch_saxpy) -> launch_saxpy__mykernels.
   Nor does one object when two shared libraries, or one and the program, define one name. So a shared table exports each
   id a second time, qualified: CUK__OWN(KERNEL_saxpy) -> KERNEL_saxpy__mykernels.
   For a static table, CUK__OWN(KERNEL_saxpy) -> KERNEL_saxpy. The build defines both macros for each table.
   For the same reason a static table exports nothing from the program or library that holds it.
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

/* clang-format on */

#endif
