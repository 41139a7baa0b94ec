/* The link to the user's screen, and how much may be sent on it. Three things can set the limit:
 * the terminal's answers (pacer.h); the queue of the SSH connection, where a multiplexer gives
 * those answers (throttle.h); and a budget, which is the user's, or a cautious one where neither
 * of the others can be had. If the limit lets too few pictures through, they become simpler
 * (detail_chooser.h). Rates are bytes a second. */
#ifndef DROVER_LINK_LINK_H
#define DROVER_LINK_LINK_H

#include "drover/link/detail_chooser.h"
#include "drover/link/meter.h"
#include "drover/link/pacer.h"
#include "drover/link/route.h"
#include "drover/link/throttle.h"

/* All zeros is a fresh one. */
typedef struct {
    Pacer pacer; /* whoever writes to the terminal starts it, and tells it of writes and answers */
    Route route;
    double reroute_at;
    Throttle throttle;
    bool unmeasured; /* it is remote, and nothing shows its speed */
    double chosen;   /* the user's budget, which may be INFINITY; 0 if there is none */
    DetailChooser chooser;
    int planned_detail; /* of the last frame that was not dropped */
    Meter meter;
} Link;

typedef struct {
    int most_bytes;  /* 0 if the frame should be dropped */
    int least_bytes; /* padding makes up the rest */
    bool new_detail; /* so an older picture that is part sent is not worth finishing */
    bool few_colors; /* 256 at most */
} FramePlan;

/* After the program was stopped, what is known of the link is out of date. */
void link_resume(Link *link);

/* For a frame that has fallen due `interval` seconds after the last. */
FramePlan link_plan_frame(Link *link, double interval, double now);

/* What became of that frame. Leave out those of a still picture. */
void link_count_frame(Link *link, const Delivery *delivery, double interval);

/* The limit besides what the link is measured to carry, or INFINITY. */
double link_budget(const Link *link);

/* Up so many steps, or down if that is negative. */
void link_change_budget(Link *link, int steps);

#endif
