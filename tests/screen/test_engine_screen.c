#include <string.h>

#include "drover/canvas/widgets.h"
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
    stage = stage_set("engine", "fuel=0.6;temperature=9");
    stage->canvas.paintable = true;
    stage->link.detail = DETAIL_FLAT; /* a dump has too few letters for every shade */
    stage_check_dump(stage, "engine-painted");
}

/* The landscape at 80x24. */
static const Box PLOT = {1, 3, 56, 14};

/* The highest row that the bold curve passes through in a column. */
static int curve_top(const Stage *stage, int column) {
    for (int row = PLOT.top; row < PLOT.top + PLOT.height; row++) {
        const Cell cell = canvas_get(&stage->canvas, column, row);
        if (cell.ink == INK_STRONG) return row;
    }
    FAIL("no curve in column %d", column);
}

TEST(the_well_of_engine_four_is_plain_at_80_by_24) {
    static const char *const settings[] = {"engine=4;fuel=0.3", "engine=4;fuel=0.5",
                                           "engine=4;fuel=0.79"};
    for (int i = 0; i < LENGTH(settings); i++) {
        Stage *stage = stage_set("engine", label_of("temperature=15;%s", settings[i]).text);
        int rims[2] = {0}, well = 0, found = 0;
        for (int column = PLOT.left; column < PLOT.left + PLOT.width; column++) {
            const uint32_t glyph = canvas_get(&stage->canvas, column, PLOT.top + PLOT.height).glyph;
            if (glyph == '^' && found < 2) rims[found++] = column;
            if (glyph == 'v' && found == 1) well = column;
        }
        CHECK_EQUAL(found, 2);
        CHECK(curve_top(stage, well) > curve_top(stage, rims[0]));
        CHECK(curve_top(stage, well) > curve_top(stage, rims[1]));
    }
}

static void paint(Stage *stage) {
    stage->canvas.paintable = true;
    stage_text(stage);
}

TEST(both_graphs_are_ascii_even_when_painted_in_utf8) {
    Stage *stage = stage_set("engine", "temperature=5");
    paint(stage);
    for (int graph = 0; graph < 2; graph++, stage_key(stage, 'p'))
        for (int i = 0; i < PLOT.width * (PLOT.height + 3); i++)
            CHECK(canvas_get(&stage->canvas, PLOT.left + i % PLOT.width, PLOT.top + i / PLOT.width)
                      .glyph < 0x7f);
}

static int columns_with(const Stage *stage, uint32_t glyph) {
    int count = 0;
    for (int i = 0; i < PLOT.width * PLOT.height; i++)
        count += canvas_get(&stage->canvas, PLOT.left + i % PLOT.width, PLOT.top + i / PLOT.width)
                     .glyph == glyph;
    return count;
}

/* A dot gives way only to the ball, the place where it will land, and to a cliff that it crosses.
 */
TEST(both_dotted_curves_are_in_view_on_every_engine_at_any_fuel) {
    for (int number = 1; number <= ENGINE_OWN; number++)
        for (int twentieths = 0; twentieths <= 20; twentieths++) {
            const double setting = engine_fuel_param(number)->max * twentieths / 20;
            Stage *stage =
                stage_set("engine", label_of("count=1;engine=%d;fuel=%g", number, setting).text);
            CHECK_THAT(columns_with(stage, '.') >= PLOT.width - 11 &&
                           columns_with(stage, ':') >= PLOT.width - 11,
                       "%s", stage_text(stage));
        }
}

TEST(each_zone_has_a_sky_and_a_ground_of_its_own) {
    Stage *stage = stage_set("engine", "engine=1;fuel=0.5");
    paint(stage);
    bool seen[256] = {false};
    const int columns[] = {5, 20, 50}, rows[] = {PLOT.top, PLOT.top + PLOT.height - 1};
    for (int i = 0; i < 6; i++) {
        const Cell cell = canvas_get(&stage->canvas, columns[i / 2], rows[i % 2]);
        const int color = canvas_style(&stage->canvas, cell, COLORS_256).background;
        CHECK(color >= 16 && !seen[color]);
        seen[color] = true;
    }
}

TEST(the_ball_moves_with_the_temperature_and_stays_on_the_ground) {
    for (int degrees = 1; degrees < 15; degrees++) {
        Stage *stage = stage_set("engine", label_of("temperature=%d", degrees).text);
        const Spot ball = stage_find(stage, "(O)");
        CHECK_NEAR(ball.column + 1, PLOT.left + degrees / 15.0 * (PLOT.width - 1), 0.5);
        CHECK_BETWEEN(
            curve_top(stage_set("engine", "temperature=99"), min_int(ball.column + 1, 52)) -
                ball.row,
            0, 2);
    }
}

TEST(the_ball_lands_where_the_screen_said_that_it_would) {
    Stage *stage = stage_set("engine", "engine=4;fuel=0.3;temperature=1");
    const Spot promised = stage_find(stage, "[i]");
    stage_key(stage, 'i');
    const Spot ball = stage_find(stage, "(O)");
    CHECK(ball.column == promised.column && ball.row == promised.row);
    CHECK_LACKS(stage_text(stage), "[i]");
}

TEST(the_gauge_and_the_graphs_reach_past_a_high_threshold) {
    Stage *stage = stage_set("engine", "damage-threshold=40;temperature=45");
    CHECK_CONTAINS(stage_text(stage), "40  damage 50");
    CHECK_NEAR(stage_find(stage, "(O)").column + 1, PLOT.left + 0.9 * (PLOT.width - 1), 0.5);
    stage_key(stage, 'p');
    CHECK_CONTAINS(stage_text(stage), " 50!");
    stage_resize(stage, 40, 12);
    CHECK_CONTAINS(stage_text(stage), "■!");
}

TEST(the_dial_keeps_its_numbers_inside_wherever_the_needle_is) {
    const Box face = {61, 4, 16, 6};
    for (int degrees = 0; degrees <= 15; degrees++) {
        Stage *stage = stage_set("engine", label_of("temperature=%d", degrees).text);
        stage_paint(stage);
        stage_text(stage);
        char digits[16 * 6 + 1] = "", *end = digits;
        for (int i = 0; i < face.width * face.height; i++) {
            const Cell cell =
                canvas_get(&stage->canvas, face.left + i % face.width, face.top + i / face.width);
            if (cell.glyph >= '0' && cell.glyph <= '9') *end++ = (char)cell.glyph;
        }
        CHECK_TEXT(digits, "10"
                           "2"
                           "0"
                           "15");
    }
}

TEST(the_result_box_leaves_the_wrecked_dial_in_view) {
    Stage *stage = stage_set("engine", "engine=1;fuel=1;temperature=12;wear-rate=100");
    stage_wait(stage, 2);
    CHECK(stage_find(stage, "Wrecked").row > stage_find(stage, "WRECKED").row);
}

TEST(a_wreck_stays_where_it_broke_on_the_same_ground) {
    Stage *stage = stage_set("engine", "engine=1;fuel=0.55;temperature=12;wear-rate=100");
    const int ball = stage_find(stage, "(O)").column + 1;
    const int hill = curve_top(stage, 10), foot = curve_top(stage, 56);
    stage_wait(stage, 5);
    stage_key(stage, INPUT_ESCAPE);
    CHECK_CONTAINS(stage_text(stage), "WRECKED");
    CHECK_LACKS(stage_text(stage), "(O)");
    CHECK_NEAR(stage_find(stage, "X/").column, ball, 1);
    CHECK(canvas_get(&stage->canvas, 10, hill).glyph != ' ' &&
          canvas_get(&stage->canvas, 10, hill - 1).glyph == ' ');
    CHECK(canvas_get(&stage->canvas, 56, foot).glyph != ' ' &&
          canvas_get(&stage->canvas, 56, foot - 1).glyph == ' ');
}

TEST(the_second_graph_shows_the_loop_of_the_example_engine) {
    Stage *stage = stage_set("engine", "engine=6;temperature=5");
    stage_key(stage, 'p');
    stage_check_dump(stage, "engine-resting");
    stage_key(stage, 'p');
    CHECK_LACKS(stage_text(stage), "warms");
    stage_resize(stage, 200, 50);
    CHECK_CONTAINS(stage_text(stage), "warms");
    CHECK_CONTAINS(stage_text(stage), "less fuel");
}

TEST(the_graphs_follow_a_change_of_the_rules) {
    for (int graph = 0; graph < 2; graph++) {
        Stage *stage = stage_set("engine", "cooling=1;load=1");
        if (graph) stage_key(stage, 'p');
        char wanted[8192];
        snprintf(wanted, sizeof wanted, "%s", stage_text(stage));
        stage = stage_set("engine", "");
        if (graph) stage_key(stage, 'p');
        Error error;
        CHECK(session_apply(stage->session, &(Command){COMMAND_SET, .name = "cooling", .value = 1},
                            &error));
        stage_text(stage);
        CHECK(session_apply(stage->session, &(Command){COMMAND_SET, .name = "load", .value = 1},
                            &error));
        CHECK_TEXT(stage_text(stage), wanted);
    }
}

TEST(the_ball_the_reading_and_the_fuel_show_at_every_size) {
    Stage *stage = stage_set("engine", "temperature=5");
    paint(stage);
    for (int columns = 40; columns < 300; columns += 13)
        for (int rows = 12; rows < 90; rows += rows < 40 ? 1 : 12) {
            stage_resize(stage, columns, rows);
            const char *text = stage_text(stage);
            CHECK_THAT(strchr(text, 'O') && strstr(text, "5.00°") && strstr(text, "0.500") &&
                           strstr(text, "The ball is") && strstr(text, "40%") && !strstr(text, "…"),
                       "%s", text);
        }
}

TEST(an_edited_engine_is_saved_with_w_and_opens_with_the_same_graph) {
    Stage *stage = stage_set("engine", "engine=2;temperature=5");
    stage_type(stage, "e + sin(T)");
    stage_key(stage, INPUT_ENTER);
    char wanted[8192];
    snprintf(wanted, sizeof wanted, "%s", strstr(stage_text(stage), "The ball"));
    CHECK_CONTAINS(wanted, "dT/dt = (T >= ignition)*T*F - 0.5 + sin(T)");
    stage_key(stage, 'w');
    CHECK_TEXT(strstr(stage_text(stage_set("engine-1.scene", "")), "The ball"), wanted);
}

static int count_papers(Stage *stage) {
    bool seen[ROLE_COUNT] = {false};
    int count = 0;
    paint(stage);
    for (int i = 0; i < stage->canvas.width * stage->canvas.height; i++) {
        count += !seen[stage->canvas.cells[i].paper];
        seen[stage->canvas.cells[i].paper] = true;
    }
    return count;
}

TEST(a_slow_link_gets_the_landscape_without_shading) {
    Stage *stage = stage_set("engine", "temperature=5");
    CHECK(count_papers(stage) > 40);
    stage->link.detail = DETAIL_FLAT;
    CHECK_BETWEEN(count_papers(stage), 7, 15);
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
    for (int number = 1; number <= ENGINE_OWN; number++) {
        stage_key(stage, '0' + number);
        CHECK_CONTAINS(stage_text(stage), equation_shown(game_engine(stage->game)).text);
        CHECK_CONTAINS(stage_text(stage), "The ball is the temperature. It rolls downhill");
        CHECK_CONTAINS(stage_text(stage), number == ENGINE_WORKHORSE ? "Up once for each 20%"
                                                                     : engine_kind(number)->lesson);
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
        warned = strstr(stage_text(stage), "The load will") != NULL;
        stage_wait(stage, 0.1);
    }
    CHECK(warned && game_engine(stage->game)->load != load);
}

/* As a player who reads the advice, takes a moment, and presses one key at a time. */
static void play_as_told(Stage *stage) {
    const Engine *engine = game_engine(stage->game);
    stage_key(stage, 'i');
    while (engine->phase == ROUND_RUNNING) {
        const char *text = stage_text(stage);
        const bool up = strstr(text, ": press Up") != NULL;
        const bool down = strstr(text, "ress Down") || strstr(text, "with less fuel");
        stage_wait(stage, 0.2);
        if (up || down) stage_key(stage, up ? INPUT_UP : INPUT_DOWN);
    }
}

TEST(pressing_just_what_the_screen_says_earns_silver_on_the_workhorse_with_no_wear) {
    Stage *stage = stage_set("engine", "");
    play_as_told(stage);
    const Engine *engine = game_engine(stage->game);
    CHECK_EQUAL(engine->phase, ROUND_FINISHED);
    CHECK_BETWEEN(engine->wear, 0, 0.01);
    CHECK_EQUAL(medal_for(targets_of_engine(ENGINE_WORKHORSE), engine->energy), MEDAL_SILVER);
}

TEST(igniting_the_well_as_its_lesson_says_lands_in_the_well) {
    Stage *stage = stage_set("engine", "engine=4;fuel=0.3");
    CHECK_CONTAINS(stage_text(stage), "Ignite at 0.3 fuel");
    stage_key(stage, 'i');
    stage_wait(stage, 5);
    CHECK_NEAR(game_engine(stage->game)->temperature, 5, 0.2);
}

TEST(the_hidden_screen_stands_still_except_under_steam) {
    Stage *stage = stage_set("pasture", "count=5");
    stage_wait(stage, 1);
    stage_key(stage, INPUT_TAB);
    stage_wait(stage, 3);
    CHECK_EQUAL(flock_steps(game_flock(stage->game)), 60);
    CHECK_EQUAL(game_engine(stage->game)->steps, 100);

    stage = stage_set("steam", "count=5");
    stage_key(stage, 'l');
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
    stage_key(stage, 'l');
    stage_wait(stage, 12);
    CHECK_CONTAINS(stage_text(stage), "press i");
    stage_type(stage, "iiiiiiiii");
    stage_wait(stage, 5);
    CHECK_CONTAINS(stage_text(stage), "r starts again");
    stage_key(stage, INPUT_TAB);
    CHECK_CONTAINS(stage_text(stage), "r again");
    stage_key(stage, INPUT_ESCAPE);
    CHECK_CONTAINS(stage_text(stage), "r starts again");
}

TEST(steam_ends_when_its_engine_is_wrecked) {
    Stage *stage = stage_set("steam", "");
    stage_key(stage, 'l');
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
