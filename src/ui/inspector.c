#include "inspector.h"

#define SIGHT_SHARE 0.8f /* of the view's half height */
#define SMOOTHING_STEPS 8.0f

static bool gather(Inspector *inspector, const Game *game) {
    return insight_gather(game_flock(game), inspector->id, dog_body(game_dog(game)),
                          &inspector->insight);
}

/* Moves what is shown that share of the way to the latest insight. */
static void blend(Inspector *inspector, float share) {
    const Insight *insight = &inspector->insight;
    for (int i = 0; i < insight->pull_count; i++) {
        Vec2 *pull = &inspector->pulls[i];
        *pull = vec2_add_scaled(*pull, vec2_sub(insight->pulls[i].pull, *pull), share);
    }
    inspector->sight += (insight->sight - inspector->sight) * share;
}

static bool open_on(Inspector *inspector, const Game *game, View *view, uint32_t id) {
    const View before = inspector->open ? inspector->view_before : *view;
    *inspector =
        (Inspector){.id = id, .step = flock_steps(game_flock(game)), .view_before = before};
    inspector->open = gather(inspector, game);
    if (!inspector->open) return false;
    blend(inspector, 1);
    if (inspector->sight > 0)
        view_zoom(view, SIGHT_SHARE * view_reach(view).y / inspector->sight, view->center);
    return true;
}

bool inspector_pick(Inspector *inspector, const Game *game, View *view, Vec2 near) {
    const Flock *flock = game_flock(game);
    const Agents *agents = flock_agents(flock);
    float nearest = INFINITY;
    uint32_t id = 0;
    for (int i = 0; i < agents->count; i++) {
        const float distance = vec2_length(flock_offset(flock, near, agents_position(agents, i)));
        if (distance >= nearest) continue;
        nearest = distance;
        id = agents->id[i];
    }
    return open_on(inspector, game, view, id);
}

void inspector_pick_next(Inspector *inspector, const Game *game, View *view) {
    const int count = max_int(1, flock_agents(game_flock(game))->count);
    open_on(inspector, game, view, (inspector->id + 1) % (uint32_t)count);
}

void inspector_close(Inspector *inspector, View *view) {
    if (!inspector->open) return;
    inspector->open = false;
    view_zoom(view, inspector->view_before.zoom / view->zoom, view->center);
    if (view->edges != EDGES_OPEN) view_approach(view, inspector->view_before.center, 1);
}

void inspector_follow(Inspector *inspector, const Game *game, View *view, bool paused) {
    if (!gather(inspector, game)) {
        inspector_close(inspector, view);
        return;
    }
    const uint64_t step = flock_steps(game_flock(game));
    blend(inspector, paused ? 1 : fminf(1, (float)(step - inspector->step) / SMOOTHING_STEPS));
    inspector->step = step;
    view_approach(view, inspector->insight.position, 1);
}
