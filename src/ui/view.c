#include "view.h"

#include "drover/canvas/widgets.h"

#define MOST_STRETCH 1.25f
#define MOST_ZOOM 256.0f
#define LEAST_OPEN_ZOOM (1 / 16.0f)
#define PAN_SHARE 0.25f
#define INNER_SHARE 0.8f
#define FOLLOW_RATE 2.5f /* a second */

/* Keeps a point on the far fence inside the last cell. */
#define SHRINK 0.9999f

enum { FOLLOWED_AT_MOST = 500 };

void view_reset(View *view, const Rules *rules) {
    *view = (View){
        .center = vec2(rules->width / 2, rules->height / 2), .zoom = 1, .frame = view->frame};
    view_fit(view, rules, view->frame);
}

static float settle_axis(float center, float size, float reach, Edges edges) {
    if (edges == EDGES_OPEN) return center;
    if (edges == EDGES_WRAP) return center - size * floorf(center / size);
    return reach >= size / 2 ? size / 2 : clamp_float(center, reach, size - reach);
}

/* Works out everything that follows from the frame, the field, the zoom and the centre. */
static void settle(View *view) {
    const bool open = view->edges == EDGES_OPEN;
    const Vec2 size = view->size;
    const Vec2 frame =
        vec2((float)max_int(1, view->frame.width), (float)max_int(1, view->frame.height));
    const float most =
        fminf(frame.x / size.x, frame.y * CELL_ASPECT / size.y) * (open ? 1 : MOST_STRETCH);
    const Vec2 whole = vec2(clamp_float(floorf(size.x * most + 0.01f), 1, frame.x),
                            clamp_float(floorf(size.y * most / CELL_ASPECT + 0.01f), 1, frame.y));

    view->zoom = clamp_float(view->zoom, open ? LEAST_OPEN_ZOOM : 1, MOST_ZOOM);
    const Vec2 cells = vec2_scale(whole, view->zoom);
    view->scale = vec2(cells.x / size.x * SHRINK, cells.y / size.y * SHRINK);
    view->box = open ? view->frame : box_centered(view->frame, (int)cells.x, (int)cells.y);
    view->middle = vec2((float)view->box.left + (float)view->box.width / 2,
                        (float)view->box.top + (float)view->box.height / 2);
    const Vec2 reach = view_reach(view);
    view->center = vec2(settle_axis(view->center.x, size.x, reach.x, view->edges),
                        settle_axis(view->center.y, size.y, reach.y, view->edges));
}

void view_fit(View *view, const Rules *rules, Box frame) {
    view->size = vec2(rules->width, rules->height);
    view->edges = rules->edges;
    view->frame = frame;
    settle(view);
}

Vec2 view_point_at(const View *view, Spot spot) {
    const Box box = view->box;
    const float column = (float)clamp_int(spot.column, box.left, box.left + box.width - 1) + 0.5f;
    const float row = (float)clamp_int(spot.row, box.top, box.top + box.height - 1) + 0.5f;
    const Vec2 point = vec2(view->center.x + (column - view->middle.x) / view->scale.x,
                            view->center.y + (row - view->middle.y) / view->scale.y);
    return vec2(settle_axis(point.x, view->size.x, 0, view->edges),
                settle_axis(point.y, view->size.y, 0, view->edges));
}

Vec2 view_bearing(const View *view, Vec2 velocity) {
    return vec2(velocity.x, velocity.y * view->scale.y * CELL_ASPECT / view->scale.x);
}

Vec2 view_reach(const View *view) {
    return vec2((float)view->box.width / 2 / view->scale.x,
                (float)view->box.height / 2 / view->scale.y);
}

static Vec2 offset_to(const View *view, Vec2 point) {
    const Vec2 cells = vec2_sub(view_project(view, point), view->middle);
    return vec2(cells.x / view->scale.x, cells.y / view->scale.y);
}

static void shift(View *view, Vec2 offset) {
    view->center = vec2_add(view->center, offset);
    settle(view);
}

void view_zoom(View *view, float factor, Vec2 fixed_point) {
    const Vec2 offset = offset_to(view, fixed_point);
    const float before = view->zoom;
    view->zoom *= factor;
    if (fabsf(view->zoom - 1) < 0.01f) view->zoom = 1;
    settle(view);
    shift(view, vec2_scale(offset, 1 - before / view->zoom));
}

void view_pan(View *view, Vec2 direction) {
    const Vec2 reach = view_reach(view);
    view->panned = true;
    shift(view, vec2_scale(vec2(direction.x * reach.x, direction.y * reach.y), PAN_SHARE));
}

void view_approach(View *view, Vec2 point, float share) {
    shift(view, vec2_scale(offset_to(view, point), share));
}

void view_keep_in_sight(View *view, Vec2 point) {
    const Vec2 offset = offset_to(view, point), inner = vec2_scale(view_reach(view), INNER_SHARE);
    shift(view, vec2(offset.x - clamp_float(offset.x, -inner.x, inner.x),
                     offset.y - clamp_float(offset.y, -inner.y, inner.y)));
}

/* The mean of all would leave us staring at the gap when a flock splits. */
void view_follow(View *view, const Agents *agents, float seconds) {
    const Vec2 reach = vec2_scale(view_reach(view), 1.25f);
    Vec2 sum = {0, 0}, nearest = {0, 0};
    int seen = 0;
    for (int i = 0; i < agents->count; i += agents->count / FOLLOWED_AT_MOST + 1) {
        const Vec2 offset = vec2_sub(agents_position(agents, i), view->center);
        if (i == 0 || vec2_dot(offset, offset) < vec2_dot(nearest, nearest)) nearest = offset;
        if (fabsf(offset.x) > reach.x || fabsf(offset.y) > reach.y) continue;
        sum = vec2_add(sum, offset);
        seen++;
    }
    const Vec2 target = seen > 0 ? vec2_scale(sum, 1 / (float)seen) : nearest;
    shift(view, vec2_scale(target, fminf(1, FOLLOW_RATE * seconds)));
}
