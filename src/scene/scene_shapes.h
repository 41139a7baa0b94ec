/* The lines of a scene file that draw on the field. */
#ifndef DROVER_SCENE_SCENE_SHAPES_H
#define DROVER_SCENE_SCENE_SHAPES_H

#include "drover/scene/scene.h"

/* A field has at most one of each kind before SHAPE_POST. */
typedef enum {
    SHAPE_PEN,
    SHAPE_DOG,
    SHAPE_POST,
    SHAPE_WALL,
    SHAPE_WAYPOINT,
    SHAPE_KINDS
} ShapeKind;

bool shape_find(const char *name, ShapeKind *kind);

/* Makes room in empty `shapes` for so many of each kind. */
bool shapes_reserve(Shapes *shapes, const int counts[SHAPE_KINDS], Error *error);

/* Reads a line's value, checks it against the scene's field, and adds it to the scene. `area` is
 * how much ground the shape takes. */
bool shape_add(Scene *scene, ShapeKind kind, char *value, float *area, Error *error);

bool shapes_leave_free_ground(const Scene *scene, Error *error);
void shapes_print(const Shapes *shapes, FILE *out);

#endif
