#include "drover/flock/agents.h"

#include <stdlib.h>
#include <string.h>

/* Returns the array, moved or not. Every array's items are the size of a float. */
static void *grow(void *array, int before, int after, bool *failed) {
    const size_t size = ((size_t)after + AGENTS_PADDING) * sizeof(float);
    const size_t kept = array ? ((size_t)before + AGENTS_PADDING) * sizeof(float) : 0;
    char *grown = realloc(array, size);
    if (grown) memset(grown + kept, 0, size - kept);
    *failed |= !grown;
    return grown ? grown : array;
}

bool agents_resize(Agents *agents, int before, int after) {
    bool failed = false;
    float **reals[] = {&agents->x, &agents->y, &agents->vx, &agents->vy};
    for (int i = 0; i < LENGTH(reals); i++) *reals[i] = grow(*reals[i], before, after, &failed);
    if (agents->has_height) {
        agents->z = grow(agents->z, before, after, &failed);
        agents->vz = grow(agents->vz, before, after, &failed);
    }
    agents->id = grow(agents->id, before, after, &failed);
    for (int f = 0; f < agents->attribute_count; f++)
        agents->attributes[f] = grow(agents->attributes[f], before, after, &failed);
    for (int f = agents->attribute_count; f < ATTRIBUTES_MAX; f++) {
        free(agents->attributes[f]);
        agents->attributes[f] = NULL;
    }
    return !failed;
}

void agents_free(Agents *agents) {
    void *arrays[] = {agents->x,  agents->y,  agents->z, agents->vx,
                      agents->vy, agents->vz, agents->id};
    for (int i = 0; i < LENGTH(arrays); i++) free(arrays[i]);
    for (int f = 0; f < ATTRIBUTES_MAX; f++) free(agents->attributes[f]);
}

int agents_find(const Agents *agents, uint32_t id) {
    for (int i = 0; i < agents->count; i++)
        if (agents->id[i] == id) return i;
    return -1;
}
