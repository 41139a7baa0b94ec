/* The main() of every suite: forks the registered tests, a few at a time, and counts them. */
#include "check.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "drover/base/clock.h"
#include "drover/base/text.h"

enum { AT_ONCE = 2, QUICK_LIMIT_SECONDS = 120, SLOW_LIMIT_SECONDS = 600 };

typedef struct {
    const Test *test;
    pid_t pid; /* 0 while the slot is free */
    double started;
    char scratch[64];
} Slot;

typedef struct {
    Slot slots[AT_ONCE];
    int running, passed, failed;
    bool all, slow, verbose;
} Runner;

static Test *tests, **tests_end = &tests;
static const char *scratch;

void check_register(Test *test) {
    *tests_end = test;
    tests_end = &test->next;
}

const char *check_scratch(void) {
    return scratch;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

static void start(Runner *runner, const Test *test) {
    Slot *slot = runner->slots;
    while (slot->pid) slot++;
    *slot = (Slot){.test = test, .started = clock_seconds(), .scratch = "/tmp/drover-test-XXXXXX"};
    fflush(stdout);
    if (!mkdtemp(slot->scratch) || (slot->pid = fork()) < 0) FAIL("cannot start %s", test->name);
    runner->running++;
    if (slot->pid > 0) return;

    scratch = slot->scratch;
    setenv("XDG_STATE_HOME", scratch, 1);
    alarm(test->length == TEST_QUICK ? QUICK_LIMIT_SECONDS : SLOW_LIMIT_SECONDS);
    test->run();
    exit(EXIT_SUCCESS);
}

static void finish_one(Runner *runner) {
    int status = 0;
    const pid_t pid = wait(&status);
    for (Slot *slot = runner->slots; slot < runner->slots + AT_ONCE; slot++) {
        if (slot->pid != pid) continue;
        if (status != 0 || runner->verbose)
            printf("%s %6.2f s  %s: %s %s\n", status ? "FAIL" : "ok  ",
                   clock_seconds() - slot->started, slot->test->file, slot->test->name,
                   WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "");
        *(status ? &runner->failed : &runner->passed) += 1;
        nftw(slot->scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
        slot->pid = 0;
        runner->running--;
    }
}

static bool is_chosen(const Test *test, char *const *words) {
    if (!*words) return true;
    for (; *words; words++)
        if (strstr(test->name, *words) || strstr(test->file, *words)) return true;
    return false;
}

int main(int argc, char **argv) {
    text_use_utf8();
    static Runner runner;
    int first_word = 1;
    for (; first_word < argc && argv[first_word][0] == '-'; first_word++) {
        runner.all |= strcmp(argv[first_word], "--all") == 0;
        runner.slow |= strcmp(argv[first_word], "--slow") == 0;
        runner.verbose |= strcmp(argv[first_word], "-v") == 0;
    }
    for (const Test *test = tests; test; test = test->next) {
        const bool wanted = runner.all || test->length == (runner.slow ? TEST_SLOW : TEST_QUICK);
        if (!wanted || !is_chosen(test, argv + first_word)) continue;
        while (runner.running == AT_ONCE) finish_one(&runner);
        start(&runner, test);
    }
    while (runner.running > 0) finish_one(&runner);

    const char *dash = strrchr(argv[0], '-');
    printf("%s: %d passed, %d failed\n", dash ? dash + 1 : argv[0], runner.passed, runner.failed);
    return runner.failed > 0 || runner.passed == 0;
}
