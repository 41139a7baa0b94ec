/* Each run is a job of a pool, and leaves its means in a place of its own. The caller's thread only
 * waits, adds up the runs of a point in the order of their seeds, and prints. So the output is the
 * same, to the bit, on any number of threads. */
#include "experiment.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "drover/base/cores.h"
#include "drover/base/pool.h"
#include "output.h"

enum {
    AGENTS_AT_ONCE = 2 * AGENTS_MAX, /* in all the runs under way, which bounds their memory */
    STACK_BYTES = 1 << 20
};

typedef struct {
    double means[MEASURES];
    int64_t steps;
    bool won;
    bool finished; /* under the lock */
} Run;

typedef struct {
    const Experiment *experiment;
    Pool *pool;
    int threads_a_run;
    Run *runs;
    int run_count;
    _Atomic int64_t steps_done;
    atomic_bool stopping;

    pthread_mutex_t lock;
    pthread_cond_t run_finished;
    Error failure; /* the first */
} Runner;

static bool add_measures(const Experiment *experiment, const Game *game, Run *run, Error *error) {
    double measures[MEASURES];
    if (!columns_measure(game_flock(game), experiment->measures, measures, error)) return false;
    for (int i = 0; i < MEASURES; i++) run->means[i] += measures[i];
    return true;
}

static bool play_run(Runner *runner, Game *game, Run *run, Error *error) {
    const Experiment *experiment = runner->experiment;
    if (!game_apply(game, &(Command){COMMAND_SCREEN, .value = SCREEN_FIELD}, error)) return false;
    int64_t samples = 0;
    while (run->steps < experiment->steps && !game_has_won(game) && !runner->stopping) {
        if (!game_step(game, SCREEN_FIELD, error)) return false;
        output_note_sampling(game);
        runner->steps_done++;
        if (++run->steps <= experiment->skip || run->steps % experiment->every != 0) continue;
        if (!add_measures(experiment, game, run, error)) return false;
        samples++;
    }
    runner->steps_done += experiment->steps - run->steps;
    run->won = game_has_won(game);
    if (samples == 0) return add_measures(experiment, game, run, error);
    for (int i = 0; i < MEASURES; i++) run->means[i] /= (double)samples;
    return true;
}

static void run_job(void *context, int job) {
    Runner *runner = context;
    if (runner->stopping) return;
    const Experiment *experiment = runner->experiment;
    const Scene scene = sweep_scene(experiment->sweep, job / experiment->runs);
    GamePlan plan = experiment->plan;
    plan.seed += (uint64_t)(job % experiment->runs);
    plan.cpu.threads = runner->threads_a_run;

    Run run = {0};
    Error error;
    Game *game = game_create(&scene, &plan, &error);
    run.finished = game && play_run(runner, game, &run, &error);
    game_destroy(game);

    pthread_mutex_lock(&runner->lock);
    if (!runner->stopping && run.finished) runner->runs[job] = run;
    if (!runner->stopping && !run.finished) {
        runner->failure = error;
        runner->stopping = true;
    }
    pthread_cond_signal(&runner->run_finished);
    pthread_mutex_unlock(&runner->lock);
}

static void *run_jobs(void *context) {
    Runner *runner = context;
    pool_run(runner->pool, pool_threads(runner->pool), runner->run_count, run_job, runner);
    return NULL;
}

/* Waits a quarter of a second at most, and says whether the run has finished. */
static bool await_run(Runner *runner, int job) {
    enum { SECOND = 1000000000 };
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + SECOND / 4) / SECOND;
    until.tv_nsec = (until.tv_nsec + SECOND / 4) % SECOND;
    pthread_mutex_lock(&runner->lock);
    if (!runner->runs[job].finished && !runner->stopping)
        pthread_cond_timedwait(&runner->run_finished, &runner->lock, &until);
    const bool finished = runner->runs[job].finished;
    pthread_mutex_unlock(&runner->lock);
    return finished;
}

static Summary sum_up(const Run *runs, int count) {
    Summary summary = {{[SUMMARY_RUNS] = count}};
    for (const Run *run = runs; run < runs + count; run++) {
        summary.columns[SUMMARY_WON] += run->won;
        summary.columns[SUMMARY_STEPS] += (double)run->steps;
    }
    summary.columns[SUMMARY_WON] /= count;
    summary.columns[SUMMARY_STEPS] /= count;
    for (int i = 0; i < MEASURES; i++) {
        /* Welford's method, by which runs that agree have an error of exactly 0. */
        double mean = 0, squares = 0;
        for (int n = 0; n < count; n++) {
            const double deviation = runs[n].means[i] - mean;
            mean += deviation / (n + 1);
            squares += deviation * (runs[n].means[i] - mean);
        }
        double *pair = &summary.columns[SUMMARY_FIRST_MEASURE + 2 * i];
        pair[0] = mean;
        pair[1] = count > 1 ? sqrt(squares / (count - 1) / count) : 0;
    }
    return summary;
}

static bool collect(Runner *runner, Progress *progress, SummarySink *sink, void *context,
                    Error *error) {
    const int runs = runner->experiment->runs;
    for (int job = 0; job < runner->run_count; job++) {
        do {
            progress_update(progress, runner->steps_done);
            if (runner->stopping) {
                *error = runner->failure;
                return false;
            }
        } while (!await_run(runner, job));
        if ((job + 1) % runs != 0) continue;
        const Summary summary = sum_up(&runner->runs[job + 1 - runs], runs);
        progress_make_way(progress);
        if (!sink(context, job / runs, &summary, error)) return false;
    }
    return true;
}

static bool run_and_collect(Runner *runner, SummarySink *sink, void *context, Error *error) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool started = pthread_create(&thread, &attributes, run_jobs, runner) == 0;
    pthread_attr_destroy(&attributes);
    if (!started) return error_running(error, "the system refused a thread for the runs");

    Progress progress = progress_start(runner->experiment->steps * runner->run_count);
    const bool done = collect(runner, &progress, sink, context, error);
    progress_hide(&progress);
    runner->stopping = true;
    pthread_join(thread, NULL);
    return done;
}

static int most_agents(const Sweep *sweep) {
    int most = 1;
    for (int point = 0; point < sweep->points; point++)
        most = max_int(most, sweep_scene(sweep, point).rules.count);
    return most;
}

bool experiment_run(const Experiment *experiment, SummarySink *sink, void *context, Error *error) {
    const int run_count = experiment->sweep->points * experiment->runs;
    const int asked = experiment->plan.cpu.threads, threads = asked ? asked : cores_available();
    const int at_once =
        min_int(min_int(threads, run_count), AGENTS_AT_ONCE / most_agents(experiment->sweep));
    Runner runner = {.experiment = experiment,
                     .pool = pool_create(at_once),
                     .threads_a_run = threads / at_once,
                     .runs = calloc((size_t)run_count, sizeof(Run)),
                     .run_count = run_count,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .run_finished = PTHREAD_COND_INITIALIZER};
    const bool done = runner.pool && runner.runs ? run_and_collect(&runner, sink, context, error)
                                                 : error_no_memory(error, "the runs");
    pool_destroy(runner.pool);
    free(runner.runs);
    return done;
}
