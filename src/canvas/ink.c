#include "drover/canvas/ink.h"

/* Of the eight basic colours, blue vanishes on black and yellow on white, so neither is used. */
enum { NONE = COLOR_DEFAULT, RED = 1, GREEN = 2, MAGENTA = 5, CYAN = 6 };

typedef enum { REGULAR, BOLD, REVERSE, UNDERLINE } Weight;

typedef struct {
    int16_t of_256, of_8;
    Weight in_color, without_color;
} InkRow;

static const InkRow inks[INK_COUNT] = {
    [INK_PLAIN] = {NONE, NONE, REGULAR, REGULAR},
    [INK_STRONG] = {NONE, NONE, BOLD, BOLD},
    [INK_FAINT] = {244, NONE, REGULAR, REGULAR},
    [INK_KEY] = {32, CYAN, BOLD, BOLD},
    [INK_CHOSEN] = {NONE, NONE, REVERSE, REVERSE},
    [INK_GOOD] = {71, GREEN, BOLD, BOLD},
    [INK_WARNING] = {172, MAGENTA, BOLD, BOLD},
    [INK_DANGER] = {196, RED, BOLD, REVERSE},
    [INK_COLD] = {33, CYAN, REGULAR, REGULAR},
    [INK_WALL] = {137, NONE, REGULAR, REGULAR},
    [INK_DOG] = {33, CYAN, BOLD, REVERSE},
    [INK_CROWDED] = {NONE, NONE, BOLD, BOLD},
    [INK_FRIGHTENED] = {202, RED, BOLD, UNDERLINE},
    [INK_PENNED] = {71, GREEN, REGULAR, REGULAR},
    [INK_HUE] = {167, RED, REGULAR, REGULAR},
    {172, RED, REGULAR, REGULAR},
    {142, GREEN, REGULAR, REGULAR},
    {71, GREEN, REGULAR, REGULAR},
    {37, CYAN, REGULAR, REGULAR},
    {33, CYAN, REGULAR, REGULAR},
    {99, MAGENTA, REGULAR, REGULAR},
    {169, MAGENTA, REGULAR, REGULAR},
    [INK_HEAT] = {62, CYAN, REGULAR, REGULAR},
    {33, CYAN, REGULAR, REGULAR},
    {37, GREEN, REGULAR, REGULAR},
    {71, GREEN, REGULAR, REGULAR},
    {172, MAGENTA, REGULAR, BOLD},
    {202, RED, REGULAR, BOLD},
};

Style ink_style(Ink ink, ColorDepth depth) {
    const InkRow *row = &inks[ink];
    const Weight weight = depth == COLORS_NONE ? row->without_color : row->in_color;
    Style style = {NONE, NONE, weight == BOLD, weight == REVERSE, weight == UNDERLINE};
    if (depth == COLORS_8) style.color = row->of_8;
    if (depth == COLORS_256) style.color = row->of_256;
    return style;
}
