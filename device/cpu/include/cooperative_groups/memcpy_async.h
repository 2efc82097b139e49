// A group's copy. It is made at once, each thread taking a share, so waiting for it is a barrier.
#ifndef CUK_CPU_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define CUK_CPU_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group, class T> void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
    const size_t share = (bytes + group.size() - 1) / group.size(), first = share * group.thread_rank();
    if (first < bytes)
        memcpy(static_cast<char *>(static_cast<void *>(to)) + first,
               static_cast<const char *>(static_cast<const void *>(from)) + first,
               cuk__cpu::least(share, bytes - first));
}

template <class Group, class T>
void memcpy_async(const Group &group, T *to, size_t to_count, const T *from, size_t from_count) {
    memcpy_async(group, to, from, cuk__cpu::least(to_count, from_count) * sizeof(T));
}

template <class Group> void wait(const Group &group, CUK__SITE) {
    group.sync(at);
}
template <unsigned Stages, class Group> void wait_prior(const Group &group, CUK__SITE) {
    group.sync(at);
}

} // namespace cooperative_groups

#endif
