/* What the engine's screens tell the player to do. */
#ifndef DROVER_UI_ADVICE_H
#define DROVER_UI_ADVICE_H

#include "drover/canvas/widgets.h"
#include "drover/engine/engine.h"

typedef struct {
    Ink ink;
    Label whole, brief; /* for 78 columns and for 38 */
} Advice;

/* What to press if the engine is not running; or "". */
const char *advice_on_starting(const Engine *engine);

/* The one thing that matters most at this moment. It counts key presses only in training. After
 * that it leaves the load to the track, if that is on view, and so may be empty. */
Advice advice_now(const Engine *engine, bool is_training, bool has_track);

/* What is particular to this engine. For engine 5 that is how to answer the load. */
Label advice_lesson(const Engine *engine);

#endif
