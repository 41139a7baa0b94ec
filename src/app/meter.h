/* Counts frames for the status line. Its clock runs only while the picture moves. */
#ifndef DROVER_APP_METER_H
#define DROVER_APP_METER_H

#include "drover/ui/ui.h"

typedef enum { FRAME_WHOLE, FRAME_CUT, FRAME_DROPPED } FrameFate;

/* All zeros is a fresh meter. */
typedef struct {
    LinkReport report;
    double seconds, all_seconds; /* in the period under way, and in all */
    int due, sent, hindered;     /* in the period under way */
    double all_sent;
} Meter;

/* Notes what became of a frame that fell due `seconds` after the one before. */
void meter_count(Meter *meter, FrameFate fate, double seconds);

#endif
