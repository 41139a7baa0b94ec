/* The dog's body and legs. The player and the automatic dog both move it through these alone. */
#ifndef HERD_RUNNER_H
#define HERD_RUNNER_H

#include "chart.h"
#include "drover/flock/flock.h"

typedef struct {
    const Flock *flock;
    Hunter body;
    Vec2 facing;
    Ground *ground; /* the flock's, with the gate shut */
    Chart chart;    /* of that ground */

    /* The nodes that it has yet to pass, the next one last. */
    int *route, route_length;
    int route_end; /* the node that runner_way_to made the route for, or -1 */
} Runner;

/* Free it even if this fails. */
bool runner_init(Runner *runner, const Flock *flock, Error *error);
void runner_free(Runner *runner);

/* The nearest place to `point` where it can stand. */
Vec2 runner_footing(const Runner *runner, Vec2 point);
void runner_place(Runner *runner, Vec2 point);

/* One step, cut to `speed`, sliding along what is in the way. */
void runner_run(Runner *runner, Vec2 move, float speed);

/* The move that leads to `place` round whatever is in the way, or as near as it can get. */
Vec2 runner_way_to(Runner *runner, Vec2 place);

/* Takes as its route the way to `node` that the chart's last flood, from the dog, found. */
void runner_take_route(Runner *runner, int node);

/* The move along its route, cutting corners of up to `shortcut` in length. */
Vec2 runner_way_on(Runner *runner, float shortcut);

#endif
