/* The link to the user's screen, and how much may be sent on it. Three things can set the limit:
 * the terminal's answers (pacer.h); the queue of the SSH connection, where a multiplexer gives
 * those answers (throttle.h); and a budget, which is the user's, or a cautious one where neither
 * of the others can be had. */
#ifndef DROVER_TERM_LINK_H
#define DROVER_TERM_LINK_H

#include "drover/term/delivery.h"
#include "pacer.h"
#include "route.h"
#include "throttle.h"

typedef struct {
    Pacer pacer; /* the caller tells it of queries and answers */
    Route route;
    double reroute_at;
    Throttle throttle;
    bool throttled;  /* the socket is being watched */
    bool unmeasured; /* it is remote, and nothing shows its speed */
    double chosen;   /* the user's budget, which may be INFINITY; 0 if there is none */
    double recent_rate;
} Link;

/* Also after a stop, when the link may be another. `chosen` is kept. */
void link_start(Link *link, double now);

/* Looks at the link for a frame that has fallen due `interval` seconds after the last. */
void link_observe(Link *link, double interval, double now);

/* How many bytes that frame may have; 0 if it should be dropped. */
int link_room(const Link *link, double now);

void link_sent(Link *link, int bytes, double now);

Budget link_budget(const Link *link);

/* Up so many steps, or down if that is negative. */
void link_change_budget(Link *link, int steps);

#endif
