/* Taking one agent out of a batch, and putting it back. */
#ifndef FLOCK_BATCH_H
#define FLOCK_BATCH_H

#include "flock/search/sense.h"

/* All but its mates. */
static inline Agent batch_agent(const World *world, const Batch *batch, int lane) {
    const Agents *agents = world->agents;
    const int index = batch->span.begin + lane;
    return (Agent){
        .id = agents->id[index],
        .position = agents_position(agents, index),
        .velocity = agents_velocity(agents, index),
        .fright = agents->fright ? agents->fright[index] : 0,
        .penned = agents->penned && agents->penned[index] != 0,
        .waypoint = agents->waypoint ? agents->waypoint[index] : 0,
        .random = random_stream(world->seed, RANDOM_STEER, world->step, agents->id[index]),
        .insight = index == batch->inspected ? batch->insight : NULL,
    };
}

static inline void agent_keep_extras(const Agent *agent, const Agents *agents, int index) {
    if (agents->fright) agents->fright[index] = agent->fright;
    if (agents->penned) agents->penned[index] = agent->penned;
    if (agents->waypoint) agents->waypoint[index] = agent->waypoint;
}

static inline void batch_keep(Batch *batch, int lane, const Agent *agent) {
    batch->steered.x[lane] = agent->velocity.x;
    batch->steered.y[lane] = agent->velocity.y;
    if (batch->next) agent_keep_extras(agent, batch->next, batch->span.begin + lane);
}

#endif
