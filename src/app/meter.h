/* Counts whole pictures for the status line. Its clock runs only while the picture moves. */
#ifndef DROVER_APP_METER_H
#define DROVER_APP_METER_H

#include "drover/ui/ui.h"

/* All zeros is a fresh meter. */
typedef struct {
    LinkReport report;
    double seconds, all_seconds; /* in the period under way, and in all */
    int due, whole;              /* in the period under way */
    double all_whole;
} Meter;

/* Notes a frame that fell due `seconds` after the one before, and whether it completed a picture.
 */
void meter_count(Meter *meter, bool whole, double seconds);

#endif
