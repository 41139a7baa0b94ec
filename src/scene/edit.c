#include "drover/scene/edit.h"

#include <string.h>

#include "shapes.h"

/* The shapes of one kind. The pen and the dog are arrays with room for one. */
typedef struct {
    void *items;
    size_t size;
    int count;
} Array;

static Array array_of(Shapes *shapes, ShapeKind kind) {
    switch (kind) {
    case SHAPE_PEN: return (Array){&shapes->pen, sizeof(Pen), shapes->has_pen};
    case SHAPE_DOG: return (Array){&shapes->dog, sizeof(Vec2), shapes->has_dog};
    case SHAPE_POST: return (Array){shapes->posts, sizeof(Post), shapes->post_count};
    case SHAPE_WALL: return (Array){shapes->walls, sizeof(Wall), shapes->wall_count};
    default: return (Array){shapes->waypoints, sizeof(Vec2), shapes->waypoint_count};
    }
}

static void set_count(Shapes *shapes, ShapeKind kind, int count) {
    switch (kind) {
    case SHAPE_PEN: shapes->has_pen = count > 0; break;
    case SHAPE_DOG: shapes->has_dog = count > 0; break;
    case SHAPE_POST: shapes->post_count = count; break;
    case SHAPE_WALL: shapes->wall_count = count; break;
    default: shapes->waypoint_count = count; break;
    }
}

static char *item(Array array, int index) {
    return (char *)array.items + (size_t)index * array.size;
}

int shapes_count(const Shapes *shapes, ShapeKind kind) {
    Shapes view = *shapes;
    return array_of(&view, kind).count;
}

Shape shapes_get(const Shapes *shapes, ShapeKind kind, int index) {
    Shapes view = *shapes;
    const Array array = array_of(&view, kind);
    Shape shape = {.kind = kind, .index = index};
    memcpy(&shape.pen, item(array, index), array.size);
    return shape;
}

static bool check_values(const Shape *shape, Error *error) {
    const Pen *pen = &shape->pen;
    const Wall *wall = &shape->wall;
    ShapeValues values = {shape->point.x, shape->point.y};
    if (shape->kind == SHAPE_POST) values[2] = shape->post.radius;
    if (shape->kind == SHAPE_WALL) values[2] = wall->to.x, values[3] = wall->to.y;
    if (shape->kind == SHAPE_PEN) shape_pen_values(pen, values);
    return shape_check_values(shape->kind, values, error) &&
           (shape->kind != SHAPE_PEN || shape_check_gate(pen, error));
}

static bool check_edit(const Shapes *shapes, const Edit *edit, Error *error) {
    const Shape *shape = &edit->shape;
    const int count = shapes_count(shapes, shape->kind), added = edit->action == EDIT_INSERT;
    if (shape->index < 0 || shape->index >= count + added)
        return error_input(error, "there is no such shape");
    if (shape->kind < SHAPE_POST && count + added > 1)
        return error_input(error, "a field has only one pen and one dog");
    int total = added;
    for (ShapeKind kind = 0; kind < SHAPE_KINDS; kind++) total += shapes_count(shapes, kind);
    if (total > SCENE_SHAPES_MAX)
        return error_input(error, "too many shapes: the limit is %d", SCENE_SHAPES_MAX);
    return edit->action == EDIT_REMOVE || check_values(shape, error);
}

/* The arrays must have room for one more. */
static void apply(Shapes *shapes, const Edit *edit) {
    const Shape *shape = &edit->shape;
    const Array array = array_of(shapes, shape->kind);
    const int old_rest = shape->index + (edit->action != EDIT_INSERT);
    const int new_rest = shape->index + (edit->action != EDIT_REMOVE);
    memmove(item(array, new_rest), item(array, old_rest),
            (size_t)(array.count - old_rest) * array.size);
    if (edit->action != EDIT_REMOVE) memcpy(item(array, shape->index), &shape->pen, array.size);
    set_count(shapes, shape->kind, array.count + new_rest - old_rest);
}

bool scene_edit(Scene *edited, const Scene *scene, const Edit *edit, Error *error) {
    int more[SHAPE_KINDS] = {0};
    more[edit->shape.kind] = 1;
    *edited = *scene;
    if (!check_edit(&scene->shapes, edit, error) || !shapes_reserve(&edited->shapes, more, error))
        return false;
    apply(&edited->shapes, edit);
    if (scene_check_shapes(edited, error)) return true;
    scene_free(edited);
    return false;
}

Edit edit_inverse(const Edit *edit, const Shapes *shapes) {
    if (edit->action == EDIT_INSERT) return (Edit){EDIT_REMOVE, edit->shape};
    return (Edit){edit->action == EDIT_REMOVE ? EDIT_INSERT : EDIT_REPLACE,
                  shapes_get(shapes, edit->shape.kind, edit->shape.index)};
}
