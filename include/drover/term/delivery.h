/* What is asked of the link to the terminal, and what it says in return. */
#ifndef DROVER_TERM_DELIVERY_H
#define DROVER_TERM_DELIVERY_H

#include "drover/canvas/canvas.h"

typedef struct {
    const Canvas *canvas;
    bool restyled;      /* so an older picture that is part sent is not worth finishing */
    double least_bytes; /* padding makes up the rest, if the link has room */
} Picture;

typedef struct {
    bool whole;   /* a picture is now complete, */
    bool current; /* and it is this one */
    int bytes, padding;
} Delivery;

/* A limit on the output, besides what the link is measured to carry. */
typedef struct {
    double rate;   /* bytes a second, or INFINITY */
    bool cautious; /* nobody chose it: the link cannot be measured */
} Budget;

#endif
