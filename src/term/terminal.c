#include "drover/term/terminal.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "drover/base/clock.h"
#include "input.h"
#include "sender.h"
#include "tty.h"
#include "watchdog.h"

enum { MOST_WIDTH = 2000, MOST_HEIGHT = 1000 };
enum { MOST_EMPTY_READS = 100, MOST_EVENTS = 2 * INPUT_BATCH };

struct Terminal {
    TerminalKind kind;
    Display display;
    bool plain_keys;
    int key_signal; /* what Ctrl-C or Ctrl-\ asked for, or 0 */
    double left_at; /* when the last wait ended */
    LastWords *last_words;
    void *context;

    InputReader reader;
    Event unhandled[MOST_EVENTS]; /* read by either thread, and not yet acted on */
    int unhandled_count;
    Event events[MOST_EVENTS]; /* lent to the caller */
    bool more_input;           /* curses may hold some that a wait cannot see */
    int empty_reads;           /* in a row; curses reports an end of file as it does silence */

    Sender sender;
};

static void measure(Terminal *terminal) {
    struct winsize size = {0};
    const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row;
    const Display *usual = &terminal->kind.display;
    terminal->display.width = min_int(known ? size.ws_col : usual->width, MOST_WIDTH);
    terminal->display.height = min_int(known ? size.ws_row : usual->height, MOST_HEIGHT);
}

static bool examine(Terminal *terminal, const TerminalOptions *options, Error *error) {
    TerminalKind *kind = &terminal->kind;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return error_input(error,
                           "standard %s is not a terminal; without one, use --csv or --snapshot "
                           "(with ssh, try ssh -t)",
                           isatty(STDOUT_FILENO) ? "input" : "output");
    if (!terminfo_describe(kind, options->color, options->mouse, error)) return false;
    Renderer *renderer = renderer_open(kind->entry, kind->display.depth, stdin, error);
    if (!renderer) return false;
    terminal->sender.renderer = renderer;
    terminal->sender.ansi = kind->ansi;
    terminal->sender.link.chosen = options->bandwidth;

    input_start(&terminal->reader, renderer);
    /* tmux would take fine colours, and then show the nearest standard ones. */
    if (kind->may_define && kind->display.depth == COLORS_256 && !getenv("TMUX"))
        terminfo_append(&kind->enter, COLOR_PROBE);
    terminal->display.depth = renderer_depth(renderer);
    terminal->display.unicode = kind->display.unicode;
    measure(terminal);
    terminal->plain_keys = options->plain_keys;
    return true;
}

Terminal *terminal_open(const TerminalOptions *options, Error *error) {
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (terminal ? examine(terminal, options, error) : error_no_memory(error, "the terminal"))
        return terminal;
    terminal_close(terminal);
    return NULL;
}

static void leave(const Terminal *terminal) {
    tty_give_back();
    signals_release();
    if (terminal->key_signal) tty_signal_job(terminal->key_signal);
}

void terminal_close(Terminal *terminal) {
    if (!terminal) return;
    watchdog_stop();
    leave(terminal);
    sender_free(&terminal->sender);
    free(terminal);
}

Display terminal_display(const Terminal *terminal) {
    return terminal->display;
}

static void note_answers(const Terminal *terminal) {
    const Pacer *pacer = &terminal->sender.link.pacer;
    const bool never = !terminal->kind.ansi || pacer_is_blind(pacer, clock_seconds());
    tty_expect_answers(pacer->answered ? ANSWERS_SURELY
                       : never         ? ANSWERS_NEVER
                                       : ANSWERS_PERHAPS,
                       pacer->round_trip);
}

static bool set_modes(Terminal *terminal, Error *error) {
    if (!tty_take(&terminal->kind)) return tty_report_gone(error);
    measure(terminal);
    const bool started = sender_start(&terminal->sender, error);
    note_answers(terminal);
    return started;
}

static bool take(Terminal *terminal, Error *error) {
    if (!signals_catch()) return error_running(error, "cannot catch signals: %s", strerror(errno));
    return set_modes(terminal, error);
}

/* While we are stopped the signals are not ours, so `kill %1` needs no help from us. */
static bool suspend(Terminal *terminal, bool by_key, TerminalActivity *activity, Error *error) {
    tty_give_back();
    signals_release();
    const double stopped_at = clock_seconds();
    if (by_key)
        tty_signal_job(SIGTSTP);
    else
        raise(SIGTSTP);
    activity->wiped = activity->resumed = true;
    activity->stopped_seconds += clock_seconds() - stopped_at;
    return take(terminal, error);
}

static void wipe(Terminal *terminal, TerminalActivity *activity) {
    measure(terminal);
    renderer_forget(terminal->sender.renderer);
    activity->wiped = true;
}

static bool obey_signals(Terminal *terminal, double waited, TerminalActivity *activity,
                         Error *error) {
    const PendingSignals signals = signals_collect();
    activity->ended = signals.fatal != 0;
    if (activity->ended) return true;
    if (signals.stop) return suspend(terminal, false, activity, error);
    if (signals.resized || signals.continued) wipe(terminal, activity);
    /* SIGSTOP gives no warning, and the shell will have changed the modes since. */
    activity->resumed = signals.continued;
    activity->stopped_seconds = signals.continued ? waited : 0;
    return !signals.continued || set_modes(terminal, error);
}

static void note_event(Terminal *terminal, const Event *event) {
    if (event->key == CTRL_C || event->key == CTRL_BACKSLASH) {
        terminal->key_signal = event->key == CTRL_C ? SIGINT : SIGQUIT;
        tty_hurry();
    } else if (terminal->unhandled_count < MOST_EVENTS) {
        terminal->unhandled[terminal->unhandled_count++] = *event;
    }
}

static void read_input(Terminal *terminal) {
    InputReader *reader = &terminal->reader;
    if (!tty_is_taken()) return;
    const double now = clock_seconds();
    const int codes = input_read(reader, now);
    terminal->more_input = codes == INPUT_BATCH;
    terminal->empty_reads = codes > 0 ? 0 : terminal->empty_reads + 1;
    for (const InputItem *item = reader->items; item < reader->items + reader->count; item++) {
        if (item->is_answer)
            pacer_answered(&terminal->sender.link.pacer,
                           (Spot){item->event.column, item->event.row}, now);
        else
            note_event(terminal, &item->event);
    }
}

static bool obey_event(Terminal *terminal, const Event *event, TerminalActivity *activity,
                       Error *error) {
    switch (terminal->plain_keys ? 0 : event->key) {
    case INPUT_CTRL_Z: return activity->resumed || suspend(terminal, true, activity, error);
    case INPUT_CTRL_L: wipe(terminal, activity); break;
    default: terminal->events[activity->event_count++] = *event;
    }
    return true;
}

static bool obey_input(Terminal *terminal, TerminalActivity *activity, Error *error) {
    activity->ended = terminal->key_signal != 0;
    if (activity->ended) return true;
    if (terminal->empty_reads > MOST_EMPTY_READS) return tty_report_gone(error);
    if (terminal->reader.defines_colors &&
        renderer_depth(terminal->sender.renderer) == COLORS_256) {
        terminfo_append(&terminal->kind.leave, palette_reset().text);
        renderer_allow_defining(terminal->sender.renderer);
        activity->wiped = true;
    }
    if (terminal->reader.key_reports.offered && terminal->sender.unsent_length == 0)
        tty_report_keys();
    for (int i = 0; i < terminal->unhandled_count; i++)
        if (!obey_event(terminal, &terminal->unhandled[i], activity, error)) return false;
    terminal->unhandled_count = 0;
    return true;
}

static bool wait_and_obey(Terminal *terminal, double deadline, TerminalActivity *activity,
                          Error *error) {
    const double began = clock_seconds();
    const bool pending =
        terminal->more_input || terminal->unhandled_count > 0 || terminal->key_signal;
    const int wanted = TTY_SIGNAL | TTY_INPUT | (terminal->sender.unsent_length ? TTY_OUTPUT : 0);
    const int ready = tty_wait(wanted, pending ? began : deadline);
    note_answers(terminal);

    if (!obey_signals(terminal, clock_seconds() - began, activity, error)) return false;
    if (activity->ended || activity->resumed) return true;
    if (ready & TTY_INPUT || terminal->more_input) read_input(terminal);
    return sender_flush(&terminal->sender, error) && obey_input(terminal, activity, error);
}

bool terminal_wait(Terminal *terminal, double deadline, TerminalActivity *activity, Error *error) {
    *activity = (TerminalActivity){.events = terminal->events};
    watchdog_lock();
    const bool ok = wait_and_obey(terminal, deadline, activity, error);
    terminal->left_at = clock_seconds();
    watchdog_unlock();
    return ok;
}

/* The watchdog's check. Short work, such as saving a file, gets time to finish. */
static void stand_in(void *context) {
    Terminal *terminal = context;
    if (clock_seconds() < terminal->left_at + WATCHDOG_SECONDS) return;
    if (terminal->more_input || tty_wait(TTY_INPUT, 0)) read_input(terminal);
    if (!terminal->key_signal && !signals_have_fatal()) return;
    terminal->last_words(terminal->context);
    leave(terminal);
    /* The signal was being ignored, but the key must still end the run. */
    signal(terminal->key_signal, SIG_DFL);
    raise(terminal->key_signal);
}

bool terminal_take(Terminal *terminal, LastWords *last_words, void *context, Error *error) {
    terminal->last_words = last_words;
    terminal->context = context;
    if (!take(terminal, error)) return false;
    terminal->left_at = clock_seconds();
    watchdog_start(stand_in, terminal);
    return true;
}

bool terminal_admits_frame(Terminal *terminal, double interval) {
    watchdog_lock();
    const bool room = sender_admits_frame(&terminal->sender, interval);
    watchdog_unlock();
    return room;
}

bool terminal_show(Terminal *terminal, const Picture *picture, Delivery *delivery, Error *error) {
    watchdog_lock();
    const bool ok = sender_show(&terminal->sender, picture, delivery, error);
    watchdog_unlock();
    return ok;
}

Budget terminal_budget(const Terminal *terminal) {
    return link_budget(&terminal->sender.link);
}

void terminal_change_budget(Terminal *terminal, int steps) {
    link_change_budget(&terminal->sender.link, steps);
}
