/* While one thread captures a stream, some calls of other threads would ruin the capture, crash, or end up in its
   graph. So such calls and the batches' captures take turns, in the order in which they come. */
#ifndef CUK_TURNS_H
#define CUK_TURNS_H

#include "runtime/start.h"

/* What a turn is for. */
typedef enum cuk__reach {
    CUK__ONE_STREAM,
    CUK__NO_STREAM,
    CUK__WHOLE_DEVICE,
    CUK__BLOCKING_CAPTURE, /* of a stream that the default stream is ordered with */
    CUK__NON_BLOCKING_CAPTURE
} cuk__reach;

typedef struct cuk__turn {
    cuk__reach reach;
    cuk_stream stream;
    int device;
    struct cuk__turn *next;
} cuk__turn;

/* Its address stands for this thread. */
extern CUK__THREAD_LOCAL cuk__turn *cuk__own_turn;

/* The one thread that has ever begun a batch that captures; or 0 for none, or 1 for several. */
extern uint64_t cuk__capturing_thread;

/* A batch calls this before its first pass, which is not captured. So calls that took no turn have time to finish. */
void cuk__expect_captures(void);

/* If not, a call that is over in a moment needs no turn. */
static inline bool cuk__others_capture(void) {
    uint64_t thread = cuk__load(&cuk__capturing_thread);
    return thread && thread != (uintptr_t)&cuk__own_turn;
}

/* Waits for the earlier turns that this one conflicts with. Does nothing if the thread has a turn already. It is on
   the current device, or on that of `freed` if that is device memory. Devices never wait for each other, since one's
   work may be waiting for the other's next pass. */
void cuk__turn_begin(cuk__turn *turn, cuk__reach reach, cuk_stream stream, const void *freed);

/* The same for a call that is over in a moment. */
static inline void cuk__short_turn_begin(cuk__turn *turn, cuk_stream stream) {
    if (cuk__others_capture())
        cuk__turn_begin(turn, CUK__ONE_STREAM, stream, NULL);
}

/* The back end's stream_describe, which would ruin another thread's capture of that stream. */
cuk_status cuk__describe_in_turn(cuk_stream stream, cuk__stream_info *info);

/* Does nothing unless `turn` is the one that this thread has. */
void cuk__turn_end(cuk__turn *turn);

#endif
