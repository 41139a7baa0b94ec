#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

#include "drover/base/pool.h"
#include "support/check.h"

enum { JOBS = 100, THREADS = 3 };

static void tally(void *tallies, int job) {
    ((int *)tallies)[job]++;
}

TEST(threads_run_each_job_once) {
    Pool *pool = pool_create(THREADS);
    int tallies[JOBS] = {0};
    for (int count = 0; count <= JOBS; count++)
        pool_run(pool, 1 + count % 5, count, tally, tallies);
    for (int job = 0; job < JOBS; job++) CHECK_EQUAL(tallies[job], JOBS - job);
    pool_destroy(pool);
}

typedef struct {
    atomic_int arrived, deaf, hearing_faults;
} Meeting;

/* No job ends until all have begun, so each has a thread of its own. */
static void meet(void *context, int job) {
    (void)job;
    Meeting *meeting = context;
    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, NULL, &blocked);
    meeting->deaf += sigismember(&blocked, SIGTERM) && sigismember(&blocked, SIGWINCH);
    meeting->hearing_faults += !sigismember(&blocked, SIGSEGV);
    meeting->arrived++;
    while (meeting->arrived < THREADS) sched_yield();
}

TEST(threads_leave_signals_to_the_caller) {
    Pool *pool = pool_create(THREADS);
    Meeting meeting = {0};
    pool_run(pool, THREADS, THREADS, meet, &meeting);
    CHECK_EQUAL(meeting.deaf, THREADS - 1);
    CHECK_EQUAL(meeting.hearing_faults, THREADS);
    pool_destroy(pool);
}
