/* The memory behind an Agents. */
#ifndef FLOCK_AGENTS_H
#define FLOCK_AGENTS_H

#include "drover/flock/flock.h"

/* Every array has this many spare places at its end, so that a vector may be read at any agent. */
enum { AGENTS_PADDING = 8 };

/* Makes room for `after` agents, and keeps the first `before`, even on failure. */
bool agents_resize(Agents *agents, int before, int after);
void agents_free(Agents *agents);
int agents_find(const Agents *agents, uint32_t id); /* its index, or -1 */

static inline void agents_copy(const Agents *to, int place, const Agents *from, int index) {
    to->x[place] = from->x[index];
    to->y[place] = from->y[index];
    to->vx[place] = from->vx[index];
    to->vy[place] = from->vy[index];
    to->id[place] = from->id[index];
    for (int f = 0; f < to->field_count; f++) to->fields[f][place] = from->fields[f][index];
}

#endif
