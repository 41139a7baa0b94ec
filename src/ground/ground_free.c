/* Finding free ground. Mostly a point is in one solid, and the answer is straight out of it. Where
 * solids overlap, the field is quartered again and again, nearest quarter first, passing over each
 * patch that is wholly covered or is farther than the best point so far. */
#include <limits.h>

#include "ground_tree.h"

enum {
    HALVINGS = 8,
    /* After so many patches a search settles for the best that it has. */
    PATCHES_MAX = 1024
};

/* How far beyond a surface to stand, as a share of the field's shorter side: clear of a wall that
 * the surface may be the middle of. */
#define STAND_OFF 0.002f

typedef struct {
    Vec2 center, half; /* half its width and height */
    int halvings;
} Patch;

typedef struct {
    Vec2 point, best;
    float distance; /* between those two; INFINITY until there is a best */
    bool any_will_do;
} Search;

static bool in_pen(const Ground *ground, Vec2 point) {
    return ground->has_pen && pen_contains(&ground->pen, point);
}

bool ground_is_free(const Ground *ground, Vec2 point) {
    return point.x >= 0 && point.x <= ground->size.x && point.y >= 0 && point.y <= ground->size.y &&
           !in_pen(ground, point) && !ground_buries(ground, point, 0);
}

static float patch_distance(Patch patch, Vec2 point) {
    return vec2_length(vec2(fmaxf(0, fabsf(point.x - patch.center.x) - patch.half.x),
                            fmaxf(0, fabsf(point.y - patch.center.y) - patch.half.y)));
}

static bool patch_is_covered(const Ground *ground, Patch patch) {
    return (in_pen(ground, vec2_sub(patch.center, patch.half)) &&
            in_pen(ground, vec2_add(patch.center, patch.half))) ||
           ground_buries(ground, patch.center, vec2_length(patch.half));
}

/* Writes the four quarters, the one nearest to `point` last. */
static void quarter(Patch patch, Vec2 point, Patch quarters[4]) {
    const Vec2 half = vec2_scale(patch.half, 0.5f);
    const Vec2 toward = vec2(copysignf(half.x, point.x - patch.center.x),
                             copysignf(half.y, point.y - patch.center.y));
    for (int i = 0; i < 4; i++) {
        const Vec2 offset = vec2(i & 1 ? toward.x : -toward.x, i & 2 ? toward.y : -toward.y);
        quarters[i] = (Patch){vec2_add(patch.center, offset), half, patch.halvings + 1};
    }
}

static void offer(const Ground *ground, Search *search, Vec2 point) {
    const float distance = vec2_distance(point, search->point);
    if (distance >= search->distance || !ground_is_free(ground, point)) return;
    search->best = point;
    search->distance = distance;
}

static void search_field(const Ground *ground, Search *search, int patches) {
    const Vec2 middle = vec2_scale(ground->size, 0.5f);
    Patch stack[3 * HALVINGS + 1] = {{middle, middle, 0}};
    for (int waiting = 1; waiting > 0 && patches > 0; patches--) {
        const Patch patch = stack[--waiting];
        if (patch_distance(patch, search->point) >= search->distance) continue;
        offer(ground, search, patch.center);
        if (search->any_will_do && search->distance < INFINITY) return;
        if (patch.halvings == HALVINGS || patch_is_covered(ground, patch)) continue;
        quarter(patch, search->point, &stack[waiting]);
        waiting += 4;
    }
}

/* From a corner, since shapes are thickest in the middle. */
bool ground_find_refuge(const Ground *ground, Vec2 *refuge) {
    Search search = {.point = {0, 0}, .distance = INFINITY, .any_will_do = true};
    search_field(ground, &search, INT_MAX);
    *refuge = search.best;
    return search.distance < INFINITY;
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
    if (!ground->has_refuge) return false;
    point = vec2(clamp_float(point.x, 0, ground->size.x), clamp_float(point.y, 0, ground->size.y));
    *found = straight_out(ground, point);
    if (ground_is_free(ground, *found)) return true;
    Search search = {point, ground->refuge, vec2_distance(point, ground->refuge), false};
    search_field(ground, &search, PATCHES_MAX);
    *found = search.best;
    return true;
}
