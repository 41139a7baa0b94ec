#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "tty.h"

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
    int bell[2]; /* a pipe, which wakes poll() whichever thread takes the signal */
    bool catching;
    atomic_int fatal;
    atomic_bool stop, continued, resized;
    char stack[1 << 16]; /* for a crash that has used up the real one */
} state;

static void restore_handlers(void) {
    for (int i = 0; i < LENGTH(caught); i++) sigaction(caught[i].number, &state.before[i], NULL);
}

static void on_crash(int number) {
    tty_give_back();
    restore_handlers();
    raise(number);
}

static void on_notice(int number) {
    const int saved_errno = errno;
    switch (number) {
    case SIGTSTP: state.stop = true; break;
    case SIGCONT: state.continued = true; break;
    case SIGWINCH: state.resized = true; break;
    default: state.fatal = number;
    }
    const ssize_t rung = write(state.bell[1], "", 1);
    (void)rung; /* a full pipe is ringing already */
    errno = saved_errno;
}

int signals_catch(void) {
    if (pipe(state.bell) != 0) return -1;
    for (int end = 0; end < 2; end++) fcntl(state.bell[end], F_SETFL, O_NONBLOCK);
    sigaltstack(&(stack_t){.ss_sp = state.stack, .ss_size = sizeof state.stack}, NULL);

    for (int i = 0; i < LENGTH(caught); i++) {
        const int number = caught[i].number;
        struct sigaction action = {.sa_flags = SA_ONSTACK | SA_RESTART};
        action.sa_handler = caught[i].handler;
        sigemptyset(&action.sa_mask);
        sigaction(number, NULL, &state.before[i]);
        if (state.before[i].sa_handler != SIG_IGN || number == SIGWINCH || number == SIGCONT)
            sigaction(number, &action, NULL);
    }
    state.catching = true;
    return state.bell[0];
}

Signals signals_collect(void) {
    char rings[64];
    while (read(state.bell[0], rings, sizeof rings) > 0) continue;
    return (Signals){state.fatal, atomic_exchange(&state.stop, false),
                     atomic_exchange(&state.continued, false),
                     atomic_exchange(&state.resized, false)};
}

void signals_release(void) {
    if (!state.catching) return;
    state.catching = false;
    restore_handlers();
    for (int end = 0; end < 2; end++) close(state.bell[end]);
    if (state.fatal) raise(state.fatal);
}
