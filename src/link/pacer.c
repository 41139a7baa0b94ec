/* The kernel cannot tell us that a link is slow, because sshd swallows a megabyte before it pushes
 * back. So each frame ends with a cursor-position query, whose answer proves that the far terminal
 * has drawn everything before it.
 *
 * The quickest answer gives the round trip of the empty link. Every answer gives a rate: the bytes
 * that were in flight, over the time they took. The window is what that rate carries in one round
 * trip plus a short queue. While the link has room, answers come back sooner than that and the
 * window grows; once it is full they come late, and the window sinks to fit. A frame may use only
 * a slice of the window, so that several are under way at once and the dog never waits behind a
 * large one. Waking for an answer is costly, so a near link with room to spare is seldom asked. */
#include "drover/link/pacer.h"

#include <math.h>

/* A slice, which is the share of the link's time for one frame, is the longer of these two. */
#define SLICE_SECONDS 0.05
#define SLICE_INTERVALS 1.5 /* intervals between frames */

/* The queue that is allowed, on top of the round trip and a slice, is the sum of these. */
#define QUEUE_SECONDS 0.03
#define QUEUE_PER_TRIP 0.25 /* since the delay of a distant link varies more */

/* A picture goes in one frame if the last took at most so many slices, and it has grown by at most
 * this factor. */
#define PICTURE_SLICES 2.0
#define PICTURE_GROWTH 1.5

#define SINK_SECONDS 0.5     /* for the window to shrink by 1/e; one late answer may be jitter */
#define STALL_SECONDS 0.25   /* an answer that is so overdue stops the frames */
#define PROBE_SECONDS 1.0    /* between tiny frames during a stall, in case an answer was lost */
#define PATIENCE_SECONDS 1.0 /* the wait for the first answer */
#define CREDIT_SECONDS 0.03  /* unused time that a cap carries over */
#define UNASKED_SECONDS 0.1  /* the longest time between queries, */
#define UNASKED_SHARE 0.1    /* and the most of the window that may go without one */
#define FIRST_RATE 16e3      /* bytes a second, until the first answer */

enum { LEAST_FRAME = 48, FIRST_FRAME = 2048, LEAST_WINDOW = 192, MOST_FRAME = 1 << 24 };

void pacer_start(Pacer *pacer, double now) {
    *pacer = (Pacer){.cap = INFINITY, .started = now, .free_at = now};
}

bool pacer_is_blind(const Pacer *pacer, double now) {
    return !pacer->answered && now - pacer->started >= PATIENCE_SECONDS;
}

static double present_cap(const Pacer *pacer, double now) {
    return pacer->answered || pacer_is_blind(pacer, now) ? pacer->cap
                                                         : fmin(pacer->cap, FIRST_RATE);
}

static double slice_seconds(const Pacer *pacer) {
    return fmax(SLICE_SECONDS, SLICE_INTERVALS * pacer->interval);
}

/* How long an answer takes when the window is just right. */
static double ideal_trip(const Pacer *pacer) {
    return pacer->round_trip * (1 + QUEUE_PER_TRIP) + QUEUE_SECONDS + slice_seconds(pacer);
}

static const Query *query_at(const Pacer *pacer, int age) {
    return &pacer->queries[(pacer->oldest + age) % PACER_QUERIES];
}

static double slice_bytes(const Pacer *pacer) {
    return fmax(pacer->window * slice_seconds(pacer) / ideal_trip(pacer), LEAST_FRAME);
}

static double window_budget(const Pacer *pacer, double now) {
    const double slice = slice_bytes(pacer);
    if (pacer->waiting == 0) return slice;

    const bool stalled = now - query_at(pacer, 0)->sent_at > ideal_trip(pacer) + STALL_SECONDS;
    const double room = pacer->window - (double)(pacer->sent - pacer->arrived);
    if (!stalled && room >= fmax(slice / 2, LEAST_FRAME)) return fmin(slice, room);
    return now - fmax(pacer->sent_at, pacer->answered_at) >= PROBE_SECONDS ? LEAST_FRAME : 0;
}

int pacer_budget(const Pacer *pacer, double now) {
    if (now < pacer->free_at) return 0;
    const double capped = present_cap(pacer, now) * fmax(SLICE_SECONDS, pacer->interval);
    const double most = clamp_double(capped, LEAST_FRAME, MOST_FRAME);
    const double budget = pacer->answered ? fmin(most, window_budget(pacer, now)) : most;
    const double slice = pacer->answered ? fmin(most, slice_bytes(pacer)) : most;
    if (budget <= LEAST_FRAME || pacer->picture_bytes > PICTURE_SLICES * slice) return (int)budget;
    /* The picture is worth a short wait for room. */
    if (budget < fmin(pacer->picture_bytes, slice)) return 0;
    return (int)fmax(budget, PICTURE_GROWTH * pacer->picture_bytes);
}

bool pacer_wants_query(const Pacer *pacer, int bytes, double now) {
    if (!pacer->answered) return pacer->waiting == 0;
    return pacer->waiting > 0 || now - pacer->answered_at > UNASKED_SECONDS ||
           (double)(pacer->sent - pacer->arrived + bytes) > UNASKED_SHARE * pacer->window;
}

void pacer_sent(Pacer *pacer, int bytes, double now) {
    /* A window is spread over its round trip, or a distant link would move in fits and starts. */
    const double spread = pacer->answered ? pacer->window / pacer->round_trip : INFINITY;
    const double rate = fmin(present_cap(pacer, now), spread);
    pacer->free_at = fmax(pacer->free_at, now - CREDIT_SECONDS) + bytes / rate;
    pacer->in_flight = (pacer->waiting > 0 ? (double)(pacer->sent - pacer->arrived) : 0) + bytes;
    pacer->sent += bytes;
    pacer->sent_at = now;
}

static void forget_queries(Pacer *pacer, int count) {
    pacer->oldest = (pacer->oldest + count) % PACER_QUERIES;
    pacer->waiting -= count;
}

void pacer_asked(Pacer *pacer, Cursor cursor) {
    if (pacer->waiting == PACER_QUERIES) forget_queries(pacer, 1);
    pacer->queries[(pacer->oldest + pacer->waiting++) % PACER_QUERIES] =
        (Query){pacer->sent_at, pacer->sent, pacer->in_flight, cursor};
}

/* Answers come in order, but one may be lost. The position in it tells whose it is. */
static int age_of_answer(const Pacer *pacer, Cursor cursor) {
    for (int age = 0; age < pacer->waiting; age++) {
        const Cursor expected = query_at(pacer, age)->cursor;
        if (expected.column == cursor.column && expected.row == cursor.row) return age;
    }
    return 0;
}

static void adapt(Pacer *pacer, const Query *query, double now) {
    const double trip = fmax(now - query->sent_at, 1e-4);
    /* A few bytes alone measure the empty link afresh, which notices a longer route. */
    if (!pacer->answered || trip < pacer->round_trip || query->in_flight <= LEAST_WINDOW)
        pacer->round_trip = trip;

    if (!pacer->answered)
        pacer->window = fmax(FIRST_FRAME, FIRST_RATE * fmin(trip, PATIENCE_SECONDS));
    else if (trip > ideal_trip(pacer))
        pacer->window *= exp((pacer->answered_at - now) / (SINK_SECONDS + pacer->round_trip));
    const double proven = query->in_flight / trip * ideal_trip(pacer);
    pacer->window = fmax(fmax(pacer->window, proven), LEAST_WINDOW);
}

void pacer_answered(Pacer *pacer, Cursor cursor, double now) {
    if (pacer->waiting == 0) return;
    const int age = age_of_answer(pacer, cursor);
    const Query *query = query_at(pacer, age);
    adapt(pacer, query, now);
    if (!pacer->answered && pacer->cap > FIRST_RATE) pacer->free_at = now;
    pacer->arrived = query->sent;
    pacer->answered = true;
    pacer->answered_at = now;
    forget_queries(pacer, age + 1);
}
