#include "shapes.h"

#include <stdlib.h>
#include <string.h>

#include "drover/ground/ground.h"
#include "drover/scene/words.h"

#define LENGTH_MIN 1e-6

// clang-format off
#define PLACE(name) {name, PARAM_REAL, STORED_FLOAT, .min = -COORDINATE_MAX, .max = COORDINATE_MAX}
#define SIZE(name) {name, PARAM_REAL, STORED_FLOAT, .min = LENGTH_MIN, .max = COORDINATE_MAX}
// clang-format on

static const char *const sides[] = {"top", "right", "bottom", "left"};

static const struct {
    const char *name, *form;
    int count;
    Param values[SHAPE_VALUES_MAX];
} forms[SHAPE_KINDS] = {
    {"pen",
     "pen = LEFT TOP WIDTH HEIGHT SIDE GATE",
     6,
     {PLACE("the pen's left"),
      PLACE("the pen's top"),
      SIZE("the pen's width"),
      SIZE("the pen's height"),
      {"the gate's side", PARAM_CHOICE, .max = SIDE_LEFT, .choices = sides},
      SIZE("the gate's width")}},
    {"dog", "dog = X Y", 2, {PLACE("x"), PLACE("y")}},
    {"post", "post = X Y RADIUS", 3, {PLACE("x"), PLACE("y"), SIZE("the post's radius")}},
    {"wall", "wall = X1 Y1 X2 Y2", 4, {PLACE("x1"), PLACE("y1"), PLACE("x2"), PLACE("y2")}},
    {"waypoint", "waypoint = X Y", 2, {PLACE("x"), PLACE("y")}},
};

bool shape_find(const char *name, ShapeKind *kind) {
    for (*kind = 0; *kind < SHAPE_KINDS; ++*kind)
        if (strcmp(name, forms[*kind].name) == 0) return true;
    return false;
}

/* Never NULL for an empty array, so that NULL means only that memory ran out. */
static void *duplicate(const void *items, int count, int more, size_t size) {
    void *copy = calloc((size_t)count + (size_t)more + 1, size);
    if (copy && count > 0) memcpy(copy, items, (size_t)count * size);
    return copy;
}

bool shapes_reserve(Shapes *shapes, const int more[SHAPE_KINDS], Error *error) {
    shapes->posts = duplicate(shapes->posts, shapes->post_count, more[SHAPE_POST], sizeof(Post));
    shapes->walls = duplicate(shapes->walls, shapes->wall_count, more[SHAPE_WALL], sizeof(Wall));
    shapes->waypoints =
        duplicate(shapes->waypoints, shapes->waypoint_count, more[SHAPE_WAYPOINT], sizeof(Vec2));
    if (shapes->posts && shapes->walls && shapes->waypoints) return true;
    shapes_free(shapes);
    return error_no_memory(error, "the scene's shapes");
}

void shapes_free(Shapes *shapes) {
    free(shapes->posts);
    free(shapes->walls);
    free(shapes->waypoints);
    *shapes = (Shapes){0};
}

static void warn_of_commas(ShapeLine line, const Words *words) {
    char reading[160] = "";
    for (int i = 0; i < words->count; i++)
        snprintf(reading + strlen(reading), sizeof reading - strlen(reading), " %.20s",
                 words->word[i]);
    source_warn(line.source, line.number, "read as %s =%s, since a comma separates two numbers",
                forms[line.kind].name, reading);
}

static bool read_values(ShapeLine line, ShapeValues values, Error *error) {
    const ShapeKind kind = line.kind;
    Words words;
    if (!words_split(line.value, &words, error)) return false;
    if (!words_expect(&words, forms[kind].count, 0, forms[kind].form, error)) return false;
    for (int i = 0; i < words.count; i++) {
        double value = 0;
        if (!param_parse(&forms[kind].values[i], words.word[i], &value, error)) return false;
        values[i] = (float)value + 0.0f; /* -1e-99 must not become -0 */
    }
    if (words_mix_separators(&words)) warn_of_commas(line, &words);
    return true;
}

bool shape_check_values(ShapeKind kind, const ShapeValues values, Error *error) {
    for (int i = 0; i < forms[kind].count; i++) {
        const Param *param = &forms[kind].values[i];
        if (!(values[i] >= (float)param->min && values[i] <= (float)param->max))
            return error_input(error, "%s must be %s", param->name, param_range(param).text);
    }
    return true;
}

static bool check_on_field(const Rules *rules, const char *what, Vec2 point, Error *error) {
    /* A pen that ends on the edge may pass it by the rounding of a sum. */
    const float slack = 1 + 1e-6f;
    if (point.x >= 0 && point.y >= 0 && point.x <= rules->width * slack &&
        point.y <= rules->height * slack)
        return true;
    return error_input(error,
                       "the %s is off the field: it reaches %g %g, and the field is %g by %g", what,
                       point.x, point.y, rules->width, rules->height);
}

/* An open field has no edge to be beyond. */
static bool check_in_reach(const Rules *rules, const char *what, Vec2 point, Error *error) {
    return rules->edges == EDGES_OPEN || check_on_field(rules, what, point, error);
}

static bool check_pen_on_field(const Rules *rules, const Pen *pen, Error *error) {
    return check_on_field(rules, "pen", vec2(pen->left, pen->top), error) &&
           check_on_field(rules, "pen", vec2(pen->left + pen->width, pen->top + pen->height),
                          error);
}

bool shapes_check_places(const Shapes *shapes, const Rules *rules, Error *error) {
    for (int i = 0; i < shapes->waypoint_count; i++)
        if (!check_in_reach(rules, "waypoint", shapes->waypoints[i], error)) return false;
    return (!shapes->has_pen || check_pen_on_field(rules, &shapes->pen, error)) &&
           (!shapes->has_dog || check_in_reach(rules, "dog", shapes->dog, error));
}

/* `a` and `b` are opposite corners of a box round the shape. */
static void warn_if_off_field(ShapeLine line, const Rules *rules, Vec2 a, Vec2 b) {
    const bool off = fmaxf(a.x, b.x) < 0 || fmaxf(a.y, b.y) < 0 || fminf(a.x, b.x) > rules->width ||
                     fminf(a.y, b.y) > rules->height;
    if (off && rules->edges != EDGES_OPEN)
        source_warn(line.source, line.number, "the %s is wholly off the field, which is %g by %g",
                    forms[line.kind].name, rules->width, rules->height);
}

static bool same_pen(const Pen *a, const Pen *b) {
    return a->left == b->left && a->top == b->top && a->width == b->width &&
           a->height == b->height && a->gate_side == b->gate_side && a->gate_width == b->gate_width;
}

bool shape_check_gate(const Pen *pen, Error *error) {
    return pen->gate_width <= pen_gate_wall(pen) ||
           error_input(error, "the gate is wider than its wall: it is %g, and the %s wall is %g",
                       pen->gate_width, sides[pen->gate_side], pen_gate_wall(pen));
}

static bool add_pen(Shapes *shapes, const Rules *rules, Pen pen, Error *error) {
    if (shapes->has_pen && !same_pen(&pen, &shapes->pen))
        return error_input(error, "a second pen: a field has only one");
    if (!shape_check_gate(&pen, error)) return false;
    shapes->pen = pen;
    shapes->has_pen = true;
    return check_pen_on_field(rules, &pen, error);
}

static bool add_dog(Shapes *shapes, const Rules *rules, Vec2 dog, Error *error) {
    if (shapes->has_dog && (dog.x != shapes->dog.x || dog.y != shapes->dog.y))
        return error_input(error, "a second dog: a field has only one");
    shapes->dog = dog;
    shapes->has_dog = true;
    return check_in_reach(rules, "dog", dog, error);
}

bool shape_add(Shapes *shapes, const Rules *rules, ShapeLine line, float *area, Error *error) {
    ShapeValues v = {0};
    if (!read_values(line, v, error)) return false;
    const Vec2 point = vec2(v[0], v[1]);
    *area = 0;
    switch (line.kind) {
    case SHAPE_PEN:
        *area = v[2] * v[3];
        return add_pen(shapes, rules, (Pen){v[0], v[1], v[2], v[3], (Side)v[4], v[5]}, error);
    case SHAPE_DOG: return add_dog(shapes, rules, point, error);
    case SHAPE_POST:
        *area = PI * v[2] * v[2];
        shapes->posts[shapes->post_count++] = (Post){point, v[2]};
        warn_if_off_field(line, rules, vec2(v[0] - v[2], v[1] - v[2]),
                          vec2(v[0] + v[2], v[1] + v[2]));
        return true;
    case SHAPE_WALL:
        shapes->walls[shapes->wall_count++] = (Wall){point, vec2(v[2], v[3])};
        warn_if_off_field(line, rules, point, vec2(v[2], v[3]));
        return true;
    default:
        shapes->waypoints[shapes->waypoint_count++] = point;
        return check_in_reach(rules, "waypoint", point, error);
    }
}

bool shapes_leave_free_ground(const Shapes *shapes, const Rules *rules, Error *error) {
    const Vec2 size = vec2(rules->width, rules->height);
    Ground *ground = ground_create(shapes, size, error);
    if (!ground) return false;
    Vec2 found;
    const bool any = ground_nearest_free(ground, vec2_scale(size, 0.5f), &found);
    ground_destroy(ground);
    return any || error_input(error, "the shapes leave no free ground on the %g by %g field",
                              size.x, size.y);
}

static void print_shape(ShapeKind kind, const ShapeValues values, FILE *out) {
    fprintf(out, "%s =", forms[kind].name);
    for (int i = 0; i < forms[kind].count; i++)
        fprintf(out, " %s", param_format(&forms[kind].values[i], values[i]).text);
    fputc('\n', out);
}

void shape_pen_values(const Pen *pen, ShapeValues values) {
    const ShapeValues ordered = {
        pen->left, pen->top, pen->width, pen->height, (float)pen->gate_side, pen->gate_width};
    memcpy(values, ordered, sizeof ordered);
}

void shapes_print(const Shapes *shapes, FILE *out) {
    ShapeValues pen_values;
    shape_pen_values(&shapes->pen, pen_values);
    if (shapes->has_pen) print_shape(SHAPE_PEN, pen_values, out);
    if (shapes->has_dog) print_shape(SHAPE_DOG, (ShapeValues){shapes->dog.x, shapes->dog.y}, out);
    for (int i = 0; i < shapes->post_count; i++) {
        const Post post = shapes->posts[i];
        print_shape(SHAPE_POST, (ShapeValues){post.center.x, post.center.y, post.radius}, out);
    }
    for (int i = 0; i < shapes->wall_count; i++) {
        const Wall wall = shapes->walls[i];
        print_shape(SHAPE_WALL, (ShapeValues){wall.from.x, wall.from.y, wall.to.x, wall.to.y}, out);
    }
    for (int i = 0; i < shapes->waypoint_count; i++)
        print_shape(SHAPE_WAYPOINT, (ShapeValues){shapes->waypoints[i].x, shapes->waypoints[i].y},
                    out);
}
