/* The lines of a scene file that draw on the field. */
#ifndef DROVER_SCENE_SHAPES_H
#define DROVER_SCENE_SHAPES_H

#include <stdio.h>

#include "drover/flock/rules.h"
#include "drover/ground/shapes.h"
#include "drover/scene/source.h"

enum { SHAPE_VALUES_MAX = 6 };
typedef float ShapeValues[SHAPE_VALUES_MAX]; /* in the order of a line */

bool shape_find(const char *name, ShapeKind *kind);

/* Copies the arrays into new ones with room for so many more of each kind. The old ones are not
 * freed. On failure there are no shapes. */
bool shapes_reserve(Shapes *shapes, const int more[SHAPE_KINDS], Error *error);
void shapes_free(Shapes *shapes);

typedef struct {
    const Source *source; /* these two are for warnings */
    int number;
    ShapeKind kind;
    char *value;
} ShapeLine;

/* Reads a line's value, checks it against the field, and adds it. `area` is the ground it takes. */
bool shape_add(Shapes *shapes, const Rules *rules, ShapeLine line, float *area, Error *error);

void shape_pen_values(const Pen *pen, ShapeValues values);

/* Whether a line with these values would be read. */
bool shape_check_values(ShapeKind kind, const ShapeValues values, Error *error);
bool shape_check_gate(const Pen *pen, Error *error);

/* Whether shapes that were added to one field still lie on it now that its rules have changed. */
bool shapes_check_places(const Shapes *shapes, const Rules *rules, Error *error);
bool shapes_leave_free_ground(const Shapes *shapes, const Rules *rules, Error *error);
void shapes_print(const Shapes *shapes, FILE *out);

#endif
