#include "drover/canvas/glyphs.h"

#define TAN_EIGHTH_OF_PI 0.41421356f
#define ROOT_HALF 0.70710678f

int glyph_octant(Vec2 direction) {
    const float across = fabsf(direction.x), down = fabsf(direction.y);
    if (down <= across * TAN_EIGHTH_OF_PI) return direction.x < 0 ? 4 : 0;
    if (across <= down * TAN_EIGHTH_OF_PI) return direction.y < 0 ? 6 : 2;
    if (direction.y > 0) return direction.x < 0 ? 3 : 1;
    return direction.x < 0 ? 5 : 7;
}

Vec2 glyph_direction(int octant) {
    static const float cosine[OCTANTS] = {1,  ROOT_HALF,  0, -ROOT_HALF,
                                          -1, -ROOT_HALF, 0, ROOT_HALF};
    return vec2(cosine[octant], cosine[(octant + 6) % OCTANTS]);
}

Vec2 glyph_step(Vec2 direction) {
    const Vec2 unit = glyph_direction(glyph_octant(direction));
    return vec2(roundf(unit.x), roundf(unit.y));
}

uint32_t glyph_arrow(int octant) {
    return u"→↘↓↙←↖↑↗"[octant];
}

uint32_t glyph_braille_dot(int column, int row) {
    static const uint8_t bits[BRAILLE_ROWS][BRAILLE_COLUMNS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    return bits[row][column];
}

uint32_t glyph_in_ascii(uint32_t glyph) {
    /* Each diagonal leans the right way; the two that go left are short, and sit at the head end.
     */
    static const uint16_t fancy[] = u"→↘↓↙←↖↑↗"
                                    u"─│━╱╲"
                                    u"┌┐└┘╭╮╰╯├┤┬┴┼"
                                    u"█▓▒░▀■"
                                    u"▁▂▃▄▅▆▇"
                                    u"·•●○◆°…×▸▴▾◂";
    static const char plain[] = ">\\v,<`^/"
                                "-|=/\\"
                                "+++++++++++++"
                                "##%:##"
                                "_..--=="
                                ".*Oo* ~x>^v<";
    _Static_assert(LENGTH(fancy) == LENGTH(plain), "every fancy glyph has a plain one");

    if (glyph < 0x7f) return glyph;
    for (int i = 0; fancy[i]; i++)
        if (fancy[i] == glyph) return (uint32_t)plain[i];
    return (glyph & ~0xffu) == BRAILLE_BLANK ? '.' : '?';
}

bool glyph_is_narrow(uint32_t glyph) {
    const bool latin = (glyph >= ' ' && glyph < 0x7f) || (glyph > 0xad && glyph < 0x250);
    const bool greek_or_cyrillic = glyph >= 0x390 && glyph < 0x480;
    const bool drawing = glyph >= 0x2500 && glyph < 0x25f0;
    return latin || greek_or_cyrillic || drawing || (glyph > 0x7f && glyph_in_ascii(glyph) != '?');
}
