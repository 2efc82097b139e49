#include "isolate.h"

#include "gpu_callers.h"
#include "renames.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The table points into `lines`. */
static bool read_manifest(char *lines, table *t) {
    side *s = &t->cpu;
    size_t inputs = 0;
    for (char *key = strtok(lines, "\r\n"); key; key = strtok(NULL, "\r\n")) {
        const char *value = strchr(key, ' ') ? strchr(key, ' ') + 1 : "";
        if (starts_with(key, "table ")) {
            t->name = value;
        } else if (starts_with(key, "prefix ")) {
            t->prefix = value;
        } else if (starts_with(key, "relocatable ")) {
            t->gpu.is_relocatable = t->cpu.is_relocatable = true;
        } else if (starts_with(key, "side ")) {
            s = strcmp(value, "gpu") ? &t->cpu : &t->gpu;
            inputs = 0;
        } else if (starts_with(key, "source ")) {
            s->units = grow(s->units, s->count, sizeof *s->units);
            s->units[s->count++] = (unit){.source = value, .input = "", .output = ""};
        } else if (starts_with(key, "output ") && s->count) {
            s->units[s->count - 1].output = value;
        } else if (starts_with(key, "input ") && inputs < s->count) {
            s->units[inputs++].input = value;
        } else {
            fprintf(stderr, "cudakernels: the manifest has an unknown line: %s\n", key);
            return false;
        }
    }
    return true;
}

/* After a dot, a suffix leaves a mangled name readable to debuggers. */
static bool prepare_side(const table *t, side *s) {
    text_printf(&s->suffix, ".%s_%s", s->name, t->name);
    EACH_UNIT (u, s)
        text_printf(&u->suffix, "%s.%zu", s->suffix.bytes, (size_t)(u - s->units));
    return read_side(s);
}

static bool write_side(side *s) {
    EACH_UNIT (u, s)
        if (!write_object(u->output, &u->object))
            return false;
    return true;
}

bool isolate(const char *manifest) {
    text lines = {0};
    table t = {.name = "", .gpu = {.name = "gpu"}, .cpu = {.name = "cpu"}};
    bool done = read_file(manifest, &lines) && read_manifest(lines.bytes, &t);
#ifdef _WIN32
    /* CMake writes its paths in UTF-8. */
    setlocale(LC_CTYPE, ".UTF8");
#endif
    done = done && prepare_side(&t, &t.gpu) && prepare_side(&t, &t.cpu) && choose_renames(&t);
    for (size_t i = 0; done && i < t.gpu.count; i++)
        name_gpu_caller(&t.gpu.units[i]);
    done = done && write_side(&t.gpu) && write_side(&t.cpu);
    free_side(&t.gpu);
    free_side(&t.cpu);
    free(lines.bytes);
    return done;
}
