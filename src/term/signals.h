/* Signals, while the terminal is ours. A crash gives it back at once and is then re-raised. All the
 * others are only noted, for the loop to act on between frames. */
#ifndef DROVER_TERM_SIGNALS_H
#define DROVER_TERM_SIGNALS_H

#include <stdbool.h>

typedef struct {
    int fatal; /* the number of a signal that should end the program, or 0 */
    bool stop, continued, resized;
} Signals;

/* Returns a descriptor that is readable when there is something to collect, or -1 with errno set.
 * A signal that is being ignored, as under nohup, stays ignored. */
int signals_catch(void);

/* What has come since the last call. */
Signals signals_collect(void);

/* Puts back the handlers that were there before, and raises any fatal signal that has come. */
void signals_release(void);

#endif
