#include "marked_agents.h"

#include "colors.h"

void marked_agents_draw(Canvas *canvas, const Camera *camera, const Flock *flock, bool painted) {
    const Agents *agents = flock_agents(flock);
    const float *marked = flock_field(flock, FIELD_MARKED);
    for (int i = 0; marked && i < agents->count; i++) {
        if (marked[i] == 0) continue;
        const int octant = glyph_octant(camera_bearing(camera, agents_velocity(agents, i)));
        const Cell cell =
            cell_of(glyph_arrow(octant), painted ? ROLE(AT_WHITE) : INK_CHOSEN, URGENCY_DETAIL);
        plot_cell(canvas, camera->box, camera_project(camera, agents_position(agents, i)),
                  cell_on(cell, painted ? ROLE(AT_HAWK) : 0));
    }
}
