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
#include "drover/term/charset.h"
#include "drover/term/input.h"
#include "pacer.h"
#include "painter.h"
#include "signals.h"
#include "tty.h"

#define POSITION_QUERY "\033[6n"

/* Bytes a second for a remote login whose link cannot be measured. With what tmux and SSH add, it
 * fits in 256 kbit/s. */
#define UNMEASURED_RATE 20e3

enum { READ_SIZE = 4096, MOST_WIDTH = 2000, MOST_HEIGHT = 1000 };
enum { CTRL_C = 0x03, CTRL_BACKSLASH = 0x1c };

struct Terminal {
    Description description;
    Display display;
    double cap, blind_cap;
    bool plain_keys;
    int bell;       /* readable when a signal has come */
    int key_signal; /* what Ctrl-C or Ctrl-\ asked for, or 0 */

    Decoder decoder;
    Decoded decoded[READ_SIZE + 1];
    Event events[READ_SIZE + 1];

    Painter *painter;
    Pacer pacer;
    const char *unsent; /* what the kernel has yet to take of the last frame */
    int unsent_length;
};

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

static ColorDepth choose_depth(const Description *description, ColorChoice choice) {
    const ColorDepth depth = description->dialect.depth;
    if (choice == COLOR_NEVER || (choice == COLOR_AUTO && is_set("NO_COLOR"))) return COLORS_NONE;
    return choice == COLOR_ALWAYS && depth == COLORS_NONE && description->ansi ? COLORS_8 : depth;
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
    const Description *usual = &terminal->description;
    terminal->display.width = min_int(known ? size.ws_col : usual->width, MOST_WIDTH);
    terminal->display.height = min_int(known ? size.ws_row : usual->height, MOST_HEIGHT);
}

static bool examine(Terminal *terminal, const TerminalOptions *options, Error *error) {
    Description *description = &terminal->description;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return error_input(error,
                           "standard %s is not a terminal; without one, use --csv or --snapshot "
                           "(with ssh, try ssh -t)",
                           isatty(STDOUT_FILENO) ? "input" : "output");
    if (!terminfo_load(description, error)) return false;

    description->dialect.depth = choose_depth(description, options->color);
    terminal->display.depth = description->dialect.depth;
    terminal->display.unicode = description->unicode && charset_is_unicode();
    measure(terminal);
    choose_caps(terminal, options->bandwidth);
    terminal->plain_keys = options->plain_keys;
    tty_prepare(description, options->mouse);
    terminal->painter = painter_create(description->dialect, error);
    return terminal->painter != NULL;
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
    painter_destroy(terminal->painter);
    terminfo_unload();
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
    const bool never = !terminal->description.ansi || pacer_is_blind(pacer, clock_seconds());
    tty_expect_answers(pacer->answered ? ANSWERS_SURELY : never ? ANSWERS_NEVER : ANSWERS_PERHAPS);
}

/* Sets the modes, and times a query on the empty link. */
static bool greet(Terminal *terminal, Error *error) {
    const bool ansi = terminal->description.ansi;
    terminal->unsent_length = 0;
    if (!tty_take()) return report_gone(error);
    measure(terminal);
    painter_forget(terminal->painter);
    pacer_start(&terminal->pacer, terminal->cap, terminal->blind_cap, clock_seconds());
    note_answers(terminal);
    return !ansi ||
           transmit(terminal, POSITION_QUERY, sizeof POSITION_QUERY - 1, &(Spot){0, 0}, error);
}

bool terminal_take(Terminal *terminal, Error *error) {
    tty_await_foreground();
    terminal->bell = signals_catch();
    if (terminal->bell < 0)
        return error_running(error, "cannot catch signals: %s", strerror(errno));
    return greet(terminal, error);
}

/* While we are stopped the signals are not ours, so `kill %1` needs no help from us. */
static bool suspend(Terminal *terminal, bool by_key, News *news, Error *error) {
    tty_give_back();
    signals_release();
    if (by_key)
        tty_signal_job(SIGTSTP);
    else
        raise(SIGTSTP);
    news->wiped = news->resumed = true;
    return terminal_take(terminal, error);
}

static void wipe(Terminal *terminal, News *news) {
    measure(terminal);
    painter_forget(terminal->painter);
    news->wiped = true;
}

static bool obey_signals(Terminal *terminal, News *news, Error *error) {
    const Signals signals = signals_collect();
    news->ended = signals.fatal != 0;
    if (news->ended) return true;
    if (signals.stop) return suspend(terminal, false, news, error);
    if (signals.resized || signals.continued) wipe(terminal, news);
    /* SIGSTOP gives no warning, and the shell will have changed the modes since. */
    news->resumed = signals.continued;
    return !signals.continued || greet(terminal, error);
}

static bool obey_event(Terminal *terminal, const Event *event, News *news, Error *error) {
    const bool ends = event->key == CTRL_C || event->key == CTRL_BACKSLASH;
    switch (terminal->plain_keys && !ends ? 0 : event->key) {
    case INPUT_CTRL_Z: return news->resumed || suspend(terminal, true, news, error);
    case INPUT_CTRL_L: wipe(terminal, news); break;
    case CTRL_C:
    case CTRL_BACKSLASH:
        terminal->key_signal = event->key == CTRL_C ? SIGINT : SIGQUIT;
        news->ended = true;
        break;
    default: terminal->events[news->event_count++] = *event;
    }
    return true;
}

static bool read_input(Terminal *terminal, bool readable, News *news, Error *error) {
    uint8_t bytes[READ_SIZE];
    const int length = readable ? tty_read(bytes, READ_SIZE) : 0;
    if (length == TTY_GONE) return report_gone(error);

    const double now = clock_seconds();
    const int count = decoder_read(&terminal->decoder, bytes, length, now, terminal->decoded);
    for (const Decoded *item = terminal->decoded; item < terminal->decoded + count; item++) {
        const Event *event = &item->event;
        if (item->kind == DECODED_POSITION && !news->resumed)
            pacer_answered(&terminal->pacer, (Spot){event->column, event->row}, now);
        if (item->kind == DECODED_EVENT && !obey_event(terminal, event, news, error)) return false;
    }
    return true;
}

static int milliseconds_until(double deadline) {
    if (deadline == INFINITY) return -1;
    return (int)ceil(clamp_double((deadline - clock_seconds()) * 1000, 0, INT_MAX));
}

bool terminal_wait(Terminal *terminal, double deadline, News *news, Error *error) {
    enum { BELL, INPUT, OUTPUT };
    struct pollfd watched[] = {
        [BELL] = {terminal->bell, POLLIN, 0},
        [INPUT] = {STDIN_FILENO, POLLIN, 0},
        [OUTPUT] = {STDOUT_FILENO, terminal->unsent_length ? POLLOUT : 0, 0},
    };
    const int timeout = milliseconds_until(fmin(deadline, decoder_deadline(&terminal->decoder)));
    const bool interrupted = poll(watched, LENGTH(watched), timeout) < 0;
    *news = (News){.events = terminal->events};
    note_answers(terminal);

    if ((interrupted || watched[BELL].revents) && !obey_signals(terminal, news, error))
        return false;
    if (interrupted || news->ended || news->resumed) return true;
    if ((watched[INPUT].revents | watched[OUTPUT].revents) & (POLLHUP | POLLERR | POLLNVAL))
        return report_gone(error);
    return flush(terminal, error) && read_input(terminal, watched[INPUT].revents, news, error);
}

bool terminal_admits_frame(Terminal *terminal, double interval) {
    pacer_set_interval(&terminal->pacer, interval);
    return terminal->unsent_length == 0 && pacer_budget(&terminal->pacer, clock_seconds()) > 0;
}

bool terminal_show(Terminal *terminal, const Canvas *canvas, bool *whole, Error *error) {
    _Static_assert(sizeof POSITION_QUERY <= PAINT_SPARE, "a query fits after a painting");
    const int budget = pacer_budget(&terminal->pacer, clock_seconds());
    Painting painting;
    *whole = false;
    if (terminal->unsent_length > 0) return true;
    if (!painter_paint(terminal->painter, canvas, budget, &painting, error)) return false;
    *whole = painting.whole;
    if (painting.length == 0) return true;

    if (!terminal->description.ansi || !pacer_wants_query(&terminal->pacer))
        return transmit(terminal, painting.bytes, painting.length, NULL, error);
    memcpy(painting.bytes + painting.length, POSITION_QUERY, sizeof POSITION_QUERY);
    const int length = painting.length + (int)strlen(POSITION_QUERY);
    return transmit(terminal, painting.bytes, length, &painting.cursor, error);
}
