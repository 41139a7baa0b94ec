#include "watchdog.h"

#include <pthread.h>
#include <time.h>

enum { BILLION = 1000000000, STACK_BYTES = 1 << 20 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    pthread_t thread;
    WatchdogCheck *check; /* NULL unless it is running */
} watchdog = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopped = PTHREAD_COND_INITIALIZER};

void watchdog_lock(void) {
    pthread_mutex_lock(&watchdog.lock);
}

void watchdog_unlock(void) {
    pthread_mutex_unlock(&watchdog.lock);
}

static void *watch(void *context) {
    watchdog_lock();
    while (watchdog.check) {
        watchdog.check(context);
        struct timespec next;
        clock_gettime(CLOCK_REALTIME, &next);
        next.tv_nsec += (long)(WATCHDOG_SECONDS * BILLION);
        next.tv_sec += next.tv_nsec / BILLION;
        next.tv_nsec %= BILLION;
        pthread_cond_timedwait(&watchdog.stopped, &watchdog.lock, &next);
    }
    watchdog_unlock();
    return NULL;
}

void watchdog_start(WatchdogCheck *check, void *context) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    watchdog.check = check;
    if (pthread_create(&watchdog.thread, &attributes, watch, context) != 0) watchdog.check = NULL;
    pthread_attr_destroy(&attributes);
}

void watchdog_stop(void) {
    if (!watchdog.check) return;
    watchdog_lock();
    watchdog.check = NULL;
    pthread_cond_signal(&watchdog.stopped);
    watchdog_unlock();
    pthread_join(watchdog.thread, NULL);
}
