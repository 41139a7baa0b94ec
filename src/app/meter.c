#include "meter.h"

#define PERIOD_SECONDS 1.0

/* The shares of frames cut or dropped at which the link is called the limit, and is cleared. */
#define LIMITED_ABOVE 0.3
#define CLEARED_BELOW 0.1

void meter_count(Meter *meter, FrameFate fate, double seconds) {
    LinkReport *report = &meter->report;
    meter->seconds += seconds;
    meter->all_seconds += seconds;
    meter->due++;
    meter->sent += fate != FRAME_DROPPED;
    meter->all_sent += fate != FRAME_DROPPED;
    meter->hindered += fate != FRAME_WHOLE;
    if (meter->all_seconds > 0) report->mean_fps = meter->all_sent / meter->all_seconds;

    /* The first period includes the wait to learn about the link, which is no fault of the link. */
    const bool first = meter->seconds == meter->all_seconds;
    if (first) report->fps = report->mean_fps;
    if (meter->seconds < PERIOD_SECONDS) return;

    const double threshold = report->limited ? CLEARED_BELOW : LIMITED_ABOVE;
    report->fps = meter->sent / meter->seconds;
    report->limited = !first && meter->hindered > threshold * meter->due;
    meter->seconds = 0;
    meter->due = meter->sent = meter->hindered = 0;
}
