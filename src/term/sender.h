/* Sends pictures to the terminal, a frame at a time, in writes that never block. */
#ifndef DROVER_TERM_SENDER_H
#define DROVER_TERM_SENDER_H

#include "drover/link/link.h"
#include "renderer.h"

typedef struct {
    Renderer *renderer;
    Pacer *pacer;
    bool ansi;
    ColorDepth depth; /* of the terminal */

    char *frame;      /* the last one, */
    int length, sent; /* and how much of it the kernel has taken */

    Canvas picture;    /* the one that is part sent, */
    bool under_way;    /* if there is one */
    Theme theme;       /* its colours, or one that keeps fading would never be finished */
    int picture_bytes; /* sent of it so far */
} Sender;

/* Starts again on a screen that has just been taken, and times a query on the empty link. It fails
 * for lack of memory. */
bool sender_start(Sender *sender);

/* Writes what the kernel will take of the last frame. False if the terminal has gone. */
bool sender_flush(Sender *sender);

/* As terminal_draw. */
bool sender_draw(Sender *sender, const Canvas *canvas, FramePlan plan, Delivery *delivery,
                 Error *error);

void sender_free(Sender *sender);

#endif
