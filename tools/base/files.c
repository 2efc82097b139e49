#define _POSIX_C_SOURCE 200809L
#include "files.h"

#include <errno.h>
#include <stdio.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <windows.h>
#define mkdir(path, mode) _mkdir(path)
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

void make_folder(const char *path) {
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        fail(path, "cannot make this folder: %s", strerror(errno));
}

static void finish(FILE *file, const char *verb, const char *path) {
    const bool failed = !file || ferror(file);
    if ((file && fclose(file)) || failed)
        fail(path, "cannot %s this file: %s", verb, strerror(errno));
}

text read_file(const char *path) {
    text content = {0};
    FILE *file = fopen(path, "rb");
    char block[1 << 16];
    for (size_t got = sizeof block; file && got == sizeof block;) {
        got = fread(block, 1, sizeof block, file);
        text_append(&content, block, got);
    }
    finish(file, "read", path);
    return content;
}

void write_file(const char *path, const text *content) {
    FILE *file = fopen(path, "wb");
    if (file && content->length)
        fwrite(content->bytes, 1, content->length, file);
    finish(file, "write", path);
}

/* Ninja compares times exactly. If the old one cannot be put back, the only harm is a needless compile. */
void write_with_time_of(const char *path, const text *content, const char *model) {
#ifdef _WIN32
    WIN32_FILE_ATTRIBUTE_DATA before;
    const bool known = GetFileAttributesExA(model, GetFileExInfoStandard, &before);
    write_file(path, content);
    HANDLE file = CreateFileA(path, FILE_WRITE_ATTRIBUTES, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    SetFileTime(file, NULL, NULL, known ? &before.ftLastWriteTime : NULL);
    CloseHandle(file);
#else
    struct stat before;
    const bool known = stat(model, &before) == 0;
    write_file(path, content);
    if (known)
        utimensat(AT_FDCWD, path, (struct timespec[]){before.st_atim, before.st_mtim}, 0);
#endif
}

static const char *without_line_directives(const char *line) {
    text kept = {0};
    for (size_t length; *line; line += length + (line[length] != '\0')) {
        length = strcspn(line, "\n");
        if (!starts_with(line, "#line "))
            text_printf(&kept, "%.*s\n", (int)length, line);
    }
    return string_of(&kept);
}

void update_file(const char *path, const text *content) {
    const char *old = is_readable(path) ? read_file(path).bytes : NULL;
    if (!old || !equal(without_line_directives(old), without_line_directives(string_of(content))))
        write_file(path, content);
    else if (!equal(old, string_of(content)))
        write_with_time_of(path, content, path);
}

static void add_make_path(text *to, const char *path) {
    for (; *path; path++) {
        text_add(to, *path == ' ' || *path == '#' ? "\\" : *path == '$' ? "$" : "");
        text_append(to, *path == '\\' ? "/" : path, 1);
    }
}

void write_depfile(const char *path, const char *target, const strings *files) {
    text rule = {0};
    add_make_path(&rule, target);
    text_add(&rule, ":");
    EACH (const char *, file, *files) {
        if (is_readable(*file)) {
            text_add(&rule, " \\\n  ");
            add_make_path(&rule, *file);
        }
    }
    text_add(&rule, "\n");
    write_file(path, &rule);
}
