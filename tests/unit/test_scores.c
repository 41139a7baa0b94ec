#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "drover/game/scores.h"
#include "support/check.h"
#include "written.h"

enum { NONE = -1 };

static double best_of(ScoreKind kind, const char *name) {
    Best best;
    Error error;
    CHECK_THAT(scores_best(kind, name, &best, &error), "%s", error.text);
    return best.exists ? best.value : NONE;
}

/* Returns the best before it. */
static double offer(ScoreKind kind, const char *name, double value) {
    Best before;
    Error error;
    CHECK_THAT(scores_offer(kind, name, value, &before, &error), "%s", error.text);
    return before.exists ? before.value : NONE;
}

static const char *store(const char *text) {
    CHECK(chdir(check_scratch()) == 0);
    mkdir("drover", 0700);
    return write_text("drover/scores", text);
}

TEST(only_better_results_are_kept) {
    CHECK_EQUAL(best_of(SCORE_TIME, "pasture"), NONE);
    CHECK_EQUAL(offer(SCORE_TIME, "pasture", 70), NONE);
    CHECK_EQUAL(offer(SCORE_TIME, "pasture", 80), 70);
    CHECK_EQUAL(offer(SCORE_TIME, "pasture", 200.0 / 3), 70);
    CHECK_EQUAL(offer(SCORE_ENERGY, "engine-5", 900), NONE);
    CHECK_EQUAL(offer(SCORE_ENERGY, "engine-5", 1000), 900);
    CHECK_EQUAL(offer(SCORE_ENERGY, "engine-5", 950), 1000);
    CHECK_EQUAL(best_of(SCORE_TIME, "pasture"), 200.0 / 3);
    CHECK_EQUAL(best_of(SCORE_ENERGY, "pasture"), NONE);
}

TEST(the_sample_score_file_reads_as_it_always_did) {
    const char *path = store(read_text("tests/samples/version-1.scores"));
    CHECK_EQUAL(best_of(SCORE_TIME, "level-1"), 9.5);
    CHECK_EQUAL(best_of(SCORE_ENERGY, "engine-5"), 1114.203125);
    CHECK_EQUAL(offer(SCORE_TIME, "pasture", 60), 61.25);
    CHECK_TEXT(read_text(path),
               "drover-scores 1\ntime level-1 9.5\nenergy engine-5 1114.203125\ntime pasture 60\n");
}

TEST(without_a_state_folder_scores_live_under_home) {
    CHECK(chdir(check_scratch()) == 0);
    setenv("XDG_STATE_HOME", "relative", 1);
    setenv("HOME", check_scratch(), 1);
    offer(SCORE_TIME, "pasture", 70);
    CHECK_CONTAINS(read_text(".local/state/drover/scores"), "time pasture 70\n");
}

/* The offer must fail, and leave the stored text alone. Returns the message. */
static const char *failed_offer(const char *stored, double best_before) {
    static Error error;
    Best before;
    CHECK(!scores_offer(SCORE_TIME, "pasture", 1, &before, &error));
    CHECK_EQUAL(before.exists ? before.value : NONE, best_before);
    CHECK_EQUAL(error.kind, ERROR_RUNNING);
    CHECK_TEXT(read_text("drover/scores"), stored);
    return error.text;
}

TEST(a_damaged_or_newer_file_is_reported_and_kept) {
    static const struct {
        const char *text, *message;
        double best;
    } cases[] = {
        {"drover-scores 2\ntime pasture 9 new\n", "scores:1: a newer drover wrote this", NONE},
        {"time pasture 9\n", "scores:1: damaged", NONE},
        {"drover-scores 1\ntime pasture 9\ntime lev", "scores:3: damaged", 9},
        {"drover-scores 1\ntime pasture 9,5\n", "scores:2: damaged", NONE},
        {"drover-scores 1\ntime pasture -9\n", "scores:2: damaged", NONE},
        {"drover-scores 1\nspeed pasture 9\n", "scores:2: damaged", NONE},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        store(cases[i].text);
        CHECK_CONTAINS(failed_offer(cases[i].text, cases[i].best), cases[i].message);
    }
}

static const char one_result[] = "drover-scores 1\ntime pasture 9\n";

TEST(a_read_only_home_costs_only_the_saving) {
    store(one_result);
    CHECK(chmod("drover/scores", 0444) == 0 && chmod("drover", 0555) == 0 && chmod(".", 0755) == 0);
    const uid_t nobody = 65534, self = geteuid();
    CHECK(self != 0 || seteuid(nobody) == 0); /* root may write anywhere */
    CHECK_EQUAL(offer(SCORE_TIME, "pasture", 10), 9);
    CHECK_CONTAINS(failed_offer(one_result, 9), "cannot save the score: Permission denied");
    CHECK(seteuid(self) == 0 && chmod("drover", 0755) == 0);
}

TEST(a_write_that_fails_leaves_the_old_file_whole) {
    store(one_result);
    struct rlimit usual;
    CHECK(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max}) == 0);
    const char *message = failed_offer(one_result, 9);
    CHECK(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    CHECK_CONTAINS(message, "cannot save the score");
    CHECK(access("drover/scores.new", F_OK) != 0);
}

TEST(copies_running_at_once_lose_nothing) {
    enum { COPIES = 4, EACH = 8 };
    char name[16];
    for (int copy = 0; copy < COPIES; copy++) {
        if (fork() != 0) continue;
        for (int i = copy * EACH; i < (copy + 1) * EACH; i++) {
            snprintf(name, sizeof name, "game-%d", i);
            offer(SCORE_TIME, name, i);
        }
        _exit(EXIT_SUCCESS);
    }
    for (int copy = 0, status = 0; copy < COPIES; copy++) CHECK(wait(&status) > 0 && status == 0);
    for (int i = 0; i < COPIES * EACH; i++) {
        snprintf(name, sizeof name, "game-%d", i);
        CHECK_EQUAL(best_of(SCORE_TIME, name), i);
    }
}
