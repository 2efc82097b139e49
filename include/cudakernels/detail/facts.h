/* A view is how one file's compiler sees the types in a table's rows. The table's C file has one, and so has each file
   that includes its header. At a row's first use the runtime compares them with the source's own types.
   Nothing here has padding or an enum, so that neither packing nor -fshort-enums can change it. */
#ifndef CUDAKERNELS_DETAIL_FACTS_H
#define CUDAKERNELS_DETAIL_FACTS_H

#include <cudakernels/types.h>

enum {
    CUK__OTHER,
    CUK__SIGNED,
    CUK__UNSIGNED,
    CUK__INTEGER, /* an enum or a plain char, whose sign says nothing */
    CUK__FLOATING,
    CUK__LONG_DOUBLE,
    CUK__HALF,
    CUK__BFLOAT16,
    CUK__POINTER,
    CUK__ARRAY,
    CUK__STRUCT
};

#define CUK__NO_OFFSET SIZE_MAX

/* A type, such as "struct box". The facts that follow it are of its parts: ".low", ".cells[0]". */
typedef struct cuk__fact {
    const char *name;
    size_t offset, size;
    uint32_t alignment; /* 0 for a part */
    uint32_t nature;    /* one of the above */
} cuk__fact;

/* A row that macros can change. */
typedef struct cuk__varying_row {
    const char *id;    /* "KERNEL_saxpy" */
    const char **text; /* its parameter list or type in this file; null where the file does not see the row */
} cuk__varying_row;

/* Each of its lists ends with a null name. */
typedef struct cuk__view {
    struct cuk__view *next;
    const char *file;
    const cuk__fact *facts;
    const cuk__varying_row *rows;
} cuk__view;

/* clang-format off */

/* tools/prepare writes lists of these.
   CUK__TYPE_FACT(real, CUK__OTHER)              -> {"real", 0, 4, 4, CUK__FLOATING},
   CUK__MEMBER_FACT(struct box, low, CUK__OTHER) -> {".low", 8, 8, 0, CUK__FLOATING},
   CUK__TARGET_FACT(buffer, [0], CUK__OTHER)     -> {"[0]", CUK__NO_OFFSET, 4, 0, CUK__FLOATING}, */
#define CUK__TYPE_FACT(type, nature) {#type, 0, sizeof(type), CUK__ALIGNMENT(type), CUK__NATURE(nature, *(type *)0)},
#define CUK__MEMBER_FACT(type, path, nature) \
    {"." #path, offsetof(type, path), sizeof((*(type *)0).path), 0, CUK__NATURE(nature, (*(type *)0).path)},
#define CUK__TARGET_FACT(type, path, nature) \
    {#path, CUK__NO_OFFSET, sizeof((*(type *)0)path), 0, CUK__NATURE(nature, (*(type *)0)path)},
#define CUK__ARRAY_FACT(...) {#__VA_ARGS__, 0, sizeof(__VA_ARGS__), CUK__ALIGNMENT(__VA_ARGS__), CUK__OTHER},

/* A macro may make one file's `real` a float and another's an int, so a number's nature is the compiler's to say. */
#define CUK__NATURE(given, value) (uint32_t)((given) == CUK__OTHER ? CUK__NATURE_OF(value) : (given))
#define CUK__NUMBERS(each)                                                                                \
    each(CUK__BOOL, CUK__UNSIGNED)                                                                        \
    each(signed char, CUK__SIGNED) each(unsigned char, CUK__UNSIGNED)                                     \
    each(short, CUK__SIGNED) each(unsigned short, CUK__UNSIGNED)                                          \
    each(int, CUK__SIGNED) each(unsigned, CUK__UNSIGNED)                                                  \
    each(long, CUK__SIGNED) each(unsigned long, CUK__UNSIGNED)                                            \
    each(long long, CUK__SIGNED) each(unsigned long long, CUK__UNSIGNED)                                  \
    each(float, CUK__FLOATING) each(double, CUK__FLOATING) each(long double, CUK__LONG_DOUBLE)            \
    each(cuk_half, CUK__HALF) each(cuk_bfloat16, CUK__BFLOAT16)

#ifdef __cplusplus
#define CUK__ALIGNMENT alignof
#define CUK__BOOL bool
#define CUK__OVERLOAD(type, nature) char (&cuk__nature_of(const volatile type *))[1 + nature];
extern "C++" {
CUK__OVERLOAD(char, CUK__INTEGER) CUK__NUMBERS(CUK__OVERLOAD)
char (&cuk__nature_of(...))[1 + CUK__OTHER];
}
#define CUK__NATURE_OF(value) (sizeof(cuk__nature_of(&value)) - 1)
#else
#define CUK__ALIGNMENT _Alignof
#define CUK__BOOL _Bool
#define CUK__ASSOCIATION(type, nature) type: nature,
/* To cl.exe, char and signed char are one type, which a _Generic may not list twice. */
#define CUK__NATURE_OF(value) \
    _Generic(value, char: CUK__INTEGER, default: _Generic(value, CUK__NUMBERS(CUK__ASSOCIATION) default: CUK__OTHER))
#endif

/* clang-format on */

#endif
