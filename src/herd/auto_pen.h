/* The automatic dog for GOAL_PEN. It knows what a player can see, and it only ever proposes a move.
 */
#ifndef HERD_AUTO_PEN_H
#define HERD_AUTO_PEN_H

#include "navigator.h"

typedef struct AutoPen AutoPen;

/* The navigator must outlive it. */
AutoPen *auto_pen_create(Navigator *nav, Error *error);
void auto_pen_destroy(AutoPen *dog);

/* Drops its plan, which is no good once somebody else has moved the dog. */
void auto_pen_forget(AutoPen *dog);

/* The move for this step. */
Vec2 auto_pen_move(AutoPen *dog);

#endif
