/* The neighbour search on a flat field. Agents are taken a batch at a time: up to eight that follow
 * each other in a row of the grid. Each candidate near the batch is held against all of them at
 * once, one agent to a vector lane.
 *
 * That is why a run is the same on every machine. Batches depend only on the agents' places, and
 * each agent's sums are made in its own lane, in the order of the candidates. Neither the width of
 * a vector nor the thread that takes a batch has any say. */
#ifndef FLOCK_SENSE_H
#define FLOCK_SENSE_H

#include "drover/base/random.h"
#include "drover/flock/insight.h"
#include "flock/kernel/kernel.h"
#include "grid.h"

enum {
    NEIGHBORS_MAX = 200,
    CROWD = 256,    /* an agent with no more than this in sight is never given a sample */
    SAMPLE_RUN = 16 /* a sample is of runs this long, which is kind to the cache */
};

/* How hard a flockmate at distance d, within the spacing s, pushes an agent away. */
typedef enum {
    PUSH_INVERSE, /* 1 / d */
    PUSH_EVEN,    /* 1 */
    PUSH_FADING   /* 1 - d / s */
} PushLaw;

/* What an agent senses. Zero is a fair value for each. It attends to those of its own kind in its
 * view: all within the rules' `radius`, or the nearest `neighbors`. */
typedef struct {
    float blind;     /* the angle behind it that it cannot see, in radians */
    bool edge_blind; /* it does not see across a wrapping edge */
    float spacing;   /* those nearer than this push it, attended to or not */
    PushLaw push;
    bool pushed_by_few; /* with `neighbors`, only those nearest few push */
    float zone;         /* above 0: velocities are summed within this, and bearings beyond it */
    bool studies;       /* it needs Mates.heading, speed and the two about the nearest */
    int kinds;          /* above 1: an agent attends only to those with the same id % kinds */

    /* Two of the model's attributes. Agents with different whole numbers in `kind` neither see nor
     * push each other, and `kinds` is then ignored. Mates.greatest is taken from `compared`. */
    Attribute kind, compared;
} Vision;

/* Sums over the flockmates that an agent attends to, itself left out. In a crowd they are estimates
 * from a sample. */
typedef struct {
    float count;
    Vec2 offset; /* from the agent to each */
    Vec2 velocity;
    Vec2 push;      /* away from those within the spacing, by the model's PushLaw */
    float greatest; /* with Vision.compared: the greatest value of that, and at least 0 */
    Vec2 bearing;   /* with a zone: unit offsets of those beyond it */
    Vec2 heading;   /* unit velocities */
    float speed;
    float nearest; /* the distance to the closest, if there are any */
    Vec2 nearest_velocity;
} Mates;

typedef struct FlatBatch {
    IndexRange span;
    Column sight; /* squared: how far off a flockmate may be and still count */

    /* As in Mates. Only those that the Senses ask for are filled. */
    Column count;
    Columns offset, velocity, push;
    Column greatest;
    Columns bearing, heading;
    Column speed, nearest;
    Columns nearest_velocity;

    bool sampled; /* set once any search with this batch has taken a sample, and never cleared */

    Columns steered;  /* the new velocities */
    Insight *insight; /* NULL unless somebody is asking about the agent at `inspected` */
    int inspected;
} FlatBatch;

/* A batch is never empty. Saying so spares the widest vectors a loop. */
static inline bool batch_has_lane(const FlatBatch *batch, int lane) {
    return lane == 0 || (lane < BATCH_SIZE && lane < batch->span.end - batch->span.begin);
}

/* Who is held against a batch: all in the window, or SAMPLE_RUN in every `period` of them. */
typedef struct Candidates {
    int period; /* SAMPLE_RUN for all */
    int phase;
    Window window;
} Candidates;

/* The work that a search must do beyond counting, and summing offsets and velocities. */
enum {
    NEEDS_SEAM = 1 << 0,
    NEEDS_VIEW = 1 << 1,
    NEEDS_KIND_ID = 1 << 2,
    NEEDS_KIND_FIELD = 1 << 3,
    NEEDS_INVERSE_PUSH = 1 << 4,
    NEEDS_UNIT_PUSH = 1 << 5,
    NEEDS_GREATEST = 1 << 6,
    NEEDS_ZONE = 1 << 7,
    NEEDS_STUDY = 1 << 8,
    NEEDS_SELF = 1 << 9 /* a test of each candidate, rather than taking itself out at the end */
};

typedef struct Senses {
    const Kernel *kernel;
    const Grid *grid;
    const Agents *agents;
    const Rules *rules;
    const Vision *vision;
    const float *kind, *compared; /* the attributes that Vision names, or NULL */
    unsigned needs;
    float view_cosine; /* of half the angle of view */
    Random random;     /* the same for a whole step */
} Senses;

unsigned sense_needs(const Senses *senses);

/* Whether the agents at two places in the arrays would respond to each other, if in sight. */
bool sense_same_kind(const Senses *senses, int a, int b);

/* Fills in the sums of the agents in the batch's span, and says who was held against them. If the
 * batch has an insight, it is told what the inspected agent sees. */
void sense_batch(const Senses *senses, FlatBatch *batch, Candidates *candidates);

/* Sets the batch's sight to take in the nearest `few` at any distance. */
void sense_nearest(const Senses *senses, FlatBatch *batch, int few, bool may_sample,
                   Candidates *candidates);

void sense_mates(const Senses *senses, const FlatBatch *batch, int lane, Mates *mates);

/* The batch that an agent is in. */
IndexRange sense_span_of(const Senses *senses, int index);

/* How far most batches must look for their nearest few. */
float sense_usual_reach(const Senses *senses, int few);

/* Goes through the candidates a span at a time. It starts zeroed. */
typedef struct {
    int span, passed; /* the window's present span, and how many came before it */
    int run;
} CandidateIter;

bool candidates_next_run(const Candidates *candidates, CandidateIter *iter, IndexRange *span);

static inline bool candidates_next_whole(const Candidates *candidates, CandidateIter *iter,
                                         IndexRange *span) {
    if (iter->span == candidates->window.span_count) return false;
    *span = candidates->window.spans[iter->span++];
    return true;
}

static inline bool candidates_next(const Candidates *candidates, CandidateIter *iter,
                                   IndexRange *span) {
    if (candidates->period > SAMPLE_RUN) return candidates_next_run(candidates, iter, span);
    return candidates_next_whole(candidates, iter, span);
}

/* Goes through those that one agent of a batch attends to, after sense_batch. The kernel keeps only
 * sums, so who went into them is worked out again. The members after `index` start as zeros. */
typedef struct {
    const Senses *senses;
    const FlatBatch *batch;
    const Candidates *candidates;
    int index; /* the agent's */
    CandidateIter iter;
    IndexRange rest;  /* of the present span */
    uint32_t sighted; /* a bit for each of the 32 before that which is near, and yet to be given */
} MateIter;

/* Writes the next of them, by their places in the arrays and their offsets from the agent. Returns
 * how many, which is `most` until the last. */
int mates_next(MateIter *iter, int most, int *indexes, Vec2 *offsets);

/* How many agents each candidate stands for. */
static inline float candidates_weight(const Candidates *candidates) {
    return (float)candidates->period / SAMPLE_RUN;
}

#endif
