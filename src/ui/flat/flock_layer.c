#include "flock_layer.h"

#define BODY_SHARE 0.85f   /* an animal's length, as a share of the spacing that it keeps */
#define MOST_ENLARGED 2.2f /* more, and the animals of a herd lie on top of each other */
#define SHORTEST_BODY 3.2f /* columns; any shorter, and an animal is one cell */

/* With so many cells of the view to each animal, they are drawn larger than life. */
enum {
    CELLS_FOR_WOOL = 4,
    CELLS_FOR_A_FISH = 10,
    CELLS_FOR_A_BODY = 22,
    CELLS_FOR_A_PILING_BODY = 88, /* one that is enlarged by more than MOST_ENLARGED */
    CELLS_FOR_A_LARGE_BODY = 400
};

static bool is_penned(const Bin *bin) {
    return bin->penned == bin->count;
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

static uint32_t choose_glyph(const Tally *tally, int index, const FieldStyle *style, bool unicode) {
    const Bin *bin = tally_bin(tally, index);
    const Shown shown = tally->by_cell[index];
    const bool ascii = !unicode || style->detail >= DETAIL_COARSE;
    if (style->dots && !ascii) return dotted(bin, tally->full_tone);
    /* Dots are there to show density, so what stands in for them must too. */
    const bool dense = tally->shading || (style->dots && style->detail >= DETAIL_COARSE);
    if (dense && !(style->painted && style->body == BODY_ANIMAL))
        return shaded(bin, tally->full_tone, !ascii);
    if (is_penned(bin)) return shown.crowded ? 'O' : 'o';
    return ascii ? glyph_in_ascii(glyph_arrow(shown.octant)) : glyph_arrow(shown.octant);
}

static Ink choose_ink(const Bin *bin, Shown shown, const FieldStyle *style) {
    const Ink usual = ROLE(AT_AGENT);
    if (style->dimmed) return INK_FAINT;
    if (style->detail != DETAIL_FULL) return usual;
    switch (style->palette) {
    case PALETTE_HEADING: return ROLE(AT_HUE + shown.octant);
    case PALETTE_SPEED: return ROLE(AT_HEAT + shown.heat);
    case PALETTE_FLOCK:
    case PALETTE_AGENT: return identity_ink(style, bin->eldest);
    default: break;
    }
    if (style->painted) return shown.fright > 0 ? ROLE(AT_SCARED) : usual;
    if (is_penned(bin)) return INK_PENNED;
    return shown.fright > 1 ? INK_FRIGHTENED : shown.crowded ? INK_CROWDED : usual;
}

/* Animals */

static bool is_rich(const FieldStyle *style) {
    return style->painted && !style->dots && !style->dimmed && style->detail == DETAIL_FULL;
}

static bool has_coats(const FieldStyle *style) {
    return is_rich(style) && style->body == BODY_ANIMAL;
}

static Ink coat_of(const Bin *bin, Shown shown, const FieldStyle *style, bool thick) {
    if (style->palette != PALETTE_MOOD) return choose_ink(bin, shown, style);
    return ROLE(AT_WOOL + shown.fright * WOOL_DEPTHS + thick);
}

int flock_layer_cells_each(const Camera *camera, const Flock *flock) {
    return camera->box.width * camera->box.height / max_int(1, flock_agents(flock)->count);
}

float flock_layer_body_length(const Camera *camera, const Flock *flock) {
    const float spacing = flock_rules(flock)->spacing;
    const float real = spacing * BODY_SHARE * camera->scale.x;
    const int cells_each = flock_layer_cells_each(camera, flock);
    const bool would_pile = spacing > 0 && real < SHORTEST_BODY / MOST_ENLARGED;
    const int needed = would_pile ? CELLS_FOR_A_PILING_BODY : CELLS_FOR_A_BODY;
    const float least = cells_each >= CELLS_FOR_A_LARGE_BODY ? 1.5f * SHORTEST_BODY
                        : cells_each >= needed               ? SHORTEST_BODY
                                                             : 0;
    return clamp_float(real, least, (float)camera->box.height / 2);
}

/* Its lengths are in columns, and `middle` is that of its cell. The smallest animal is three cells
 * side by side whichever way it faces, since an ellipse so small has no shape. */
static void draw_body(Canvas *canvas, Box clip, Vec2 middle, Vec2 way, const FieldStyle *style,
                      Ink coat) {
    const float length = style->body_length;
    const Cell cell = cell_of(' ', coat, URGENCY_DETAIL);
    plot_ellipse(canvas, clip, (Ellipse){middle, vec2_scale(way, length / 2), length * 0.33f},
                 cell);
    plot_ellipse(canvas, clip, (Ellipse){middle, {1.5f, 0}, 1}, cell);
}

/* It sits squarely on a half cell, so that a small one is just that. */
static void draw_head(Canvas *canvas, Box clip, Vec2 middle, Vec2 way, float length) {
    const Vec2 neck = vec2_scale(way, length * 0.5f);
    const Vec2 at =
        vec2(middle.x + roundf(neck.x), middle.y + (floorf(neck.y - 0.01f) + 0.5f) / CELL_ASPECT);
    const float radius = fmaxf(length * 0.16f, 0.6f);
    const Cell face = cell_of(' ', ROLE(AT_FACE), URGENCY_DETAIL);
    if (canvas->unicode)
        plot_ellipse(canvas, clip, (Ellipse){at, vec2_scale(way, radius * 1.25f), radius}, face);
    else
        plot_cell(canvas, clip, at, cell_on(face, ROLE(AT_FACE)));
}

/* They lie along their glyphs, so that they do not shimmer. Two depths of wool tell apart the sheep
 * of a bunch. */
static void draw_bodies(const Tally *tally, Canvas *canvas, const FieldStyle *style, bool heads) {
    const Box box = tally->box;
    for (int n = 0; n < tally->occupied_count; n++) {
        const int i = tally->occupied[n];
        const Bin *bin = tally_bin(tally, i);
        const Shown shown = tally->by_cell[i];
        const Vec2 way = glyph_direction(shown.octant);
        const int column = box.left + i % box.width, row = box.top + i / box.width;
        const Vec2 middle = vec2((float)column + 0.5f, (float)row + 0.5f);
        if (heads)
            draw_head(canvas, box, middle, way, style->body_length);
        else
            draw_body(canvas, box, middle, way, style, coat_of(bin, shown, style, bin->eldest % 3));
    }
}

/* Wool thickens with the crowd. In a large flock whose sheep are far smaller than a cell, one alone
 * has none. */
static Cell coated(const Tally *tally, int index, const FieldStyle *style, Cell cell) {
    const float length = style->body_length;
    const Bin *bin = tally_bin(tally, index);
    const Shown shown = tally->by_cell[index];
    const bool small = length < 1.2f && style->cells_each < CELLS_FOR_WOOL;
    if (small && bin->count == 1) return cell;
    const bool thick = length >= SHORTEST_BODY ? bin->eldest % 3
                       : small                 ? shown.crowded
                                               : shown.surrounded;
    return cell_on(cell_of(cell.glyph, ROLE(AT_FACE), URGENCY_DETAIL),
                   coat_of(bin, shown, style, thick));
}

static bool has_fins(const FieldStyle *style) {
    return is_rich(style) && style->body == BODY_FISH && style->cells_each >= CELLS_FOR_A_FISH;
}

/* A fish is ><> or <><, with its arrow for a head unless it swims level. This draws one of those
 * three cells for every fish. */
static void draw_fish(const Tally *tally, Canvas *canvas, const FieldStyle *style,
                      int behind_head) {
    const Box box = tally->box;
    for (int n = 0; n < tally->occupied_count; n++) {
        const int i = tally->occupied[n], octant = tally->by_cell[i].octant;
        const bool rightward = (octant + 2) % OCTANTS < OCTANTS / 2,
                   level = octant % (OCTANTS / 2) == 0;
        const int column = box.left + i % box.width + (rightward ? -behind_head : behind_head);
        const int row = box.top + i / box.width;
        const uint32_t glyph = behind_head == 0 && !level
                                   ? glyph_arrow(octant)
                                   : (rightward ? U"><>" : U"<><")[behind_head];
        const Ink ink = choose_ink(tally_bin(tally, i), tally->by_cell[i], style);
        if (box_contains(box, column, row))
            canvas_mark(canvas, column, row, cell_of(glyph, ink, URGENCY_DETAIL));
    }
}

static Cell cell_for(const Tally *tally, int index, const FieldStyle *style, bool unicode) {
    const Bin *bin = tally_bin(tally, index);
    const Cell cell = cell_of(bin->count ? choose_glyph(tally, index, style, unicode) : ' ',
                              choose_ink(bin, tally->by_cell[index], style), URGENCY_DETAIL);
    return has_coats(style) ? coated(tally, index, style, cell) : cell;
}

bool flock_layer_wants_tones(const Tally *tally, const FieldStyle *style) {
    return style->painted && !has_coats(style) &&
           (style->dots || tally->shading || style->scenery == SCENERY_WATER) &&
           style->detail == DETAIL_FULL && !style->dimmed;
}

void flock_layer_draw(const Tally *tally, Canvas *canvas, const FieldStyle *style) {
    const Box box = tally->box;
    const bool toned = flock_layer_wants_tones(tally, style);
    if (has_coats(style) && style->body_length >= SHORTEST_BODY) {
        draw_bodies(tally, canvas, style, false);
        draw_bodies(tally, canvas, style, true);
    }

    for (int n = 0; n < (toned ? box.width * box.height : tally->occupied_count); n++) {
        const int i = toned ? n : tally->occupied[n];
        const Bin *bin = tally_bin(tally, i);
        /* Under arrows, a shoal has only a faint glow. */
        const int tone = !toned                          ? 0
                         : style->dots || tally->shading ? tally->tones[i]
                                                         : tally->tones[i] > 0;
        if (bin->count == 0 && tone == 0) continue;
        const int column = box.left + i % box.width, row = box.top + i / box.width;
        Cell cell = cell_for(tally, i, style, canvas->unicode);
        if (tone > 0) cell = cell_on(cell, ground_role((row - box.top) * BANDS / box.height, tone));
        if (cell.glyph != ' ' || tone > 0) canvas_mark(canvas, column, row, cell);
    }
    if (!has_fins(style)) return;
    for (int behind_head = 2; behind_head >= 0; behind_head--)
        draw_fish(tally, canvas, style, behind_head);
}

void flock_layer_draw_hemmed_in(const Tally *tally, Canvas *canvas, const FieldStyle *style) {
    const Box box = tally->box;
    for (int n = 0; n < tally->occupied_count; n++) {
        const int i = tally->occupied[n];
        if (tally_bin(tally, i)->hemmed_in)
            canvas_mark(canvas, box.left + i % box.width, box.top + i / box.width,
                        cell_for(tally, i, style, canvas->unicode));
    }
}
