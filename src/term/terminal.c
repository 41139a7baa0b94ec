#include "drover/term/terminal.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "drover/base/clock.h"
#include "input.h"
#include "pacer.h"
#include "tty.h"

#define POSITION_QUERY "\033[6n"

/* Bytes a second for a remote login whose link cannot be measured. With what tmux and SSH add, it
 * fits in 256 kbit/s. */
#define UNMEASURED_RATE 20e3

enum { MOST_WIDTH = 2000, MOST_HEIGHT = 1000 };
enum { CTRL_C = 0x03, CTRL_BACKSLASH = 0x1c };
enum { MOST_EMPTY_READS = 100 };

struct Terminal {
    TerminalKind kind;
    Display display;
    double cap, blind_cap;
    bool plain_keys;
    int wakeup;     /* readable when a signal has come */
    int key_signal; /* what Ctrl-C or Ctrl-\ asked for, or 0 */

    InputReader reader;
    Event events[INPUT_BATCH + 2];
    bool more_input; /* curses may hold some that poll() cannot see */
    int empty_reads; /* in a row; curses reports an end of file as it does silence */

    Renderer *renderer;
    Pacer pacer;
    const char *unsent; /* what the kernel has yet to take of the last frame */
    int unsent_length;
};

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

/* tmux and screen answer queries themselves, so behind them the link is as hidden as it is when
 * the terminal never answers. */
static void choose_caps(Terminal *terminal, double bandwidth) {
    const bool remote = is_set("SSH_CONNECTION") || is_set("SSH_CLIENT") || is_set("SSH_TTY");
    const bool multiplexed = is_set("TMUX") || is_set("STY");
    terminal->blind_cap = bandwidth > 0 ? bandwidth : remote ? UNMEASURED_RATE : INFINITY;
    terminal->cap = bandwidth > 0 || multiplexed ? terminal->blind_cap : INFINITY;
}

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
    terminal->renderer = renderer_open(kind->entry, kind->display.depth, stdin, error);
    if (!terminal->renderer) return false;

    input_start(&terminal->reader, terminal->renderer);
    /* tmux would take fine colours, and then show the nearest standard ones. */
    if (kind->may_define && kind->display.depth == COLORS_256 && !is_set("TMUX"))
        terminfo_append(&kind->enter, COLOR_PROBE);
    terminal->display.depth = renderer_depth(terminal->renderer);
    terminal->display.unicode = kind->display.unicode;
    measure(terminal);
    choose_caps(terminal, options->bandwidth);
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

void terminal_close(Terminal *terminal) {
    if (!terminal) return;
    tty_give_back();
    signals_release();
    if (terminal->key_signal) tty_signal_job(terminal->key_signal);
    renderer_close(terminal->renderer);
    free(terminal);
}

Display terminal_display(const Terminal *terminal) {
    return terminal->display;
}

static bool report_gone(Error *error) {
    return error_running(error, "the terminal has gone");
}

static bool flush(Terminal *terminal, Error *error) {
    if (terminal->unsent_length == 0) return true;
    const int written = tty_write(terminal->unsent, terminal->unsent_length);
    if (written == TTY_GONE) return report_gone(error);
    terminal->unsent += written;
    terminal->unsent_length -= written;
    return true;
}

/* Sends bytes, which end with a query if `cursor` says what its answer should be. */
static bool transmit(Terminal *terminal, const char *bytes, int length, const Spot *cursor,
                     Error *error) {
    pacer_sent(&terminal->pacer, length, clock_seconds());
    if (cursor) pacer_asked(&terminal->pacer, *cursor);
    terminal->unsent = bytes;
    terminal->unsent_length = length;
    return flush(terminal, error);
}

static void note_answers(const Terminal *terminal) {
    const Pacer *pacer = &terminal->pacer;
    const bool never = !terminal->kind.ansi || pacer_is_blind(pacer, clock_seconds());
    tty_expect_answers(pacer->answered ? ANSWERS_SURELY : never ? ANSWERS_NEVER : ANSWERS_PERHAPS);
}

/* Sets the modes, and times a query on the empty link. */
static bool set_modes(Terminal *terminal, Error *error) {
    const bool ansi = terminal->kind.ansi;
    terminal->unsent_length = 0;
    if (!tty_take(&terminal->kind)) return report_gone(error);
    measure(terminal);
    renderer_forget(terminal->renderer);
    pacer_start(&terminal->pacer, terminal->cap, terminal->blind_cap, clock_seconds());
    note_answers(terminal);
    return !ansi ||
           transmit(terminal, POSITION_QUERY, sizeof POSITION_QUERY - 1, &(Spot){0, 0}, error);
}

bool terminal_take(Terminal *terminal, Error *error) {
    terminal->wakeup = signals_catch();
    if (terminal->wakeup < 0)
        return error_running(error, "cannot catch signals: %s", strerror(errno));
    return set_modes(terminal, error);
}

/* While we are stopped the signals are not ours, so `kill %1` needs no help from us. */
static bool suspend(Terminal *terminal, bool by_key, TerminalActivity *activity, Error *error) {
    tty_give_back();
    signals_release();
    if (by_key)
        tty_signal_job(SIGTSTP);
    else
        raise(SIGTSTP);
    activity->wiped = activity->resumed = true;
    return terminal_take(terminal, error);
}

static void wipe(Terminal *terminal, TerminalActivity *activity) {
    measure(terminal);
    renderer_forget(terminal->renderer);
    activity->wiped = true;
}

static bool obey_signals(Terminal *terminal, TerminalActivity *activity, Error *error) {
    const PendingSignals signals = signals_collect();
    activity->ended = signals.fatal != 0;
    if (activity->ended) return true;
    if (signals.stop) return suspend(terminal, false, activity, error);
    if (signals.resized || signals.continued) wipe(terminal, activity);
    /* SIGSTOP gives no warning, and the shell will have changed the modes since. */
    activity->resumed = signals.continued;
    return !signals.continued || set_modes(terminal, error);
}

static bool obey_event(Terminal *terminal, const Event *event, TerminalActivity *activity,
                       Error *error) {
    const bool ends = event->key == CTRL_C || event->key == CTRL_BACKSLASH;
    switch (terminal->plain_keys && !ends ? 0 : event->key) {
    case INPUT_CTRL_Z: return activity->resumed || suspend(terminal, true, activity, error);
    case INPUT_CTRL_L: wipe(terminal, activity); break;
    case CTRL_C:
    case CTRL_BACKSLASH:
        terminal->key_signal = event->key == CTRL_C ? SIGINT : SIGQUIT;
        activity->ended = true;
        break;
    default: terminal->events[activity->event_count++] = *event;
    }
    return true;
}

static bool read_input(Terminal *terminal, TerminalActivity *activity, Error *error) {
    InputReader *reader = &terminal->reader;
    if (!tty_is_taken()) return true;
    const double now = clock_seconds();
    const int codes = input_read(reader, now);
    terminal->more_input = codes == INPUT_BATCH;
    terminal->empty_reads = codes > 0 ? 0 : terminal->empty_reads + 1;
    if (terminal->empty_reads > MOST_EMPTY_READS) return report_gone(error);

    if (reader->defines_colors && renderer_depth(terminal->renderer) == COLORS_256) {
        terminfo_append(&terminal->kind.leave, palette_reset().text);
        renderer_allow_defining(terminal->renderer);
        activity->wiped = true;
    }
    for (const InputItem *item = reader->items; item < reader->items + reader->count; item++) {
        const Event *event = &item->event;
        if (item->is_answer && !activity->resumed)
            pacer_answered(&terminal->pacer, (Spot){event->column, event->row}, now);
        if (!item->is_answer && !obey_event(terminal, event, activity, error)) return false;
    }
    return true;
}

static int milliseconds_until(double deadline) {
    if (deadline == INFINITY) return -1;
    return (int)ceil(clamp_double((deadline - clock_seconds()) * 1000, 0, INT_MAX));
}

bool terminal_wait(Terminal *terminal, double deadline, TerminalActivity *activity, Error *error) {
    enum { WAKEUP, INPUT, OUTPUT };
    struct pollfd watched[] = {
        [WAKEUP] = {terminal->wakeup, POLLIN, 0},
        [INPUT] = {STDIN_FILENO, POLLIN, 0},
        [OUTPUT] = {STDOUT_FILENO, terminal->unsent_length ? POLLOUT : 0, 0},
    };
    const int timeout = terminal->more_input ? 0 : milliseconds_until(deadline);
    const bool interrupted = poll(watched, LENGTH(watched), timeout) < 0;
    *activity = (TerminalActivity){.events = terminal->events};
    note_answers(terminal);

    if ((interrupted || watched[WAKEUP].revents) && !obey_signals(terminal, activity, error))
        return false;
    if (interrupted || activity->ended || activity->resumed) return true;
    if ((watched[INPUT].revents | watched[OUTPUT].revents) & (POLLHUP | POLLERR | POLLNVAL))
        return report_gone(error);
    const bool readable = watched[INPUT].revents || terminal->more_input;
    return flush(terminal, error) && (!readable || read_input(terminal, activity, error));
}

bool terminal_admits_frame(Terminal *terminal, double interval) {
    pacer_set_interval(&terminal->pacer, interval);
    return terminal->unsent_length == 0 && pacer_budget(&terminal->pacer, clock_seconds()) > 0;
}

bool terminal_show(Terminal *terminal, const Canvas *canvas, bool *whole, Error *error) {
    _Static_assert(sizeof POSITION_QUERY <= UPDATE_SPARE, "a query fits after an update");
    const int budget = pacer_budget(&terminal->pacer, clock_seconds());
    ScreenUpdate update;
    *whole = false;
    if (terminal->unsent_length > 0) return true;
    if (!renderer_draw(terminal->renderer, canvas, budget, &update))
        return error_running(error, "cannot write a temporary file for the screen: %s",
                             strerror(errno));
    *whole = update.whole;
    if (update.length == 0) return true;

    if (!terminal->kind.ansi || !pacer_wants_query(&terminal->pacer))
        return transmit(terminal, update.bytes, update.length, NULL, error);
    memcpy(update.bytes + update.length, POSITION_QUERY, sizeof POSITION_QUERY);
    const int length = update.length + (int)strlen(POSITION_QUERY);
    return transmit(terminal, update.bytes, length, &update.cursor, error);
}
