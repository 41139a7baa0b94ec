#include "dog.h"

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

bool dog_init(Dog *dog, const Flock *flock, Error *error) {
    const Rules *rules = flock_rules(flock);
    const Vec2 size = vec2(rules->width, rules->height);
    *dog = (Dog){.flock = flock, .facing = {1, 0}, .route_end = -1};
    dog->ground = shut_ground(flock_shapes(flock), size, error);
    if (!dog->ground) return false;
    if (chart_init(&dog->chart, dog->ground, size, rules->dog_radius / NODES_A_DOG_RADIUS))
        dog->route = malloc((size_t)dog->chart.count * sizeof(int));
    return dog->route || error_no_memory(error, "the dog");
}

void dog_free(Dog *dog) {
    free(dog->route);
    chart_free(&dog->chart);
    ground_destroy(dog->ground);
}

Vec2 dog_footing(const Dog *dog, Vec2 point) {
    const Shapes *shapes = flock_shapes(dog->flock);
    if (flock_rules(dog->flock)->edges == EDGES_OPEN) {
        Contact contact;
        if (ground_nearest(dog->ground, point, 0, &contact))
            point = vec2_add_scaled(point, contact.away, -1.01f * contact.distance);
        const bool in_pen = shapes->has_pen && pen_contains(&shapes->pen, point);
        if (!in_pen && !ground_nearest(dog->ground, point, 0, &contact)) return point;
    }
    Vec2 found;
    return ground_nearest_free(dog->ground, point, &found) ? found : dog->body.position;
}

static void forget_route(Dog *dog) {
    dog->route_length = 0;
    dog->route_end = -1;
}

void dog_place(Dog *dog, Vec2 point) {
    dog->body = (Hunter){.position = dog_footing(dog, point)};
    forget_route(dog);
}

void dog_run(Dog *dog, Vec2 move, float speed) {
    const Vec2 from = dog->body.position, to = vec2_add(from, vec2_limit(move, speed));
    dog->body.position = ground_travel(dog->ground, flock_rules(dog->flock)->edges, from, to);
    dog->body.velocity = flock_offset(dog->flock, from, dog->body.position);
    if (vec2_length(move) > 0) dog->facing = vec2_unit(move);
}

static bool sees(const Dog *dog, Vec2 point) {
    return chart_is_clear(&dog->chart, dog->body.position, point);
}

void dog_take_route(Dog *dog, int node) {
    forget_route(dog);
    for (; node >= 0; node = dog->chart.previous[node]) dog->route[dog->route_length++] = node;
}

static Vec2 route_point(const Dog *dog, int ahead) {
    return chart_point(&dog->chart, dog->route[dog->route_length - 1 - ahead]);
}

Vec2 dog_way_on(Dog *dog, float shortcut) {
    const Vec2 here = dog->body.position;
    if (dog->route_length == 0) return vec2(0, 0);
    while (dog->route_length > 1 && vec2_distance(here, route_point(dog, 0)) <= shortcut &&
           sees(dog, route_point(dog, 1)))
        dog->route_length--;
    return vec2_sub(route_point(dog, 0), here);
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

static bool route_serves(const Dog *dog, int end) {
    return dog->route_end == end && sees(dog, route_point(dog, 0));
}

Vec2 dog_way_to(Dog *dog, Vec2 place) {
    if (sees(dog, place)) {
        forget_route(dog);
        return vec2_sub(place, dog->body.position);
    }
    Chart *chart = &dog->chart;
    const bool changed = chart_survey(chart, flock_rules(dog->flock)->edges);
    const int end = chart_in_sight(chart, place);
    if (changed || !route_serves(dog, end)) {
        chart_flood(chart, chart_in_sight(chart, dog->body.position), NULL);
        dog_take_route(dog, chart->cost[end] < INFINITY ? end : reached_nearest(chart, place));
        dog->route_end = end;
    }
    return dog_way_on(dog, INFINITY);
}
