/* Changing a scene's shapes one at a time. */
#ifndef DROVER_SCENE_EDIT_H
#define DROVER_SCENE_EDIT_H

#include "drover/scene/scene.h"

typedef struct {
    ShapeKind kind;
    int index; /* among those of its kind; 0 for the pen and the dog */
    union {
        Pen pen;
        Post post;
        Wall wall;
        Vec2 point; /* a waypoint, or the dog's start */
    };
} Shape;

typedef enum { EDIT_INSERT, EDIT_REMOVE, EDIT_REPLACE } EditAction;

typedef struct {
    EditAction action;
    Shape shape;
} Edit;

int shapes_count(const Shapes *shapes, ShapeKind kind);
Shape shapes_get(const Shapes *shapes, ShapeKind kind, int index); /* it must exist */

/* Makes a copy of the scene with the edit. Refuses an edit after which the scene would not load;
 * then there is nothing to free. */
bool scene_edit(Scene *edited, const Scene *scene, const Edit *edit, Error *error);

/* The edit that will undo one that is about to be made to these shapes. */
Edit edit_inverse(const Edit *edit, const Shapes *shapes);

#endif
