/* The dog's body and legs. The player and the automatic dog both move it through these alone. */
#ifndef HERD_DOG_H
#define HERD_DOG_H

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
    int route_end; /* the node that dog_way_to made the route for, or -1 */
} Dog;

/* Free it even if this fails. */
bool dog_init(Dog *dog, const Flock *flock, Error *error);
void dog_free(Dog *dog);

/* The nearest place to `point` where it can stand. */
Vec2 dog_footing(const Dog *dog, Vec2 point);
void dog_place(Dog *dog, Vec2 point);

/* One step, cut to `speed`, sliding along what is in the way. */
void dog_run(Dog *dog, Vec2 move, float speed);

/* The move that leads to `place` round whatever is in the way, or as near as it can get. */
Vec2 dog_way_to(Dog *dog, Vec2 place);

/* Takes as its route the way to `node` that the chart's last flood, from the dog, found. */
void dog_take_route(Dog *dog, int node);

/* The move along its route, cutting corners of up to `shortcut` in length. */
Vec2 dog_way_on(Dog *dog, float shortcut);

#endif
