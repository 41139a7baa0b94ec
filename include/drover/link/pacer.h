/* Decides when a frame may be sent and how large it may be, so that the picture never falls behind
 * on a slow link. It does no I/O. Times are the caller's, in seconds; rates are bytes a second. */
#ifndef DROVER_LINK_PACER_H
#define DROVER_LINK_PACER_H

#include "drover/base/common.h"

enum { PACER_QUERIES = 256 };

typedef struct {
    int column, row;
} Cursor;

typedef struct {
    double sent_at;
    int64_t sent;     /* bytes in all, up to and including this query */
    double in_flight; /* how many of those were not yet known to have arrived */
    Cursor cursor;    /* what the answer should say */
} Query;

typedef struct {
    /* The caller sets these three. Rarer frames may be larger, and a program that is slow to make
     * them is slow to read answers too, which is no fault of the link. */
    double cap;        /* a rate that always holds; it starts as INFINITY */
    double interval;   /* since a frame last fell due */
    int picture_bytes; /* what the last whole picture took */

    double started, free_at; /* when the cap next allows a frame */
    int64_t sent, arrived;
    double in_flight; /* after the last write; frames that went unasked are taken to have arrived */

    Query queries[PACER_QUERIES]; /* a ring of those not yet answered */
    int oldest, waiting;

    bool answered; /* ever */
    double answered_at, sent_at;
    double round_trip; /* of the empty link */
    double window;     /* the most bytes to have in flight */
} Pacer;

void pacer_start(Pacer *pacer, double now);

/* How many bytes a frame sent now may have; 0 if it should be dropped. */
int pacer_budget(const Pacer *pacer, double now);

/* Whether a write of so many bytes should end with a cursor-position query. */
bool pacer_wants_query(const Pacer *pacer, int bytes, double now);

/* Tell it of every write, and then of the query that ended it, if one did. */
void pacer_sent(Pacer *pacer, int bytes, double now);
void pacer_asked(Pacer *pacer, Cursor cursor);

void pacer_answered(Pacer *pacer, Cursor cursor, double now);

/* True once the terminal has had time to answer, and never has. */
bool pacer_is_blind(const Pacer *pacer, double now);

#endif
