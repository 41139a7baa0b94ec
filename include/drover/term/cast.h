/* Recordings in asciicast v2. Each frame is written whole, so an interrupted file still plays. */
#ifndef DROVER_TERM_CAST_H
#define DROVER_TERM_CAST_H

#include "drover/canvas/canvas.h"

typedef struct Cast Cast;

/* Needs no terminal. The path must outlive the cast. */
Cast *cast_open(const char *path, int width, int height, ColorDepth depth, Error *error);

/* Records what has changed since the last frame, its size included. */
bool cast_frame(Cast *cast, const Canvas *canvas, double seconds, Error *error);

/* Holds the last picture until `seconds`, leaves the cursor on a line below it, and frees the cast,
 * which may be NULL. A failed write that has been reported is not reported again. */
bool cast_close(Cast *cast, double seconds, Error *error);

/* Ends the file in the same way, from any thread, when the program is about to end by a signal. */
void cast_interrupt(Cast *cast, double seconds);

#endif
