/* The curses SCREEN, which shows canvases. Only one may be open, since ncurses resizes the windows
 * of all SCREENs together. It writes to a nameless file, whose bytes the caller passes on, because
 * refresh() would block on a slow link and does not say how much it has sent. */
#ifndef DROVER_TERM_RENDERER_H
#define DROVER_TERM_RENDERER_H

#include <limits.h>
#include <stdio.h>

#include "drover/canvas/canvas.h"

enum { RENDER_EVERYTHING = INT_MAX };

typedef struct Renderer Renderer;

typedef struct {
    const char *bytes; /* the renderer's, until it draws again */
    int length;
    int padding; /* about so many of those change nothing */
    bool whole;  /* no change was left for a later frame */
    Spot cursor; /* where the bytes leave it */
} ScreenUpdate;

/* `entry` names a terminal in terminfo. `keys` is what curses will read, or NULL. */
Renderer *renderer_open(const char *entry, ColorDepth depth, FILE *keys, Error *error);
void renderer_close(Renderer *renderer);

/* No more than was asked for. */
ColorDepth renderer_depth(const Renderer *renderer);

/* The cells that this makes look different are changes like any other, as are those of a theme
 * whose colours have changed. */
void renderer_set_depth(Renderer *renderer, ColorDepth depth);

/* Makes the next update clear the screen and start again, as a canvas of a new size does. */
void renderer_forget(Renderer *renderer);

/* Lengthens whole updates to about so many bytes, by drawing rows again as they are. Unlike bytes
 * that mean nothing, those get through a multiplexer. */
void renderer_pad_to(Renderer *renderer, int length);

/* Stops at about `budget` bytes, except that cells of URGENCY_FIRST always go. It fails, with errno
 * set, only for lack of memory or of room for the file. */
bool renderer_draw(Renderer *renderer, const Canvas *canvas, int budget, ScreenUpdate *update);

#endif
