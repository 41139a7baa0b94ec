#include "drover/base/cores.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "drover/base/common.h"

enum { LINE_SIZE = 1024 };

/* Finds what follows `prefix` on the first line that begins with it. */
static const char *find_line(const char *path, const char *prefix, char line[LINE_SIZE]) {
    FILE *file = fopen(path, "r");
    if (!file) return NULL;
    bool found = false;
    while (!found && fgets(line, LINE_SIZE, file)) found = !strncmp(line, prefix, strlen(prefix));
    fclose(file);
    if (!found) return NULL;
    line[strcspn(line, "\n")] = '\0';
    return line + strlen(prefix);
}

int cores_in_quota(const char *mount, const char *group) {
    double cores = INT_MAX;
    for (int length = (int)strlen(group); length >= 0; length--) {
        if (group[length] != '/' && group[length] != '\0') continue;
        char path[2 * LINE_SIZE], line[LINE_SIZE], *period = NULL;
        snprintf(path, sizeof path, "%s%.*s/cpu.max", mount, length, group);
        if (!find_line(path, "", line)) continue;
        const double quota = strtod(line, &period); /* 0 for "max" */
        if (quota > 0) cores = fmin(cores, ceil(quota / strtod(period, NULL)));
    }
    return (int)cores;
}

static int cores_allowed(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

int cores_available(void) {
    char line[LINE_SIZE];
    const char *group = find_line("/proc/self/cgroup", "0::", line);
    const int quota = group ? cores_in_quota("/sys/fs/cgroup", group) : INT_MAX;
    return clamp_int(cores_allowed(), 1, quota);
}
