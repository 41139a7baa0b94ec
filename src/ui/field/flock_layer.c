/* Every threshold here has a margin that must be crossed before a cell changes back. That keeps
 * glyphs from flickering, which is tiring to watch and is most of what a frame would cost to send.
 */
#include "flock_layer.h"

#include <stdlib.h>
#include <string.h>

#define KEEP_HEADING 0.80f /* the cosine of 37 degrees: an octant's half width, and 14 more */
#define KEEP_HEAT 0.8f
#define TONE_EASING 0.1f

/* Each is the figure at which a state is entered, then the one down to which it is kept. */
static const float FRIGHTENED[2] = {0.3f, 0.2f};
static const int CROWDED[2] = {4, 2};
static const float SHADING_FILL[2] = {1.2f, 0.9f}; /* agents to a cell of the view */

enum {
    FEWEST_SHADED = 2500,
    MOST_AGENTS_NUDGED = 50000, /* with more, one hidden by a wall is not missed */
    NUDGES = 2
};

/* The agents in one cell, summed. */
struct Bin {
    int count, penned;
    uint32_t eldest; /* the lowest id, which speaks for the cell */
    Vec2 heading;    /* summed, like the next two */
    float speed, fright;
    uint16_t dots[BRAILLE_ROWS][BRAILLE_COLUMNS];
};

static bool is_wall(const Canvas *solids, Spot spot) {
    return solids->cells[spot.row * solids->width + spot.column].ink == INK_WALL;
}

static Vec2 out_of_wall(const Canvas *solids, const Camera *camera, const Flock *flock,
                        Vec2 position) {
    const Vec2 at = camera_project(camera, position);
    Contact contact;
    if (!ground_nearest(flock_ground(flock), position, 2 / camera->scale.y, &contact)) return at;
    const Vec2 away = glyph_step(contact.away);
    for (int cells = 1; cells <= NUDGES; cells++) {
        const Vec2 moved = vec2_add_scaled(at, away, (float)cells);
        Spot spot;
        if (plot_find(camera->box, moved, &spot) && !is_wall(solids, spot)) return moved;
    }
    return at;
}

/* Returns the bin that it went in. */
static Bin *add_agent(FlockLayer *layer, const Agents *agents, int i, Vec2 at) {
    const int dot_column = (int)(at.x * BRAILLE_COLUMNS), dot_row = (int)(at.y * BRAILLE_ROWS);
    const Box box = layer->box;
    Bin *bin = &layer->bins[(dot_row / BRAILLE_ROWS - box.top) * box.width +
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

static void count_agents(FlockLayer *layer, const Canvas *solids, const Camera *camera,
                         const Flock *flock) {
    const Agents *agents = flock_agents(flock);
    const float *fright = flock_field(flock, "fright"), *penned = flock_field(flock, "penned");
    const bool nudging =
        agents->count <= MOST_AGENTS_NUDGED && !ground_is_empty(flock_ground(flock));
    for (int i = 0; i < agents->count; i++) {
        const Vec2 position = agents_position(agents, i);
        Vec2 at = camera_project(camera, position);
        Spot spot;
        if (!plot_find(camera->box, at, &spot)) continue;
        if (nudging && is_wall(solids, spot)) at = out_of_wall(solids, camera, flock, position);
        Bin *bin = add_agent(layer, agents, i, at);
        if (fright) bin->fright += fright[i];
        if (penned) bin->penned += penned[i] != 0;
    }
}

static Shown next_shown(Shown before, const Bin *bin, Vec2 bearing, float top_speed) {
    const float count = (float)bin->count;
    const float heat = clamp_float(bin->speed / count / top_speed * INK_HEATS, 0, INK_HEATS - 0.5f);
    const float agreement = vec2_dot(bearing, glyph_direction(before.octant));
    const bool turned = !before.known || agreement < KEEP_HEADING * vec2_length(bearing);
    const bool warmed = !before.known || fabsf(heat - ((float)before.heat + 0.5f)) > KEEP_HEAT;
    return (Shown){.known = true,
                   .crowded = bin->count >= CROWDED[before.crowded],
                   .frightened = bin->fright / count > FRIGHTENED[before.frightened],
                   .octant = turned ? (uint8_t)glyph_octant(bearing) : before.octant,
                   .heat = warmed ? (uint8_t)heat : before.heat};
}

static bool is_penned(const Bin *bin) {
    return bin->penned == bin->count;
}

/* Five steps round the wheel keep those that are next in number far apart in colour. */
Ink identity_ink(Palette palette, uint32_t id, int kinds) {
    const uint32_t number = palette == PALETTE_FLOCK ? id % (uint32_t)kinds : id;
    return (Ink)(INK_HUE + (4 + number * 5) % INK_HUES);
}

static Ink choose_ink(const Bin *bin, Shown shown, LayerStyle style) {
    if (style.dimmed) return INK_FAINT;
    switch (style.palette) {
    case PALETTE_HEADING: return (Ink)(INK_HUE + shown.octant);
    case PALETTE_SPEED: return (Ink)(INK_HEAT + shown.heat);
    case PALETTE_FLOCK:
    case PALETTE_AGENT: return identity_ink(style.palette, bin->eldest, style.kinds);
    default: break;
    }
    if (is_penned(bin)) return INK_PENNED;
    return shown.frightened ? INK_FRIGHTENED : shown.crowded ? INK_CROWDED : INK_PLAIN;
}

/* Any agent lights its dot while they are few. In a crowd it is an ordered dither. */
static uint32_t dotted(const Bin *bin, float full_tone) {
    static const float order[BRAILLE_ROWS][BRAILLE_COLUMNS] = {{0, 4}, {6, 2}, {1, 5}, {7, 3}};
    const float step = full_tone / 64;
    uint32_t dots = 0;
    for (int row = 0; row < BRAILLE_ROWS; row++)
        for (int column = 0; column < BRAILLE_COLUMNS; column++)
            if ((float)bin->dots[row][column] > (order[row][column] + 0.25f) * step)
                dots |= glyph_braille_dot(column, row);
    return dots ? BRAILLE_BLANK | dots : ' ';
}

static uint32_t shaded(const Bin *bin, float full_tone, bool unicode) {
    static const uint16_t ramps[2][10] = {u" .:-=+*#%", u" ·:░░▒▒▓█"};
    const float tone = powf((float)bin->count / full_tone, 0.75f);
    return ramps[unicode][(int)clamp_float(tone * 8 + 0.7f, 0, 8)];
}

static uint32_t choose_glyph(const FlockLayer *layer, const Bin *bin, Shown shown, LayerStyle style,
                             bool unicode) {
    if (style.dots) return dotted(bin, layer->full_tone);
    if (layer->shading) return shaded(bin, layer->full_tone, unicode);
    if (is_penned(bin)) return shown.crowded ? 'O' : 'o';
    return glyph_arrow(shown.octant);
}

/* Like a camera's exposure: the typical agent's cell is a middle tone, and an even sky a pale one.
 */
static void set_exposure(FlockLayer *layer) {
    const int cells = layer->box.width * layer->box.height;
    int seen = 0;
    double squares = 0;
    for (const Bin *bin = layer->bins; bin < layer->bins + cells; bin++) {
        seen += bin->count;
        squares += (double)bin->count * bin->count;
    }
    const float crowding = (float)(squares / max_int(1, seen)); /* in the typical agent's cell */
    const float fill = (float)seen / (float)max_int(1, cells);
    const float wanted = fmaxf(1.8f * crowding, 5 * fill);
    const bool jump = !(wanted < 2 * layer->full_tone && layer->full_tone < 2 * wanted);
    layer->full_tone += (wanted - layer->full_tone) * (jump ? 1 : TONE_EASING);
    layer->shading = seen >= FEWEST_SHADED && fill > SHADING_FILL[layer->shading];
}

static bool clear(FlockLayer *layer, Box box) {
    const size_t cells = (size_t)box.width * (size_t)box.height + 1;
    if (cells != layer->capacity) {
        flock_layer_free(layer);
        layer->bins = malloc(cells * sizeof *layer->bins);
        layer->by_cell = calloc(cells, sizeof *layer->by_cell);
        layer->capacity = layer->bins && layer->by_cell ? cells : 0;
    }
    layer->box = layer->capacity ? box : (Box){0};
    if (layer->capacity) memset(layer->bins, 0, cells * sizeof *layer->bins);
    return layer->capacity > 0;
}

bool flock_layer_update(FlockLayer *layer, const Canvas *solids, const Camera *camera,
                        const Flock *flock) {
    if (!clear(layer, camera->box)) return false;
    count_agents(layer, solids, camera, flock);
    set_exposure(layer);
    const float top_speed = flock_top_speed(flock);
    for (int i = 0; i < layer->box.width * layer->box.height; i++) {
        const Bin *bin = &layer->bins[i];
        Shown *shown = &layer->by_cell[i],
              *carried = &layer->by_agent[bin->eldest % REMEMBERED_AGENTS];
        if (bin->count == 0)
            shown->known = false;
        else
            *carried = *shown = next_shown(shown->known ? *shown : *carried, bin,
                                           camera_bearing(camera, bin->heading), top_speed);
    }
    return true;
}

void flock_layer_draw(const FlockLayer *layer, Canvas *canvas, LayerStyle style) {
    const Box box = layer->box;
    for (int i = 0; i < box.width * box.height; i++) {
        const Bin *bin = &layer->bins[i];
        if (bin->count == 0) continue;
        const Shown shown = layer->by_cell[i];
        const uint32_t glyph = choose_glyph(layer, bin, shown, style, canvas->unicode);
        if (glyph != ' ')
            canvas_put(canvas, box.left + i % box.width, box.top + i / box.width,
                       cell_of(glyph, choose_ink(bin, shown, style), URGENCY_DETAIL));
    }
}

void flock_layer_forget(FlockLayer *layer) {
    if (layer->capacity) memset(layer->by_cell, 0, sizeof *layer->by_cell * layer->capacity);
    memset(layer->by_agent, 0, sizeof layer->by_agent);
}

void flock_layer_free(FlockLayer *layer) {
    free(layer->bins);
    free(layer->by_cell);
}
