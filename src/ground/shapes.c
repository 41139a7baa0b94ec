#include "drover/ground/shapes.h"

/* Clockwise from the top left, so that corners `side` and `side + 1` are the ends of that side. */
static Vec2 corner(const Pen *pen, int number) {
    number %= 4;
    return vec2(number == 1 || number == 2 ? pen->left + pen->width : pen->left,
                number >= 2 ? pen->top + pen->height : pen->top);
}

void pen_walls(const Pen *pen, Wall walls[PEN_WALLS]) {
    const int side = (int)pen->gate_side;
    for (int i = 0; i < 3; i++)
        walls[i] = (Wall){corner(pen, side + i + 1), corner(pen, side + i + 2)};
    const Vec2 half_gate = vec2_scale(vec2_across(pen_outward(pen)), pen->gate_width / 2);
    walls[3] = (Wall){corner(pen, side), vec2_sub(pen_gate(pen), half_gate)};
    walls[4] = (Wall){vec2_add(pen_gate(pen), half_gate), corner(pen, side + 1)};
}

bool pen_contains(const Pen *pen, Vec2 point) {
    return point.x > pen->left && point.x < pen->left + pen->width && point.y > pen->top &&
           point.y < pen->top + pen->height;
}

Vec2 pen_gate(const Pen *pen) {
    const int side = (int)pen->gate_side;
    return vec2_scale(vec2_add(corner(pen, side), corner(pen, side + 1)), 0.5f);
}

float pen_gate_wall(const Pen *pen) {
    return pen->gate_side == SIDE_TOP || pen->gate_side == SIDE_BOTTOM ? pen->width : pen->height;
}

/* Round the corners from behind and beside, and then at a point a little inside the gate. */
Vec2 pen_way_in(const Pen *pen, Vec2 point) {
    const Vec2 outward = pen_outward(pen), across = vec2_across(outward);
    const Vec2 to_gate = vec2_sub(pen_gate(pen), point);
    if (vec2_dot(to_gate, outward) <= 0)
        return vec2_unit(vec2_add_scaled(to_gate, outward, -pen->gate_width / 4));
    const float aside = vec2_dot(to_gate, across);
    if (fabsf(aside) > pen_gate_wall(pen) / 2) return outward;
    return vec2_scale(across, -copysignf(1, aside));
}

Vec2 pen_outward(const Pen *pen) {
    static const Vec2 outward[] = {
        [SIDE_TOP] = {0, -1}, [SIDE_RIGHT] = {1, 0}, [SIDE_BOTTOM] = {0, 1}, [SIDE_LEFT] = {-1, 0}};
    return outward[pen->gate_side];
}
