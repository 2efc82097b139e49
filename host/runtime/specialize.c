#include "runtime/specialize.h"

#include "base/hash.h"
#include "base/settings.h"
#include "runtime/kernel.h"
#include "runtime/shape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SLOT_BITS = 7, SLOTS = 1 << SLOT_BITS };
_Static_assert(SLOTS >= 2 * CUK__MAX_VERSIONS, "a search must soon meet an empty slot");

typedef struct version {
    cuk__loaded kernel;
    cuk__constants constants;
} version;

/* Read with no lock, and written under CUK__LOCK_COMPILE. Nothing leaves it, since a graph that the caller has captured
   may hold any version. The context unloads their code when it ends. */
typedef struct cuk__versions {
    unsigned fixed_count;
    struct {
        uint8_t position, size;
    } fixed[CUK__MAX_PARAMETERS];
    uint64_t closed; /* there will be no more versions */
    unsigned count;
    void *slots[SLOTS];
    cuk__loaded pattern; /* of a version: the built kernel, as it was before any use */
} versions;

static inline uint64_t bits_of(const void *argument, unsigned size) {
    uint8_t one;
    uint16_t two;
    uint32_t four;
    uint64_t eight;
    /* Sizes that the compiler knows make each copy one instruction. */
    switch (size) {
    case sizeof one:
        return memcpy(&one, argument, sizeof one), one;
    case sizeof two:
        return memcpy(&two, argument, sizeof two), two;
    case sizeof four:
        return memcpy(&four, argument, sizeof four), four;
    default:
        return memcpy(&eight, argument, sizeof eight), eight;
    }
}

/* The slot that holds the version, or else the empty one where it belongs. */
static inline void **search(versions *all, const cuk__constants *wanted, version **found) {
    uint64_t hash = wanted->register_limit;
    for (unsigned i = 0; i < wanted->count; i++)
        hash = cuk__hash(hash, wanted->values[i]);
    for (size_t slot = (size_t)(hash >> (64 - SLOT_BITS));; slot = (slot + 1) % SLOTS) {
        version *v = *found = cuk__load_pointer(&all->slots[slot]);
        bool same = v && v->constants.register_limit == wanted->register_limit;
        for (unsigned i = 0; same && i < wanted->count; i++)
            same = v->constants.values[i] == wanted->values[i];
        if (same || !v)
            return &all->slots[slot];
    }
}

versions *cuk__create_versions(const cuk__loaded *built) {
    versions *all = calloc(1, sizeof *all);
    if (!all)
        return NULL;
    all->pattern = *built;
    for (unsigned i = 0; i < built->owner->count; i++) {
        if (built->code->specialization->parameters >> i & 1) {
            all->fixed[all->fixed_count].position = (uint8_t)i;
            all->fixed[all->fixed_count++].size = (uint8_t)built->layouts[i].size;
        }
    }
    return all;
}

static cuk_status add_locked(const cuk__loaded *built, versions *all, const cuk__constants *wanted, void **slot) {
    if (!cuk__the_settings.specialize)
        return cuk__fail(CUK_ERROR_UNSUPPORTED, "CUDAKERNELS_SPECIALIZE is off");
    if (!cuk__active->specialize)
        return cuk__fail(CUK_ERROR_UNSUPPORTED, "the %s back end cannot compile at run time", cuk__active->name);
    if (*built->code->specialization->obstacle)
        return cuk__fail(CUK_ERROR_UNSUPPORTED, "%s", built->code->specialization->obstacle);
    if (all->count == CUK__MAX_VERSIONS)
        return cuk__fail(CUK_ERROR_UNSUPPORTED,
                         "it has reached the limit of %d versions, which stay in use. Take a parameter that keeps "
                         "changing out of its CUK_SPECIALIZE row",
                         CUK__MAX_VERSIONS);
    version *made = malloc(sizeof *made);
    if (!made)
        return cuk__fail_host_memory("a kernel's version");
    *made = (version){all->pattern, *wanted};
    uint64_t start = cuk__nanoseconds();
    cuk_status status = cuk__active->specialize(built, wanted, &made->kernel);
    cuk__fetch_add(&built->owner->compile_nanoseconds, cuk__nanoseconds() - start);
    if (status != CUK_OK) {
        free(made);
        return status;
    }
    cuk__fetch_add(&built->owner->version_count, 1);
    all->count++;
    cuk__store_pointer(slot, made);
    return CUK_OK;
}

/* The first failure closes the table, since the next value would most likely take as long to fail. A thread that wants
   the version being compiled waits for it, so that one value always runs one code. */
CUK__COLD static version *extend(cuk__loaded *built, const cuk__constants *wanted) {
    cuk__message callers;
    cuk__message_save(&callers);
    cuk__lock(CUK__LOCK_COMPILE);
    versions *all = built->versions;
    version *found = NULL;
    cuk_status status = CUK_OK;
    void **slot = search(all, wanted, &found);
    if (!found && !all->closed) {
        status = add_locked(built, all, wanted, slot);
        cuk__store(&all->closed, status != CUK_OK);
        found = *slot;
    }
    cuk__unlock(CUK__LOCK_COMPILE);
    if (status != CUK_OK && cuk__first_time(&built->owner->logged_no_version))
        cuk__log("kernel `%s` is not specialized, and runs as built: %s", built->owner->name, cuk_last_error());
    cuk__message_restore(&callers);
    return found;
}

static bool meets_conditions(const cuk__loaded *built, const cuk__constants *wanted) {
    const cuk__specialization *specialization = built->code->specialization;
    const int unsafe = specialization->find_unsafe ? specialization->find_unsafe(wanted->values) : -1;
    if (unsafe >= 0 && cuk__first_time(&built->owner->logged_condition))
        cuk__log("kernel `%s` runs as built for the values of `%s` that may put a shift count out of range, or make a "
                 "divisor 0 or -1",
                 built->owner->name, built->owner->parameters[unsafe].name);
    return unsafe < 0;
}

static cuk__loaded *find(cuk__loaded *built, const cuk__constants *wanted) {
    /* In this order, so that a version added just before the table closed is not missed. */
    bool closed = cuk__load(&built->versions->closed);
    version *found = NULL;
    search(built->versions, wanted, &found);
    if (!found && !closed && meets_conditions(built, wanted))
        found = extend(built, wanted);
    return found ? &found->kernel : NULL;
}

/* Constants unroll loops, and that can take more registers than a large block or a cooperative grid leaves. */
static bool takes(cuk__loaded *kernel, const cuk__launch *launch) {
    const cuk__shape *shape = &launch->shape;
    unsigned resident = 0;
    return cuk__shape_fits(kernel, shape->grid, shape->block, shape->shmem) &&
           (!launch->attributes.cooperative ||
            (cuk__resident_blocks(kernel, (unsigned)cuk__volume(shape->block), shape->shmem, &resident) == CUK_OK &&
             cuk__volume(shape->grid) <= (uint64_t)resident * kernel->multiprocessors));
}

/* Each quarter of a multiprocessor shares 512 registers a lane between its warps, 8 at a time. */
static unsigned register_limit(const cuk__launch *launch) {
    unsigned multiprocessors = launch->kernel->multiprocessors;
    uint64_t blocks = launch->attributes.cooperative ? (cuk__volume(launch->shape.grid) - 1) / multiprocessors + 1 : 1;
    uint64_t warps = blocks * ((cuk__volume(launch->shape.block) + 31) / 32);
    unsigned limit = (unsigned)(512 / ((warps + 3) / 4)) / 8 * 8;
    return limit < 255 ? limit : 255;
}

static inline void read_constants(const versions *all, void *const *args, cuk__constants *wanted) {
    wanted->register_limit = 0;
    wanted->count = all->fixed_count;
    for (unsigned i = 0; i < wanted->count; i++)
        wanted->values[i] = bits_of(args[all->fixed[i].position], all->fixed[i].size);
}

const cuk__loaded *cuk__known_version(const cuk__loaded *built, void *const *args) {
    version *found = NULL;
    cuk__constants wanted;
    read_constants(built->versions, args, &wanted);
    search(built->versions, &wanted, &found);
    return found ? &found->kernel : NULL;
}

void cuk__choose_version(cuk__launch *launch) {
    cuk__loaded *built = launch->kernel;
    cuk__constants wanted;
    read_constants(built->versions, launch->args, &wanted);

    cuk__loaded *kernel = find(built, &wanted);
    bool fits = kernel && takes(kernel, launch);
    if (kernel && !fits && kernel->resources.registers > (wanted.register_limit = register_limit(launch))) {
        kernel = find(built, &wanted);
        fits = kernel && takes(kernel, launch);
    }
    if (fits)
        launch->kernel = kernel;
    else if (kernel && cuk__first_time(&built->owner->logged_misfit))
        cuk__log("kernel `%s` runs as built in launches that its specialized version has no room for. The first had "
                 "%" PRIu64 " blocks of %" PRIu64 " threads and shmem %u, and the version takes %u registers a thread",
                 built->owner->name, cuk__volume(launch->shape.grid), cuk__volume(launch->shape.block),
                 launch->shape.shmem, kernel->resources.registers);
}
