/* The link is full when bytes stay in the socket for longer than a round trip explains. Frames then
 * wait, and what it has just carried is taken for its rate.
 *
 * An empty socket does not prove an empty link, since a proxy or a jump host acknowledges bytes
 * that it has yet to pass on. So sending starts again well below that rate, which drains such
 * buffers. It then grows, gently past the old rate, where the link will probably fill again, and
 * ever faster beyond, so that a link that has recovered is soon in full use. */
#include "drover/link/throttle.h"

#include <math.h>

#define SAMPLE_SECONDS 0.008 /* at least, between those that are kept */
#define LONGEST_GAP 1.5      /* between samples; after a pause the old ones say nothing */
#define RATE_SECONDS 1.0     /* over which the rate of a full link is measured, */
#define BRIEF_SECONDS 0.25   /* and the least that any rate is */

#define TRIP_FACTOR 1.25        /* round trips vary */
#define QUEUE_SECONDS 0.06      /* the delay that we are willing to add */
#define DELAYED_ACK_SECONDS 0.2 /* a receiver may sit so long on */
#define DELAYED_ACK_BYTES 3000  /* two segments */
#define UNSENT_SECONDS 0.03     /* of the link's time, which may wait in the socket */

#define FIRST_RATE 16e3
#define LEAST_RATE 400.0
#define EASED_SHARE 0.7
#define DOUBLING_SECONDS 1.3 /* the first doubling; the exponent grows as the cube of the time */
#define NEAR_TRIP 0.15       /* beyond this, news of a full link is late, so growth is slower */
#define MOST_GROWTH 3.0      /* over what has been proven */

static const QueueSample *newest(const Throttle *throttle) {
    return &throttle->samples[throttle->newest];
}

/* The newest sample that is so old, or else the oldest. */
static const QueueSample *sample_aged(const Throttle *throttle, double seconds) {
    const QueueSample *sample = newest(throttle);
    for (int age = 1; age < throttle->count && sample->at > newest(throttle)->at - seconds; age++)
        sample = &throttle->samples[(throttle->newest - age + THROTTLE_SAMPLES) % THROTTLE_SAMPLES];
    return sample;
}

/* What the link has delivered in the last `seconds`. Its bytes are turned into ours at the rate of
 * exchange over a longer time, since nothing is written while the queue drains. */
static double delivered_rate(const Throttle *throttle, double seconds) {
    const QueueSample *now = newest(throttle), *then = sample_aged(throttle, seconds);
    const QueueSample *long_ago = sample_aged(throttle, seconds + RATE_SECONDS);
    const double written = now->queue.written - long_ago->queue.written;
    const double exchange = written > 0 ? (now->sent - long_ago->sent) / written : 0;
    return exchange * (now->queue.acknowledged - then->queue.acknowledged) /
           fmax(now->at - then->at, BRIEF_SECONDS);
}

/* How many of the bytes transmitted so long ago are still not acknowledged. */
static double overdue(const Throttle *throttle, double seconds) {
    const QueueSample *now = newest(throttle), *then = sample_aged(throttle, seconds);
    return now->at - then->at < seconds ? 0 : then->queue.transmitted - now->queue.acknowledged;
}

static bool is_full(const Throttle *throttle) {
    const TcpQueue *queue = &newest(throttle)->queue;
    const double trip = TRIP_FACTOR * queue->round_trip;
    /* A connection that is still gathering speed keeps bytes back for up to a round trip. */
    const QueueSample *then = sample_aged(throttle, trip + UNSENT_SECONDS);
    const bool kept_back = newest(throttle)->at - then->at >= trip + UNSENT_SECONDS &&
                           then->queue.written > queue->transmitted;
    return kept_back || overdue(throttle, trip + QUEUE_SECONDS) > DELAYED_ACK_BYTES ||
           overdue(throttle, trip + DELAYED_ACK_SECONDS) > 0;
}

static void note_full(Throttle *throttle, double now) {
    if (throttle->full_since == 0) throttle->full_since = now;
    const double full_for = now - throttle->full_since;
    const double rate = delivered_rate(throttle, fmax(full_for, RATE_SECONDS));
    throttle->carried = throttle->best = fmax(rate, LEAST_RATE);
    throttle->clear_for = 0;
}

void throttle_observe(Throttle *throttle, const TcpQueue *queue, double sent, double now) {
    if (throttle->count > 0 && now - newest(throttle)->at > LONGEST_GAP) throttle->count = 0;
    const double elapsed = throttle->count > 0 ? now - newest(throttle)->at : 0;
    if (throttle->count > 0 && elapsed < SAMPLE_SECONDS) return;
    throttle->newest = (throttle->newest + 1) % THROTTLE_SAMPLES;
    throttle->count = min_int(throttle->count + 1, THROTTLE_SAMPLES);
    throttle->samples[throttle->newest] = (QueueSample){now, sent, *queue};

    if (is_full(throttle)) {
        note_full(throttle, now);
    } else {
        throttle->full_since = 0;
        throttle->clear_for += elapsed / fmax(1, queue->round_trip / NEAR_TRIP);
        throttle->best = fmax(throttle->best, delivered_rate(throttle, BRIEF_SECONDS));
    }
}

double throttle_rate(const Throttle *throttle) {
    const double proven = MOST_GROWTH * throttle->best;
    if (throttle->carried == 0) return fmax(proven, FIRST_RATE);
    const double growth = exp2(pow(throttle->clear_for / DOUBLING_SECONDS, 3));
    return fmin(EASED_SHARE * throttle->carried * growth, proven);
}

bool throttle_holds(const Throttle *throttle) {
    const TcpQueue *queue = &newest(throttle)->queue;
    return throttle->full_since > 0 ||
           queue->written - queue->transmitted > UNSENT_SECONDS * throttle->best;
}
