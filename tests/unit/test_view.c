#include "drover/base/random.h"
#include "support/check.h"
#include "ui/view.h"

static View view_of(Edges edges, float width, float height, Box frame) {
    const Rules rules = {.width = width, .height = height, .edges = edges};
    View view = {.frame = frame};
    view_reset(&view, &rules);
    return view;
}

TEST(the_field_stretches_by_up_to_a_quarter_and_is_centred_beyond_that) {
    const Box filled = view_of(EDGES_FENCE, 1600, 900, (Box){0, 1, 200, 48}).box;
    CHECK(filled.left == 0 && filled.width == 200 && filled.height == 48);
    const Box centred = view_of(EDGES_FENCE, 10, 10, (Box){0, 1, 80, 20}).box;
    CHECK(centred.left == 15 && centred.width == 50 && centred.height == 20);
}

TEST(a_bearing_is_the_way_that_a_thing_is_seen_to_move) {
    const View view = view_of(EDGES_FENCE, 10, 10, (Box){0, 0, 80, 20});
    const Vec2 moved = vec2_sub(view_project(&view, vec2(6, 6)), view_project(&view, vec2(5, 5)));
    const Vec2 seen = vec2_unit(vec2(moved.x, moved.y * CELL_ASPECT));
    CHECK_NEAR(vec2_cross(seen, vec2_unit(view_bearing(&view, vec2(1, 1)))), 0, 1e-4);
}

TEST(the_point_under_a_cell_is_drawn_in_that_cell_however_the_view_was_moved) {
    Random random = {1};
    for (int trial = 0; trial < 3000; trial++) {
        View view =
            view_of((Edges)(trial % 3), 640, 480, (Box){0, 1, 40 + trial % 200, 10 + trial % 47});
        view_zoom(&view, random_between(&random, 1, 9), vec2(100, 400));
        view_pan(&view, vec2_scale(random_in_disc(&random), 20));
        const int column = view.box.left + random_below(&random, view.box.width);
        const int row = view.box.top + random_below(&random, view.box.height);
        Spot spot;
        CHECK(plot_find(view.box, view_project(&view, view_point_at(&view, (Spot){column, row})),
                        &spot));
        CHECK(spot.column == column && spot.row == row);
    }
}
