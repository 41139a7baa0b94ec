/* The inner loops of the neighbour search on a flat field; sense.h has the method.
 *
 * Each loop is written once, with every option as a test of `needs`. Inlining it where `needs` is a
 * constant removes the tests, so the common cases pay only for what they use. */
#include "flock/lanes.h"
#include "flock/search/sense.h"

/* The agents in the lanes. */
typedef struct {
    Ids id;
    Floats kind;
    Vecs position;
    Vecs heading; /* a unit vector; only with NEEDS_VIEW */
    Vec2 field;
} Watchers;

/* One candidate, as each of them finds it. */
typedef struct {
    Vecs offset;
    Floats squared; /* distance */
    Mask kin;       /* of the watcher's kind, and with NEEDS_SELF not the watcher itself */
} Sighting;

LANES_INLINE float kind_of(const Senses *senses, int index, unsigned needs) {
    if (needs & NEEDS_KIND_FIELD) return senses->kind[index];
    return (float)(senses->agents->id[index] % (uint32_t)senses->vision->kinds);
}

LANES_INLINE Watchers watchers_at(const Senses *senses, int first, unsigned needs) {
    const Agents *agents = senses->agents;
    Watchers watchers = {.position = vecs_load(agents->x + first, agents->y + first),
                         .field = vec2(senses->rules->width, senses->rules->height)};
    watchers.id = ids_load(agents->id + first);
    float kinds[LANES] = {0};
    if (needs & (NEEDS_KIND_FIELD | NEEDS_KIND_ID))
        for (int i = 0; i < LANES; i++) kinds[i] = kind_of(senses, first + i, needs);
    watchers.kind = floats_load(kinds);
    if (needs & NEEDS_VIEW) {
        const Vecs velocity = vecs_load(agents->vx + first, agents->vy + first);
        watchers.heading = vecs_scale(velocity, 1 / (vecs_length(velocity) + EPSILON));
    }
    return watchers;
}

LANES_INLINE Floats shortest(Floats offset, float length) {
    const Floats lap = floats_all(length);
    return offset - floats_if(offset > lap / 2, lap) + floats_if(offset < -lap / 2, lap);
}

LANES_INLINE Sighting sight(const Senses *senses, const Watchers *watchers, int index,
                            unsigned needs) {
    const Agents *agents = senses->agents;
    Vecs offset = {agents->x[index] - watchers->position.x,
                   agents->y[index] - watchers->position.y};
    if (needs & NEEDS_SEAM)
        offset =
            (Vecs){shortest(offset.x, watchers->field.x), shortest(offset.y, watchers->field.y)};
    Mask kin = needs & NEEDS_SELF ? watchers->id != agents->id[index] : ~(Mask){0};
    if (needs & (NEEDS_KIND_FIELD | NEEDS_KIND_ID))
        kin &= watchers->kind == kind_of(senses, index, needs);
    return (Sighting){offset, vecs_dot(offset, offset), kin};
}

/* ahead / distance >= cosine, with both sides squared and their signs kept. */
LANES_INLINE Mask in_view(const Watchers *watchers, const Sighting *seen, float cosine) {
    const Floats ahead = vecs_dot(seen->offset, watchers->heading);
    return ahead * floats_abs(ahead) >= cosine * fabsf(cosine) * seen->squared;
}

static unsigned seam_of(const Candidates *candidates) {
    return candidates->window.seam ? NEEDS_SEAM : 0;
}

/* Counting */

LANES_INLINE Floats count_lanes(const Senses *senses, const Candidates *candidates, int first,
                                float reach, unsigned needs) {
    const Watchers watchers = watchers_at(senses, first, needs);
    Ints count = {0};
    IndexRange span;
    for (CandidateIter iter = {0}; candidates_next(candidates, &iter, &span);)
        for (int i = span.begin; i < span.end; i++) {
            const Sighting seen = sight(senses, &watchers, i, needs | NEEDS_SELF);
            count -= seen.kin & (seen.squared <= reach * reach);
        }
    return floats_of(count);
}

static void count_batch(const Senses *senses, const Candidates *candidates, const FlatBatch *batch,
                        float reach, Column counts) {
    for (int first = batch->span.begin; first < batch->span.end; first += LANES)
        floats_store(counts + (first - batch->span.begin),
                     candidates->window.seam
                         ? count_lanes(senses, candidates, first, reach, NEEDS_SEAM)
                         : count_lanes(senses, candidates, first, reach, 0));
}

/* Ranking */

/* Each lane keeps its least distances in order, and every candidate is sifted into all the lists
 * without a branch. */
LANES_INLINE Floats rank_lanes(const Senses *senses, const Candidates *candidates, int first,
                               int few, unsigned needs) {
    const Watchers watchers = watchers_at(senses, first, needs);
    const Floats never = floats_all(INFINITY);
    Floats least[NEIGHBORS_MAX];
    least[0] = never;
    for (int place = 1; place < few; place++) least[place] = never;
    IndexRange span;
    for (CandidateIter iter = {0}; candidates_next(candidates, &iter, &span);)
        for (int i = span.begin; i < span.end; i++) {
            const Sighting seen = sight(senses, &watchers, i, needs | NEEDS_SELF);
            const Floats squared = seen.squared + floats_if(~seen.kin, never);
#pragma GCC unroll 8
            for (int place = few - 1; place > 0; place--)
                least[place] = floats_min(least[place], floats_max(least[place - 1], squared));
            least[0] = floats_min(least[0], squared);
        }
    return least[few - 1];
}

static void rank_batch(const Senses *senses, const Candidates *candidates, FlatBatch *batch,
                       int few) {
    enum { USUAL_FEW = 7 };
    const unsigned needs =
        seam_of(candidates) | (senses->needs & (NEEDS_KIND_FIELD | NEEDS_KIND_ID));
    for (int first = batch->span.begin; first < batch->span.end; first += LANES)
        floats_store(batch->sight + (first - batch->span.begin),
                     needs == 0 && few == USUAL_FEW
                         ? rank_lanes(senses, candidates, first, USUAL_FEW, 0)
                         : rank_lanes(senses, candidates, first, few, needs));
}

/* Summing */

typedef struct {
    Floats sight, spacing; /* both squared */
    float fade;            /* what a unit push loses for each unit of distance */
    float zone;            /* squared */
} Limits;

typedef struct {
    Ints count;
    Vecs offset, velocity, push, bearing, heading, nearest_velocity;
    Floats greatest, speed, nearest;
} Sums;

LANES_INLINE Limits limits_of(const Senses *senses, const FlatBatch *batch, int lane) {
    /* Where all lanes are alike, one is read: a wide load just after narrow stores would stall. */
    const Floats sight_squared = senses->rules->neighbors > 0 ? floats_load(batch->sight + lane)
                                                              : floats_all(batch->sight[0]);
    const Vision *vision = senses->vision;
    Limits limits = {sight_squared, floats_all(vision->spacing * vision->spacing), 0,
                     vision->zone * vision->zone};
    if (vision->pushed_by_few || senses->rules->neighbors == 0)
        limits.spacing = floats_min(limits.spacing, limits.sight);
    if (vision->push == PUSH_FADING && vision->spacing > 0) limits.fade = 1 / vision->spacing;
    return limits;
}

LANES_INLINE void add_push(Sums *sums, const Sighting *seen, const Limits *limits, unsigned needs) {
    /* An agent is at no offset from itself, so it need not be left out of this. */
    Mask close = seen->squared <= limits->spacing;
    if (needs & NEEDS_KIND_FIELD) close &= seen->kin;
    const Floats strength =
        needs & NEEDS_INVERSE_PUSH
            ? floats_if(close, floats_all(1)) / (seen->squared + EPSILON)
            : floats_if(close, 1 / (floats_sqrt(seen->squared) + EPSILON) - limits->fade);
    sums->push = vecs_sub(sums->push, vecs_scale(seen->offset, strength));
}

LANES_INLINE void add_study(Sums *sums, const Sighting *seen, Mask counted, Vec2 velocity) {
    sums->heading = vecs_add(sums->heading, vecs_if(counted, vecs_all(vec2_unit(velocity))));
    sums->speed += floats_if(counted, floats_all(vec2_length(velocity)));
    const Mask nearer = counted & (seen->squared < sums->nearest);
    Vecs *its = &sums->nearest_velocity;
    sums->nearest = floats_pick(nearer, seen->squared, sums->nearest);
    its->x = floats_pick(nearer, floats_all(velocity.x), its->x);
    its->y = floats_pick(nearer, floats_all(velocity.y), its->y);
}

/* Returns whether it is close enough to push any of them. */
LANES_INLINE bool add_candidate(Sums *sums, const Senses *senses, const Watchers *watchers,
                                const Limits *limits, int index, unsigned needs) {
    const Sighting seen = sight(senses, watchers, index, needs);
    const Vec2 velocity = agents_velocity(senses->agents, index);
    Mask counted = seen.kin & (seen.squared <= limits->sight);
    if (needs & NEEDS_VIEW) counted &= in_view(watchers, &seen, senses->view_cosine);
    sums->count -= counted;
    sums->offset = vecs_add_if(sums->offset, counted, seen.offset);
    if (needs & NEEDS_STUDY) add_study(sums, &seen, counted, velocity);
    if (needs & NEEDS_GREATEST) {
        const Floats value = floats_if(counted, floats_all(senses->compared[index]));
        sums->greatest = floats_max(sums->greatest, value);
    }
    if (needs & NEEDS_ZONE) {
        const Mask beyond = counted & (seen.squared > limits->zone);
        const Floats shrink = floats_if(beyond, 1 / (floats_sqrt(seen.squared) + EPSILON));
        sums->bearing = vecs_add(sums->bearing, vecs_scale(seen.offset, shrink));
        counted &= ~beyond;
    }
    sums->velocity = vecs_add_if(sums->velocity, counted, vecs_all(velocity));
    return needs & (NEEDS_INVERSE_PUSH | NEEDS_UNIT_PUSH) &&
           mask_any(seen.squared <= limits->spacing);
}

LANES_INLINE void remove_self(Sums *sums, const Agents *agents, int first) {
    sums->count -= 1;
    sums->velocity = vecs_sub(sums->velocity, vecs_load(agents->vx + first, agents->vy + first));
}

LANES_INLINE void put(Columns *columns, int lane, Vecs values, float weight) {
    columns_store(columns, lane, vecs_times(values, weight));
}

LANES_INLINE void put_sums(FlatBatch *batch, int lane, const Sums *sums, float weight,
                           unsigned needs) {
    floats_store(batch->count + lane, floats_of(sums->count) * weight);
    put(&batch->offset, lane, sums->offset, weight);
    put(&batch->velocity, lane, sums->velocity, weight);
    put(&batch->push, lane, sums->push, weight);
    if (needs & NEEDS_ZONE) put(&batch->bearing, lane, sums->bearing, weight);
    if (needs & NEEDS_GREATEST) floats_store(batch->greatest + lane, sums->greatest);
    if (needs & NEEDS_STUDY) {
        put(&batch->heading, lane, sums->heading, weight);
        put(&batch->nearest_velocity, lane, sums->nearest_velocity, 1);
        floats_store(batch->speed + lane, sums->speed * weight);
        floats_store(batch->nearest + lane, floats_sqrt(sums->nearest));
    }
}

/* A sample always comes with NEEDS_SELF. */
LANES_INLINE bool next_span(const Candidates *candidates, CandidateIter *iter, IndexRange *span,
                            unsigned needs) {
    return needs & NEEDS_SELF ? candidates_next(candidates, iter, span)
                              : candidates_next_whole(candidates, iter, span);
}

/* A push takes a division, and few candidates are close to anybody. So those are listed, without a
 * branch, and have a loop of their own. */
LANES_INLINE void add_candidates(Sums *sums, const Senses *senses, const Candidates *candidates,
                                 const Watchers *watchers, const Limits *limits, unsigned needs) {
    enum { RUN = 128 };
    CandidateIter iter = {0};
    IndexRange span = {0, 0};
    for (bool more = true; more;) {
        int listed[2 * RUN];
        size_t count = 0;
        while (count < RUN &&
               (more = span.begin < span.end || next_span(candidates, &iter, &span, needs))) {
            const int end = min_int(span.begin + RUN, span.end);
            for (int i = span.begin; i < end; i++) {
                listed[count] = i;
                count += add_candidate(sums, senses, watchers, limits, i, needs);
            }
            span.begin = end;
        }
        for (size_t i = 0; i < count; i++) {
            const Sighting seen = sight(senses, watchers, listed[i], needs);
            add_push(sums, &seen, limits, needs);
        }
    }
}

LANES_INLINE void sum_lanes(const Senses *senses, const Candidates *candidates, FlatBatch *batch,
                            unsigned needs) {
    /* The nearest few of a sample are still only a few. */
    const float weight =
        needs & NEEDS_SELF && senses->rules->neighbors == 0 ? candidates_weight(candidates) : 1;
    for (int lane = 0; batch_has_lane(batch, lane); lane += LANES) {
        const Watchers watchers = watchers_at(senses, batch->span.begin + lane, needs);
        const Limits limits = limits_of(senses, batch, lane);
        Sums sums = {.nearest = floats_all(INFINITY)};
        add_candidates(&sums, senses, candidates, &watchers, &limits, needs);
        if (!(needs & NEEDS_SELF)) remove_self(&sums, senses->agents, batch->span.begin + lane);
        put_sums(batch, lane, &sums, weight, needs);
    }
}

/* The commonest sets of needs have a loop of their own. */
static void sum_batch(const Senses *senses, const Candidates *candidates, FlatBatch *batch) {
    const bool sampled = candidates->period > SAMPLE_RUN; /* and so may not hold the agent itself */
    const unsigned needs = senses->needs | seam_of(candidates) | (sampled ? NEEDS_SELF : 0);
#define SUM_CASE(constant)                                                                         \
    case constant: sum_lanes(senses, candidates, batch, constant); break
    switch (needs) {
        SUM_CASE(0);
        SUM_CASE(NEEDS_SEAM);
        SUM_CASE(NEEDS_INVERSE_PUSH);
        SUM_CASE(NEEDS_INVERSE_PUSH | NEEDS_SEAM);
        SUM_CASE(NEEDS_INVERSE_PUSH | NEEDS_VIEW);
        SUM_CASE(NEEDS_INVERSE_PUSH | NEEDS_SELF);
        SUM_CASE(NEEDS_INVERSE_PUSH | NEEDS_SELF | NEEDS_SEAM);
        SUM_CASE(NEEDS_UNIT_PUSH | NEEDS_KIND_FIELD | NEEDS_GREATEST | NEEDS_SELF);
    default: sum_lanes(senses, candidates, batch, needs);
    }
#undef SUM_CASE
}
