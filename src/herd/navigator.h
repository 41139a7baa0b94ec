/* Where the dog is, and how it finds its way round walls. The player and the automatic dogs all
 * move it through these alone. */
#ifndef HERD_NAVIGATOR_H
#define HERD_NAVIGATOR_H

#include "drover/flock/flock.h"
#include "nav_grid.h"

typedef struct {
    const Flock *flock;
    Hunter body;
    Vec2 facing;
    Ground *ground; /* the flock's, with the gate shut */
    NavGrid grid;   /* of that ground */

    /* The nodes that it has yet to pass, the next one last. */
    int route[NODES_MAX], route_length;
    int route_end; /* the node that navigator_way_to made the route for, or -1 */
} Navigator;

/* It must be all zeros. Place it next, and destroy its ground at the end. */
bool navigator_init(Navigator *nav, const Flock *flock, Error *error);

/* The nearest place to `point` where it can stand. */
Vec2 navigator_nearest_free(const Navigator *nav, Vec2 point);
void navigator_place(Navigator *nav, Vec2 point);

/* One step, cut to `speed`, sliding along what is in the way. */
void navigator_run(Navigator *nav, Vec2 move, float speed);

/* The move that leads to `place` round whatever is in the way, or as near as it can get. */
Vec2 navigator_way_to(Navigator *nav, Vec2 place);

/* Takes as its route the way to `node` that the grid's last search, from the dog, found. */
void navigator_take_route(Navigator *nav, int node);

/* The move along its route, cutting corners of up to `shortcut` in length. */
Vec2 navigator_follow_route(Navigator *nav, float shortcut);

#endif
