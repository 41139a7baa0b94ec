#include "signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>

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
    default: signals.fatal = number; tty_hurry();
    }
    tty_wake();
    errno = saved_errno;
}

void signals_catch(void) {
    if (signals.catching) return;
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
}

bool signals_have_fatal(void) {
    return signals.fatal != 0;
}

PendingSignals signals_collect(void) {
    return (PendingSignals){atomic_exchange(&signals.stop, false),
                            atomic_exchange(&signals.continued, false),
                            atomic_exchange(&signals.resized, false)};
}

void signals_release(void) {
    if (!signals.catching) return;
    signals.catching = false;
    restore_handlers();
    if (signals.fatal) raise(signals.fatal);
}
