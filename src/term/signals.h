/* The signals that come while the terminal is taken. A crash gives it back at once and is then
 * raised again. Others are only noted, for the loop to act on between frames. */
#ifndef DROVER_TERM_SIGNALS_H
#define DROVER_TERM_SIGNALS_H

#include <stdbool.h>

typedef struct {
    bool stop, continued, resized;
} PendingSignals;

/* A signal that is being ignored, as under nohup, stays ignored. */
void signals_catch(void);

/* Whether one has come that should end the program. */
bool signals_have_fatal(void);

/* What has come since the last call. */
PendingSignals signals_collect(void);

/* Puts back the handlers that were there before, and raises any fatal signal that has come. */
void signals_release(void);

#endif
