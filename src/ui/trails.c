#include "trails.h"

#include <string.h>

#define SECONDS_APART 0.04

void trails_clear(Trails *trails) {
    memset(trails->counts, 0, sizeof trails->counts);
}

void trails_step(Trails *trails, const Agents *agents, double step_seconds) {
    trails->wait -= step_seconds;
    if (trails->wait > 0) return;
    trails->wait = fmax(0, trails->wait + SECONDS_APART);
    for (int i = 0; i < agents->count; i++)
        if (agents->id[i] < TRAILED_AGENTS)
            trails->places[trails->next][agents->id[i]] = vec2(agents->x[i], agents->y[i]);
    trails->counts[trails->next] = min_int(agents->count, TRAILED_AGENTS);
    trails->next = (trails->next + 1) % TRAIL_LENGTH;
}

void trails_draw(const Trails *trails, Canvas *canvas, const View *view, bool dots) {
    for (int moment = 0; moment < TRAIL_LENGTH; moment++)
        for (int id = 0; id < trails->counts[moment]; id++) {
            const Vec2 at = view_project(view, trails->places[moment][id]);
            if (dots)
                plot_dot(canvas, view->box, at, INK_FAINT);
            else
                plot_cell(canvas, view->box, at, cell_of(u'·', INK_FAINT, URGENCY_DETAIL));
        }
}
