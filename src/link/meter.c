#include "drover/link/meter.h"

#define PERIOD_SECONDS 1.0

/* The shares of frames cut or dropped at which the link is called the limit, and is cleared. */
#define LIMITED_ABOVE 0.3
#define CLEARED_BELOW 0.1

void meter_count(Meter *meter, bool whole, double seconds) {
    meter->seconds += seconds;
    meter->all_seconds += seconds;
    meter->due++;
    meter->whole += whole;
    meter->all_whole += whole;
    if (meter->all_seconds > 0) meter->mean_fps = meter->all_whole / meter->all_seconds;

    /* The first period includes the wait to learn about the link, which is no fault of the link. */
    const bool first = meter->seconds == meter->all_seconds;
    if (first) meter->fps = meter->mean_fps;
    if (meter->seconds < PERIOD_SECONDS) return;

    const double threshold = meter->limited ? CLEARED_BELOW : LIMITED_ABOVE;
    meter->fps = meter->whole / meter->seconds;
    meter->limited = !first && meter->due - meter->whole > threshold * meter->due;
    meter->seconds = 0;
    meter->due = meter->whole = 0;
}
