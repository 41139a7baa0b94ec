/* The questions about one place. move.c has those about a move. */
#include "ground.h"

bool ground_in_solid(const Ground *ground, Vec2 point) {
    TreeWalk walk = {ground, .box = box_around(point, point, 0)};
    for (const Solid *solid; (solid = walk_next(&walk));) {
        const Point offset = solid_offset(solid, point_of(point));
        if (point_dot(offset, offset) < solid->radius * solid->radius) return true;
    }
    return false;
}

float ground_clearance(const Ground *ground, Vec2 point) {
    const float column = point.x * ground->tiles_a_unit.x, row = point.y * ground->tiles_a_unit.y;
    const bool on_field = column >= 0 && column < TILES && row >= 0 && row < TILES;
    return on_field ? ground->clearance[(int)row][(int)column] : -1;
}

bool ground_nearest(const Ground *ground, Vec2 point, float reach, Contact *contact) {
    if (reach < ground_clearance(ground, point)) return false;
    const Solid *nearest = NULL;
    double least = reach;
    TreeWalk walk = {ground, .box = box_around(point, point, reach)};
    for (const Solid *solid; (solid = walk_next(&walk));) {
        const Point offset = solid_offset(solid, point_of(point));
        const double distance = sqrt(point_dot(offset, offset)) - solid->radius;
        if (distance > least) continue;
        nearest = solid;
        least = distance;
        walk.box = box_around(point, point, distance > 0 ? (float)distance : 0);
    }
    if (nearest) *contact = (Contact){(float)least, solid_normal(nearest, point_of(point))};
    return nearest != NULL;
}

bool ground_step_off(const Ground *ground, Vec2 *point) {
    Contact contact;
    if (!ground_nearest(ground, *point, 0, &contact)) return true;
    *point = vec2_add_scaled(*point, contact.away, -1.01f * contact.distance);
    return !ground_nearest(ground, *point, 0, &contact);
}

bool ground_is_empty(const Ground *ground) {
    return ground->solid_count == 0;
}
