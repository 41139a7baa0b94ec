#include "drover/canvas/sprite.h"

#include "drover/base/embedded.h"
#include "drover/canvas/plot.h"

Sprite sprite_find(const char *file, const char *name) {
    char heading[64];
    snprintf(heading, sizeof heading, "\n= %s\n", name);
    const char *text = embedded_text(file, "txt"), *found = text ? strstr(text, heading) : NULL;
    if (!found) return (Sprite){0};
    Sprite sprite = {.text = found + strlen(heading)};
    sprite.width = (int)strcspn(sprite.text, "\n");
    int rows = 0;
    for (const char *row = sprite.text; (int)strcspn(row, "\n") == sprite.width && *row;
         row += sprite.width + 1, rows++) {
        const char *mark = memchr(row, SPRITE_MARK, (size_t)sprite.width);
        if (mark) sprite.mark = (Spot){(int)(mark - row), rows / 2};
    }
    sprite.height = rows / 2;
    return sprite;
}

static bool is_written(unsigned char character) {
    return character != '.' && !((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

static uint32_t glyph_of(unsigned char character, const SpriteStyle *style) {
    static const char pairs[] = "/\\()<>[]{}`'";
    if (character == SPRITE_MARK) return style->mark;
    const char *found = style->mirrored ? strchr(pairs, character) : NULL;
    return found && character != '\'' ? (uint32_t)pairs[(found - pairs) ^ 1] : character;
}

void sprite_draw(Canvas *canvas, Box clip, Sprite sprite, Spot corner, const SpriteStyle *style) {
    for (int y = 0; y < sprite.height; y++)
        for (int x = 0; x < sprite.width; x++) {
            const Spot spot = {corner.column + (style->mirrored ? sprite.width - 1 - x : x),
                               corner.row + y};
            if (!box_contains(clip, spot.column, spot.row)) continue;
            const unsigned char upper = sprite.text[2 * y * (sprite.width + 1) + x] & 0x7f,
                                lower = sprite.text[(2 * y + 1) * (sprite.width + 1) + x] & 0x7f;
            const unsigned char written = is_written(upper) ? upper : is_written(lower) ? lower : 0;
            if (!written) {
                plot_halves(canvas, spot, style->inks[upper], style->inks[lower], style->urgency);
                continue;
            }
            const Cell cell =
                cell_of(glyph_of(written, style), style->inks[written], style->urgency);
            canvas_mark(canvas, spot.column, spot.row,
                        cell_on(cell, style->inks[written == upper ? lower : upper]));
        }
}
