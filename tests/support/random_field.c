#include "random_field.h"

#include <stdio.h>
#include <string.h>

#include "check.h"
#include "drover/base/random.h"
#include "drover/ground/ground.h"

enum { WIDTH = 1600, HEIGHT = 900, WALLS_MAX = 3, POSTS_MAX = 4, TRIES = 200 };

typedef struct {
    Random random;
    Shapes shapes;
    Wall walls[WALLS_MAX];
    Post posts[POSTS_MAX];
} Draft;

static float draw(Draft *draft, float low, float high) {
    return roundf(random_between(&draft->random, low, high));
}

static Vec2 draw_point(Draft *draft, float inset) {
    const float x = draw(draft, inset, WIDTH - inset);
    return vec2(x, draw(draft, inset, HEIGHT - inset));
}

static void draw_pen(Draft *draft) {
    Pen *pen = &draft->shapes.pen;
    pen->gate_width = draw(draft, 120, 200);
    pen->gate_side = (Side)random_below(&draft->random, 4);
    pen->width = draw(draft, 240, 440);
    pen->height = draw(draft, 220, 320);
    pen->left = draw(draft, pen->gate_width, WIDTH - pen->width - pen->gate_width);
    pen->top = draw(draft, pen->gate_width, HEIGHT - pen->height - pen->gate_width);
    draft->shapes.has_pen = true;
}

static bool has_room(const Draft *draft, Wall span, float radius) {
    Error error;
    Ground *ground = ground_create(&draft->shapes, vec2(WIDTH, HEIGHT), &error);
    CHECK(ground);
    const float gap = radius + draft->shapes.pen.gate_width;
    Contact contact;
    const bool room = ground_is_free(ground, span.to) &&
                      !ground_nearest(ground, span.from, gap, &contact) &&
                      !ground_look(ground, span.from, span.to, gap, &contact);
    ground_destroy(ground);
    return room;
}

static void try_wall(Draft *draft, bool from_fence) {
    Wall wall;
    wall.from = draw_point(draft, draft->shapes.pen.gate_width);
    wall.to = draw_point(draft, draft->shapes.pen.gate_width);
    if (from_fence) {
        const int side = random_below(&draft->random, 4);
        wall.from = side % 2 ? vec2(side == SIDE_LEFT ? 0 : WIDTH, wall.to.y)
                             : vec2(wall.to.x, side == SIDE_TOP ? 0 : HEIGHT);
    }
    if (vec2_distance(wall.from, wall.to) >= 300 && has_room(draft, wall, 0))
        draft->walls[draft->shapes.wall_count++] = wall;
}

static void try_post(Draft *draft) {
    const float radius = draw(draft, 30, 110);
    const Vec2 center = draw_point(draft, radius + draft->shapes.pen.gate_width);
    if (has_room(draft, (Wall){center, center}, radius))
        draft->posts[draft->shapes.post_count++] = (Post){center, radius};
}

static RandomField describe(const Shapes *shapes) {
    static const char *const sides[] = {"top", "right", "bottom", "left"};
    RandomField field;
    FILE *out = fmemopen(field.text, sizeof field.text, "w");
    CHECK(out);
    const Pen *pen = &shapes->pen;
    fprintf(out, "count=300;pen=%g %g %g %g %s %g", pen->left, pen->top, pen->width, pen->height,
            sides[pen->gate_side], pen->gate_width);
    for (const Wall *wall = shapes->walls; wall < shapes->walls + shapes->wall_count; wall++)
        fprintf(out, ";wall=%g %g %g %g", wall->from.x, wall->from.y, wall->to.x, wall->to.y);
    for (const Post *post = shapes->posts; post < shapes->posts + shapes->post_count; post++)
        fprintf(out, ";post=%g %g %g", post->center.x, post->center.y, post->radius);
    CHECK(fclose(out) == 0);
    return field;
}

RandomField random_field(uint64_t seed) {
    Draft draft = {.random = random_stream(seed, RANDOM_OTHER, 0, 0)};
    draft.shapes = (Shapes){.walls = draft.walls, .posts = draft.posts};
    draw_pen(&draft);
    const int walls = 1 + random_below(&draft.random, WALLS_MAX);
    const int posts = 1 + random_below(&draft.random, POSTS_MAX);
    for (int i = 0; i < TRIES; i++) {
        if (draft.shapes.wall_count < walls) try_wall(&draft, draft.shapes.wall_count % 2 == 0);
        if (draft.shapes.wall_count > 0 && draft.shapes.post_count < posts) try_post(&draft);
    }
    return describe(&draft.shapes);
}
