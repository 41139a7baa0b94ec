/* The throttle on a simulated clock, with a program that would fill any link. */
#include <math.h>

#include "drover/base/random.h"
#include "drover/link/throttle.h"
#include "support/check.h"

#define TICK_SECONDS (1.0 / 64)

enum { KBIT = 125, MOST_RATE = 640000, HISTORY = 64 };

typedef struct {
    double rate;
    int trip_ticks;
    double proxy_bytes; /* acknowledged before they cross; if 0, the queue is in a router */
    double expansion;   /* of our bytes, by the multiplexer */
    int ack_every;      /* ticks */

    Throttle throttle;
    int tick;
    double sent, crossed, crossed_at[HISTORY];
    TcpQueue queue;
} Socket;

typedef struct {
    double rate;      /* on the link */
    double mean_wait; /* of a frame, behind those before it */
} Outcome;

static void carry(Socket *socket) {
    TcpQueue *queue = &socket->queue;
    socket->crossed = fmin(socket->crossed + socket->rate * TICK_SECONDS, queue->written);
    socket->crossed_at[socket->tick % HISTORY] = socket->crossed;
    queue->transmitted = queue->written;
    if (socket->proxy_bytes > 0) {
        queue->transmitted = fmin(queue->written, socket->crossed + socket->proxy_bytes);
        queue->acknowledged = queue->transmitted;
    } else if (socket->ack_every == 0 || socket->tick % socket->ack_every == 0) {
        queue->acknowledged =
            socket->crossed_at[(socket->tick + HISTORY - socket->trip_ticks) % HISTORY];
        queue->round_trip = socket->trip_ticks * TICK_SECONDS;
    }
}

static Outcome run(Socket *socket, double seconds) {
    const double crossed = socket->crossed;
    double waits = 0;
    for (int i = 0; i < seconds / TICK_SECONDS; i++) {
        socket->tick++;
        carry(socket);
        throttle_observe(&socket->throttle, &socket->queue, socket->sent,
                         socket->tick * TICK_SECONDS);
        waits += (socket->queue.written - socket->crossed) / socket->rate;
        if (throttle_holds(&socket->throttle)) continue;
        const double bytes = fmin(throttle_rate(&socket->throttle), MOST_RATE) * TICK_SECONDS;
        socket->sent += bytes;
        socket->queue.written += bytes * socket->expansion;
    }
    return (Outcome){(socket->crossed - crossed) / seconds, waits * TICK_SECONDS / seconds};
}

TEST(a_slow_socket_is_well_used_and_has_a_short_queue) {
    Random random = {1};
    for (int trial = 0; trial < 200; trial++) {
        Socket socket = {.rate = 64 * KBIT * exp2(5.0 * random_unit(&random)),
                         .trip_ticks = 1 + random_below(&random, 20),
                         .proxy_bytes = trial % 2 ? 5000 : 0,
                         .expansion = 1 + 5 * random_unit(&random)};
        run(&socket, 10);
        const Outcome outcome = run(&socket, 30);
        CHECK_BETWEEN(outcome.rate / socket.rate, 0.7, 1.001);
        CHECK_BETWEEN(outcome.mean_wait, 0,
                      0.2 + 0.5 * socket.queue.round_trip + 0.7 * socket.proxy_bytes / socket.rate);
    }
}

TEST(a_fast_socket_is_soon_unlimited_however_distant_or_slow_to_acknowledge) {
    for (int trial = 0; trial < 9; trial++) {
        Socket socket = {.rate = 50000 * KBIT,
                         .trip_ticks = 1 + trial / 3 * 6,
                         .expansion = 1,
                         .ack_every = trial % 3 * 2};
        run(&socket, 3);
        CHECK_NEAR(run(&socket, 20).rate, MOST_RATE, 0.01 * MOST_RATE);
    }
}

TEST(a_socket_that_slows_or_recovers_is_followed_in_three_seconds) {
    for (int trial = 0; trial < 20; trial++) {
        Socket socket = {.rate = 50000 * KBIT,
                         .trip_ticks = 3,
                         .proxy_bytes = trial % 2 ? 5000 : 0,
                         .expansion = 1};
        run(&socket, 5);
        socket.rate = 256 * KBIT;
        run(&socket, 3);
        CHECK_BETWEEN(run(&socket, 3 + 0.125 * trial).mean_wait, 0, 0.25);
        socket.rate = 50000 * KBIT;
        run(&socket, 3);
        CHECK_BETWEEN(run(&socket, 0.5).rate, 0.95 * MOST_RATE, INFINITY);
    }
}

TEST(a_stalled_socket_is_given_little_more) {
    Socket socket = {.rate = 256 * KBIT, .trip_ticks = 3, .expansion = 1};
    run(&socket, 10);
    const double written = socket.queue.written;
    socket.rate = 1e-9;
    run(&socket, 30);
    CHECK_BETWEEN(socket.queue.written - written, 0, 0.3 * 256 * KBIT);
    socket.rate = 256 * KBIT;
    run(&socket, 3);
    CHECK_BETWEEN(run(&socket, 5).rate / socket.rate, 0.7, 1.001);
}
