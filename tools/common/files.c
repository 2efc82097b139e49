#define _POSIX_C_SOURCE 200809L
#include "files.h"

#include "names.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#endif

const char *file_name(const char *path) {
    for (const char *c = path; *c; c++)
        path = *c == '/' || *c == '\\' ? c + 1 : path;
    return path;
}

bool is_readable(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    (void)fgetc(file);
    const bool is_folder = ferror(file);
    fclose(file);
    return !is_folder;
}

#ifdef _WIN32
typedef FILETIME file_time;
static const file_time year_2020 = {0x69050000, 0x01d5c036};

static bool get_time(const char *path, file_time *when) {
    WIN32_FILE_ATTRIBUTE_DATA about = {0};
    const bool known = GetFileAttributesExA(path, GetFileExInfoStandard, &about);
    *when = about.ftLastWriteTime;
    return known;
}

static void set_time(const char *path, file_time when) {
    HANDLE file = CreateFileA(path, FILE_WRITE_ATTRIBUTES, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    SetFileTime(file, NULL, NULL, &when);
    CloseHandle(file);
}
#else
typedef struct timespec file_time;
static const file_time year_2020 = {.tv_sec = 1577836800};

static bool get_time(const char *path, file_time *when) {
    struct stat about = {0};
    const bool known = stat(path, &about) == 0;
    *when = about.st_mtim;
    return known;
}

static void set_time(const char *path, file_time when) {
    utimensat(AT_FDCWD, path, (struct timespec[]){when, when}, 0);
}
#endif

/* Ninja compares times exactly. If the old one cannot be put back, the only harm is a needless compile. */
static bool write_keeping_time(const char *path, const text *content) {
    file_time before;
    const bool known = get_time(path, &before), done = write_file(path, content);
    if (known && done)
        set_time(path, before);
    return done;
}

static const char *skip_line_directive(const char *line) {
    return strncmp(line, "#line ", strlen("#line ")) ? line : line + strcspn(line, "\n");
}

static bool differ_in_lines_alone(const char *a, const char *b) {
    for (;;) {
        a = skip_line_directive(a);
        b = skip_line_directive(b);
        const size_t length = strcspn(a, "\n");
        if (strncmp(a, b, length + 1) != 0)
            return false;
        if (!a[length])
            return true;
        a += length + 1;
        b += length + 1;
    }
}

bool update_file(const char *path, const text *content) {
    text old = {0};
    const bool is_alike = is_readable(path) && read_file(path, &old) &&
                          differ_in_lines_alone(old.bytes, content->length ? content->bytes : "");
    const bool is_same = is_alike && (!content->length || !strcmp(old.bytes, content->bytes));
    free(old.bytes);
    return is_same || (is_alike ? write_keeping_time(path, content) : write_file(path, content));
}

bool write_backdated(const char *path, const text *content) {
    const bool done = write_file(path, content);
    if (done)
        set_time(path, year_2020);
    return done;
}

static void add_make_path(text *to, const char *path) {
    for (; *path; path++) {
        text_add(to, *path == ' ' || *path == '#' ? "\\" : *path == '$' ? "$" : "");
        text_append(to, *path == '\\' ? "/" : path, 1);
    }
}

bool write_depfile(const char *path, const char *target, const token_list *tokens) {
    text rule = {0};
    name_map seen = {0};
    add_make_path(&rule, target);
    text_add(&rule, ":");
    for (size_t i = 0; i < tokens->file_count; i++) {
        const char *file = tokens->files[i];
        if (add_name(&seen, file, strlen(file), file) && is_readable(file)) {
            text_add(&rule, " \\\n  ");
            add_make_path(&rule, file);
        }
    }
    text_add(&rule, "\n");
    const bool done = write_file(path, &rule);
    free(rule.bytes);
    free_names(&seen);
    return done;
}
