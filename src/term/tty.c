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
#include "drover/term/input.h"

/* Clicks, drags and hover; then two encodings that pass column 223, the better one last. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1003h\033[?1015h\033[?1006h"
#define MOUSE_OFF "\033[?1003l\033[?1002l\033[?1000l\033[?1006l\033[?1015l"
#define MARK_PASTES_ON "\033[?2004h"
#define MARK_PASTES_OFF "\033[?2004l"
#define ATTRIBUTES_QUERY "\033[c"

#define WRITE_SECONDS 2.0  /* for the kernel to take a message */
#define STUCK_SECONDS 0.2  /* without room for a byte, before the last frames are thrown away */
#define LEAVING_SILENCES 3 /* the most time to spend on input that keeps coming */

typedef struct {
    char bytes[4 * SEQUENCE_MAX + sizeof MOUSE_ON + sizeof MARK_PASTES_ON];
    size_t length;
} Message;

/* A handler for a crash must be able to reach all this. */
static struct {
    Message greeting, farewell;
    struct termios found;
    int found_flags[2]; /* of input and output */
    atomic_bool taken;
    _Atomic Answers answers;
} tty;

static void add_bytes(Message *message, const char *bytes, size_t length) {
    memcpy(message->bytes + message->length, bytes, length);
    message->length += length;
}

static void add_control(Message *message, Speller *spell, Control control) {
    const Sequence sequence = spell(control, 0, 0);
    add_bytes(message, sequence.bytes, sequence.length);
}

static void add_mode(const char *on, const char *off) {
    add_bytes(&tty.greeting, on, strlen(on));
    add_bytes(&tty.farewell, off, strlen(off));
}

void tty_prepare(const Description *description, bool mouse) {
    Speller *spell = description->dialect.spell;
    tty.greeting.length = tty.farewell.length = 0;
    add_control(&tty.greeting, spell, CONTROL_OWN_SCREEN);
    add_control(&tty.greeting, spell, CONTROL_HIDE_CURSOR);
    if (description->mouse && mouse) add_mode(MOUSE_ON, MOUSE_OFF);
    if (description->ansi) add_mode(MARK_PASTES_ON, MARK_PASTES_OFF);
    add_control(&tty.farewell, spell, CONTROL_PLAIN);
    add_control(&tty.farewell, spell, CONTROL_CLEAR); /* for terminals with one screen */
    add_control(&tty.farewell, spell, CONTROL_SHELL_SCREEN);
    add_control(&tty.farewell, spell, CONTROL_SHOW_CURSOR);
}

/* The shell shares these descriptors, so they are non-blocking only for the length of a call. */
static void begin_transfer(int descriptor) {
    fcntl(descriptor, F_SETFL, tty.found_flags[descriptor] | O_NONBLOCK);
}

static int end_transfer(int descriptor, ssize_t moved) {
    const bool later = moved < 0 && (errno == EAGAIN || errno == EINTR);
    fcntl(descriptor, F_SETFL, tty.found_flags[descriptor]);
    return moved > 0 ? (int)moved : later ? 0 : TTY_GONE;
}

static int read_now(uint8_t *bytes, int size) {
    begin_transfer(STDIN_FILENO);
    return end_transfer(STDIN_FILENO, read(STDIN_FILENO, bytes, (size_t)size));
}

static int write_now(const char *bytes, size_t length) {
    begin_transfer(STDOUT_FILENO);
    return end_transfer(STDOUT_FILENO, write(STDOUT_FILENO, bytes, length));
}

/* While a thread that has crashed is giving the terminal back, the others keep off it. */
int tty_read(uint8_t *bytes, int size) {
    return tty.taken ? read_now(bytes, size) : 0;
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

static bool write_all(const char *bytes, size_t length) {
    const double deadline = clock_seconds() + WRITE_SECONDS;
    while (length > 0 && await(STDOUT_FILENO, POLLOUT, deadline)) {
        const int written = write_now(bytes, length);
        if (written == TTY_GONE) break;
        bytes += written;
        length -= (size_t)written;
    }
    return length == 0;
}

void tty_await_foreground(void) {
    tcdrain(STDIN_FILENO);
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

bool tty_take(void) {
    if (!tty.taken && !note_what_is_found()) return false;
    const struct termios raw = made_raw(tty.found);
    tty.taken = true;
    while (tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0)
        if (errno != EINTR) return false;
    return write_all(tty.greeting.bytes, tty.greeting.length);
}

void tty_expect_answers(Answers answers) {
    tty.answers = answers;
}

void tty_signal_job(int number) {
    kill(tcgetpgrp(STDIN_FILENO) == getpgrp() ? 0 : getpid(), number);
}

/* The answer to one last query comes after everything that the terminal sent before it saw the
 * farewell. Reading a byte at a time leaves the shell whatever is typed after that. */
static void swallow_input(void) {
    static const double silent_seconds[] = {
        [ANSWERS_NEVER] = 0.2, [ANSWERS_PERHAPS] = 0.8, [ANSWERS_SURELY] = 2};
    const double silence = silent_seconds[tty.answers];
    const double last = clock_seconds() + LEAVING_SILENCES * silence;
    if (tty.answers != ANSWERS_NEVER) write_all(ATTRIBUTES_QUERY, strlen(ATTRIBUTES_QUERY));
    Decoder decoder = {0};
    while (await(STDIN_FILENO, POLLIN, clamp_double(clock_seconds() + silence, 0, last))) {
        uint8_t byte;
        Decoded items[2];
        const int length = read_now(&byte, 1);
        if (length == TTY_GONE) return;
        if (decoder_read(&decoder, &byte, length, 0, items) && items->kind == DECODED_ATTRIBUTES)
            return;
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
    if (write_all(tty.farewell.bytes, tty.farewell.length)) swallow_input();
    restore_what_was_found();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
