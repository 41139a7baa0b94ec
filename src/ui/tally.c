#include "tally.h"

#include <stdlib.h>
#include <string.h>

/* With more than this, one agent hidden by a wall is not missed, nor worth looking for. */
enum { MOST_AGENTS_NUDGED = 50000, NUDGES = 2 };

static bool clear(Tally *tally, Box box) {
    const int cells = box.width * box.height;
    if (cells + 1 != tally->capacity) {
        Bin *bins = realloc(tally->bins, sizeof *bins * ((size_t)cells + 1));
        if (!bins) return false;
        tally->bins = bins;
        tally->capacity = cells + 1;
    }
    memset(tally->bins, 0, sizeof *tally->bins * (size_t)cells);
    tally->box = box;
    return true;
}

static bool is_wall(const Canvas *canvas, Spot spot) {
    return canvas->cells[spot.row * canvas->width + spot.column].ink == INK_WALL;
}

static Vec2 out_of_wall(const Canvas *canvas, const View *view, const Flock *flock, Vec2 position) {
    const Vec2 at = view_project(view, position);
    Contact contact;
    if (!ground_nearest(flock_ground(flock), position, 2 / view->scale.y, &contact)) return at;
    const Vec2 away = glyph_step(contact.away);
    for (int cells = 1; cells <= NUDGES; cells++) {
        const Vec2 moved = vec2_add_scaled(at, away, (float)cells);
        Spot spot;
        if (plot_find(view->box, moved, &spot) && !is_wall(canvas, spot)) return moved;
    }
    return at;
}

/* Returns the bin that it went in. */
static Bin *add_agent(Tally *tally, const Agents *agents, int i, Vec2 at) {
    const int dot_column = (int)(at.x * BRAILLE_COLUMNS), dot_row = (int)(at.y * BRAILLE_ROWS);
    const Box box = tally->box;
    Bin *bin = &tally->bins[(dot_row / BRAILLE_ROWS - box.top) * box.width +
                            dot_column / BRAILLE_COLUMNS - box.left];
    const Vec2 velocity = agents_velocity(agents, i);
    const float speed = vec2_length(velocity);
    if (bin->count++ == 0 || agents->id[i] < bin->eldest) bin->eldest = agents->id[i];
    if (speed > 0) bin->heading = vec2_add_scaled(bin->heading, velocity, 1 / speed);
    bin->speed += speed;
    uint16_t *dot = &bin->dots[dot_row % BRAILLE_ROWS][dot_column % BRAILLE_COLUMNS];
    if (*dot < UINT16_MAX) ++*dot;
    return bin;
}

static void summarize(Tally *tally) {
    double squares = 0;
    tally->seen = 0;
    for (int i = 0; i < tally->box.width * tally->box.height; i++) {
        tally->seen += tally->bins[i].count;
        squares += (double)tally->bins[i].count * tally->bins[i].count;
    }
    tally->crowding = (float)(squares / max_int(1, tally->seen));
}

bool tally_count(Tally *tally, const Canvas *canvas, const View *view, const Flock *flock) {
    if (!clear(tally, view->box)) return false;
    const Agents *agents = flock_agents(flock);
    const float *fright = flock_field(flock, "fright"), *penned = flock_field(flock, "penned");
    const bool nudging =
        agents->count <= MOST_AGENTS_NUDGED && !ground_is_empty(flock_ground(flock));
    for (int i = 0; i < agents->count; i++) {
        const Vec2 position = agents_position(agents, i);
        Vec2 at = view_project(view, position);
        Spot spot;
        if (!plot_find(view->box, at, &spot)) continue;
        if (nudging && is_wall(canvas, spot)) at = out_of_wall(canvas, view, flock, position);
        Bin *bin = add_agent(tally, agents, i, at);
        if (fright) bin->fright += fright[i];
        if (penned) bin->penned += penned[i] != 0;
    }
    summarize(tally);
    return true;
}

void tally_free(Tally *tally) {
    free(tally->bins);
}
