/* Check mode in a batch. It holds work back as usual, so that the batch's mistakes still show. */
#ifndef CUK_DEBUG_BATCHES_H
#define CUK_DEBUG_BATCHES_H

#include "batch/batch.h"

extern const cuk__checker cuk__batch_checker;

#endif
