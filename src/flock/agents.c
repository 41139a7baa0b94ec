#include "agents.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t before, after; /* in places, with the padding */
    bool failed;
} Growth;

/* Returns the array, moved or not. */
static void *grow(Growth *growth, void *array, size_t item) {
    char *grown = realloc(array, growth->after * item);
    if (!grown) {
        growth->failed = true;
        return array;
    }
    const size_t kept = array ? growth->before : 0;
    memset(grown + kept * item, 0, (growth->after - kept) * item);
    return grown;
}

bool agents_resize(Agents *agents, int before, int after) {
    Growth growth = {(size_t)before + AGENTS_PADDING, (size_t)after + AGENTS_PADDING, false};
    float **reals[] = {&agents->x, &agents->y, &agents->vx, &agents->vy};
    for (int i = 0; i < LENGTH(reals); i++) *reals[i] = grow(&growth, *reals[i], sizeof(float));
    agents->id = grow(&growth, agents->id, sizeof *agents->id);
    for (int f = 0; f < agents->field_count; f++)
        agents->fields[f] = grow(&growth, agents->fields[f], sizeof(float));
    return !growth.failed;
}

void agents_free(Agents *agents) {
    free(agents->x);
    free(agents->y);
    free(agents->vx);
    free(agents->vy);
    free(agents->id);
    for (int f = 0; f < agents->field_count; f++) free(agents->fields[f]);
}

int agents_find(const Agents *agents, uint32_t id) {
    for (int i = 0; i < agents->count; i++)
        if (agents->id[i] == id) return i;
    return -1;
}
