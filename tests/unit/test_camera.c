#include "drover/base/random.h"
#include "support/check.h"
#include "ui/picture/camera.h"

static Camera camera_of(Edges edges, float width, float height, Box frame) {
    const Rules rules = {.width = width, .height = height, .edges = edges};
    Camera camera = {.frame = frame};
    camera_reset(&camera, &rules);
    return camera;
}

TEST(the_field_stretches_by_up_to_a_quarter_and_is_centred_beyond_that) {
    const Box filled = camera_of(EDGES_FENCE, 1600, 900, (Box){0, 1, 200, 48}).box;
    CHECK(filled.left == 0 && filled.width == 200 && filled.height == 48);
    const Box centred = camera_of(EDGES_FENCE, 10, 10, (Box){0, 1, 80, 20}).box;
    CHECK(centred.left == 15 && centred.width == 50 && centred.height == 20);
}

TEST(a_bearing_is_the_way_that_a_thing_is_seen_to_move) {
    const Camera camera = camera_of(EDGES_FENCE, 10, 10, (Box){0, 0, 80, 20});
    const Vec2 moved =
        vec2_sub(camera_project(&camera, vec2(6, 6)), camera_project(&camera, vec2(5, 5)));
    const Vec2 seen = vec2_unit(vec2(moved.x, moved.y * CELL_ASPECT));
    CHECK_NEAR(vec2_cross(seen, vec2_unit(camera_bearing(&camera, vec2(1, 1)))), 0, 1e-4);
}

TEST(the_point_under_a_cell_is_drawn_in_that_cell_however_the_view_was_moved) {
    Random random = {1};
    for (int trial = 0; trial < 3000; trial++) {
        Camera camera =
            camera_of((Edges)(trial % 3), 640, 480, (Box){0, 1, 40 + trial % 200, 10 + trial % 47});
        camera_zoom(&camera, random_between(&random, 1, 9), vec2(100, 400));
        camera_pan(&camera, vec2_scale(random_in_disc(&random), 20));
        const int column = camera.box.left + random_below(&random, camera.box.width);
        const int row = camera.box.top + random_below(&random, camera.box.height);
        Spot spot;
        CHECK(plot_find(
            camera.box,
            camera_project(&camera, camera_point_at(&camera, spot_middle((Spot){column, row}))),
            &spot));
        CHECK(spot.column == column && spot.row == row);
    }
}
