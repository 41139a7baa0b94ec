/* The detail falls when too few whole pictures get through, and the rate that would have been
 * enough is remembered. It rises only when the link has carried that rate with a margin, so it does
 * not flap. A simple picture may never ask that much of the link, and so hide its recovery. Then
 * the link is tried now and again with padding, which the user cannot see. */
#include "detail_chooser.h"

#include <math.h>
#include <string.h>

#define TALLY_SECONDS 0.25
#define LEAST_FPS 14.0      /* of whole pictures, */
#define LEAST_SHARE 0.6     /* or this share of the frames that fall due, if that is fewer */
#define CLEAR_SHARE 0.9     /* of frames that go whole on a link with room */
#define SETTLE_SECONDS 0.75 /* the longest wait for a first picture */
#define RATE_PER_FPS 0.75   /* an exponent: pictures that are closer together differ less */
#define MARGIN 1.5          /* and as much again for each failure */
#define FAILURE_SECONDS 8.0 /* a richer detail that lasts no longer was a mistake */
#define GROWTH 1.25         /* from one tally to the next, while a link is gathering speed */

enum { PROOF_TALLIES = 3, MOST_TRIAL_TALLIES = 8, REST_TALLIES = 4, MOST_FAILURES = 5 };

static FrameTally sum_of(const DetailChooser *chooser, int count) {
    FrameTally sum = {0};
    for (const FrameTally *tally = chooser->tallies; tally < chooser->tallies + count; tally++)
        sum = (FrameTally){sum.seconds + tally->seconds, sum.due + tally->due,
                           sum.whole + tally->whole, sum.bytes + tally->bytes,
                           sum.padding + tally->padding};
    return sum;
}

static double rate_of(FrameTally tally) {
    return (tally.bytes + tally.padding) / tally.seconds;
}

static bool is_clear(FrameTally tally) {
    return tally.whole >= CLEAR_SHARE * tally.due;
}

static bool is_gathering_speed(const DetailChooser *chooser) {
    return rate_of(chooser->tallies[0]) > GROWTH * rate_of(chooser->tallies[1]);
}

static void change_to(DetailChooser *chooser, Detail detail) {
    const DetailChooser old = *chooser;
    *chooser = (DetailChooser){detail, .raised = detail < old.detail, .failures = old.failures};
    memcpy(chooser->needs, old.needs, sizeof old.needs);
}

/* A detail that has only just been tried, and is far too rich, need not be watched for long. */
static bool lower(DetailChooser *chooser) {
    const FrameTally sum = sum_of(chooser, chooser->tally_count);
    const double wanted = fmin(LEAST_FPS * sum.seconds, LEAST_SHARE * sum.due);
    const bool brief = chooser->tally_count < CHOOSER_TALLIES;
    if (chooser->detail == DETAIL_COARSEST || chooser->tally_count < 2 || sum.padding > 0 ||
        sum.whole >= (brief ? wanted / 2 : wanted) || (brief && is_gathering_speed(chooser)))
        return false;
    const double need = rate_of(sum) * pow(wanted / fmax(sum.whole, 0.5), RATE_PER_FPS);
    chooser->needs[chooser->detail] = need;
    for (Detail richer = DETAIL_FULL; richer < chooser->detail; richer++)
        chooser->needs[richer] = fmax(chooser->needs[richer], need);
    if (chooser->raised && chooser->age < FAILURE_SECONDS)
        chooser->failures = min_int(chooser->failures + 1, MOST_FAILURES);
    change_to(chooser, chooser->detail + 1);
    return true;
}

/* The richest detail that the rate is enough for, or the present one. */
static Detail afforded_by(const DetailChooser *chooser, double rate) {
    Detail detail = DETAIL_FULL;
    const double margin = pow(MARGIN, 1 + chooser->failures);
    while (detail < chooser->detail && rate < margin * chooser->needs[detail]) detail++;
    return detail;
}

static bool raise_detail(DetailChooser *chooser) {
    if (chooser->tally_count < PROOF_TALLIES) return false;
    const Detail detail = afforded_by(chooser, rate_of(sum_of(chooser, PROOF_TALLIES)));
    const bool may_do_better = is_gathering_speed(chooser) ||
                               (chooser->padding_rate > 0 && is_clear(chooser->tallies[0]) &&
                                detail > afforded_by(chooser, chooser->padding_rate));
    if (detail == chooser->detail || (detail > DETAIL_FULL && may_do_better)) return false;
    change_to(chooser, detail);
    return true;
}

/* If this detail has become much cheaper, as in a quieter scene, then so have the others. */
static void follow_scene(DetailChooser *chooser) {
    const FrameTally sum = sum_of(chooser, CHOOSER_TALLIES);
    const double rate = sum.bytes / sum.seconds;
    if (chooser->first_rate == 0) chooser->first_rate = rate;
    if (!is_clear(sum) || MARGIN * rate >= chooser->first_rate) return;
    for (Detail richer = DETAIL_FULL; richer < chooser->detail; richer++)
        chooser->needs[richer] *= rate / chooser->first_rate;
    chooser->first_rate = rate;
}

/* A trial goes on until the link is full. One that is full already needs none. */
static void plan_trial(DetailChooser *chooser, double budget) {
    const int tallies = ++chooser->trial_tallies;
    if (chooser->padding_rate > 0) {
        const bool room = is_clear(chooser->tallies[0]) || is_gathering_speed(chooser);
        if (tallies < PROOF_TALLIES || (room && tallies < MOST_TRIAL_TALLIES)) return;
        chooser->padding_rate = 0;
        chooser->trial_tallies = 0;
        return;
    }
    const Detail aim = afforded_by(chooser, budget);
    if (aim == chooser->detail || tallies < REST_TALLIES || !is_clear(sum_of(chooser, 2))) return;
    chooser->padding_rate = GROWTH * pow(MARGIN, 1 + chooser->failures) * chooser->needs[aim];
    chooser->trial_tallies = 0;
}

static void add_tally(DetailChooser *chooser, FrameTally tally, double budget) {
    memmove(chooser->tallies + 1, chooser->tallies, sizeof chooser->tallies - sizeof tally);
    chooser->tallies[0] = tally;
    chooser->tally_count = min_int(chooser->tally_count + 1, CHOOSER_TALLIES);
    if (chooser->raised && chooser->age >= FAILURE_SECONDS) chooser->failures = 0;
    if (chooser->tally_count == CHOOSER_TALLIES) follow_scene(chooser);
    if (!lower(chooser) && !raise_detail(chooser)) plan_trial(chooser, budget);
}

void chooser_count(DetailChooser *chooser, const Delivery *delivery, double seconds,
                   double budget) {
    chooser->age += seconds;
    if (!chooser->settled) {
        chooser->settled = delivery->whole || chooser->age > SETTLE_SECONDS;
        return;
    }
    FrameTally *filling = &chooser->filling;
    filling->seconds += seconds;
    filling->due++;
    filling->whole += delivery->whole;
    filling->bytes += delivery->bytes;
    filling->padding += delivery->padding;
    if (filling->seconds < TALLY_SECONDS) return;

    const FrameTally tally = *filling;
    *filling = (FrameTally){0};
    /* No picture is simple enough for a link that has stalled. */
    if (tally.whole > 0 || tally.bytes > 0) add_tally(chooser, tally, budget);
}
