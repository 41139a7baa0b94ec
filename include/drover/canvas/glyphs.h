/* The characters that pictures are made of, and what stands in for them in ASCII. */
#ifndef DROVER_CANVAS_GLYPHS_H
#define DROVER_CANVAS_GLYPHS_H

#include "drover/base/common.h"
#include "drover/base/vec2.h"

enum { OCTANTS = 8, BRAILLE_BLANK = 0x2800, BRAILLE_COLUMNS = 2, BRAILLE_ROWS = 4 };

/* Directions on screen are numbered clockwise from 0, which points right. */
int glyph_octant(Vec2 direction);
Vec2 glyph_direction(int octant);
Vec2 glyph_step(Vec2 direction); /* to the neighbouring cell that way: each part is -1, 0 or 1 */
uint32_t glyph_arrow(int octant);

/* The bit to add to BRAILLE_BLANK for one dot of a cell. */
uint32_t glyph_braille_dot(int column, int row);

/* The nearest look-alike in ASCII. */
uint32_t glyph_in_ascii(uint32_t glyph);

/* Whether every terminal that has the glyph gives it exactly one cell. */
bool glyph_is_narrow(uint32_t glyph);

#endif
