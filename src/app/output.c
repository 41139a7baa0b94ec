#include "output.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "drover/base/clock.h"
#include "drover/base/warning.h"

#define QUIET_SECONDS 1.0
#define UPDATE_SECONDS 0.25

enum { LINE_WIDTH = 72 };

/* A pipe takes 4096 bytes whole. That leaves room for a last row, and for what goes before the
 * numbers of each. */
enum { BUFFER_BYTES = 1 << 16, BATCH_BYTES = 3500, ROW_PREFIX_BYTES = 24 };

static int unsent;

void output_start(void) {
    static char buffer[BUFFER_BYTES];
    if (!isatty(STDOUT_FILENO)) setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

/* It never has -0, nor a denormal number, which awk would take for text. */
void output_row(const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        unsent += printf("%.9g%c", fabs(numbers[i]) < DBL_MIN ? 0 : numbers[i],
                         i + 1 < count ? ',' : '\n');
    unsent += ROW_PREFIX_BYTES;
    if (unsent < BATCH_BYTES) return;
    fflush(stdout);
    unsent = 0;
}

bool output_is_unicode(GlyphSet glyphs) {
    return glyphs == GLYPHS_AUTO ? locale_has_arrows() : glyphs != GLYPHS_ASCII;
}

bool output_canvas(const Canvas *canvas, Error *error) {
    char *text = canvas_to_text(canvas);
    if (!text) return error_no_memory(error, "the picture");
    fputs(text, stdout);
    free(text);
    return true;
}

bool output_check(Error *error) {
    return !ferror(stdout) || error_running(error, "cannot write the output: %s", strerror(errno));
}

bool output_flush(Error *error) {
    fflush(stdout);
    return output_check(error);
}

static void print_warnings_from(const char *first) {
    for (const char *text = first; text; text = warning_take())
        fprintf(stderr, "drover: warning: %s\n", text);
}

void output_warnings(void) {
    print_warnings_from(warning_take());
}

void output_note_sampling(const Game *game) {
    if (flock_is_sampling(game_flock(game)))
        warning_add("sampling is on, so an agent in a crowd sees only some of its neighbours; "
                    "--set sampling=off is exact, and slower");
}

Progress progress_start(int64_t steps) {
    output_warnings();
    const double now = clock_seconds();
    return (Progress){steps, isatty(STDERR_FILENO), false, isatty(STDOUT_FILENO),
                      now,   now + QUIET_SECONDS};
}

void progress_update(Progress *progress, int64_t step) {
    const char *warning = warning_take();
    if (warning) progress_hide(progress);
    print_warnings_from(warning);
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

void progress_make_way(Progress *progress) {
    if (progress->shares_terminal) progress_hide(progress);
}
