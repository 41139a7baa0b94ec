#include "close_up.h"

#define DEPTH_SHOWN 1.1f /* in front and behind, in distances of the bird's farthest neighbour */

/* Where a bird is drawn in the close-up, or nowhere if it is too far in front or behind. */
static Vec2 place_of(const CloseUp *close_up, const SkyCamera *camera, Vec3 position) {
    const Inspector *inspector = &close_up->inspector;
    const float depth = vec3_dot(vec3_sub(position, inspector->position), camera->axes.forward);
    if (fabsf(depth) > DEPTH_SHOWN * inspector->insight.sight) return vec2(NAN, NAN);
    return camera_project(&close_up->camera, sky_camera_bearing(camera, position));
}

static void face(CloseUp *close_up, const Game *game, const SkyCamera *camera) {
    close_up->inspector.plane = (Plane){camera->axes.right, camera->axes.down};
    camera_fit(&close_up->camera, flock_rules(game_flock(game)), camera->box);
}

bool close_up_pick(CloseUp *close_up, const Game *game, const SkyCamera *camera, Vec2 at) {
    const Agents *agents = flock_agents(game_flock(game));
    float nearest = INFINITY;
    uint32_t id = 0;
    for (int i = 0; i < agents->count; i++) {
        const Vec3 position = agents_position3(agents, i);
        const Vec2 seen = close_up->inspector.open
                              ? place_of(close_up, camera, position)
                              : vec3_flat(sky_camera_project(camera, position));
        const float distance = vec2_length(vec2(seen.x - at.x, (seen.y - at.y) * CELL_ASPECT));
        if (!(distance < nearest)) continue;
        nearest = distance;
        id = agents->id[i];
    }
    face(close_up, game, camera);
    return inspector_open(&close_up->inspector, game, &close_up->camera, id);
}

void close_up_lay_out(CloseUp *close_up, const Game *game, const SkyCamera *camera, bool paused) {
    face(close_up, game, camera);
    inspector_follow(&close_up->inspector, game, &close_up->camera, paused);
}

void close_up_draw(const CloseUp *close_up, Canvas *canvas, const Flock *flock,
                   const SkyCamera *camera) {
    const Agents *agents = flock_agents(flock);
    inspector_draw_under(&close_up->inspector, canvas, &close_up->camera);
    for (int i = 0; i < agents->count; i++) {
        Spot spot;
        if (!plot_find(camera->box, place_of(close_up, camera, agents_position3(agents, i)), &spot))
            continue;
        const int octant = glyph_octant(sky_camera_bearing(camera, agents_velocity3(agents, i)));
        canvas_put(canvas, spot.column, spot.row,
                   cell_of(glyph_arrow(octant), INK_FAINT, URGENCY_DETAIL));
    }
    inspector_draw_over(&close_up->inspector, canvas, &close_up->camera);
}
