#include "tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "drover/base/clock.h"

#define ATTRIBUTES_QUERY "\033[c"

#define WRITE_SECONDS 2.0  /* for the kernel to take a message */
#define STUCK_SECONDS 0.2  /* without room for a byte, before the last frames are thrown away */
#define LEAVING_SILENCES 3 /* the most time to spend on input that keeps coming */

/* A handler for a crash must be able to reach all this. */
static struct {
    const TerminalKind *kind;
    struct termios found;
    int found_flags[2]; /* of input and output */
    atomic_bool taken;
    _Atomic Answers answers;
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

static bool await(int descriptor, short readiness, double deadline) {
    for (;;) {
        struct pollfd watch = {descriptor, readiness, 0};
        const double left = deadline - clock_seconds();
        const int ready = left > 0 ? poll(&watch, 1, (int)(left * 1000) + 1) : 0;
        if (ready >= 0 || errno != EINTR) return ready > 0;
    }
}

static bool write_all(const char *bytes) {
    size_t length = strlen(bytes);
    const double deadline = clock_seconds() + WRITE_SECONDS;
    while (length > 0 && await(STDOUT_FILENO, POLLOUT, deadline)) {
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

bool tty_take(const TerminalKind *kind) {
    if (!tty.taken && !note_what_is_found()) return false;
    const struct termios raw = made_raw(tty.found);
    tty.kind = kind;
    tty.taken = true;
    while (tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0)
        if (errno != EINTR) return false;
    return write_all(kind->enter.text);
}

void tty_expect_answers(Answers answers) {
    tty.answers = answers;
}

void tty_signal_job(int number) {
    kill(tcgetpgrp(STDIN_FILENO) == getpgrp() ? 0 : getpid(), number);
}

/* The answer to one last query comes after everything that the terminal sent before it left
 * our modes. Reading a byte at a time leaves the shell whatever is typed after that. */
static void swallow_input(void) {
    static const double silent_seconds[] = {
        [ANSWERS_NEVER] = 0.2, [ANSWERS_PERHAPS] = 0.8, [ANSWERS_SURELY] = 2};
    const double silence = silent_seconds[tty.answers];
    const double last = clock_seconds() + LEAVING_SILENCES * silence;
    if (tty.answers != ANSWERS_NEVER) write_all(ATTRIBUTES_QUERY);
    bool in_answer = false; /* which is ESC [ ? digits c */
    for (char byte = 0, before = 0; !(in_answer && byte == 'c'); before = byte) {
        if (!await(STDIN_FILENO, POLLIN, clamp_double(clock_seconds() + silence, 0, last))) return;
        begin_transfer(STDIN_FILENO);
        if (end_transfer(STDIN_FILENO, read(STDIN_FILENO, &byte, 1)) == TTY_GONE) return;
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
    if (!await(STDOUT_FILENO, POLLOUT, clock_seconds() + STUCK_SECONDS))
        tcflush(STDOUT_FILENO, TCOFLUSH);
    if (write_all(tty.kind->leave.text)) swallow_input();
    restore_what_was_found();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void on_crash(int number);
static void on_notice(int number);

static const struct {
    int number;
    void (*handler)(int);
} caught[] = {
    {SIGSEGV, on_crash},  {SIGBUS, on_crash},   {SIGFPE, on_crash},   {SIGILL, on_crash},
    {SIGABRT, on_crash},  {SIGTRAP, on_crash},  {SIGSYS, on_crash},   {SIGINT, on_notice},
    {SIGTERM, on_notice}, {SIGHUP, on_notice},  {SIGQUIT, on_notice}, {SIGPIPE, on_notice},
    {SIGALRM, on_notice}, {SIGUSR1, on_notice}, {SIGUSR2, on_notice}, {SIGXCPU, on_notice},
    {SIGXFSZ, on_notice}, {SIGTSTP, on_notice}, {SIGCONT, on_notice}, {SIGWINCH, on_notice},
};

static struct {
    struct sigaction before[LENGTH(caught)];
    int wakeup[2]; /* a pipe, which wakes poll() whichever thread takes the signal */
    bool catching;
    atomic_int fatal;
    atomic_bool stop, continued, resized;
    char stack[1 << 16]; /* for a crash that has used up the real one */
} signals;

static void restore_handlers(void) {
    for (int i = 0; i < LENGTH(caught); i++) sigaction(caught[i].number, &signals.before[i], NULL);
}

static void on_crash(int number) {
    tty_give_back();
    restore_handlers();
    raise(number);
}

static void on_notice(int number) {
    const int saved_errno = errno;
    switch (number) {
    case SIGTSTP: signals.stop = true; break;
    case SIGCONT: signals.continued = true; break;
    case SIGWINCH: signals.resized = true; break;
    default: signals.fatal = number;
    }
    const ssize_t written = write(signals.wakeup[1], "", 1);
    (void)written; /* a full pipe will wake it anyway */
    errno = saved_errno;
}

int signals_catch(void) {
    tcdrain(STDIN_FILENO); /* which stops a background job */
    if (pipe(signals.wakeup) != 0) return -1;
    for (int end = 0; end < 2; end++) fcntl(signals.wakeup[end], F_SETFL, O_NONBLOCK);
    sigaltstack(&(stack_t){.ss_sp = signals.stack, .ss_size = sizeof signals.stack}, NULL);

    for (int i = 0; i < LENGTH(caught); i++) {
        const int number = caught[i].number;
        struct sigaction action = {.sa_flags = SA_ONSTACK | SA_RESTART};
        action.sa_handler = caught[i].handler;
        sigemptyset(&action.sa_mask);
        sigaction(number, NULL, &signals.before[i]);
        if (signals.before[i].sa_handler != SIG_IGN || number == SIGWINCH || number == SIGCONT)
            sigaction(number, &action, NULL);
    }
    signals.catching = true;
    return signals.wakeup[0];
}

PendingSignals signals_collect(void) {
    char bytes[64];
    while (read(signals.wakeup[0], bytes, sizeof bytes) > 0) continue;
    return (PendingSignals){signals.fatal, atomic_exchange(&signals.stop, false),
                            atomic_exchange(&signals.continued, false),
                            atomic_exchange(&signals.resized, false)};
}

void signals_release(void) {
    if (!signals.catching) return;
    signals.catching = false;
    restore_handlers();
    for (int end = 0; end < 2; end++) close(signals.wakeup[end]);
    if (signals.fatal) raise(signals.fatal);
}
