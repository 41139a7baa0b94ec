#include "tty.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include "drover/base/clock.h"
#include "key_reports.h"
#include "sequences.h"

#define WRITE_SECONDS 2.0    /* for the kernel to take a message */
#define HURRIED_SECONDS 0.25 /* for all of leaving, besides the round trips */
#define GLANCE_SECONDS 0.05  /* between looks at whether to hurry */
#define STUCK_SECONDS 0.1    /* without room for a byte, before the last frames are thrown away */

/* On leaving, the silence to wait for from a terminal that answers, may answer, or never does. */
#define ANSWER_SECONDS 2.0
#define FIRST_ANSWER_SECONDS 0.8
#define REPORT_SECONDS 0.2
#define LEAVING_SILENCES 3 /* the most time to spend on input that keeps coming */

/* A handler for a crash must be able to reach all this. */
static struct {
    const TerminalKind *kind;
    const Pacer *pacer;
    struct termios found;
    int found_flags[2]; /* of input and output */
    atomic_bool taken, reporting_keys;
    atomic_bool hurried;
    double hurried_until; /* 0 until a wait has noticed */
    int wakeup[2];        /* a pipe, which ends a wait whichever thread takes a signal */
} tty;

/* The shell shares these descriptors, so they are non-blocking only for the length of a call. */
static void begin_transfer(int descriptor) {
    fcntl(descriptor, F_SETFL, tty.found_flags[descriptor] | O_NONBLOCK);
}

static int end_transfer(int descriptor, ssize_t moved) {
    const bool later = moved < 0 && (errno == EAGAIN || errno == EINTR);
    fcntl(descriptor, F_SETFL, tty.found_flags[descriptor]);
    return moved > 0 ? (int)moved : later ? 0 : TTY_GONE;
}

static int write_now(const char *bytes, size_t length) {
    begin_transfer(STDOUT_FILENO);
    return end_transfer(STDOUT_FILENO, write(STDOUT_FILENO, bytes, length));
}

bool tty_is_taken(void) {
    return tty.taken;
}

int tty_write(const char *bytes, int length) {
    return tty.taken ? write_now(bytes, (size_t)length) : 0;
}

/* Not poll(), which on macOS does not work on a terminal. */
int tty_wait(int wanted, double deadline) {
    fd_set readable, writable;
    FD_ZERO(&readable);
    FD_ZERO(&writable);
    if (wanted & TTY_INPUT) FD_SET(STDIN_FILENO, &readable);
    if (wanted & TTY_OUTPUT) FD_SET(STDOUT_FILENO, &writable);
    if (wanted & TTY_SIGNAL) FD_SET(tty.wakeup[0], &readable);
    const double left = fmax(deadline - clock_seconds(), 0);
    struct timeval timeout = {0};
    if (left < INFINITY) timeout = (struct timeval){(time_t)left, (int)(fmod(left, 1) * 1e6)};
    const int limit = max_int(tty.wakeup[0], STDOUT_FILENO) + 1;
    if (select(limit, &readable, &writable, NULL, left < INFINITY ? &timeout : NULL) < 0) return 0;
    char bytes[64];
    if (wanted & TTY_SIGNAL && FD_ISSET(tty.wakeup[0], &readable))
        while (read(tty.wakeup[0], bytes, sizeof bytes) > 0) continue;
    return wanted & ((FD_ISSET(STDIN_FILENO, &readable) ? TTY_INPUT : 0) |
                     (FD_ISSET(STDOUT_FILENO, &writable) ? TTY_OUTPUT : 0));
}

void tty_wake(void) {
    const ssize_t written = write(tty.wakeup[1], "", 1);
    (void)written; /* a full pipe will wake it anyway */
}

void tty_hurry(void) {
    tty.hurried = true;
}

static bool await(int wanted, double deadline) {
    for (;;) {
        const double now = clock_seconds();
        if (tty.hurried && tty.hurried_until == 0)
            tty.hurried_until = now + HURRIED_SECONDS + 2 * tty.pacer->round_trip;
        if (tty.hurried_until > 0) deadline = fmin(deadline, tty.hurried_until);
        if (now >= deadline) return false;
        if (tty_wait(wanted, fmin(deadline, now + GLANCE_SECONDS))) return true;
    }
}

static bool write_all(const char *bytes) {
    size_t length = strlen(bytes);
    const double deadline = clock_seconds() + WRITE_SECONDS;
    while (length > 0 && await(TTY_OUTPUT, deadline)) {
        const int written = write_now(bytes, length);
        if (written == TTY_GONE) break;
        bytes += written;
        length -= (size_t)written;
    }
    return length == 0;
}

/* Ctrl-C and Ctrl-Z come as bytes, not signals. If the terminal signalled the whole job, a parent
 * such as make would hand it back to the shell before we had put it right. */
static struct termios made_raw(struct termios modes) {
    modes.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | IGNCR | ISTRIP | IXON);
    modes.c_oflag &= ~(tcflag_t)OPOST;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ECHONL | ISIG | IEXTEN);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    return modes;
}

static bool note_what_is_found(void) {
    for (int descriptor = 0; descriptor < LENGTH(tty.found_flags); descriptor++)
        tty.found_flags[descriptor] = fcntl(descriptor, F_GETFL);
    return tcgetattr(STDIN_FILENO, &tty.found) == 0;
}

/* A crash may have come in the middle of a transfer, so the flags are put back too. */
static void restore_what_was_found(void) {
    for (int descriptor = 0; descriptor < LENGTH(tty.found_flags); descriptor++)
        fcntl(descriptor, F_SETFL, tty.found_flags[descriptor]);
    tcsetattr(STDIN_FILENO, TCSANOW, &tty.found);
}

void tty_report_keys(void) {
    if (tty.taken && !atomic_exchange(&tty.reporting_keys, true)) write_all(KEY_REPORTS_ON);
}

/* Each screen has its own keyboard mode, so this comes before leaving ours. */
static void stop_reporting_keys(void) {
    if (atomic_exchange(&tty.reporting_keys, false)) write_all(KEY_REPORTS_OFF);
}

bool tty_prepare(void) {
    if (!tty.taken) tcdrain(STDIN_FILENO); /* which stops a background job */
    if (tty.wakeup[1] > 0) return true;
    if (pipe(tty.wakeup) != 0) return false;
    for (int end = 0; end < 2; end++) fcntl(tty.wakeup[end], F_SETFL, O_NONBLOCK);
    return true;
}

bool tty_take(const TerminalKind *kind, const Pacer *pacer) {
    if (!tty.taken && !note_what_is_found()) return false;
    const struct termios raw = made_raw(tty.found);
    tty.kind = kind;
    tty.pacer = pacer;
    tty.taken = true;
    while (tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0)
        if (errno != EINTR) return false;
    stop_reporting_keys();
    return write_all(kind->enter.text);
}

void tty_signal_job(int number) {
    kill(tcgetpgrp(STDIN_FILENO) == getpgrp() ? 0 : getpid(), number);
}

/* The answer to one last query comes after everything that the terminal sent before it left
 * our modes. Reading a byte at a time leaves the shell whatever is typed after that. */
static void swallow_input(void) {
    const bool may_answer = tty.kind->ansi && !pacer_is_blind(tty.pacer, clock_seconds());
    const double silence = tty.pacer->answered ? ANSWER_SECONDS
                           : may_answer        ? FIRST_ANSWER_SECONDS
                                               : REPORT_SECONDS;
    const double last = clock_seconds() + LEAVING_SILENCES * silence;
    if (may_answer) write_all(ATTRIBUTES_QUERY);
    bool in_answer = false; /* which is ESC [ ? digits c */
    for (char byte = 0, before = 0; !(in_answer && byte == 'c'); before = byte) {
        if (!await(TTY_INPUT, clamp_double(clock_seconds() + silence, 0, last))) return;
        begin_transfer(STDIN_FILENO);
        if (end_transfer(STDIN_FILENO, read(STDIN_FILENO, &byte, 1)) == TTY_GONE) return;
        if (byte == CTRL_C) tty_hurry();
        in_answer = (before == '[' && byte == '?') || (in_answer && byte >= '0');
    }
}

void tty_give_back(void) {
    if (!atomic_exchange(&tty.taken, false)) return;
    /* If the shell has already taken the terminal, using it must not stop us halfway. */
    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTTIN);
    sigaddset(&stops, SIGTTOU);
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    if (!await(TTY_OUTPUT, clock_seconds() + STUCK_SECONDS)) tcflush(STDOUT_FILENO, TCOFLUSH);
    stop_reporting_keys();
    if (write_all(tty.kind->leave.text)) swallow_input();
    restore_what_was_found();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
