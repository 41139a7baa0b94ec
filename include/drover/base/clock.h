#ifndef DROVER_BASE_CLOCK_H
#define DROVER_BASE_CLOCK_H

/* Seconds on a clock that never jumps back. Only differences mean anything. */
double clock_seconds(void);

#endif
