/* Who called, in a form that a tool can turn into a source line. */
#define _GNU_SOURCE
#include "os/os.h"

#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <execinfo.h>
#endif

size_t cuk__backtrace(void **frames, size_t capacity) {
#ifdef __GLIBC__
    return (size_t)backtrace(frames, (int)capacity);
#else
    (void)frames, (void)capacity;
    return 0;
#endif
}

typedef struct search {
    uintptr_t address;
    const char *file;
} search;

/* Taking off the load bias gives the address in the file, whether or not that is position-independent. */
static int find_file(struct dl_phdr_info *module, size_t size, void *data) {
    (void)size;
    search *s = data;
    for (int i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && s->address - module->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
            s->address -= module->dlpi_addr;
            s->file = module->dlpi_name && *module->dlpi_name ? module->dlpi_name : "/proc/self/exe";
            return 1;
        }
    }
    return 0;
}

/* So that a shell takes the path as one word, and runs none of it. */
static void quote(const char *path, char *word, size_t capacity) {
    const char *plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/._+-";
    const char *mark = path[strspn(path, plain)] ? "'" : "";
    char *end = stpcpy(word, mark);
    for (; *path && end + sizeof "'\\'''" < word + capacity; path++)
        end = stpcpy(end, *path == '\'' ? "'\\''" : (char[]){(char)(*path == '\n' ? '?' : *path), '\0'});
    stpcpy(end, mark);
}

void cuk__describe_call(const void *address, char *text, size_t capacity) {
    /* The instruction after a call may belong to the next line. */
    search s = {(uintptr_t)address - 1, NULL};
    char path[PATH_MAX], word[800];
    if (!dl_iterate_phdr(find_file, &s)) {
        snprintf(text, capacity, "%p", address);
        return;
    }
    quote(realpath(s.file, path) ? path : s.file, word, sizeof word);
    snprintf(text, capacity, "addr2line -i -e %s %#" PRIxPTR, word, s.address);
}
