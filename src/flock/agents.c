#include "drover/flock/agents.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_ITEMS = 16 }; /* of a line of the cache; every item is the size of a float */

/* Returns the next array of a block, with the first items of `old` in it if there is one. */
static void *take_array(float **block, size_t stride, const void *old, int kept) {
    float *array = *block;
    *block += stride;
    return old ? memcpy(array, old, (size_t)kept * sizeof *array) : array;
}

/* The arrays share a block, an odd number of lines apart. If they began at the same place in their
 * pages, as large blocks do, they would evict each other from the cache. */
bool agents_resize(Agents *agents, int before, int after) {
    const size_t stride = ((((size_t)after + AGENTS_PADDING) / LINE_ITEMS + 1) | 1) * LINE_ITEMS;
    const int arrays = (agents->has_height ? 7 : 5) + agents->attribute_count;
    float *block = calloc(stride * (size_t)arrays, sizeof *block), *old_block = agents->x;
    if (!block) return false;
    float **reals[] = {&agents->x, &agents->y, &agents->vx, &agents->vy, &agents->z, &agents->vz};
    for (int i = 0; i < (agents->has_height ? 6 : 4); i++)
        *reals[i] = take_array(&block, stride, *reals[i], before);
    agents->id = take_array(&block, stride, agents->id, before);
    for (int f = 0; f < ATTRIBUTES_MAX; f++)
        agents->attributes[f] = f < agents->attribute_count
                                    ? take_array(&block, stride, agents->attributes[f], before)
                                    : NULL;
    free(old_block);
    return true;
}

void agents_free(Agents *agents) {
    free(agents->x);
}

int agents_find(const Agents *agents, uint32_t id) {
    for (int i = 0; i < agents->count; i++)
        if (agents->id[i] == id) return i;
    return -1;
}
