/* An explanation is a rehearsal: the agent's batch is sensed and steered by the code that the next
 * step will run, and the result is thrown away. */
#include "core.h"

void insight_note(Insight *insight, const char *rule, Vec2 force) {
    if (insight->pull_count < INSIGHT_PULLS_MAX)
        insight->pulls[insight->pull_count++] = (Pull){rule, force};
}

/* The kernel keeps only sums, so who went into them is worked out again. */
static void list_mates(const Flock *flock, const Senses *senses, const Candidates *candidates,
                       int index, float sight_squared, Insight *insight) {
    const Vec2 heading = vec2_unit(insight->velocity);
    IndexRange span;
    for (CandidateIter iter = {0}; candidates_next(candidates, &iter, &span);)
        for (int i = span.begin; i < span.end && insight->mate_count < INSIGHT_MATES_MAX; i++) {
            const Vec2 at = agents_position(&flock->agents, i);
            const Vec2 offset = candidates->window.seam ? flock_offset(flock, insight->position, at)
                                                        : vec2_sub(at, insight->position);
            if (i == index || vec2_dot(offset, offset) > sight_squared) continue;
            const bool hidden =
                flock->traits.blind > 0 &&
                vec2_dot(offset, heading) < senses->view_cosine * vec2_length(offset);
            if (!hidden && core_same_kind(flock, index, i))
                insight->mates[insight->mate_count++] = offset;
        }
}

bool insight_gather(const Flock *flock, uint32_t id, const Hunter *dog, Insight *insight) {
    const int index = flock_index_of(flock, id);
    if (index < 0) return false;
    const Traits *traits = &flock->traits;
    *insight = (Insight){.position = agents_position(&flock->agents, index),
                         .velocity = agents_velocity(&flock->agents, index),
                         .view = 2 * PI - traits->blind};

    const World world = core_world(flock, dog);
    const Senses senses = core_senses(flock);
    Candidates candidates;
    Batch batch = {.span = sense_span_of(&senses, index), .insight = insight, .inspected = index};
    core_steer(&world, &senses, flock->model->behavior, &batch, &candidates);

    const int lane = index - batch.span.begin;
    list_mates(flock, &senses, &candidates, index, batch.sight[lane], insight);
    insight->attended = (int)batch.count[lane];
    insight->sight = isinf(batch.sight[lane]) ? flock->rules.radius : sqrtf(batch.sight[lane]);
    if (traits->spacing < insight->sight) insight->zones[0] = traits->spacing;
    if (traits->zone > traits->spacing && traits->zone < insight->sight)
        insight->zones[1] = traits->zone;
    return true;
}
