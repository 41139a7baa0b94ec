/* The boids' three rules and limits of speed, a bird to a lane. */
#include "flock/lanes.h"
#include "flock/search/sense.h"

LANES_INLINE Vecs column(const Columns *columns, int lane) {
    return vecs_load(columns->x + lane, columns->y + lane);
}

LANES_INLINE void set_steered(FlatBatch *batch, int lane, Vecs values) {
    vecs_store(batch->steered.x + lane, batch->steered.y + lane, values);
}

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
    const Vecs slip = vecs_sub(column(&batch->velocity, lane),
                               vecs_scale(velocity_of(birds, batch, lane), count));
    return (BoidsPulls){
        .separation = vecs_scale(column(&batch->push, lane), weights->separation * spacing),
        .alignment = vecs_scale(slip, weights->alignment * each),
        .cohesion =
            vecs_scale(column(&batch->offset, lane), weights->cohesion * each / (sight + EPSILON)),
    };
}

static void explain_rules(BoidsWeights weights, const Agents *birds, const FlatBatch *batch) {
    const int lane = batch->inspected - batch->span.begin, at = lane % LANES;
    const BoidsPulls pulls = three_rules(&weights, birds, batch, lane - at);
    insight_note(batch->insight, "separation",
                 vec2(pulls.separation.x[at], pulls.separation.y[at]));
    insight_note(batch->insight, "alignment", vec2(pulls.alignment.x[at], pulls.alignment.y[at]));
    insight_note(batch->insight, "cohesion", vec2(pulls.cohesion.x[at], pulls.cohesion.y[at]));
}

static void pull_boids(BoidsWeights weights, const Agents *birds, FlatBatch *batches, int count) {
    for (FlatBatch *batch = batches; batch < batches + count; batch++)
        for (int lane = 0; batch_has_lane(batch, lane); lane += LANES) {
            const BoidsPulls pulls = three_rules(&weights, birds, batch, lane);
            const Vecs sum = vecs_add(pulls.separation, vecs_add(pulls.alignment, pulls.cohesion));
            set_steered(batch, lane,
                        vecs_scale(sum, 1 / floats_max(vecs_length(sum), floats_all(1))));
        }
    if (batches->insight) explain_rules(weights, birds, batches);
}

static void accelerate_boids(BoidsWeights weights, const Agents *birds, FlatBatch *batches,
                             int count) {
    for (FlatBatch *batch = batches; batch < batches + count; batch++)
        for (int lane = 0; batch_has_lane(batch, lane); lane += LANES) {
            const Vecs change =
                vecs_scale(column(&batch->steered, lane), floats_all(weights.force));
            const Vecs velocity = vecs_add(velocity_of(birds, batch, lane), change);
            const Floats speed = vecs_length(velocity);
            const Floats allowed =
                floats_min(floats_max(speed + weights.thrust, floats_all(weights.slowest)),
                           floats_all(weights.fastest));
            set_steered(batch, lane, vecs_scale(velocity, allowed / (speed + EPSILON)));
        }
}
