#include "output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "drover/base/clock.h"

#define QUIET_SECONDS 1.0
#define UPDATE_SECONDS 0.25

enum { LINE_WIDTH = 72 };

bool output_check(Error *error) {
    return !ferror(stdout) || error_running(error, "cannot write the output: %s", strerror(errno));
}

bool output_flush(Error *error) {
    fflush(stdout);
    return output_check(error);
}

Progress progress_start(int64_t steps) {
    const double now = clock_seconds();
    return (Progress){steps, isatty(STDERR_FILENO), false, now, now + QUIET_SECONDS};
}

void progress_update(Progress *progress, int64_t step) {
    if (!progress->wanted || step == 0) return;
    const double now = clock_seconds();
    if (now < progress->due) return;
    const double share = (double)step / (double)progress->steps;
    char line[128];
    snprintf(line, sizeof line, "drover: step %" PRId64 " of %" PRId64 ", %.0f%%, %.0f s to go",
             step, progress->steps, 100 * share, (now - progress->started) * (1 - share) / share);
    fprintf(stderr, "%-*s\r", LINE_WIDTH, line);
    progress->visible = true;
    progress->due = now + UPDATE_SECONDS;
}

void progress_hide(Progress *progress) {
    if (progress->visible) fprintf(stderr, "%*s\r", LINE_WIDTH, "");
    progress->visible = false;
}
