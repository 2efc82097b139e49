/* In check mode, between two of this library's calls, a GPU's stream is watched for work that someone else queues on it
   while a batch is holding work back. */
#ifndef CUK_WATCH_H
#define CUK_WATCH_H

#include "os/os.h"

extern CUK__THREAD_LOCAL bool cuk__watching;

/* Starts to watch, if this thread's open batch is holding work back. */
void cuk__watch_start(void);

/* Ends this thread's watch, and logs what it found. */
void cuk__watch_stop(void);

#endif
