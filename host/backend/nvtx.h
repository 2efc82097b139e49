/* Named ranges for Nsight. They need no back end to have started, and work beside the CPU back end too. */
#ifndef CUK_NVTX_H
#define CUK_NVTX_H

void cuk__nvtx_push(const char *name);
void cuk__nvtx_pop(void);

#endif
