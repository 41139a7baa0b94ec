/* One step. Threads take pieces of the sorted agents, and sense, steer and move them into the spare
 * arrays. Then they take bands of the grid, and sort them back. */
#include "core.h"
#include "drover/base/clock.h"
#include "drover/base/trig.h"
#include "drover/flock/flock.h"
#include "flock/search/lanes.h"

enum {
    PIECE_SIZE = 1024,
    BATCHES_AT_ONCE = 8,      /* so that the processor can overlap their roots and divisions */
    SLICE_AGENTS = 65536,     /* are steered between two looks at the clock */
    AGENTS_PER_THREAD = 2500, /* with fewer, waking a thread costs more than it saves */
    BANDS_PER_HELPER = 7,     /* so that a thread that wakes late holds up no others */
    PIECES_PER_BAND = 8,      /* or more, since a piece on the edge of a band is read for both */
    REFIT_STEPS = 16          /* how often the grid follows the spacing of the nearest few */
};

/* Not quite all of its speed into a wall, since an agent faces along its velocity. */
#define SLIDING_LOSS 0.999f
#define FINEST_REACH 1e-5f /* as a share of the field */

World core_world(const Flock *flock, const Hunter *dog) {
    return (World){
        .rules = &flock->rules,
        .shapes = flock->shapes,
        .ground = flock->ground,
        .agents = &flock->agents,
        .dog = dog,
        .state = flock->state,
        .seed = flock->seed,
        .step = flock->steps,
    };
}

Senses core_senses(const Flock *flock) {
    Senses senses = {
        .kernel = flock->kernel,
        .grid = &flock->grid,
        .agents = &flock->agents,
        .rules = &flock->rules,
        .vision = &flock->traits.vision,
        .view_cosine = trig_direction(PI - flock->traits.vision.blind / 2).x,
        .random = random_stream(flock->seed, RANDOM_SAMPLE, flock->steps, 0),
    };
    for (int f = 0; f < flock->agents.field_count; f++) {
        const FieldUse use = flock->model->behavior->fields[f].use;
        if (use == FIELD_KIND) senses.kind = flock->agents.fields[f];
        if (use == FIELD_COMPARED) senses.compared = flock->agents.fields[f];
    }
    senses.needs = sense_needs(&senses);
    return senses;
}

void core_refresh(Flock *flock) {
    const Behavior *behavior = flock->model->behavior;
    const World world = core_world(flock, NULL);
    if (behavior->refresh_state) behavior->refresh_state(&world, flock->state);
}

/* Steering */

static void steer_each(const World *world, const Senses *senses, const Behavior *behavior,
                       Batch *batch) {
    Candidates candidates;
    sense_batch(senses, batch, &candidates);
    Agent agent;
    for (int lane = 0; lane < batch->span.end - batch->span.begin; lane++) {
        batch_agent(world, batch, lane, &agent);
        agent.mates = sense_mates(senses, batch, lane);
        behavior->steer(world, &agent);
        batch_keep(world, batch, lane, &agent);
    }
}

static void steer(const World *world, const Senses *senses, const Behavior *behavior,
                  Batch *batches, int count) {
    if (behavior->steer_batches)
        behavior->steer_batches(world, senses, batches, count);
    else
        for (int i = 0; i < count; i++) steer_each(world, senses, behavior, &batches[i]);
}

/* The agent's batch is steered as it will be in the next step, and the result is dropped. */
bool insight_gather(const Flock *flock, uint32_t id, const Hunter *dog, Insight *insight) {
    const int index = agents_find(&flock->agents, id);
    if (index < 0) return false;
    *insight = (Insight){.position = agents_position(&flock->agents, index),
                         .velocity = agents_velocity(&flock->agents, index)};
    const World world = core_world(flock, dog);
    if (flock->space) {
        space_explain(flock->space, &world, index, insight);
        return true;
    }
    const Senses senses = core_senses(flock);
    Batch batch = {.span = sense_span_of(&senses, index), .insight = insight, .inspected = index};
    steer(&world, &senses, flock->model->behavior, &batch, 1);
    return true;
}

/* Moving */

/* The velocity after a move that was cut short by `shortfall`. */
static Vec2 deflected(Vec2 velocity, Vec2 shortfall, bool bounces) {
    const Vec2 inward = vec2_unit(shortfall);
    const float closing = vec2_dot(velocity, inward);
    if (closing <= 0) return velocity;
    return vec2_add_scaled(velocity, inward, -closing * (bounces ? 2 : SLIDING_LOSS));
}

static void travel(Flock *flock, int index, Vec2 to) {
    const Rules *rules = &flock->rules;
    const Agents *next = &flock->spare;
    const Vec2 from = agents_position(&flock->agents, index);
    const Vec2 end = ground_travel(flock->ground, rules->edges, from, to);
    next->x[index] = end.x;
    next->y[index] = end.y;
    if (end.x == to.x && end.y == to.y) return;

    const Vec2 shortfall = shortest_offset(rules, end, to);
    const float rounding =
        rules->edges == EDGES_WRAP ? (rules->width + rules->height) * 0x1p-21f : 0;
    if (vec2_length(shortfall) <= rounding) return;
    const Vec2 velocity =
        deflected(agents_velocity(next, index), shortfall, flock->model->behavior->bounces);
    next->vx[index] = velocity.x;
    next->vy[index] = velocity.y;
}

/* The spare arrays already hold the new velocities. With nothing in the way, a move is a sum. */
static void move(Flock *flock, IndexRange span) {
    const Agents now = flock->agents, next = flock->spare;
    const Agents along = flock->model->behavior->moves_first ? now : next;
    const Vecs field = {floats_all(flock->rules.width), floats_all(flock->rules.height)};
    const bool open = flock->rules.edges == EDGES_OPEN;
    const int last_vector = ground_is_empty(flock->ground) ? span.end - LANES : -1;
    for (int first = span.begin; first < span.end; first += LANES) {
        if (first <= last_vector) {
            const Vecs to = vecs_add(vecs_load(now.x + first, now.y + first),
                                     vecs_load(along.vx + first, along.vy + first));
            vecs_store(next.x + first, next.y + first, to);
            if (vecs_all_within(to, field) || open) continue;
        }
        for (int i = first; i < min_int(first + LANES, span.end); i++)
            travel(flock, i, vec2_add(agents_position(&now, i), agents_velocity(&along, i)));
    }
    memcpy(next.id + span.begin, now.id + span.begin,
           (size_t)(span.end - span.begin) * sizeof *now.id);
}

static void keep_velocities(const Batch *batch, const Agents *next) {
    const int first = batch->span.begin, count = batch->span.end - first;
    if (count == BATCH_SIZE) { /* a copy of fixed size needs no call */
        memcpy(next->vx + first, batch->steered.x, sizeof(Column));
        memcpy(next->vy + first, batch->steered.y, sizeof(Column));
        return;
    }
    memcpy(next->vx + first, batch->steered.x, (size_t)count * sizeof(float));
    memcpy(next->vy + first, batch->steered.y, (size_t)count * sizeof(float));
}

/* Sharing out the work */

/* Where the piece begins: at the start of a batch, so that no batch is cut. */
static int piece_start(const Step *step, int piece) {
    const int count = step->world.agents->count;
    if (piece == step->piece_count) return count;
    return sense_span_of(&step->senses, (int)((int64_t)count * piece / step->piece_count)).begin;
}

static void advance_piece(void *context, int task) {
    Flock *flock = context;
    Step *step = &flock->step;
    const int piece = step->pieces_done + task;
    const IndexRange span = {piece_start(step, piece), piece_start(step, piece + 1)};
    Batch batches[BATCHES_AT_ONCE] = {0};
    for (int first = span.begin, row_end = 0; first < span.end;) {
        int count = 0;
        for (; count < BATCHES_AT_ONCE && first < span.end; first = batches[count++].span.end) {
            if (first >= row_end)
                row_end =
                    grid_row(&flock->grid, grid_row_of(&flock->grid, flock->agents.y[first])).end;
            batches[count].span = (IndexRange){first, min_int(first + BATCH_SIZE, row_end)};
        }
        steer(&step->world, &step->senses, flock->model->behavior, batches, count);
        for (int i = 0; i < count; i++) keep_velocities(&batches[i], &flock->spare);
    }
    for (int i = 0; i < BATCHES_AT_ONCE; i++)
        if (batches[i].sampled) step->sampled = true;
    move(flock, span);
    step->pieces[piece] = grid_locate(&step->next_grid, &flock->spare, span, flock->cells);
}

static int band_start(const Step *step, int band) {
    return (int)((int64_t)grid_cells(&step->next_grid) * band / step->band_count);
}

static void sort_band(void *context, int band) {
    Flock *flock = context;
    const Step *step = &flock->step;
    const Sort sort = {&step->next_grid, &flock->spare,     flock->cells,
                       step->pieces,     step->piece_count, &flock->agents};
    grid_sort_band(&sort, band_start(step, band), band_start(step, band + 1));
}

/* The grid serves the nearest few best when its rows are as high as most must look for them. */
static float fitting_reach(const Flock *flock) {
    const Rules *rules = &flock->rules;
    if (rules->neighbors == 0 || rules->count == 0) return rules->radius;
    const Senses senses = core_senses(flock);
    const float field = rules->width + rules->height;
    return clamp_float(sense_usual_reach(&senses, rules->neighbors), FINEST_REACH * field, field);
}

static void begin_step(Flock *flock, const Hunter *dog) {
    const int count = flock->agents.count;
    Step *step = &flock->step;
    step->begun = true;
    if (dog) step->dog = *dog;
    step->world = core_world(flock, dog ? &step->dog : NULL);
    if (flock->space) {
        space_begin(flock->space, &step->world);
        return;
    }
    step->world.next = &flock->spare;
    step->senses = core_senses(flock);
    step->threads = clamp_int(count / AGENTS_PER_THREAD, 1, pool_threads(flock->pool));
    step->piece_count = min_int((count + PIECE_SIZE - 1) / PIECE_SIZE, GRID_PIECES_MAX);
    step->band_count = clamp_int(step->piece_count / PIECES_PER_BAND, step->threads,
                                 1 + BANDS_PER_HELPER * (step->threads - 1));
    step->pieces_done = 0;
    step->sampled = false;
    step->next_grid = flock->grid;
    if (flock->steps % REFIT_STEPS == 0)
        grid_lay_out(&step->next_grid, &flock->rules, fitting_reach(flock));
}

static void advance_pieces(Flock *flock, int most) {
    Step *step = &flock->step;
    const int count = min_int(most, step->piece_count - step->pieces_done);
    if (count > 0) pool_run(flock->pool, step->threads, count, advance_piece, flock);
    step->pieces_done += count;
}

bool flock_prepare(Flock *flock, const Hunter *dog, double deadline) {
    Step *step = &flock->step;
    if (!step->begun) begin_step(flock, dog);
    if (flock->space) return space_prepare(flock->space, deadline);
    /* Without sampling, there is no bound on what a piece may cost. */
    const int slice =
        flock->rules.sampling
            ? SLICE_AGENTS / max_int(PIECE_SIZE, flock->agents.count / GRID_PIECES_MAX)
            : step->threads;
    do advance_pieces(flock, slice);
    while (step->pieces_done < step->piece_count && clock_seconds() < deadline);
    return step->pieces_done == step->piece_count;
}

void flock_step(Flock *flock, const Hunter *dog) {
    Step *step = &flock->step;
    if (!step->begun) begin_step(flock, dog);
    if (flock->space)
        space_prepare(flock->space, INFINITY);
    else
        advance_pieces(flock, step->piece_count);
    const Behavior *behavior = flock->model->behavior;
    if (behavior->step_state) behavior->step_state(&step->world, flock->state);
    if (flock->space) {
        space_move(flock->space);
    } else {
        pool_run(flock->pool, step->threads, step->band_count, sort_band, flock);
        flock->grid = step->next_grid;
        flock->sampled = step->sampled;
    }
    flock->steps++;
    step->begun = false;
    core_refresh(flock);
}

/* Settling */

static void resort(Flock *flock, float reach) {
    const Agents unsorted = flock->agents;
    flock->agents = flock->spare;
    flock->spare = unsorted;
    grid_lay_out(&flock->grid, &flock->rules, reach);
    grid_sort(&flock->grid, &flock->spare, flock->cells, &flock->agents);
}

void core_settle(Flock *flock) {
    const Rules *rules = &flock->rules;
    flock->step.begun = false;
    flock->agents.count = flock->spare.count = rules->count;
    if (flock->space) {
        space_settle(flock->space);
        core_refresh(flock);
        return;
    }
    if (rules->neighbors > 0) {
        /* First as if they were spread evenly, which is good enough to find how they really lie. */
        const float share = (float)rules->neighbors / (float)max_int(rules->count, 1);
        resort(flock, sqrtf(rules->width * rules->height * share));
    }
    resort(flock, fitting_reach(flock));
    core_refresh(flock);
}
