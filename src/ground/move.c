/* Moving among solids. A move is swept, not sampled, so no speed can carry it through a wall.
 *
 * Rounding is the usual cause of leaks, and two rules keep it out. Distance to a capsule is convex
 * along a line, so a move that starts by leaving a solid never closes on it later, and is always
 * allowed. A move that is stopped ends a skin short of the surface, and is refused if rounding it
 * to floats still puts it inside. */
#include "ground.h"

enum { SLIDES_MAX = 3, WRAPS_MAX = 4 };

/* A slide leans off the surface by this share of its length, so as not to catch on it again. */
#define SLIDE_LIFT 0.002f

typedef struct {
    Point from, heading; /* a unit vector */
} Ray;

/* Each of these answers how far the ray goes before it enters, or INFINITY. */

static double enter_disc(Ray ray, Point center, double radius) {
    const Point offset = point_sub(center, ray.from);
    const double ahead = point_dot(offset, ray.heading), aside = point_cross(offset, ray.heading);
    if (ahead <= 0 || fabs(aside) >= radius) return INFINITY;
    return ahead - sqrt(radius * radius - aside * aside);
}

static double enter_side(Ray ray, const Solid *solid, double radius) {
    const Point offset = point_sub(ray.from, solid->start);
    const double aside = point_cross(solid->along, offset);
    const double closing = point_cross(solid->along, ray.heading) * (aside > 0 ? -1 : 1);
    if (closing <= 0 || fabs(aside) < radius) return INFINITY;
    const double distance = (fabs(aside) - radius) / closing;
    const double along = point_dot(point_add_scaled(offset, ray.heading, distance), solid->along);
    return along >= 0 && along <= solid->length ? distance : INFINITY;
}

static double enter_solid(Ray ray, const Solid *solid, double radius) {
    const Point offset = solid_offset(solid, ray.from);
    if (point_dot(offset, ray.heading) >= 0) return INFINITY;
    /* The skin's tolerance here leaves no gap between being inside and being able to enter. */
    const double touching = radius + solid->skin / 16;
    if (point_dot(offset, offset) <= touching * touching) return 0;
    const double start = enter_disc(ray, solid->start, radius);
    if (solid->length == 0) return start;
    const Point end = point_add_scaled(solid->start, solid->along, solid->length);
    return fmin(fmin(start, enter_disc(ray, end, radius)), enter_side(ray, solid, radius));
}

static bool stays_clear(const Ground *ground, Vec2 from, Vec2 to, float margin) {
    return fabsf(to.x - from.x) + fabsf(to.y - from.y) + margin < ground_clearance(ground, from);
}

/* ground_look, which also says where the disc stops. */
static bool sweep(const Ground *ground, Vec2 from, Vec2 to, float margin, Contact *contact,
                  Vec2 *stop) {
    if (stays_clear(ground, from, to, margin)) return false;
    TreeWalk walk = {ground, .box = box_around(from, to, margin)};
    const Solid *solid = walk_next(&walk), *first = NULL;
    if (!solid) return false;
    const Point span = point_sub(point_of(to), point_of(from));
    double least = sqrt(point_dot(span, span));
    if (least == 0) return false;
    const Ray ray = {point_of(from), {span.x / least, span.y / least}};
    for (; solid; solid = walk_next(&walk)) {
        const double distance = enter_solid(ray, solid, solid->radius + solid->skin + margin);
        if (distance >= least) continue;
        first = solid;
        least = distance;
        const Point reached = point_add_scaled(ray.from, ray.heading, distance);
        *stop = point_rounded(reached);
        *contact = (Contact){(float)distance, solid_normal(solid, reached)};
        walk.box = box_around(from, *stop, margin);
    }
    return first != NULL;
}

bool ground_look(const Ground *ground, Vec2 from, Vec2 to, float margin, Contact *contact) {
    Vec2 stop;
    return sweep(ground, from, to, margin, contact, &stop);
}

static Vec2 clamp_to(GroundBox box, Vec2 point) {
    return vec2(clamp_float(point.x, box.left, box.right),
                clamp_float(point.y, box.top, box.bottom));
}

/* Every leg of the move ends within `bounds`, and so lies within them. */
static Vec2 slide(const Ground *ground, GroundBox bounds, Vec2 from, Vec2 to) {
    const Vec2 wish = vec2_sub(to, from);
    for (int leg = 0; leg <= SLIDES_MAX; leg++) {
        Contact contact;
        Vec2 stop;
        to = clamp_to(bounds, to);
        if (!sweep(ground, from, to, 0, &contact, &stop)) return to;
        stop = clamp_to(bounds, stop);
        if (!ground_in_solid(ground, stop)) from = stop;
        const Vec2 tangent = vec2_across(contact.away);
        const float left = vec2_dot(vec2_sub(to, from), tangent);
        if (left * vec2_dot(wish, tangent) <= 0) break; /* it would shuttle about in a corner */
        to = vec2_add_scaled(from, tangent, left);
        to = vec2_add_scaled(to, contact.away, fabsf(left) * SLIDE_LIFT);
    }
    return from;
}

/* The share of a move from `from` to `to` that lies between 0 and `size`. */
static float share_within(float from, float to, float size) {
    if (to < 0) return from / (from - to);
    return to > size ? (size - from) / (to - from) : 1;
}

/* Goes to the edge, and on from the opposite one if nothing stands there. A point on a wrapping
 * field is always short of its width and height. */
static Vec2 wrap(const Ground *ground, Vec2 from, Vec2 to) {
    const GroundBox field = {0, 0, nextafterf(ground->size.x, 0), nextafterf(ground->size.y, 0)};
    for (int i = 0; i < WRAPS_MAX; i++) {
        const float share_x = share_within(from.x, to.x, field.right);
        const float share_y = share_within(from.y, to.y, field.bottom);
        const float share = fminf(share_x, share_y);
        if (share >= 1) break;
        const Vec2 move = vec2_sub(to, from);
        const Vec2 edge = clamp_to(field, vec2_add_scaled(from, move, share));
        Contact contact;
        if (ground_look(ground, from, edge, 0, &contact)) break;
        const Vec2 opposite = share_x < share_y ? vec2(move.x < 0 ? field.right : 0, edge.y)
                                                : vec2(edge.x, move.y < 0 ? field.bottom : 0);
        if (ground_in_solid(ground, opposite)) break;
        from = opposite;
        to = vec2_add_scaled(from, move, 1 - share);
    }
    return slide(ground, field, from, to);
}

Vec2 ground_travel(const Ground *ground, Edges edges, Vec2 from, Vec2 to) {
    if (ground_spans(ground, to) && stays_clear(ground, from, to, 0)) return to;
    if (edges == EDGES_WRAP) return wrap(ground, from, to);
    const GroundBox field = {0, 0, ground->size.x, ground->size.y};
    const GroundBox everywhere = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    return slide(ground, edges == EDGES_FENCE ? field : everywhere, from, to);
}
