/* A thread that looks after the terminal while the main one is in a step that may take seconds.
 * There is one to a process. Its lock guards curses and whatever else the check uses. */
#ifndef DROVER_TERM_WATCHDOG_H
#define DROVER_TERM_WATCHDOG_H

#define WATCHDOG_SECONDS 0.05

typedef void WatchdogCheck(void *context);

/* Calls `check` so often, with the lock held. While another holds the lock, it uses no time.
 * If the user may start no more threads, there are no checks. */
void watchdog_start(WatchdogCheck *check, void *context);

/* Does nothing if it has not started. Call it without the lock. */
void watchdog_stop(void);

/* These work whether or not it has started. */
void watchdog_lock(void);
void watchdog_unlock(void);

#endif
