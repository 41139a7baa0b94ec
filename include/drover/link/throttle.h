/* Finds the rate that a link can carry from the queue of its TCP socket, for when the terminal's
 * answers do not cross it. It does no I/O. Rates are of our own bytes a second, whatever a
 * multiplexer and SSH make of them. */
#ifndef DROVER_LINK_THROTTLE_H
#define DROVER_LINK_THROTTLE_H

#include "drover/link/tcp_queue.h"

enum { THROTTLE_SAMPLES = 256 };

typedef struct {
    double at;
    double sent; /* our own bytes, in all */
    TcpQueue queue;
} QueueSample;

/* All zeros is a fresh one. */
typedef struct {
    QueueSample samples[THROTTLE_SAMPLES]; /* a ring */
    int newest, count;

    double carried;    /* when the link was last full; 0 if it has not been */
    double best;       /* the most that it has carried since then */
    double full_since; /* or 0 */
    double clear_for;  /* seconds, counted more slowly on a distant link */
} Throttle;

/* Call it whenever a frame falls due. `sent` is all that we have written so far. */
void throttle_observe(Throttle *throttle, const TcpQueue *queue, double sent, double now);

double throttle_rate(const Throttle *throttle);

/* Whether to send nothing until the queue has drained. */
bool throttle_holds(const Throttle *throttle);

#endif
