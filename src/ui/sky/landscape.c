#include "landscape.h"

#include "drover/base/random.h"
#include "drover/canvas/plot.h"
#include "sky_colors.h"

/* Places are measured in heights of the picture: round the horizon, and up from the foot. */
#define PANORAMA 8.0f /* all the way round */
#define LAND_HEIGHT 0.15f
#define SUN_PLACE (-PANORAMA / 4 + 0.42f)
#define SUN_HEIGHT 0.1f
#define SUN_RADIUS 0.062f
#define GLOW_WIDTH 0.9f
#define GLOW_STRENGTH 0.2f /* as a share of the bands */
#define STARRY_BANDS 8

enum { EIGHTHS = 8, CELLS_A_STAR = 50 };

float landscape_rows(int rows) {
    return LAND_HEIGHT * (float)rows;
}

static float random_at(int place, int salt) {
    Random random = {(uint64_t)(uint32_t)place << 32 | (uint32_t)salt};
    return random_unit(&random);
}

/* From 0 to 1, with so many bumps round the horizon. */
static float smooth_noise(float place, int bumps) {
    const float along = (place / PANORAMA + 2) * (float)bumps, part = along - floorf(along);
    const float from = random_at((int)along % bumps, bumps),
                to = random_at(((int)along + 1) % bumps, bumps);
    return from + (to - from) * part * part * (3 - 2 * part);
}

/* They dip to let the sun show. */
static float hill_height(float place) {
    const float from_sun = remainderf(place - SUN_PLACE, PANORAMA) / 0.3f;
    const float height = 0.55f + 0.45f * smooth_noise(place, 19) + 0.14f * smooth_noise(place, 61);
    return LAND_HEIGHT * (0.62f + (height - 0.62f) * (1 - expf(-from_sun * from_sun)));
}

static float tree_height(float place) {
    const float wooded = clamp_float(4 * smooth_noise(place, 29) - 1.6f, 0, 1);
    const float crowns = 0.16f + 0.22f * smooth_noise(place, 173) + 0.1f * smooth_noise(place, 431);
    return LAND_HEIGHT * (0.1f + 0.1f * smooth_noise(place, 13) + 0.75f * wooded * crowns);
}

typedef struct {
    Canvas *canvas;
    Box box;
    int column;
    int serial;  /* the column's number round the horizon */
    float place; /* likewise, in heights */
} Slice;

static uint32_t block_of(const Canvas *canvas, int eighths) {
    return canvas->unicode ? (uint32_t)u"▁▂▃▄▅▆▇"[eighths - 1] : ' ';
}

static void draw_sky(const Slice *slice) {
    const float rows = (float)slice->box.height;
    const float from_sun = remainderf(slice->place - SUN_PLACE, PANORAMA);
    const float glow = GLOW_STRENGTH * expf(-from_sun * from_sun / (GLOW_WIDTH * GLOW_WIDTH));
    for (int row = 0; row < slice->box.height; row++) {
        const float down = ((float)row + 0.5f) / rows / (1 - LAND_HEIGHT / 2);
        const int band =
            clamp_int((int)(SKY_BANDS * down * (1 - GLOW_STRENGTH + glow)), 0, SKY_BANDS - 1);
        const bool star =
            random_at(slice->serial, row) * CELLS_A_STAR < 1 - (float)band / STARRY_BANDS;
        const Cell cell = star ? cell_of('.', (Ink)SKY_STAR, URGENCY_DETAIL)
                               : cell_of(' ', (Ink)SKY_BIRD, URGENCY_DETAIL);
        canvas_put(slice->canvas, slice->column, slice->box.top + row,
                   cell_on(cell, (Ink)(SKY_CLEAR + band)));
    }
}

/* Fills the slice up to a height. A cell has only two colours, so the one in which it ends keeps
 * whichever of its own shows more above that. */
static void fill_to(const Slice *slice, float height, Ink role) {
    const int foot = slice->box.top + slice->box.height - 1;
    const int unit = slice->canvas->unicode ? 1 : EIGHTHS;
    const int eighths = (int)(height * (float)(slice->box.height * EIGHTHS)) / unit * unit;
    const int whole = eighths / EIGHTHS, part = eighths % EIGHTHS;
    for (int i = 0; i < whole; i++)
        canvas_put(slice->canvas, slice->column, foot - i,
                   cell_on(cell_of(' ', (Ink)SKY_BIRD, URGENCY_DETAIL), role));
    if (part == 0) return;
    const Cell behind = canvas_get(slice->canvas, slice->column, foot - whole);
    const int covered =
        behind.glyph >= u'▁' && behind.glyph <= u'▇' ? (int)behind.glyph - u'▁' + 1 : 0;
    const Ink paper = (Ink)(2 * covered > EIGHTHS + part ? behind.ink : behind.paper);
    canvas_put(slice->canvas, slice->column, foot - whole,
               cell_on(cell_of(block_of(slice->canvas, part), role, URGENCY_DETAIL), paper));
}

static void draw_painted(const Slice *slice) {
    draw_sky(slice);
    const float from_sun = remainderf(slice->place - SUN_PLACE, PANORAMA);
    if (fabsf(from_sun) < SUN_RADIUS)
        fill_to(slice, SUN_HEIGHT + sqrtf(SUN_RADIUS * SUN_RADIUS - from_sun * from_sun),
                (Ink)SKY_SUN);
    fill_to(slice, hill_height(slice->place), (Ink)SKY_HILLS);
    fill_to(slice, tree_height(slice->place), (Ink)SKY_TREES);
}

static void draw_outline(const Slice *slice) {
    const Box box = slice->box;
    const float rows = (float)box.height, foot = (float)(box.top + box.height);
    const float hills = foot - rows * hill_height(slice->place);
    const int trees = (int)(rows * tree_height(slice->place) * EIGHTHS) + 1;
    const uint32_t glyph = (uint32_t) "'-._"[(int)(4 * (hills - floorf(hills)))];
    for (int half = 0; half < BRAILLE_COLUMNS; half++)
        plot_point(slice->canvas, box, vec2((float)slice->column + 0.5f * (float)half, hills),
                   glyph, INK_FAINT);
    for (int i = 0; i * EIGHTHS < trees; i++) {
        const uint32_t block = (uint32_t)u"▁▂▃▄▅▆▇█"[min_int(trees - i * EIGHTHS, EIGHTHS) - 1];
        canvas_put(slice->canvas, slice->column, box.top + box.height - 1 - i,
                   cell_of(block, INK_FAINT, URGENCY_DETAIL));
    }
}

void landscape_draw(Canvas *canvas, Box box, float bearing, bool painted) {
    const float columns_a_height = (float)box.height * CELL_ASPECT;
    const int first =
        (int)lroundf(bearing / (2 * PI) * PANORAMA * columns_a_height) - box.width / 2;
    for (int i = 0; i < box.width && box.height > 0; i++) {
        const Slice slice = {canvas, box, box.left + i, first + i,
                             remainderf((float)(first + i) / columns_a_height, PANORAMA)};
        (painted ? draw_painted : draw_outline)(&slice);
    }
}
