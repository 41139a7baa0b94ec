#include "runner.h"

#include <stdlib.h>

#define NODES_A_DOG_RADIUS 10

/* With one more wall, across the gate. */
static Ground *shut_ground(const Shapes *shapes, Vec2 size, Error *error) {
    if (!shapes->has_pen) return ground_create(shapes, size, error);
    Shapes shut = *shapes;
    shut.walls = malloc((size_t)(shapes->wall_count + 1) * sizeof(Wall));
    if (!shut.walls) {
        error_no_memory(error, "the dog");
        return NULL;
    }
    for (int i = 0; i < shapes->wall_count; i++) shut.walls[i] = shapes->walls[i];
    Wall sides[PEN_WALLS];
    pen_walls(&shapes->pen, sides);
    shut.walls[shut.wall_count++] = (Wall){sides[PEN_WALLS - 2].to, sides[PEN_WALLS - 1].from};
    Ground *ground = ground_create(&shut, size, error);
    free(shut.walls);
    return ground;
}

bool runner_init(Runner *runner, const Flock *flock, Error *error) {
    const Rules *rules = flock_rules(flock);
    const Vec2 size = vec2(rules->width, rules->height);
    *runner = (Runner){.flock = flock, .facing = {1, 0}, .route_end = -1};
    runner->ground = shut_ground(flock_shapes(flock), size, error);
    if (!runner->ground) return false;
    if (chart_init(&runner->chart, runner->ground, size, rules->dog_radius / NODES_A_DOG_RADIUS))
        runner->route = malloc((size_t)runner->chart.count * sizeof(int));
    return runner->route || error_no_memory(error, "the dog");
}

void runner_free(Runner *runner) {
    free(runner->route);
    chart_free(&runner->chart);
    ground_destroy(runner->ground);
}

Vec2 runner_footing(const Runner *runner, Vec2 point) {
    const Shapes *shapes = flock_shapes(runner->flock);
    if (flock_rules(runner->flock)->edges == EDGES_OPEN) {
        Contact contact;
        if (ground_nearest(runner->ground, point, 0, &contact))
            point = vec2_add_scaled(point, contact.away, -1.01f * contact.distance);
        const bool in_pen = shapes->has_pen && pen_contains(&shapes->pen, point);
        if (!in_pen && !ground_nearest(runner->ground, point, 0, &contact)) return point;
    }
    Vec2 found;
    return ground_nearest_free(runner->ground, point, &found) ? found : runner->body.position;
}

static void forget_route(Runner *runner) {
    runner->route_length = 0;
    runner->route_end = -1;
}

void runner_place(Runner *runner, Vec2 point) {
    runner->body = (Hunter){.position = runner_footing(runner, point)};
    forget_route(runner);
}

void runner_run(Runner *runner, Vec2 move, float speed) {
    const Vec2 from = runner->body.position, to = vec2_add(from, vec2_limit(move, speed));
    runner->body.position =
        ground_travel(runner->ground, flock_rules(runner->flock)->edges, from, to);
    runner->body.velocity = flock_offset(runner->flock, from, runner->body.position);
    if (vec2_length(move) > 0) runner->facing = vec2_unit(move);
}

static bool sees(const Runner *runner, Vec2 point) {
    return chart_is_clear(&runner->chart, runner->body.position, point);
}

void runner_take_route(Runner *runner, int node) {
    forget_route(runner);
    for (; node >= 0; node = runner->chart.previous[node])
        runner->route[runner->route_length++] = node;
}

static Vec2 route_point(const Runner *runner, int ahead) {
    return chart_point(&runner->chart, runner->route[runner->route_length - 1 - ahead]);
}

Vec2 runner_way_on(Runner *runner, float shortcut) {
    const Vec2 here = runner->body.position;
    if (runner->route_length == 0) return vec2(0, 0);
    while (runner->route_length > 1 && vec2_distance(here, route_point(runner, 0)) <= shortcut &&
           sees(runner, route_point(runner, 1)))
        runner->route_length--;
    return vec2_sub(route_point(runner, 0), here);
}

static int reached_nearest(const Chart *chart, Vec2 place) {
    int best = 0;
    float least = INFINITY;
    for (int node = 0; node < chart->count; node++) {
        const float distance = vec2_distance(chart_point(chart, node), place);
        if (chart->cost[node] == INFINITY || distance >= least) continue;
        best = node;
        least = distance;
    }
    return best;
}

static bool route_serves(const Runner *runner, int end) {
    return runner->route_end == end && sees(runner, route_point(runner, 0));
}

Vec2 runner_way_to(Runner *runner, Vec2 place) {
    if (sees(runner, place)) {
        forget_route(runner);
        return vec2_sub(place, runner->body.position);
    }
    Chart *chart = &runner->chart;
    const bool changed = chart_survey(chart, flock_rules(runner->flock)->edges);
    const int end = chart_in_sight(chart, place);
    if (changed || !route_serves(runner, end)) {
        chart_flood(chart, chart_in_sight(chart, runner->body.position), NULL);
        runner_take_route(runner,
                          chart->cost[end] < INFINITY ? end : reached_nearest(chart, place));
        runner->route_end = end;
    }
    return runner_way_on(runner, INFINITY);
}
