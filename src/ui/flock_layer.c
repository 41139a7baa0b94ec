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

enum { FEWEST_SHADED = 2500 };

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

static Ink choose_ink(const Bin *bin, Shown shown, LayerStyle look, int kinds) {
    if (look.dimmed) return INK_FAINT;
    switch (look.palette) {
    case PALETTE_HEADING: return (Ink)(INK_HUE + shown.octant);
    case PALETTE_SPEED: return (Ink)(INK_HEAT + shown.heat);
    case PALETTE_FLOCK:
    case PALETTE_AGENT: return identity_ink(look.palette, bin->eldest, kinds);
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

static uint32_t choose_glyph(const FlockLayer *layer, const Bin *bin, Shown shown, LayerStyle look,
                             bool unicode) {
    if (look.dots) return dotted(bin, layer->full_tone);
    if (layer->shading) return shaded(bin, layer->full_tone, unicode);
    if (is_penned(bin)) return shown.crowded ? 'O' : 'o';
    return glyph_arrow(shown.octant);
}

/* Like a camera's exposure: the typical agent's cell is a middle tone, and an even sky a pale one.
 */
static void set_exposure(FlockLayer *layer) {
    const Tally *tally = &layer->tally;
    const float fill = (float)tally->seen / (float)max_int(1, tally->box.width * tally->box.height);
    const float wanted = fmaxf(1.8f * tally->crowding, 5 * fill);
    const bool jump = !(wanted < 2 * layer->full_tone && layer->full_tone < 2 * wanted);
    layer->full_tone += (wanted - layer->full_tone) * (jump ? 1 : TONE_EASING);
    layer->shading = tally->seen >= FEWEST_SHADED && fill > SHADING_FILL[layer->shading];
}

static bool make_room(FlockLayer *layer) {
    if (layer->capacity == layer->tally.capacity) return true;
    free(layer->by_cell);
    layer->by_cell = calloc((size_t)layer->tally.capacity, sizeof *layer->by_cell);
    layer->capacity = layer->by_cell ? layer->tally.capacity : 0;
    return layer->by_cell != NULL;
}

bool flock_layer_draw(FlockLayer *layer, Canvas *canvas, const View *view, const Flock *flock,
                      LayerStyle look) {
    if (!tally_count(&layer->tally, canvas, view, flock) || !make_room(layer)) return false;
    set_exposure(layer);
    const Box box = view->box;
    const float top_speed = flock_top_speed(flock);
    for (int i = 0; i < box.width * box.height; i++) {
        const Bin *bin = &layer->tally.bins[i];
        Shown *shown = &layer->by_cell[i],
              *carried = &layer->by_agent[bin->eldest % REMEMBERED_AGENTS];
        if (bin->count == 0) {
            shown->known = false;
            continue;
        }
        *carried = *shown = next_shown(shown->known ? *shown : *carried, bin,
                                       view_bearing(view, bin->heading), top_speed);
        const int column = box.left + i % box.width, row = box.top + i / box.width;
        const uint32_t glyph = choose_glyph(layer, bin, *shown, look, canvas->unicode);
        if (glyph == ' ' || canvas_get(canvas, column, row).ink == INK_WALL) continue;
        canvas_put(
            canvas, column, row,
            cell_of(glyph, choose_ink(bin, *shown, look, flock_kinds(flock)), URGENCY_DETAIL));
    }
    return true;
}

void flock_layer_forget(FlockLayer *layer) {
    if (layer->by_cell) memset(layer->by_cell, 0, sizeof *layer->by_cell * (size_t)layer->capacity);
    memset(layer->by_agent, 0, sizeof layer->by_agent);
}

void flock_layer_free(FlockLayer *layer) {
    tally_free(&layer->tally);
    free(layer->by_cell);
}
