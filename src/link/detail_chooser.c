/* The detail falls when too few whole pictures get through, and the rate that would have been
 * enough is remembered. It rises only when the link has carried that rate with a margin, so it does
 * not flap. A simple picture may never ask that much of the link, and so hide its recovery. Then
 * the link is tried now and again with padding, which the user cannot see. */
#include "drover/link/detail_chooser.h"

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
#define MOST_SHORTFALL 4.0  /* the first picture at a detail is too dear to judge the rest by */
#define NEAR_SHARE 0.5      /* of the pictures wanted; 256 colours cannot make up for fewer */
#define FIRST_TRIAL 1.75    /* times the present rate; a full link should hardly notice */
#define NEXT_TRIAL 3.0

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

static double pictures_wanted(FrameTally tally) {
    return fmin(LEAST_FPS * tally.seconds, LEAST_SHARE * tally.due);
}

static bool is_gathering_speed(const DetailChooser *chooser) {
    return rate_of(chooser->tallies[0]) > GROWTH * rate_of(chooser->tallies[1]);
}

static bool may_do_in_256(const DetailChooser *chooser) {
    const FrameTally newest = chooser->tallies[0];
    return chooser->has_24bit && newest.whole >= NEAR_SHARE * pictures_wanted(newest);
}

static void change_to(DetailChooser *chooser, int detail) {
    const DetailChooser old = *chooser;
    *chooser = (DetailChooser){detail, old.has_24bit, .raised = detail < old.detail,
                               .failures = old.failures};
    memcpy(chooser->needs, old.needs, sizeof old.needs);
}

/* A detail that has only just been tried, and is far too rich, need not be watched for long.
 * Each change costs a picture, so details that have no chance are passed over. */
static bool lower(DetailChooser *chooser) {
    const FrameTally sum = sum_of(chooser, chooser->tally_count);
    const double wanted = pictures_wanted(sum);
    const bool brief = chooser->tally_count < CHOOSER_TALLIES;
    if (chooser->detail == SIMPLEST_DETAIL || chooser->tally_count < 2 ||
        chooser->padding_rate > 0 || sum.whole >= (brief ? wanted / 2 : wanted) ||
        (brief && is_gathering_speed(chooser)))
        return false;
    const double rate = rate_of(sum);
    const double need =
        rate * fmin(pow(wanted / fmax(sum.whole, 0.5), RATE_PER_FPS), MOST_SHORTFALL);
    chooser->needs[chooser->detail] = need;
    for (int richer = RICHEST_DETAIL; richer < chooser->detail; richer++)
        chooser->needs[richer] = fmax(chooser->needs[richer], need);
    if (chooser->raised && chooser->age < FAILURE_SECONDS)
        chooser->failures = min_int(chooser->failures + 1, MOST_FAILURES);
    int detail = chooser->detail + 1;
    if (detail == DETAIL_IN_256 && !may_do_in_256(chooser)) chooser->needs[detail++] = need;
    if (sum.whole == 0 && detail < SIMPLEST_DETAIL) chooser->needs[detail++] = need;
    while (detail < SIMPLEST_DETAIL && chooser->needs[detail] > MARGIN * rate) detail++;
    change_to(chooser, detail);
    return true;
}

static double margin_of(const DetailChooser *chooser) {
    return pow(MARGIN, 1 + chooser->failures);
}

/* The richest detail that the rate is enough for, or the present one. */
static int afforded_by(const DetailChooser *chooser, double rate) {
    int detail = RICHEST_DETAIL;
    while (detail < chooser->detail && rate < margin_of(chooser) * chooser->needs[detail]) detail++;
    return detail;
}

static void raise_detail(DetailChooser *chooser) {
    if (chooser->tally_count < PROOF_TALLIES) return;
    const FrameTally sum = sum_of(chooser, PROOF_TALLIES);
    if (sum.whole < pictures_wanted(sum)) return;
    const int detail = afforded_by(chooser, rate_of(sum));
    const bool may_do_better = is_gathering_speed(chooser) || chooser->padding_rate > 0;
    if (detail < chooser->detail && (detail == RICHEST_DETAIL || !may_do_better))
        change_to(chooser, detail);
}

/* If this detail has become much cheaper, as in a quieter scene,
 * then so have the others. */
static void rescale_needs(DetailChooser *chooser) {
    const FrameTally sum = sum_of(chooser, CHOOSER_TALLIES);
    const double rate = sum.bytes / sum.seconds;
    if (chooser->first_rate == 0) chooser->first_rate = rate;
    if (!is_clear(sum) || MARGIN * rate >= chooser->first_rate) return;
    for (int richer = RICHEST_DETAIL; richer < chooser->detail; richer++)
        chooser->needs[richer] *= rate / chooser->first_rate;
    chooser->first_rate = rate;
}

/* A trial asks for more and more, until the link has carried the goal or stops growing. One that is
 * full already needs none. */
static void plan_trial(DetailChooser *chooser, double budget) {
    const int tallies = ++chooser->trial_tallies;
    const int aim = afforded_by(chooser, budget);
    const double rate = rate_of(chooser->tallies[0]);
    const double enough = aim < chooser->detail ? margin_of(chooser) * chooser->needs[aim] : 0;
    if (chooser->padding_rate > 0) {
        const bool growing = rate > MARGIN * chooser->trial_rate;
        const bool going = (growing || rate >= enough) && tallies < MOST_TRIAL_TALLIES;
        chooser->trial_rate = fmax(chooser->trial_rate, rate);
        chooser->padding_rate = going ? fmin(NEXT_TRIAL * rate, MARGIN * enough) : 0;
        if (chooser->padding_rate == 0) chooser->trial_tallies = 0;
    } else if (enough > 0 && tallies >= REST_TALLIES && is_clear(sum_of(chooser, PROOF_TALLIES))) {
        chooser->trial_rate = rate;
        chooser->padding_rate = fmin(FIRST_TRIAL * chooser->trial_rate, MARGIN * enough);
        chooser->trial_tallies = 0;
    }
}

static void add_tally(DetailChooser *chooser, FrameTally tally, double budget) {
    memmove(chooser->tallies + 1, chooser->tallies, sizeof chooser->tallies - sizeof tally);
    chooser->tallies[0] = tally;
    chooser->tally_count = min_int(chooser->tally_count + 1, CHOOSER_TALLIES);
    if (chooser->raised && chooser->age >= FAILURE_SECONDS) chooser->failures = 0;
    if (chooser->tally_count == CHOOSER_TALLIES) rescale_needs(chooser);
    if (lower(chooser)) return;
    plan_trial(chooser, budget);
    raise_detail(chooser);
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

double chooser_recent_rate(const DetailChooser *chooser) {
    return chooser->tally_count > 0 ? rate_of(chooser->tallies[0]) : 0;
}
