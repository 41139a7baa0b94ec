#include "link.h"

#include <math.h>
#include <string.h>

#include "drover/base/clock.h"

#define BYTES_PER_KBIT 125.0
#define CAUTIOUS_KBIT 160 /* with what tmux and SSH or mosh add, it fits in 256 kbit/s */

/* Until a newly attached client is noticed, its link is flooded. But a server with thousands of
 * processes takes long to search. */
#define SOONEST_REROUTE 0.1
#define LATEST_REROUTE 2.0
#define REROUTE_SHARE 0.01 /* of a core */

#define RECENT_SECONDS 1.0

/* zellij sends the whole of any row that changes, so small frames cost as much as this. */
enum { LEAST_THROTTLED_FRAME = 400 };

static const double BUDGET_KBITS[] = {16,  24,  40,   64,   96,   CAUTIOUS_KBIT, 256,
                                      400, 640, 1000, 2000, 4000, 8000,          INFINITY};

static void find_route(Link *link, double now) {
    const Route route = route_find();
    if (strcmp(route.connection, link->route.connection) != 0) link->throttle = (Throttle){0};
    link->route = route;
    link->reroute_at = now + clamp_double((clock_seconds() - now) / REROUTE_SHARE, SOONEST_REROUTE,
                                          LATEST_REROUTE);
}

void link_start(Link *link, double now) {
    pacer_start(&link->pacer, now);
    link->throttle = (Throttle){0};
    find_route(link, now);
    link_observe(link, 0, now);
}

void link_observe(Link *link, double interval, double now) {
    if (link->route.hidden && now > link->reroute_at) find_route(link, now);
    const bool unseen =
        link->route.remote && (link->route.hidden || pacer_is_blind(&link->pacer, now));
    TcpQueue queue;
    link->throttled = unseen && tcp_queue_read(link->route.connection, &queue);
    link->unmeasured = unseen && !link->throttled;
    if (link->throttled) throttle_observe(&link->throttle, &queue, (double)link->pacer.sent, now);

    const double measured = link->throttled ? throttle_rate(&link->throttle) : INFINITY;
    pacer_set_cap(&link->pacer, fmin(measured, link_budget(link).rate));
    pacer_set_interval(&link->pacer, interval);
}

int link_room(const Link *link, double now) {
    const int room = pacer_budget(&link->pacer, now);
    if (!link->throttled || room == 0) return room;
    return throttle_holds(&link->throttle) ? 0 : max_int(room, LEAST_THROTTLED_FRAME);
}

void link_sent(Link *link, int bytes, double now) {
    const double gap = fmin(now - link->pacer.sent_at, RECENT_SECONDS);
    link->recent_rate = link->recent_rate * exp(-gap / RECENT_SECONDS) + bytes / RECENT_SECONDS;
    pacer_sent(&link->pacer, bytes, now);
}

Budget link_budget(const Link *link) {
    if (link->chosen > 0) return (Budget){link->chosen, false};
    return (Budget){link->unmeasured ? CAUTIOUS_KBIT * BYTES_PER_KBIT : INFINITY, link->unmeasured};
}

/* The step that is next to `rate`, or the last one that way. */
static double step_from(double rate, bool up) {
    const int last = LENGTH(BUDGET_KBITS) - 1;
    for (int i = 0; i < last; i++) {
        const double step = BUDGET_KBITS[up ? i : last - i] * BYTES_PER_KBIT;
        if (up ? step > rate : step < rate) return step;
    }
    return up ? INFINITY : fmin(rate, BUDGET_KBITS[0] * BYTES_PER_KBIT);
}

/* From no limit, the first step down is one that makes a difference. */
void link_change_budget(Link *link, int steps) {
    for (; steps != 0; steps -= steps > 0 ? 1 : -1) {
        double rate = link_budget(link).rate;
        if (steps < 0 && rate == INFINITY)
            rate = fmax(link->recent_rate, BUDGET_KBITS[0] * BYTES_PER_KBIT);
        link->chosen = step_from(rate, steps > 0);
    }
}
