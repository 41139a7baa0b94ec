#include <string.h>

#include "drover/engine/equation.h"
#include "stage.h"

static double fuel(const Stage *stage) {
    return game_engine(stage->game)->rules.fuel;
}

TEST(the_engine_screen_looks_as_it_should) {
    Stage *stage = stage_set("engine", "engine=4;fuel=0.5;temperature=6.9");
    stage_wait(stage, 20);
    stage_check_dump(stage, "engine-4");
    stage = stage_set("engine", "");
    stage_check_dump(stage, "engine-5");
}

/* The rows that the bold curve passes through in a column, as the highest of them. */
static int curve_top(const Stage *stage, int column) {
    for (int row = 4; row < 20; row++) {
        const Cell cell = canvas_get(&stage->canvas, column, row);
        if (cell.ink == INK_STRONG) return row;
    }
    FAIL("no curve in column %d", column);
}

TEST(the_well_of_engine_four_is_plain_at_80_by_24) {
    static const char *const settings[] = {"engine=4;fuel=0.3", "engine=4;fuel=0.5",
                                           "engine=4;fuel=0.79"};
    for (int i = 0; i < LENGTH(settings); i++) {
        Stage *stage = stage_set("engine", settings[i]);
        const int axis = stage_find(stage, "+~").row;
        int rims[2] = {0}, well = 0, found = 0;
        for (int column = 12; column < 80; column++) {
            const uint32_t glyph = canvas_get(&stage->canvas, column, axis).glyph;
            if (glyph == '^' && found < 2) rims[found++] = column;
            if (glyph == 'v' && found == 1) well = column;
        }
        CHECK_EQUAL(found, 2);
        CHECK(curve_top(stage, well) > curve_top(stage, rims[0]));
        CHECK(curve_top(stage, well) > curve_top(stage, rims[1]));
    }
}

TEST(the_graph_is_ascii_even_in_utf8) {
    Stage *stage = stage_set("engine", "temperature=5");
    for (int row = stage_find(stage, "potential").row; row <= stage_find(stage, "cold").row; row++)
        for (int column = 12; column < 80; column++)
            CHECK(canvas_get(&stage->canvas, column, row).glyph < 0x7f);
}

TEST(the_labels_follow_the_thresholds) {
    CHECK_CONTAINS(stage_text(stage_set("engine", "temperature=1.9")), "No ignition");
    CHECK_LACKS(stage_text(stage_set("engine", "temperature=2")), "No ignition");
    CHECK_CONTAINS(stage_text(stage_set("engine", "temperature=3;ignition-threshold=4")),
                   "No ignition");
    CHECK_LACKS(stage_text(stage_set("engine", "temperature=10")), "DAMAGE!");
    CHECK_CONTAINS(stage_text(stage_set("engine", "temperature=10.1")), "DAMAGE!");
    CHECK_CONTAINS(stage_text(stage_set("engine", "temperature=8;damage-threshold=7")), "DAMAGE!");
}

TEST(each_engine_shows_its_equation_and_its_lesson) {
    Stage *stage = stage_set("engine", "");
    for (int number = 1; number <= ENGINE_KINDS; number++) {
        stage_key(stage, '0' + number);
        CHECK_CONTAINS(stage_text(stage), equation_shown(game_engine(stage->game)).text);
        CHECK_CONTAINS(stage_text(stage), engine_kind(number)->lesson);
    }
}

TEST(fuel_moves_by_fine_keys_coarse_keys_and_dragging) {
    Stage *stage = stage_set("engine", "engine=4");
    stage_key(stage, INPUT_RIGHT);
    CHECK_EQUAL(fuel(stage), 0.101);
    stage_key(stage, INPUT_DOWN);
    CHECK_NEAR(fuel(stage), 0.101 - 0.001 * engine_kind(4)->coarse_steps, 1e-12);
    const Spot knob = stage_find(stage, "●");
    stage_mouse(stage, EVENT_PRESS, knob, true);
    stage_mouse(stage, EVENT_MOVE, (Spot){79, 0}, true);
    CHECK_EQUAL(fuel(stage), 1);
    stage_mouse(stage, EVENT_MOVE, knob, false);
    CHECK_EQUAL(fuel(stage), 1);
    stage_click(stage, "Ignite ]");
    CHECK_EQUAL(game_engine(stage->game)->temperature, 5);
}

TEST(a_change_of_load_is_announced_before_it_comes) {
    Stage *stage = stage_set("engine", "temperature=5");
    const double load = game_engine(stage->game)->load;
    bool warned = false;
    for (int i = 0; i < 300 && game_engine(stage->game)->load == load; i++) {
        warned = strstr(stage_text(stage), " fuel!") != NULL;
        stage_wait(stage, 0.1);
    }
    CHECK(warned && game_engine(stage->game)->load != load);
}

TEST(the_hidden_screen_stands_still_except_under_steam) {
    Stage *stage = stage_set("pasture", "count=5");
    stage_wait(stage, 1);
    stage_key(stage, INPUT_TAB);
    stage_wait(stage, 3);
    CHECK_EQUAL(flock_steps(game_flock(stage->game)), 60);
    CHECK_EQUAL(game_engine(stage->game)->steps, 100);

    stage = stage_set("steam", "count=5");
    stage_wait(stage, 3);
    const double before = fuel(stage);
    stage_key(stage, ']');
    CHECK(fuel(stage) > before);
    stage_key(stage, INPUT_TAB);
    stage_wait(stage, 3);
    CHECK_NEAR(flock_steps(game_flock(stage->game)), 360, 1);
    CHECK_NEAR(game_engine(stage->game)->steps, 200, 1);
}

TEST(a_dead_engine_says_what_to_press_on_either_screen) {
    Stage *stage = stage_set("steam", "count=5;temperature=5;fuel=0");
    stage_wait(stage, 12);
    CHECK_CONTAINS(stage_text(stage), "press i");
    stage_type(stage, "iiiiiiiii");
    stage_wait(stage, 5);
    CHECK_CONTAINS(stage_text(stage), "r starts again");
    stage_key(stage, INPUT_TAB);
    CHECK_CONTAINS(stage_text(stage), "r starts again");
}

TEST(steam_ends_when_its_engine_is_wrecked) {
    Stage *stage = stage_set("steam", "");
    stage_wait(stage, 1);
    stage_type(stage, "iii");
    stage_wait(stage, 1);
    const Result *result = &session_state(stage->session)->results[SCREEN_FIELD];
    CHECK(result->over && result->eligibility == INELIGIBLE_WRECKED && !result->next_level);
    CHECK_CONTAINS(stage_text(stage), "The engine was wrecked after 0:01.0");
    CHECK_NEAR(game_field_seconds(stage->game), 1, 0.02);
    stage_key(stage, INPUT_ENTER);
    CHECK(!game_has_lost(stage->game) && !result->over);
}

TEST(steam_gives_no_record_on_another_engine) {
    Stage *stage = stage_set("steam", "");
    stage_type(stage, "\t1r");
    CHECK_EQUAL(game_eligibility(stage->game, SCREEN_FIELD), INELIGIBLE_TUNED);
    stage_type(stage, "5r");
    CHECK_EQUAL(game_eligibility(stage->game, SCREEN_FIELD), ELIGIBLE);
}

TEST(a_restart_under_steam_gives_the_fuel_that_suits_the_engine) {
    Stage *stage = stage_set("steam", "count=5");
    const double first = fuel(stage);
    stage_type(stage, "]r");
    CHECK_EQUAL(fuel(stage), first);
    stage_type(stage, "\t2]r");
    CHECK_EQUAL(fuel(stage), 0.1);
}

TEST(a_fuel_key_takes_over_from_the_stoker) {
    Stage *stage = stage_set("engine", "");
    stage_key(stage, 'a');
    stage_wait(stage, 5);
    CHECK(game_is_tended(stage->game) && engine_is_lit(game_engine(stage->game)));
    stage_key(stage, INPUT_LEFT);
    CHECK(!game_is_tended(stage->game));
}
