/* How many processors this process may really use, which on a shared server is often fewer than
 * the machine has. */
#ifndef DROVER_BASE_CORES_H
#define DROVER_BASE_CORES_H

/* At least 1. It obeys the affinity mask and Linux's cgroup quota, where there are such things. */
int cores_available(void);

/* The tightest cpu.max of that cgroup and those above it, rounded up; INT_MAX if none has one. */
int cores_in_quota(const char *mount, const char *group);

#endif
