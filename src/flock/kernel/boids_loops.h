/* The boids' three rules and limits of speed, a bird to a lane. */
#include "flock/lanes.h"
#include "flock/search/sense.h"

LANES_INLINE Vecs velocity_of(const Agents *birds, const FlatBatch *batch, int lane) {
    return vecs_load(birds->vx + batch->span.begin + lane, birds->vy + batch->span.begin + lane);
}

typedef struct {
    Vecs separation, alignment, cohesion;
} BoidsPulls;

/* Distances are taken as shares of how far the bird sees, so the weights mean the same at any
 * scale, and in a flock of any density that responds to its nearest few. */
LANES_INLINE BoidsPulls three_rules(const BoidsWeights *weights, const Agents *birds,
                                    const FlatBatch *batch, int lane) {
    const Floats count = floats_load(batch->count + lane);
    const Floats each = floats_if(count > 0, 1 / (count + EPSILON));
    const Floats sight =
        floats_min(floats_sqrt(floats_load(batch->sight + lane)), floats_all(weights->radius));
    const Floats spacing = floats_min(sight, floats_all(weights->spacing));
    const Vecs slip = vecs_sub(columns_load(&batch->velocity, lane),
                               vecs_scale(velocity_of(birds, batch, lane), count));
    return (BoidsPulls){
        .separation = vecs_scale(columns_load(&batch->push, lane), weights->separation * spacing),
        .alignment = vecs_scale(slip, weights->alignment * each),
        .cohesion = vecs_scale(columns_load(&batch->offset, lane),
                               weights->cohesion * each / (sight + EPSILON)),
    };
}

static void explain_rules(BoidsWeights weights, const Agents *birds, const FlatBatch *batch) {
    const int lane = batch->inspected - batch->span.begin, at = lane % LANES;
    const BoidsPulls pulls = three_rules(&weights, birds, batch, lane - at);
    insight_note(batch->insight, "separation", vecs_at(pulls.separation, at));
    insight_note(batch->insight, "alignment", vecs_at(pulls.alignment, at));
    insight_note(batch->insight, "cohesion", vecs_at(pulls.cohesion, at));
}

static void pull_boids(BoidsWeights weights, const Agents *birds, FlatBatch *batches, int count) {
    for (FlatBatch *batch = batches; batch < batches + count; batch++)
        for (int lane = 0; batch_has_lane(batch, lane); lane += LANES) {
            const BoidsPulls pulls = three_rules(&weights, birds, batch, lane);
            const Vecs sum = vecs_add(pulls.separation, vecs_add(pulls.alignment, pulls.cohesion));
            columns_store(&batch->steered, lane, vecs_limit(sum, 1));
        }
    if (batches->insight) explain_rules(weights, birds, batches);
}

static void accelerate_boids(BoidsWeights weights, const Agents *birds, FlatBatch *batches,
                             int count) {
    for (FlatBatch *batch = batches; batch < batches + count; batch++)
        for (int lane = 0; batch_has_lane(batch, lane); lane += LANES) {
            const Vecs change = vecs_times(columns_load(&batch->steered, lane), weights.force);
            const Vecs velocity = vecs_add(velocity_of(birds, batch, lane), change);
            const Floats speed = vecs_length(velocity);
            const Floats allowed =
                floats_clamp(speed + weights.thrust, weights.slowest, weights.fastest);
            columns_store(&batch->steered, lane, vecs_scale(velocity, allowed / (speed + EPSILON)));
        }
}
