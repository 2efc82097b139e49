/* A batch, and the one that this thread has open. */
#ifndef CUK_BATCH_H
#define CUK_BATCH_H

#include "batch/cache.h"
#include "batch/pace.h"
#include "batch/turns.h"

typedef enum cuk__way { CUK__DIRECT, CUK__RECORDED, CUK__CAPTURED } cuk__way;

typedef struct cuk__batch {
    uint64_t is_claimed; /* by the one thread that has it open, or is replaying or destroying it */
    unsigned flags;
    uint64_t passes;
    bool has_warned;    /* check mode has found someone else's work in it */
    bool is_warm;       /* the last pass lost no work, so its libraries have allocated what they need */
    bool wants_replays; /* so a graph is worth more than the clock says */
    cuk__record record; /* beside a capture, its only steps are the launches that check mode is to inspect */
    cuk__cache cache;
    cuk__pace pace;
    uint64_t newest_serial;  /* of the stream-ordered memory that earlier passes copied or filled */
    unsigned scratch_passes; /* how many in a row had newer memory than that */

    /* Of the pass that is open, or else of the last one. */
    bool is_paced, is_checked;
    size_t commands, flushes;
    uint64_t new_serial, frees_before;
    const cuk__cached *whole; /* null unless all of the pass went as that graph */
    cuk__first_failure failure;

    /* Of the capture that is active. */
    cuk__turn turn;
    bool has_clusters; /* among our own launches */
} cuk__batch;

extern CUK__THREAD_LOCAL cuk__batch *cuk__open_batch;

/* What a launch needs to know of that batch's pass, to go past it. */
typedef struct cuk__open_pass {
    cuk__way way;
    cuk_stream captured; /* while a capture is active; else null */
    uint64_t context;    /* of that capture */
    size_t sent;         /* commands that went straight to the back end since the last flush */
} cuk__open_pass;
extern CUK__THREAD_LOCAL cuk__open_pass cuk__pass;

/* Both need the claim. Beginning fails for a stream that the batch cannot have. */
cuk_status cuk__batch_begin(cuk__batch *batch, cuk_stream stream);
cuk_status cuk__batch_replay(cuk__batch *batch, bool *replayed);

/* This thread has just waited for a stream, or with a null one for the default stream or the device. */
void cuk__batch_note_wait(cuk_stream stream);

/* Counts the frees of memory and of streams, either of which a pass may have used. It is atomic. */
extern uint64_t cuk__frees;

/* The rest need an open batch. */

/* Keeps a launch, or a transfer that does not block, for later, if it can. Otherwise it flushes as needed, and the
   caller sends the command. */
cuk_status cuk__batch_record(const cuk__command *command, bool checking, bool *recorded);

/* Submits the record. A failure is kept for cuk__batch_collect: with no batch it would not have stopped this call. */
void cuk__batch_flush(void);

/* Flushes, and reports the first failure that is kept. */
cuk_status cuk__batch_collect(void);

/* Ends the pass, which has just been collected. */
void cuk__batch_end(void);

/* capture.c */

/* False if the stream cannot be captured now, as when the caller is capturing it. It may wait for other threads. */
bool cuk__capture_begin(cuk__batch *batch, cuk__context context);

/* Sends a launch or a transfer into the capture, which it begins again after a flush. False if it was refused. */
bool cuk__capture_add(cuk__batch *batch, const cuk__command *command, cuk__context context);

/* Whether a library has forked the capture to this other stream. */
bool cuk__capture_includes(cuk_stream stream);

/* Ends the capture, and launches what it holds. Its context is current. The caller ends the turn. */
cuk_status cuk__capture_submit(cuk__batch *batch);

/* check.c: in check mode, runs the record in place of a graph, or inspects the launches that a capture has just sent.
 */
cuk_status cuk__check_record(cuk__batch *batch);
cuk_status cuk__check_captured(const cuk__record *record);

/* watch.c: between two of this library's calls, watches a GPU's stream for work that someone else queues on it, if the
   batch is holding work back. Stopping logs what it found. */
extern CUK__THREAD_LOCAL bool cuk__watching;
void cuk__watch_start(void);
void cuk__watch_stop(void);

#endif
