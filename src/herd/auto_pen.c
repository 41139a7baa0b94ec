/* How the automatic dog pens sheep.
 *
 * It knows the direction in which a sheep should go from anywhere: towards the gate, round what is
 * in the way, and down the middle of passages. A few times a second it asks what each node of the
 * grid is worth as a place to stand. Every sheep within scaring distance votes: for the node if
 * fleeing from there would take it in that direction, and against if not. The dog runs to the node
 * that is worth most for its distance, by a way that avoids the nodes voted down.
 *
 * Nothing else is planned. Circling wide round a bunch, going from side to side behind it and
 * going back for strays all come of the votes. */
#include "automatic.h"

#include <string.h>

/* Lengths are in dog radii. */
#define WALL_MARGIN 0.5f    /* the sheep's way keeps so far from walls where it can */
#define WALL_WEIGHT 10.0f   /* a step beside a wall counts as so many more */
#define FORESIGHT 0.5f      /* aiming at the way so far ahead smooths the grid out of it */
#define FULL_RANGE 0.55f    /* a sheep's vote fades from this distance outwards */
#define HALF_WORTH_RUN 3.0f /* a run this long halves the worth of a place */
#define SHORTCUT 0.25f      /* it cuts corners of its route up to this long */
#define HARM_WEIGHT 20.0f   /* a step where it does most harm counts as so many more */
#define NEUTRAL_COSINE 0.7f /* flight at this cosine to the direction is neither good nor bad */
#define MARK_LEAD 0.9f      /* a player's mark is at most so far along the way to the stand */
#define TOO_CLOSE 0.3f

enum {
    PLAN_STEPS = 12,
    READING_STEPS = 120, /* before a remark gives way to a milder one */
    BUNCH_SIDE = 2       /* in nodes */
};

static float dog_radius(const AutoPen *dog) {
    return flock_rules(dog->nav->flock)->dog_radius;
}

/* The way to the gate */

/* How far `point` is from walls, posts and the field's edge, up to `most`. */
static float clearance(const Flock *flock, Vec2 point, float most) {
    const Rules *rules = flock_rules(flock);
    if (rules->edges != EDGES_OPEN)
        most = fminf(fminf(most, fminf(point.x, rules->width - point.x)),
                     fminf(point.y, rules->height - point.y));
    Contact contact;
    return ground_nearest(flock_ground(flock), point, most, &contact) ? contact.distance : most;
}

/* The way that the search found ends before the gate, and `inside` is where it leads after that. */
static Vec2 direction_at(const NavGrid *grid, int node, float foresight, Vec2 inside) {
    if (grid->cost[node] == INFINITY) return vec2(0, 0);
    const Vec2 here = nav_grid_point(grid, node);
    Vec2 ahead = here;
    for (; node >= 0 && vec2_distance(here, ahead) <= foresight; node = grid->previous[node]) {
        if (!nav_grid_is_clear(grid, here, nav_grid_point(grid, node))) break;
        ahead = nav_grid_point(grid, node);
    }
    return vec2_unit(vec2_sub(node < 0 ? inside : ahead, here));
}

/* Does nothing unless the edges have changed since the last time. */
static void find_directions(AutoPen *dog) {
    const Flock *flock = dog->nav->flock;
    NavGrid *grid = &dog->nav->grid;
    const Edges edges = flock_rules(flock)->edges;
    nav_grid_link(grid, edges);
    if (dog->has_directions && dog->directions_edges == edges) return;
    dog->has_directions = true;
    dog->directions_edges = edges;

    const Pen *pen = &flock_shapes(flock)->pen;
    const float radius = dog_radius(dog), pitch = vec2_length(grid->pitch);
    const float margin = WALL_MARGIN * radius + pitch;
    for (int node = 0; node < grid->count; node++) {
        const float closeness = 1 - clearance(flock, nav_grid_point(grid, node), margin) / margin;
        dog->weights[node] = 1 + WALL_WEIGHT * closeness * closeness;
    }
    const Vec2 outside = vec2_add_scaled(pen_gate(pen), pen_outward(pen), pitch / 2);
    const Vec2 inside = vec2_add_scaled(pen_gate(pen), pen_outward(pen), -pitch);
    nav_grid_search(grid, nav_grid_in_sight(grid, outside), dog->weights);
    for (int node = 0; node < grid->count; node++)
        dog->directions[node] = direction_at(grid, node, FORESIGHT * radius, inside);
}

/* Choosing where to stand */

static void gather_bunches(AutoPen *dog) {
    const NavGrid *grid = &dog->nav->grid;
    const Agents *sheep = flock_agents(dog->nav->flock);
    const float *penned = flock_attribute(dog->nav->flock, ATTRIBUTE_PENNED);
    memset(dog->bunches, 0, (size_t)grid->count * sizeof(Bunch));
    for (int i = 0; i < sheep->count; i++) {
        if (penned[i] != 0) continue;
        const Vec2 position = agents_position(sheep, i);
        const int node = nav_grid_nearest(grid, position);
        const int column = node % grid->columns, row = node / grid->columns;
        Bunch *bunch = &dog->bunches[node - column % BUNCH_SIDE - row % BUNCH_SIDE * grid->columns];
        bunch->count++;
        bunch->sum = vec2_add(bunch->sum, position);
    }
}

/* One sheep's vote. `flight` runs from the dog's place to the sheep, in dog radii. */
static float vote_on(Vec2 flight, Vec2 direction) {
    const float range = vec2_length(flight);
    if (range >= 1 || range == 0) return 0;
    const float force = clamp_float((1 - range) * (1 / (1 - FULL_RANGE)), 0, 1);
    return force * (vec2_dot(flight, direction) / range - NEUTRAL_COSINE);
}

static void vote(AutoPen *dog, Bunch bunch) {
    const NavGrid *grid = &dog->nav->grid;
    const float radius = dog_radius(dog), weight = (float)bunch.count;
    const Vec2 center = vec2_scale(bunch.sum, 1 / weight);
    const Vec2 direction = dog->directions[nav_grid_in_sight(grid, center)];
    if (vec2_length(direction) == 0 || radius == 0) return;
    const int first = nav_grid_nearest(grid, vec2_sub(center, vec2(radius, radius)));
    const int last = nav_grid_nearest(grid, vec2_add(center, vec2(radius, radius)));
    for (int row = first / grid->columns; row <= last / grid->columns; row++) {
        for (int column = first % grid->columns; column <= last % grid->columns; column++) {
            const Vec2 flight = vec2_sub(center, nav_grid_point_at(grid, column, row));
            dog->worth[row * grid->columns + column] +=
                weight * vote_on(vec2_scale(flight, 1 / radius), direction);
        }
    }
}

static void count_votes(AutoPen *dog) {
    const int count = dog->nav->grid.count;
    gather_bunches(dog);
    memset(dog->worth, 0, (size_t)count * sizeof(float));
    for (int node = 0; node < count; node++)
        if (dog->bunches[node].count > 0) vote(dog, dog->bunches[node]);
}

/* Harm is judged against the most good that it could do anywhere. */
static void set_weights(AutoPen *dog) {
    const int count = dog->nav->grid.count;
    float most = 1 - NEUTRAL_COSINE; /* one sheep's best vote */
    for (int node = 0; node < count; node++)
        if (dog->worth[node] > most) most = dog->worth[node];
    for (int node = 0; node < count; node++)
        dog->weights[node] = 1 + HARM_WEIGHT * clamp_float(-dog->worth[node] / most, 0, 1);
}

/* The grid was last searched from `here`, which is the answer if nowhere is worth going. */
static int best_stand(const AutoPen *dog, int here) {
    const NavGrid *grid = &dog->nav->grid;
    const float half_worth_run = HALF_WORTH_RUN * dog_radius(dog);
    int best = here;
    float most = 0;
    for (int node = 0; node < grid->count; node++) {
        if (dog->worth[node] <= 0) continue;
        const float worth = dog->worth[node] / (half_worth_run + grid->cost[node]);
        if (worth <= most) continue;
        most = worth;
        best = node;
    }
    return best;
}

static int choose_stand(AutoPen *dog) {
    Navigator *nav = dog->nav;
    find_directions(dog);
    count_votes(dog);
    set_weights(dog);
    const int here = nav_grid_in_sight(&nav->grid, nav->body.position);
    nav_grid_search(&nav->grid, here, dog->weights);
    return best_stand(dog, here);
}

Vec2 auto_pen_move(AutoPen *dog) {
    if (dog->steps_to_plan-- == 0) {
        navigator_take_route(dog->nav, choose_stand(dog));
        dog->steps_to_plan = PLAN_STEPS - 1;
    }
    return navigator_follow_route(dog->nav, SHORTCUT * dog_radius(dog));
}

/* Advising a player */

static Stand judge_stand(const AutoPen *dog) {
    const Navigator *nav = dog->nav;
    const Vec2 here = nav->body.position;
    const Pen *pen = &flock_shapes(nav->flock)->pen;
    const Agents *sheep = flock_agents(nav->flock);
    const float *penned = flock_attribute(nav->flock, ATTRIBUTE_PENNED);
    float nearest = INFINITY;
    for (int i = 0; i < sheep->count; i++)
        if (penned[i] == 0)
            nearest = fminf(nearest, vec2_distance(here, agents_position(sheep, i)));
    const float worth = dog->worth[nav_grid_in_sight(&nav->grid, here)];
    const bool is_felt = nearest < dog_radius(dog);
    if (worth <= 0 && vec2_distance(here, pen_gate(pen)) < pen->gate_width / 2)
        return STAND_IN_GATEWAY;
    if (is_felt && worth < NEUTRAL_COSINE - 1) return STAND_AHEAD;
    if (nearest < TOO_CLOSE * dog_radius(dog)) return STAND_TOO_CLOSE;
    return is_felt && worth > 0 ? STAND_DRIVING : STAND_IDLE;
}

Coaching auto_pen_advise(AutoPen *dog, Coaching before) {
    const NavGrid *grid = &dog->nav->grid;
    const Vec2 here = dog->nav->body.position;
    int node = choose_stand(dog);
    while (grid->previous[node] >= 0 &&
           (vec2_distance(here, nav_grid_point(grid, node)) > MARK_LEAD * dog_radius(dog) ||
            !nav_grid_is_clear(grid, here, nav_grid_point(grid, node))))
        node = grid->previous[node];
    const uint64_t step = flock_steps(dog->nav->flock);
    const Stand stand = judge_stand(dog);
    const bool keeps = stand < before.stand && step < before.since + READING_STEPS;
    return (Coaching){nav_grid_point(grid, node), keeps ? before.stand : stand,
                      keeps ? before.since : step};
}
