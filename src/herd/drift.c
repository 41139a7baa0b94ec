#include "drift.h"

/* Lengths are in dog radii. */
#define BERTH 0.5f      /* the way keeps so far from walls where it can */
#define WALL_TOLL 10.0f /* a step beside a wall counts as so many more */
#define FORESIGHT 0.5f  /* aiming at the way so far ahead smooths the lattice out of it */

/* How far `point` is from walls, posts and the field's edge, up to `most`. */
static float clearance(const Flock *flock, Vec2 point, float most) {
    const Rules *rules = flock_rules(flock);
    if (rules->edges != EDGES_OPEN)
        most = fminf(fminf(most, fminf(point.x, rules->width - point.x)),
                     fminf(point.y, rules->height - point.y));
    Contact contact;
    return ground_nearest(flock_ground(flock), point, most, &contact) ? contact.distance : most;
}

/* The way that the flood found ends before the gate, and `inside` is where it leads after that. */
static Vec2 drift_at(const Chart *chart, int node, float foresight, Vec2 inside) {
    if (chart->cost[node] == INFINITY) return vec2(0, 0);
    const Vec2 here = chart_point(chart, node);
    Vec2 ahead = here;
    for (; node >= 0 && vec2_distance(here, ahead) <= foresight; node = chart->previous[node]) {
        if (!chart_is_clear(chart, here, chart_point(chart, node))) break;
        ahead = chart_point(chart, node);
    }
    return vec2_unit(vec2_sub(node < 0 ? inside : ahead, here));
}

void drift_find(const Flock *flock, Chart *chart, float *tolls, Vec2 *drift) {
    const Pen *pen = &flock_shapes(flock)->pen;
    const float radius = flock_rules(flock)->dog_radius, pitch = vec2_length(chart->pitch);
    const float berth = BERTH * radius + pitch;
    for (int node = 0; node < chart->count; node++) {
        const float closeness = 1 - clearance(flock, chart_point(chart, node), berth) / berth;
        tolls[node] = 1 + WALL_TOLL * closeness * closeness;
    }
    const Vec2 porch = vec2_add_scaled(pen_gate(pen), pen_outward(pen), pitch / 2);
    const Vec2 inside = vec2_add_scaled(pen_gate(pen), pen_outward(pen), -pitch);
    chart_flood(chart, chart_in_sight(chart, porch), tolls);
    for (int node = 0; node < chart->count; node++)
        drift[node] = drift_at(chart, node, FORESIGHT * radius, inside);
}
