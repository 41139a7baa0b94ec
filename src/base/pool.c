#include "drover/base/pool.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "drover/base/text.h"

enum { STACK_BYTES = 1 << 20, LINE_SIZE = 1024 };

/* How many threads */

/* Finds what follows `prefix` on the first line that begins with it. */
static const char *find_line(const char *path, const char *prefix, char line[LINE_SIZE]) {
    FILE *file = fopen(path, "r");
    if (!file) return NULL;
    bool found = false;
    while (!found && fgets(line, LINE_SIZE, file)) found = text_starts_with(line, prefix);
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

/* The pool */

struct Pool {
    int threads, started;
    pthread_t workers[POOL_THREADS_MAX];

    pthread_mutex_t lock;
    pthread_cond_t work, rest;
    int vacancies; /* how many more workers may join the present run */
    int busy;
    bool closing;

    PoolJob *job;
    void *context;
    int count;
    atomic_int next;
};

static void take_jobs(Pool *pool) {
    for (int job; (job = atomic_fetch_add(&pool->next, 1)) < pool->count;)
        pool->job(pool->context, job);
}

static void *work(void *argument) {
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->vacancies == 0) {
            pthread_cond_wait(&pool->work, &pool->lock);
            continue;
        }
        pool->vacancies--;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        take_jobs(pool);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0) pthread_cond_signal(&pool->rest);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* A thread inherits its mask. A fault that is blocked would kill the program without running the
 * handler that restores the terminal, so those are left open. */
static bool start_worker(Pool *pool) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (int i = 0; i < LENGTH(faults); i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    const bool started = !pthread_create(&pool->workers[pool->started], &attributes, work, pool);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    pool->started += started;
    return started;
}

Pool *pool_create(int threads) {
    Pool *pool = calloc(1, sizeof *pool);
    if (!pool) return NULL;
    if (threads == 0) threads = cores_available();
    pool->threads = clamp_int(threads, 1, POOL_THREADS_MAX);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work, NULL);
    pthread_cond_init(&pool->rest, NULL);
    return pool;
}

void pool_destroy(Pool *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++) pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->rest);
    pthread_cond_destroy(&pool->work);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int pool_threads(const Pool *pool) {
    return pool->threads;
}

void pool_run(Pool *pool, int threads, int count, PoolJob *job, void *context) {
    const int helpers = min_int(min_int(threads, pool->threads), count) - 1;
    while (pool->started < helpers && start_worker(pool)) continue;

    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->next, 0);
    pool->vacancies = clamp_int(helpers, 0, pool->started);
    for (int i = 0; i < pool->vacancies; i++) pthread_cond_signal(&pool->work);
    pthread_mutex_unlock(&pool->lock);

    take_jobs(pool);

    /* A worker that has not woken by now has nothing to do, and is not waited for. */
    pthread_mutex_lock(&pool->lock);
    pool->vacancies = 0;
    while (pool->busy > 0) pthread_cond_wait(&pool->rest, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
