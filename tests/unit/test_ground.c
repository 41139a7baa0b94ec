#include "drover/base/random.h"
#include "drover/ground/ground.h"
#include "ground/ground.h"
#include "support/check.h"

static const float SCALES[] = {0.001f, 1, 1600, 1e6f};
static const Pen PEN = {580, 290, 440, 320, SIDE_BOTTOM, 200};

static Ground *make(Shapes shapes, Vec2 size) {
    Error error;
    Ground *ground = ground_create(&shapes, size, &error);
    CHECK(ground);
    return ground;
}

static Vec2 random_point(Random *random, float size) {
    const float x = random_between(random, 0, size);
    return vec2(x, random_between(random, 0, size));
}

/* From a millionth of the field to a thousand fields. */
static Vec2 random_move(Random *random, float size) {
    const float length = size * powf(10, random_between(random, -6, 3));
    return vec2_scale(random_direction(random), length);
}

static bool encloses(const Wall *walls, int count, Vec2 point) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        const Vec2 a = walls[i].from, b = walls[i].to;
        if ((a.y > point.y) == (b.y > point.y)) continue;
        const double share = ((double)point.y - a.y) / ((double)b.y - a.y);
        inside ^= point.x < a.x + share * ((double)b.x - a.x);
    }
    return inside;
}

/* A closed star with sharp points and notches. */
static void draw_star(Wall *walls, int count, Vec2 center, float size, Random *random) {
    for (int i = 0; i < count; i++) {
        const float angle = 2 * PI * (float)i / (float)count;
        const float radius = size * random_between(random, 0.03f, 0.5f);
        walls[i].from = vec2_add_scaled(center, vec2(cosf(angle), sinf(angle)), radius);
        walls[(i + count - 1) % count].to = walls[i].from;
    }
}

static void rattle_in_star(float size, Vec2 center, Random *random) {
    Wall walls[14];
    draw_star(walls, LENGTH(walls), center, size, random);
    Ground *ground = make((Shapes){.walls = walls, .wall_count = LENGTH(walls)}, vec2(size, size));
    Vec2 at = center, push = {0};
    float travelled = 0;
    for (int step = 0; step < 2000; step++) {
        if (step % 10 == 0) push = random_move(random, size);
        const Vec2 joint = vec2_sub(walls[step / 10 % LENGTH(walls)].from, at);
        const Vec2 move = step % 20 < 10 ? push : vec2_scale(joint, (float)(step % 4));
        const Vec2 next = ground_travel(ground, EDGES_OPEN, at, vec2_add(at, move));
        CHECK_THAT(encloses(walls, LENGTH(walls), next), "escaped at size %g, step %d", size, step);
        travelled += vec2_distance(at, next);
        at = next;
    }
    CHECK(travelled > 3 * size);
    ground_destroy(ground);
}

TEST(no_wall_or_joint_is_crossed_at_any_speed_or_scale_on_the_field_or_off_it) {
    Random random = {1};
    for (int i = 0; i < 48; i++) {
        const float size = SCALES[i % LENGTH(SCALES)], middle = i < 32 ? size / 2 : -40 * size;
        rattle_in_star(size, vec2(middle, middle), &random);
    }
}

TEST(no_move_ends_in_a_post) {
    Random random = {2};
    for (int i = 0; i < LENGTH(SCALES); i++) {
        const float size = SCALES[i];
        Post posts[60];
        for (int p = 0; p < LENGTH(posts); p++)
            posts[p] = (Post){random_point(&random, size), size / 25};
        Ground *ground = make((Shapes){.posts = posts, .post_count = 60}, vec2(size, size));
        Vec2 at;
        CHECK(ground_nearest_free(ground, posts[0].center, &at));
        for (int step = 0; step < 10000; step++) {
            const Edges edges = step % 2 ? EDGES_FENCE : EDGES_WRAP;
            at = ground_travel(ground, edges, at, vec2_add(at, random_move(&random, size)));
            CHECK(ground_is_free(ground, at));
        }
        ground_destroy(ground);
    }
}

TEST(a_wall_that_meets_the_edge_cannot_be_passed_there) {
    Wall walls[] = {{{20, 0}, {40, 100}}, {{90, 0}, {60, 100}}};
    Ground *ground = make((Shapes){.walls = walls, .wall_count = 2}, vec2(100, 100));
    Random random = {3};
    Vec2 at = {50, 50};
    for (int step = 0; step < 20000; step++) {
        at = ground_travel(ground, EDGES_FENCE, at, vec2_add(at, random_move(&random, 100)));
        CHECK_BETWEEN(at.x, 20 + 0.2f * at.y, 90 - 0.3f * at.y);
    }
    ground_destroy(ground);
}

TEST(wrapping_comes_in_at_the_far_side_and_stops_at_what_stands_there) {
    Wall wall = {{3, 0}, {3, 50}};
    Ground *ground = make((Shapes){.walls = &wall, .wall_count = 1}, vec2(100, 100));
    CHECK_NEAR(ground_travel(ground, EDGES_WRAP, vec2(98, 70), vec2(108, 70)).x, 8, 1e-4);
    CHECK_NEAR(ground_travel(ground, EDGES_WRAP, vec2(98, 20), vec2(108, 20)).x, 2.9, 1e-3);
    const Vec2 corner = ground_travel(ground, EDGES_WRAP, vec2(1, 99), vec2(-4, 103));
    CHECK_NEAR(vec2_distance(corner, vec2(96, 3)), 0, 1e-4);
    ground_destroy(ground);
}

TEST(a_slanting_move_slides_along_a_wall) {
    Wall wall = {{0, 500}, {1000, 500}};
    Ground *ground = make((Shapes){.walls = &wall, .wall_count = 1}, vec2(1000, 1000));
    Vec2 at = {100, 490};
    for (int step = 0; step < 100; step++)
        at = ground_travel(ground, EDGES_OPEN, at, vec2_add(at, vec2(3, 4)));
    CHECK_NEAR(at.x, 400, 0.01);
    CHECK_NEAR(at.y, 499, 0.02);
    ground_destroy(ground);
}

TEST(looking_ahead_finds_the_first_solid_in_the_way) {
    Post posts[] = {{{80, 50}, 5}, {{40, 56}, 7}};
    Ground *ground = make((Shapes){.posts = posts, .post_count = 2}, vec2(100, 100));
    Contact contact;
    CHECK(ground_look(ground, vec2(0, 50), vec2(100, 50), 3, &contact));
    CHECK_NEAR(contact.distance, 32, 1e-3);
    CHECK_NEAR(vec2_distance(contact.away, vec2(-0.8f, -0.6f)), 0, 1e-4);
    CHECK(!ground_look(ground, vec2(0, 50), vec2(31, 50), 3, &contact));
    CHECK(!ground_look(ground, vec2(0, 41), vec2(100, 41), 3, &contact));
    CHECK(!ground_look(ground, vec2(40, 48), vec2(40, 0), 3, &contact));
    ground_destroy(ground);
}

TEST(the_nearest_of_many_solids_agrees_with_brute_force) {
    static Post posts[10000];
    Random random = {4};
    for (int i = 0; i < LENGTH(posts); i++) {
        posts[i].center = random_point(&random, i % 2 ? 1000 : 30);
        posts[i].radius = random_between(&random, 0.1f, 3);
    }
    Ground *ground = make((Shapes){.posts = posts, .post_count = LENGTH(posts)}, vec2(1000, 1000));
    for (int i = 0; i < 300; i++) {
        const Vec2 point = random_point(&random, i % 2 ? 1000 : 50);
        float least = INFINITY;
        for (int p = 0; p < LENGTH(posts); p++)
            least = fminf(least, vec2_distance(point, posts[p].center) - posts[p].radius);
        Contact contact;
        CHECK_EQUAL(ground_nearest(ground, point, 8, &contact), least <= 8);
        if (least <= 8) CHECK_NEAR(contact.distance, least, 1e-4);
    }
    ground_destroy(ground);
}

static float miss(const Ground *ground, Vec2 point, Vec2 wanted) {
    Vec2 found;
    CHECK(ground_nearest_free(ground, point, &found));
    CHECK(ground_is_free(ground, found));
    return vec2_distance(found, wanted);
}

TEST(the_nearest_free_ground_is_outside_pen_and_posts) {
    Post posts[] = {{{200, 400}, 100}, {{320, 400}, 100}};
    const Shapes shapes = {.posts = posts, .post_count = 2, .has_pen = true, .pen = PEN};
    Ground *ground = make(shapes, vec2(1600, 900));
    CHECK_EQUAL(miss(ground, vec2(50, 60), vec2(50, 60)), 0);
    CHECK_EQUAL(miss(ground, vec2(-50, 1e9f), vec2(0, 900)), 0);
    CHECK(miss(ground, vec2(150, 400), vec2(100, 400)) < 2);
    CHECK(miss(ground, vec2(620, 450), vec2(580, 450)) < 2);
    CHECK(miss(ground, vec2(800, 600), vec2(800, 610)) < 2);
    CHECK(miss(ground, vec2(255, 390), vec2(260, 320)) < 8);
    ground_destroy(ground);
}

TEST(a_covered_field_has_no_free_ground_until_one_post_is_taken_away) {
    static Post posts[10000];
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 100; x++)
            posts[y * 100 + x] = (Post){{(float)x + 0.5f, (float)y + 0.5f}, 0.72f};
    Ground *ground = make((Shapes){.posts = posts, .post_count = 10000}, vec2(100, 100));
    Vec2 found;
    CHECK(!ground_nearest_free(ground, vec2(5, 5), &found));
    ground_destroy(ground);
    ground = make((Shapes){.posts = posts, .post_count = 9999}, vec2(100, 100));
    CHECK(miss(ground, vec2(5, 5), vec2(99.5f, 99.5f)) < 0.5f);
    ground_destroy(ground);
}

/* However many walls there are, the search tests none: it is given a ground that has lost them. */
TEST(among_crossing_walls_the_nearest_free_patch_is_found_without_testing_a_wall) {
    enum { SIDE = 1 << HALVINGS };
    static Wall walls[12000];
    Random random = {5};
    for (int i = 0; i < LENGTH(walls); i++) {
        walls[i].from = random_point(&random, SIDE);
        walls[i].to = random_point(&random, SIDE);
    }
    Ground *ground = make((Shapes){.walls = walls, .wall_count = LENGTH(walls)}, vec2(SIDE, SIDE));
    static Ground bare;
    bare = *ground;
    bare.solids = NULL;
    bare.nodes = NULL;
    for (int i = 0; i < 4; i++) {
        const Vec2 point = vec2_add(random_point(&random, 40), vec2(30, 100));
        Vec2 found;
        CHECK(free_nearest_patch(&bare, point, &found) && ground_is_free(ground, found));
        const float distance = vec2_distance(point, found);
        CHECK(distance > 10);
        for (int cell = 0; cell < SIDE * SIDE; cell += 7) {
            const int column = cell % SIDE, row = cell / SIDE;
            const Vec2 middle = vec2((float)column + 0.5f, (float)row + 0.5f);
            CHECK(vec2_distance(point, middle) >= distance || !ground_is_free(ground, middle));
        }
        CHECK_EQUAL(miss(ground, point, found), 0);
    }
    ground_destroy(ground);
}

TEST(a_pen_is_entered_only_by_its_gate_on_any_side) {
    for (int side = SIDE_TOP; side <= SIDE_LEFT; side++) {
        Pen pen = PEN;
        pen.gate_side = (Side)side;
        Ground *ground = make((Shapes){.has_pen = true, .pen = pen}, vec2(1600, 900));
        const Vec2 center = {800, 450}, outward = pen_outward(&pen);
        CHECK_NEAR(vec2_dot(vec2_unit(vec2_sub(pen_gate(&pen), center)), outward), 1, 1e-6);
        for (int degree = 0; degree < 360; degree++) {
            const float angle = (float)degree * PI / 180;
            const Vec2 way = vec2(cosf(angle), sinf(angle));
            const float reach = vec2_distance(pen_gate(&pen), center) / vec2_dot(way, outward);
            const float aside = fabsf(reach * vec2_cross(way, outward));
            Contact contact;
            const bool shut =
                ground_look(ground, center, vec2_add_scaled(center, way, 400), 0, &contact);
            if (fabsf(aside - 100) > 2) CHECK_EQUAL(shut, reach < 0 || aside > 100);
        }
        ground_destroy(ground);
    }
}
