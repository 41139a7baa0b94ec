/* The default pasture on a simulated link: how late it is, and how many bytes it sends. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drover/base/text.h"
#include "support/pty.h"

#define PASTURE "\"$DROVER\" --seed 1"
#define REMOTE_TMUX                                                                                \
    "folder=$(mktemp -d); SSH_CONNECTION=yes tmux -S $folder/socket -f /dev/null new-session "     \
    "'" PASTURE "' \\; set status off \\; set destroy-unattached on; rm -r $folder"

#define WARM_UP_SECONDS 5.0
#define MEASURED_SECONDS 10.0
#define FORMED_AT_SECONDS 10.0 /* the flock has gathered by then */
#define COUNTED_SECONDS 5.0

enum { WIDTH = 200, HEIGHT = 50, DOG_ROW = 5, MOST_MOVES = 256, SEEDS = 5 };

static int compare(const void *a, const void *b) {
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double sort_for_median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare);
    return values[count / 2];
}

/* Uneven rests keep the moves out of step with the frames. */
static double time_move(Pty *pty, int move) {
    const int column = 50 + move * 7 % 100;
    pty_pump_for(pty, 0.05 + 0.013 * (move % 7));
    const double moved = clock_seconds();
    pty_mouse(pty, MOUSE_HOVER, column, DOG_ROW);
    PTY_AWAIT(pty, pty->screen.cells[DOG_ROW][column].glyph == '@');
    return clock_seconds() - moved;
}

static double time_quit(Pty *pty) {
    const double pressed = clock_seconds();
    pty_send(pty, "q");
    pty_await_text(pty, "prompt>");
    return clock_seconds() - pressed;
}

/* Every update of the picture ends with one query, so the queries count them, unless tmux is
 * there to answer them. */
static void report_lag(double kbit, double round_trip, bool in_tmux) {
    Pty *pty = pty_start(WIDTH, HEIGHT, "%s; echo 'prompt>'", in_tmux ? REMOTE_TMUX : PASTURE);
    pty_set_link(pty, kbit, round_trip);
    pty_pump_for(pty, WARM_UP_SECONDS);

    double lags[MOST_MOVES];
    int moves = 0;
    const int queries = pty->screen.queries;
    const double began = clock_seconds();
    for (; moves < MOST_MOVES && clock_seconds() < began + MEASURED_SECONDS; moves++)
        lags[moves] = time_move(pty, moves);
    const double updates = (pty->screen.queries - queries) / (clock_seconds() - began);
    printf("%8.0f %8.0f %16.2f %13.2f", kbit, round_trip * 1000, sort_for_median(lags, moves),
           time_quit(pty));
    if (in_tmux)
        puts("   (inside tmux)");
    else
        printf(" %11.0f\n", updates);
}

static void pump_all(Pty *const *ptys, double seconds) {
    for (const double end = clock_seconds() + seconds; clock_seconds() < end;)
        for (int i = 0; i < SEEDS; i++) pty_pump(ptys[i]);
}

static void report_bytes(int width, int height) {
    Pty *ptys[SEEDS];
    double rates[SEEDS];
    for (int i = 0; i < SEEDS; i++)
        ptys[i] = pty_start(width, height, "exec \"$DROVER\" --seed %d", i + 1);
    pump_all(ptys, FORMED_AT_SECONDS);
    double processor = 0;
    for (int i = 0; i < SEEDS; i++) {
        ptys[i]->received = ptys[i]->screen.queries = 0;
        processor -= pty_processor_seconds(ptys[i]);
    }
    pump_all(ptys, COUNTED_SECONDS);

    double updates = 0;
    for (int i = 0; i < SEEDS; i++) {
        rates[i] = (double)ptys[i]->received / COUNTED_SECONDS / 1000;
        updates += ptys[i]->screen.queries / COUNTED_SECONDS / SEEDS;
        processor += pty_processor_seconds(ptys[i]);
        pty_hang_up(ptys[i]);
    }
    const double median = sort_for_median(rates, SEEDS);
    printf("%4dx%-3d %13.1f %11.1f %11.0f %11.1f\n", width, height, median, rates[SEEDS - 1],
           updates, 100 * processor / COUNTED_SECONDS / SEEDS);
}

static void report_cap(int kbit) {
    Pty *pty = pty_start(WIDTH, HEIGHT, "exec \"$DROVER\" --seed 1 flock --bandwidth %dkbit", kbit);
    pty_pump_for(pty, 2);
    pty->received = 0;
    pty_pump_for(pty, COUNTED_SECONDS);
    printf("%8d %8.1f\n", kbit, (double)pty->received / COUNTED_SECONDS / 125);
    pty_hang_up(pty);
}

int main(int argc, char **argv) {
    text_use_utf8();
    const char *only = argc > 1 ? argv[1] : "";
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (strcmp(only, "bytes") != 0) {
        printf("\nThe pasture at %dx%d on a slow link, in seconds\n", WIDTH, HEIGHT);
        puts("  kbit/s  trip ms   pointer to dog   q to prompt   updates/s");
        report_lag(256, 0.05, false);
        report_lag(64, 0.2, false);
        report_lag(20000, 0.15, false);
        report_lag(256, 0.05, true);
    }
    if (strcmp(only, "lag") != 0) {
        printf("\nThe pasture on an unlimited link, seconds 10 to 15, seeds 1 to %d\n", SEEDS);
        puts("  window   median kB/s   most kB/s   updates/s   % of a core");
        report_bytes(80, 24);
        report_bytes(WIDTH, HEIGHT);
        puts("\nThe flock under --bandwidth, in kbit/s\n   asked     sent");
        report_cap(64);
        report_cap(256);
    }
    return 0;
}
