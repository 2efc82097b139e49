/* Finds whether a block needs lockstep: whether two lanes of a warp use one byte, and have not met in between. */
#include "backend/cpu/lockstep.h"

#include <stdlib.h>
#include <string.h>

enum { WORD = 4, FIRST_CAPACITY = 1024 };

/* Time 0 is never. */
typedef struct byte_history {
    uint32_t written, read, readers, code;
    uint8_t writer;
    bool is_atomic;
} byte_history;

/* What one warp has done to one word. */
typedef struct cuk__word_history {
    uint64_t key; /* 0 in an empty place */
    byte_history bytes[WORD];
} word_history;

void cuk__hazards_forget(cuk__hazards *hazards) {
    if (hazards->count)
        memset(hazards->words, 0, hazards->capacity * sizeof *hazards->words);
    hazards->count = 0;
    hazards->is_found = hazards->is_out_of_memory = false;
    for (struct cuk__warp_clock *clock = hazards->clocks; clock < hazards->clocks + CUK__MAX_WARPS; clock++) {
        if (clock->now > UINT32_MAX / 2)
            memset(clock, 0, sizeof *clock);
        clock->all_met = ++clock->now;
    }
}

/* Each of `lanes` learns what `others` have done, and what they knew. */
static void learn(struct cuk__warp_clock *clock, uint32_t lanes, uint32_t others) {
    uint32_t known[CUK__CPU_WARP] = {0};
    clock->now++;
    CUK__EACH_LANE (other, others)
        for (unsigned i = 0; i < CUK__CPU_WARP; i++)
            known[i] = others >> i & 1 ? clock->now : known[i] > clock->met[other][i] ? known[i] : clock->met[other][i];
    CUK__EACH_LANE (lane, lanes)
        for (unsigned i = 0; i < CUK__CPU_WARP; i++)
            clock->met[lane][i] = known[i] > clock->met[lane][i] ? known[i] : clock->met[lane][i];
}

void cuk__hazards_meet(cuk__hazards *hazards, unsigned warp, uint32_t lanes) {
    struct cuk__warp_clock *clock = &hazards->clocks[warp];
    if (lanes == UINT32_MAX)
        clock->all_met = ++clock->now;
    else
        learn(clock, lanes, lanes);
}

static word_history *find_place(const cuk__hazards *hazards, uint64_t key) {
    for (size_t i = (size_t)(key * 0x9e3779b97f4a7c15U >> 32);; i++) {
        word_history *place = &hazards->words[i & (hazards->capacity - 1)];
        if (!place->key || place->key == key)
            return place;
    }
}

static bool enlarge(cuk__hazards *hazards) {
    word_history *old = hazards->words;
    const size_t old_capacity = hazards->capacity, capacity = old_capacity ? 2 * old_capacity : FIRST_CAPACITY;
    word_history *words = calloc(capacity, sizeof *words);
    if (!words)
        return false;
    hazards->words = words;
    hazards->capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].key)
            *find_place(hazards, old[i].key) = old[i];
    free(old);
    return true;
}

static bool is_unknown(const struct cuk__warp_clock *clock, unsigned lane, unsigned other, uint32_t time) {
    return lane != other && time >= clock->all_met && time >= clock->met[lane][other];
}

/* Returns the lane that this use depends on, or `lane` itself. Of two stores, the order matters only if lanes that ran
   one after the other would turn it around. An atomic operation tells its lane what the last one's knew, as in a lock.
 */
static unsigned note_byte(struct cuk__warp_clock *clock, byte_history *byte, unsigned lane, cuk__use use,
                          uint32_t code) {
    unsigned other = lane;
    if (is_unknown(clock, lane, byte->writer, byte->written)) {
        if (use == CUK__ATOMIC && byte->is_atomic)
            learn(clock, 1U << lane, 1U << byte->writer);
        else if (use != CUK__WRITE || byte->is_atomic || (byte->writer > lane && byte->code != code))
            other = byte->writer;
    }
    if (byte->read < clock->all_met)
        byte->readers = 0;
    if (use != CUK__READ || byte->read != clock->now) {
        CUK__EACH_LANE (reader, byte->readers) {
            if (!is_unknown(clock, lane, reader, byte->read))
                byte->readers &= ~(1U << reader);
            else if (use != CUK__READ)
                other = reader;
        }
    }
    if (use == CUK__READ)
        byte->readers |= 1U << lane, byte->read = clock->now;
    else
        *byte = (byte_history){
            .written = clock->now, .code = code, .writer = (uint8_t)lane, .is_atomic = use == CUK__ATOMIC};
    return other;
}

void cuk__hazards_note(cuk__hazards *hazards, unsigned rank, const void *address, size_t bytes, cuk__use use,
                       const void *code) {
    const unsigned warp = rank / CUK__CPU_WARP, lane = rank % CUK__CPU_WARP;
    word_history *word = NULL;
    for (uintptr_t at = (uintptr_t)address; at < (uintptr_t)address + bytes && !hazards->is_found; at++) {
        if (!word || at % WORD == 0) {
            if (2 * hazards->count >= hazards->capacity && !enlarge(hazards)) {
                hazards->is_out_of_memory = true;
                return;
            }
            const uint64_t key = (uint64_t)(at / WORD) * CUK__MAX_WARPS + warp;
            word = find_place(hazards, key);
            hazards->count += !word->key;
            word->key = key;
        }
        const unsigned other =
            note_byte(&hazards->clocks[warp], &word->bytes[at % WORD], lane, use, (uint32_t)(uintptr_t)code);
        hazards->is_found = other != lane;
        hazards->ranks[0] = rank;
        hazards->ranks[1] = rank - lane + other;
    }
}
