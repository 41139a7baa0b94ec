/* Finding free ground. Mostly a point is in one solid, and the answer is straight out of it. Where
 * solids overlap, the answer is the middle of a patch: the field is quartered again and again,
 * nearest quarter first, passing over each patch that is full or is farther than the best so far.
 *
 * Each solid marks the patches that it takes when the ground is made. A search reads only the
 * marks, so it costs the same however many solids there are. */
#include "ground.h"

enum {
    MIDDLE_TAKEN = 1, /* its middle is in a solid */
    FULL = 2          /* and so is that of every patch within it */
};

/* How far beyond a surface to stand, as a share of the field's shorter side: clear of a wall that
 * the surface may be the middle of. */
#define STAND_OFF 0.002f

typedef struct {
    Vec2 center, half; /* half its width and height */
    int number;        /* the field is 0, and the quarters of n are 4n + 1 to 4n + 4 */
} Patch;

typedef struct {
    Vec2 point, best;
    float distance; /* between those two; INFINITY until there is a best */
} FreeSearch;

static bool in_pen(const Ground *ground, Vec2 point) {
    return ground->has_pen && pen_contains(&ground->pen, point);
}

bool ground_is_free(const Ground *ground, Vec2 point) {
    return point.x >= 0 && point.x <= ground->size.x && point.y >= 0 && point.y <= ground->size.y &&
           !in_pen(ground, point) && !ground_in_solid(ground, point);
}

static float patch_distance(Patch patch, Vec2 point) {
    return vec2_length(vec2(fmaxf(0, fabsf(point.x - patch.center.x) - patch.half.x),
                            fmaxf(0, fabsf(point.y - patch.center.y) - patch.half.y)));
}

static Patch whole_field(const Ground *ground) {
    const Vec2 middle = vec2_scale(ground->size, 0.5f);
    return (Patch){middle, middle, 0};
}

static bool has_quarters(Patch patch) {
    return 4 * patch.number + 1 < PATCHES;
}

/* Bit 0 of `which` is set for the right, and bit 1 for the bottom. */
static Patch quarter(Patch patch, int which) {
    const Vec2 half = vec2_scale(patch.half, 0.5f);
    const Vec2 offset = vec2(which & 1 ? half.x : -half.x, which & 2 ? half.y : -half.y);
    return (Patch){vec2_add(patch.center, offset), half, 4 * patch.number + 1 + which};
}

static bool has_become_full(const uint8_t *marks, Patch patch) {
    if (!(marks[patch.number] & MIDDLE_TAKEN)) return false;
    for (int i = 1; i <= 4 && has_quarters(patch); i++)
        if (!(marks[4 * patch.number + i] & FULL)) return false;
    return true;
}

/* `reach` is from the patch's middle to its corner. */
// NOLINTNEXTLINE(misc-no-recursion): it is HALVINGS deep
static void mark(uint8_t *marks, const Solid *solid, Patch patch, double reach) {
    if (marks[patch.number] & FULL) return;
    const Point offset = solid_offset(solid, point_of(patch.center));
    const double squared = point_dot(offset, offset);
    const double outer = solid->radius + reach, inner = solid->radius - reach;
    if (squared >= outer * outer) return;
    if (squared < solid->radius * solid->radius) marks[patch.number] |= MIDDLE_TAKEN;
    const bool covers = inner > 0 && squared < inner * inner;
    if (!covers && has_quarters(patch))
        for (int i = 0; i < 4; i++) mark(marks, solid, quarter(patch, i), reach / 2);
    if (covers || has_become_full(marks, patch)) marks[patch.number] |= FULL;
}

// NOLINTNEXTLINE(misc-no-recursion): it is HALVINGS deep
static void search_patch(const Ground *ground, FreeSearch *search, Patch patch) {
    const uint8_t marks = ground->marks[patch.number];
    if (marks & FULL || patch_distance(patch, search->point) >= search->distance) return;
    if (in_pen(ground, vec2_sub(patch.center, patch.half)) &&
        in_pen(ground, vec2_add(patch.center, patch.half)))
        return;
    const float distance = vec2_distance(patch.center, search->point);
    if (distance < search->distance && !(marks & MIDDLE_TAKEN) && !in_pen(ground, patch.center))
        *search = (FreeSearch){search->point, patch.center, distance};
    if (!has_quarters(patch)) return;
    const int nearest =
        (search->point.x >= patch.center.x) + 2 * (search->point.y >= patch.center.y);
    for (int i = 0; i < 4; i++) search_patch(ground, search, quarter(patch, nearest ^ i));
}

bool free_nearest_patch(const Ground *ground, Vec2 point, Vec2 *middle) {
    FreeSearch search = {point, point, INFINITY};
    search_patch(ground, &search, whole_field(ground));
    *middle = search.best;
    return search.distance < INFINITY;
}

void free_mark_solids(Ground *ground) {
    const Patch field = whole_field(ground);
    for (int i = 0; i < ground->solid_count; i++)
        mark(ground->marks, &ground->solids[i], field, vec2_length(field.half));
    ground->has_free_point = free_nearest_patch(ground, vec2(0, 0), &(Vec2){0, 0});
}

static Vec2 out_of_pen(const Pen *pen, Vec2 point, float beyond) {
    const Vec2 half = vec2(pen->width / 2, pen->height / 2);
    const Vec2 center = vec2_add(vec2(pen->left, pen->top), half);
    const Vec2 offset = vec2_sub(point, center);
    if (half.x - fabsf(offset.x) < half.y - fabsf(offset.y))
        return vec2(center.x + copysignf(half.x + beyond, offset.x), point.y);
    return vec2(point.x, center.y + copysignf(half.y + beyond, offset.y));
}

/* Out of the pen, or the solid that it is deepest in, by the shortest way. */
static Vec2 straight_out(const Ground *ground, Vec2 point) {
    const float beyond = STAND_OFF * fminf(ground->size.x, ground->size.y);
    if (in_pen(ground, point)) return out_of_pen(&ground->pen, point, beyond);
    Contact contact;
    if (!ground_nearest(ground, point, 0, &contact)) return point;
    return vec2_add_scaled(point, contact.away, beyond - contact.distance);
}

bool ground_nearest_free(const Ground *ground, Vec2 point, Vec2 *found) {
    if (!ground->has_free_point) return false;
    point = vec2(clamp_float(point.x, 0, ground->size.x), clamp_float(point.y, 0, ground->size.y));
    *found = straight_out(ground, point);
    return ground_is_free(ground, *found) || free_nearest_patch(ground, point, found);
}

bool ground_allows(const Ground *ground, Edges edges, Vec2 point) {
    if (ground_spans(ground, point)) return ground_is_free(ground, point);
    Contact contact;
    return edges == EDGES_OPEN && !ground_nearest(ground, point, 0, &contact);
}

bool ground_make_allowed(const Ground *ground, Edges edges, Vec2 *point) {
    if (ground_allows(ground, edges, *point)) return true;
    if (!ground_nearest_free(ground, *point, point)) return false;
    point->x = fminf(point->x, nextafterf(ground->size.x, 0));
    point->y = fminf(point->y, nextafterf(ground->size.y, 0));
    return true;
}

/* Wrapping, even for a fence, keeps the shape of a flock that had left the field. */
Vec2 ground_bring_back(const Ground *ground, Edges edges, Vec2 point) {
    if (edges == EDGES_OPEN || ground_spans(ground, point)) return point;
    point = vec2(fmodf(point.x, ground->size.x), fmodf(point.y, ground->size.y));
    if (point.x < 0) point.x += ground->size.x;
    if (point.y < 0) point.y += ground->size.y;
    ground_make_allowed(ground, edges, &point);
    return point;
}
