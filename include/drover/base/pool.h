/* Threads that share out numbered jobs, and sleep in between. They take no signals but those of
 * their own faults. */
#ifndef DROVER_BASE_POOL_H
#define DROVER_BASE_POOL_H

#include "drover/base/common.h"

enum { POOL_THREADS_MAX = 256 };

typedef struct Pool Pool;
typedef void PoolJob(void *context, int job);

/* How many processors this process may really use: at least 1, and on a shared server often fewer
 * than the machine has. It obeys the affinity mask and Linux's cgroup quota, if there are any. */
int cores_available(void);

/* The tightest cpu.max of that cgroup and those above it, rounded up; INT_MAX if none has one. */
int cores_in_quota(const char *mount, const char *group);

/* `threads` counts the caller's, and 0 means cores_available(). None starts until it is first
 * needed. NULL for want of memory. */
Pool *pool_create(int threads);
void pool_destroy(Pool *pool);
int pool_threads(const Pool *pool);

/* Runs jobs 0 to count - 1 on at most `threads` threads, the caller's among them, and returns when
 * all are done. If the system refuses a thread, the others do its share. */
void pool_run(Pool *pool, int threads, int count, PoolJob *job, void *context);

#endif
