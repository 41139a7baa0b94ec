/* Sends pictures to the terminal within what the link allows, in writes that never block. */
#ifndef DROVER_TERM_SENDER_H
#define DROVER_TERM_SENDER_H

#include "link.h"
#include "renderer.h"

typedef struct {
    Renderer *renderer;
    Link link;
    bool ansi;

    const char *unsent; /* what the kernel has yet to take of the last frame */
    int unsent_length;

    Canvas picture;    /* the one that is part sent, */
    bool under_way;    /* if there is one */
    int picture_bytes; /* sent of it so far */
} Sender;

/* Starts again on a screen that has just been taken, and times a query on the empty link. These
 * fail if the terminal has gone. */
bool sender_start(Sender *sender, Error *error);
bool sender_flush(Sender *sender, Error *error);

/* As terminal_admits_frame and terminal_show. */
bool sender_admits_frame(Sender *sender, double interval);
bool sender_show(Sender *sender, const Picture *picture, Delivery *delivery, Error *error);

void sender_free(Sender *sender);

#endif
