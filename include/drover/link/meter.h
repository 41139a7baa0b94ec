/* Counts whole pictures for the status line. Its clock runs only while the picture moves. */
#ifndef DROVER_LINK_METER_H
#define DROVER_LINK_METER_H

#include "drover/base/common.h"

/* All zeros is a fresh meter. */
typedef struct {
    double fps, mean_fps; /* in the last period, and since the start */
    bool limited;         /* the link, not the program, is what holds it back */

    double seconds, all_seconds; /* in the period under way, and in all */
    int due, whole;              /* in the period under way */
    double all_whole;
} Meter;

/* Notes a frame that fell due `seconds` after the one before, and whether it completed a picture.
 */
void meter_count(Meter *meter, bool whole, double seconds);

#endif
