/* The pacer on a simulated clock, sending to a simulated link. */
#include <math.h>

#include "drover/base/random.h"
#include "drover/link/pacer.h"
#include "support/check.h"
#include "support/wire.h"

#define TICK_SECONDS 0.001

enum { FRAME_BYTES = 850, WHOLE_PICTURE_BYTES = 6000, KBIT = 125 };

typedef struct {
    Pacer pacer;
    Wire down, up;
    Random random;
    double now, next_frame, frame_seconds;
    bool busy;      /* the program reads answers only when a frame is due */
    double jitter;  /* seconds that may be added to the way back */
    int lose_every; /* answer; 1 is a terminal that never answers */
    int owed;       /* bytes of change not yet sent */
    int serial, answers;
} Link;

typedef struct {
    double fps, rate;
    double lateness; /* the longest that any frame took to arrive */
} Outcome;

static Link link_of(double kbit, double round_trip, double cap) {
    Link link = {.frame_seconds = 1.0 / 60,
                 .down = {.rate = kbit * KBIT, .delay = round_trip / 2},
                 .up = {.delay = round_trip / 2}};
    pacer_start(&link.pacer, 0);
    link.pacer.cap = cap;
    return link;
}

/* A query travels as a packet of its own, which holds its answer; all others are blank. */
static void transmit(Link *link, int length) {
    static const char filler[WHOLE_PICTURE_BYTES];
    const bool asks = pacer_wants_query(&link->pacer, length, link->now);
    const char query[] = {(char)(1 + link->serial++ % 100), 0, 0, 0};
    wire_put(&link->down, filler, length, link->now);
    pacer_sent(&link->pacer, length + (asks ? LENGTH(query) : 0), link->now);
    if (!asks) return;
    wire_put(&link->down, query, LENGTH(query), link->now);
    pacer_asked(&link->pacer, (Cursor){query[0], 0});
}

static void carry(Link *link) {
    char bytes[PACKET_SIZE];
    while (wire_take(&link->down, bytes, link->now)) {
        if (!bytes[0] || (link->lose_every && ++link->answers % link->lose_every == 0)) continue;
        wire_put(&link->up, bytes, 1, link->now + link->jitter * random_unit(&link->random));
    }
    if (link->busy && link->now < link->next_frame) return;
    while (wire_take(&link->up, bytes, link->now))
        pacer_answered(&link->pacer, (Cursor){bytes[0], 0}, link->now);
}

static Outcome run(Link *link, double seconds) {
    Outcome outcome = {0};
    if (link->serial == 0) transmit(link, 0);
    for (const double end = link->now + seconds; link->now < end; link->now += TICK_SECONDS) {
        carry(link);
        if (link->now < link->next_frame) continue;
        link->next_frame += link->frame_seconds;
        link->pacer.interval = link->frame_seconds;
        const int changed = (int)lround(FRAME_BYTES * 60 * link->frame_seconds);
        link->owed = min_int(link->owed + changed, WHOLE_PICTURE_BYTES);
        const int length = min_int(link->owed, pacer_budget(&link->pacer, link->now));
        if (length == 0) continue;
        transmit(link, length);
        link->owed -= length;
        outcome.fps += 1 / seconds;
        outcome.rate += length / seconds;
        outcome.lateness = fmax(outcome.lateness, link->down.last->due - link->now);
    }
    return outcome;
}

static Outcome settled(Link *link) {
    run(link, 4);
    return run(link, 20);
}

static Outcome finish(Link *link) {
    const Outcome outcome = settled(link);
    wire_empty(&link->down);
    wire_empty(&link->up);
    return outcome;
}

TEST(a_slow_link_is_kept_full_with_a_short_queue) {
    static const double links[][2] = {
        {256, 0.05}, {64, 0.2}, {64, 0.002}, {19.2, 0.01}, {128, 1.5}};
    for (int i = 0; i < LENGTH(links); i++) {
        const double kbit = links[i][0], round_trip = links[i][1];
        Link link = link_of(kbit, round_trip, INFINITY);
        run(&link, 10 * round_trip);
        const Outcome outcome = finish(&link);
        CHECK_BETWEEN(outcome.rate, 0.85 * kbit * KBIT, 1.01 * kbit * KBIT);
        CHECK_BETWEEN(outcome.lateness, 0, 0.2 + 0.8 * round_trip);
        CHECK_BETWEEN(outcome.fps, 10, 61);
    }
}

TEST(a_fast_link_gets_every_frame_however_distant) {
    static const double round_trips[] = {0, 0.02, 0.15, 0.4};
    for (int i = 0; i < LENGTH(round_trips); i++) {
        Link link = link_of(20000, round_trips[i], INFINITY);
        const Outcome outcome = finish(&link);
        CHECK_NEAR(outcome.fps, 60, 0.5);
        CHECK_NEAR(outcome.rate, 60 * FRAME_BYTES, 500);
    }
}

TEST(a_near_link_with_room_is_seldom_asked) {
    Link link = link_of(20000, 0.001, INFINITY);
    link.lose_every = INT32_MAX; /* so that answers are counted */
    CHECK_NEAR(run(&link, 10).fps, 60, 1);
    CHECK_BETWEEN(link.answers, 10 * 8, 10 * 12);
    link.down.rate = 64 * KBIT;
    CHECK_BETWEEN(run(&link, 5).lateness, 0, 2);
    CHECK_BETWEEN(finish(&link).lateness, 0, 0.25);
}

TEST(rare_frames_are_whole_if_the_link_has_room) {
    for (int trial = 0; trial < 8; trial++) {
        const double cap = trial & 1 ? 40e3 : INFINITY;
        Link link = link_of(20000, trial & 2 ? 0.15 : 0.001, cap);
        link.frame_seconds = 0.2;
        link.busy = trial & 4;
        CHECK_NEAR(finish(&link).rate, 5 * WHOLE_PICTURE_BYTES, 500);
    }
}

TEST(a_busy_program_builds_no_backlog_on_a_slow_link) {
    Link link = link_of(64, 0.05, INFINITY);
    link.frame_seconds = 0.15;
    link.busy = true;
    const Outcome outcome = finish(&link);
    CHECK_BETWEEN(outcome.rate, 0.8 * 64 * KBIT, INFINITY);
    CHECK_BETWEEN(outcome.lateness, 0, 0.55);
}

TEST(jitter_is_not_taken_for_a_slow_link) {
    Link link = link_of(20000, 0.04, INFINITY);
    link.jitter = 0.1;
    CHECK_BETWEEN(settled(&link).rate, 57 * FRAME_BYTES, INFINITY);
    link.jitter = 0.3;
    CHECK_BETWEEN(finish(&link).fps, 10, 61);
}

TEST(the_start_on_a_slow_link_builds_no_backlog) {
    Link link = link_of(64, 0.2, INFINITY);
    CHECK_BETWEEN(run(&link, 4).lateness, 0, 0.6);
    finish(&link);
}

TEST(the_window_follows_a_link_that_changes) {
    Link link = link_of(20000, 0.05, INFINITY);
    settled(&link);
    link.down.rate = 64 * KBIT;
    CHECK_BETWEEN(run(&link, 5).lateness, 0, 1.5);
    CHECK_BETWEEN(run(&link, 5).lateness, 0, 0.25);
    link.down.rate = 20000 * KBIT;
    CHECK_NEAR(settled(&link).fps, 60, 0.5);
    link.down.delay = link.up.delay = 0.2;
    run(&link, 10);
    CHECK_NEAR(finish(&link).rate, 60 * FRAME_BYTES, 500);
}

TEST(a_long_stall_leaves_no_backlog) {
    static const double links[][2] = {{256, 0.05}, {64, 0.2}, {20000, 0.001}, {20000, 0.15}};
    for (int i = 0; i < LENGTH(links); i++) {
        Link link = link_of(links[i][0], links[i][1], INFINITY);
        const Outcome before = settled(&link);
        link.down.free_at = link.now + 30;
        CHECK_BETWEEN(30 * run(&link, 30).rate, 0, before.rate * (0.4 + links[i][1]) + 2000);
        CHECK_BETWEEN(run(&link, 3).lateness, 0, 0.75);
        run(&link, 2);
        CHECK_NEAR(run(&link, 5).rate, before.rate, 0.1 * before.rate);
        finish(&link);
    }
}

TEST(lost_answers_do_not_stop_the_picture) {
    Link link = link_of(256, 0.05, INFINITY);
    link.lose_every = 7;
    const Outcome outcome = settled(&link);
    CHECK_BETWEEN(outcome.rate, 0.8 * 256 * KBIT, INFINITY);
    CHECK_BETWEEN(outcome.lateness, 0, 0.25);

    link.lose_every = 1;
    CHECK_NEAR(settled(&link).fps, 1, 0.1);
    link.lose_every = 0;
    CHECK_BETWEEN(finish(&link).rate, 0.8 * 256 * KBIT, INFINITY);
}

TEST(a_terminal_that_never_answers_gets_the_cap) {
    Link local = link_of(0, 0, INFINITY), remote = link_of(256, 0.05, 20e3);
    local.lose_every = remote.lose_every = 1;
    CHECK_BETWEEN(run(&local, 0.9).fps, 10, 61);
    CHECK_NEAR(finish(&local).fps, 60, 0.5);
    CHECK_NEAR(finish(&remote).rate, 20e3, 500);
    CHECK(pacer_is_blind(&remote.pacer, remote.now));
    CHECK_EQUAL(remote.answers, 1);
}

TEST(a_cap_holds_on_a_link_with_room) {
    static const double caps[] = {300, 4000, 32000};
    for (int i = 0; i < LENGTH(caps); i++) {
        Link link = link_of(0, 0.001, caps[i]);
        const Outcome outcome = finish(&link);
        CHECK_BETWEEN(outcome.rate, 0.9 * caps[i], caps[i]);
        CHECK_BETWEEN(outcome.fps, 5, 61);
    }
}

TEST(a_picture_that_the_link_carries_quickly_is_not_cut) {
    Link link = link_of(256, 0.05, INFINITY);
    finish(&link);
    link.pacer.waiting = 0;
    const int slice = pacer_budget(&link.pacer, link.now + 1);
    CHECK_BETWEEN(slice, 1000, 2400);
    link.pacer.picture_bytes = 3 * slice / 2;
    CHECK_BETWEEN(pacer_budget(&link.pacer, link.now + 1), 2 * slice, 3 * slice);
    link.pacer.picture_bytes = 5 * slice;
    CHECK_EQUAL(pacer_budget(&link.pacer, link.now + 1), slice);
}
