#include <string.h>

#include "drover/canvas/widgets.h"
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

/* At 80x24: the landscape of engine 5, the track above it, and the landscape of the others. */
static const Box UNDER_TRACK = {1, 6, 56, 14}, TRACK = {1, 1, 78, 5}, PLOT = {1, 3, 56, 14};

static Box plot_of(const Stage *stage) {
    return game_engine(stage->game)->rules.number == ENGINE_WORKHORSE ? UNDER_TRACK : PLOT;
}

/* The highest row that the bold curve passes through in a column. */
static int curve_top(const Stage *stage, int column) {
    const Box plot = plot_of(stage);
    for (int row = plot.top; row < plot.top + plot.height; row++) {
        const Cell cell = canvas_get(&stage->canvas, column, row);
        if (cell.ink == INK_STRONG) return row;
    }
    FAIL("no curve in column %d", column);
}

static Cell cell_in(const Stage *stage, Box box, int index) {
    return canvas_get(&stage->canvas, box.left + index % box.width, box.top + index / box.width);
}

static int count_in(const Stage *stage, Box box, uint32_t glyph) {
    int count = 0;
    for (int i = 0; i < box.width * box.height; i++) count += cell_in(stage, box, i).glyph == glyph;
    return count;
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
        for (int i = 0; i < PLOT.width * (PLOT.height + 2); i++)
            CHECK(cell_in(stage, UNDER_TRACK, i).glyph < 0x7f);
}

/* There is a dot in every other column. One gives way only to the ball, the place where it will
 * land, a cliff, and the advice in engine 5's top row. Nothing else is in the picture, so the
 * ground's line stands out. */
TEST(both_dotted_curves_are_in_view_but_light_on_every_engine_at_any_fuel) {
    for (int number = 1; number <= ENGINE_OWN; number++)
        for (int twentieths = 0; twentieths <= 20; twentieths++) {
            const double setting = engine_fuel_param(number)->max * twentieths / 20;
            Stage *stage = stage_set(
                "engine",
                label_of("count=1;temperature=2;engine=%d;fuel=%g", number, setting).text);
            Box plot = plot_of(stage);
            if (number == ENGINE_WORKHORSE)
                plot = (Box){plot.left, plot.top + 1, plot.width, plot.height - 1};
            for (const char *dot = ".:"; *dot; dot++) {
                const int dots = count_in(stage, plot, (uint32_t)*dot);
                CHECK_THAT(dots >= plot.width / 2 - (number == ENGINE_WORKHORSE ? 9 : 6) &&
                               dots <= plot.width / 2,
                           "%d in %s", dots, stage_text(stage));
            }
            for (int i = 0; i < plot.width * plot.height; i++)
                CHECK(strchr(" .:-_/\\|(O)<>", (int)cell_in(stage, plot, i).glyph));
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
    const Box face = {61, 7, 16, 6};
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
                           (strstr(text, "The ball is") || strstr(text, "(|)")) &&
                           strstr(text, "40%") && !strstr(text, "…"),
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

/* Below the track. */
static int count_papers(Stage *stage) {
    bool seen[ROLE_COUNT] = {false};
    int count = 0;
    paint(stage);
    for (int i = stage->canvas.width * UNDER_TRACK.top;
         i < stage->canvas.width * stage->canvas.height; i++) {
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
        warned = strstr(stage_text(stage), "oad will") != NULL;
        stage_wait(stage, 0.1);
    }
    CHECK(warned && game_engine(stage->game)->load != load);
}

/* As a player who reads the advice, takes a moment, and presses one key at a time. Returns the
 * seconds of the round at which presses were last counted. */
static double play_as_told(Stage *stage) {
    const Engine *engine = game_engine(stage->game);
    double last_counted = 0;
    stage_key(stage, 'i');
    while (engine->phase == ROUND_RUNNING) {
        const char *text = stage_text(stage);
        const bool up = strstr(text, ": press Up") != NULL;
        const bool down = strstr(text, "ress Down") || strstr(text, "DAMAGE");
        if (strstr(text, "Up") || strstr(text, "Down"))
            last_counted = ENGINE_ROUND_SECONDS - engine_seconds_left(engine);
        stage_wait(stage, 0.2);
        if (up || down) stage_key(stage, up ? INPUT_UP : INPUT_DOWN);
    }
    return last_counted;
}

static Medal medal_of(const Stage *stage) {
    const Engine *engine = game_engine(stage->game);
    CHECK_EQUAL(engine->phase, ROUND_FINISHED);
    return medal_for(targets_of_engine(ENGINE_WORKHORSE), engine->energy);
}

TEST(the_advice_counts_presses_for_half_a_minute_which_is_not_enough_for_silver) {
    Stage *stage = stage_set("engine", "");
    const double last_counted = play_as_told(stage);
    CHECK_EQUAL(medal_of(stage), MEDAL_BRONZE);
    CHECK_BETWEEN(last_counted, 20, 30);
}

TEST(silver_ends_the_training_and_bronze_does_not) {
    const double silver = targets_of_engine(ENGINE_WORKHORSE).silver;
    stage_set("engine", "");
    for (int has_silver = 0; has_silver < 2; has_silver++) {
        Best before;
        Error error;
        CHECK(scores_offer(SCORE_ENERGY, "engine-5", silver - 1 + has_silver, &before, &error));
        Stage *stage = stage_set("engine", "");
        stage_key(stage, 'i');
        CHECK_EQUAL(strstr(stage_text(stage), "press Up") == NULL, has_silver);
        CHECK_EQUAL(strstr(stage_text(stage), "less fuel") != NULL, has_silver);
    }
}

typedef struct {
    int distance; /* in columns from the front of the train; 0 if there is no sign */
    int percent;
} Sign;

static Sign read_sign(const Stage *stage) {
    enum { FRONT = 24 };
    for (int x = FRONT; x < TRACK.width; x++)
        for (int y = 0; y < TRACK.height; y++) {
            int i = y * TRACK.width + x;
            const uint32_t arrow = cell_in(stage, TRACK, i).glyph;
            if (arrow != u'↑' && arrow != u'↓') continue;
            Sign sign = {x - FRONT, 0};
            while (cell_in(stage, TRACK, ++i).glyph != '%')
                sign.percent = 10 * sign.percent + (int)cell_in(stage, TRACK, i).glyph - '0';
            return sign;
        }
    return (Sign){0};
}

/* In columns, from the last one that is safe. */
static int valley_past_limit(const Stage *stage) {
    enum { LAST_SAFE = 37 };
    for (int column = UNDER_TRACK.width; column > 2; column--)
        if (canvas_get(&stage->canvas, column, UNDER_TRACK.top + UNDER_TRACK.height).glyph == 'v')
            return column - LAST_SAFE;
    return UNDER_TRACK.width;
}

/* It keeps the valley just short of the damage, and cuts the fuel as the top of a hill comes near.
 * It sees only the screen, and presses at most five keys a second. */
static void play_by_track_and_graph(Stage *stage) {
    stage_key(stage, 'i');
    for (int cuts = 0; game_engine(stage->game)->phase == ROUND_RUNNING;) {
        const Sign sign = read_sign(stage);
        const int fall = (int)lround(100 * game_engine(stage->game)->load - sign.percent) / 20;
        const int past = valley_past_limit(stage);
        int key = past > 2    ? INPUT_DOWN
                  : past > 0  ? INPUT_LEFT
                  : past < -2 ? INPUT_UP
                  : past < 0  ? INPUT_RIGHT
                              : 0;
        if (sign.distance > 0 && fall > 0 && sign.distance <= 2 * fall + 2)
            key = cuts++ < fall ? INPUT_DOWN : 0;
        else
            cuts = 0;
        stage_wait(stage, 0.2);
        if (key) stage_key(stage, key);
    }
}

TEST(reading_the_track_and_the_graph_earns_gold) {
    Stage *stage = stage_set("engine", "");
    play_by_track_and_graph(stage);
    CHECK_EQUAL(medal_of(stage), MEDAL_GOLD);
}

TEST(a_sign_tells_of_each_load_for_seconds_and_meets_the_train_as_the_load_changes) {
    Stage *stage = stage_set("engine", "temperature=5");
    const Engine *engine = game_engine(stage->game);
    for (int change = 0; change < 3; change++) {
        Sign last = {0};
        int sightings = 0;
        for (const double load = engine->load; engine->load == load; stage_wait(stage, 0.1))
            if (read_sign(stage).distance > 0) {
                last = read_sign(stage);
                sightings++;
            }
        CHECK(sightings > 40);
        CHECK_BETWEEN(last.distance, 1, 2);
        CHECK_EQUAL(last.percent, lround(100 * engine->load));
    }
}

TEST(the_track_is_steeper_the_greater_the_load) {
    int lower = TRACK.top + TRACK.height;
    for (int load = 0; load <= 90; load += 30) {
        Stage *stage = stage_set("engine", label_of("load=%g", load / 100.0).text);
        int row = TRACK.top;
        while (row < lower && canvas_get(&stage->canvas, 70, row).ink != INK_WALL) row++;
        CHECK(row < lower);
        lower = row;
    }
}

static int track_changes(Stage *stage) {
    Cell before[78 * 5];
    int changes = 0;
    paint(stage);
    for (int tenth = 0; tenth <= 20; tenth++, stage_wait(stage, 0.1))
        for (int i = 0; i < LENGTH(before); i++) {
            changes += tenth > 0 && !cells_match(before[i], cell_in(stage, TRACK, i));
            before[i] = cell_in(stage, TRACK, i);
        }
    return changes;
}

TEST(a_hotter_train_is_livelier_and_a_cold_one_or_one_on_a_slow_link_is_still) {
    const int cool = track_changes(stage_set("engine", "load=0;fuel=0.3;temperature=4"));
    const int hot = track_changes(stage_set("engine", "load=0;fuel=0.48;temperature=9.4"));
    CHECK(cool > 0 && hot > 2 * cool);
    CHECK_EQUAL(track_changes(stage_set("engine", "")), 0);
    Stage *stage = stage_set("engine", "load=0;fuel=0.48;temperature=9.4");
    stage->link.detail = DETAIL_FLAT;
    CHECK_EQUAL(track_changes(stage), 0);
}

TEST(too_much_heat_shows_as_soot_and_wear_as_rust) {
    Stage *stage = stage_set("engine", "load=0;fuel=0.48;temperature=9;wear-rate=2.5");
    const Spot boiler = stage_find(stage, "######");
    CHECK_EQUAL(canvas_get(&stage->canvas, boiler.column, boiler.row).ink, INK_GOOD);
    stage_key(stage, 'i');
    CHECK_EQUAL(canvas_get(&stage->canvas, boiler.column, boiler.row).ink, INK_DANGER);
    stage_wait(stage, 5);
    CHECK_EQUAL(canvas_get(&stage->canvas, boiler.column, boiler.row).ink, INK_WARNING);
}

TEST(the_equation_of_engine_five_is_on_the_start_card_in_the_help_and_in_a_large_window) {
    Stage *stage = stage_set("engine", "");
    CHECK_CONTAINS(stage_text(stage), "(1 + load)*T^2/10");
    stage_key(stage, 'i');
    CHECK_LACKS(stage_text(stage), "(1 + load)*T^2/10");
    stage_key(stage, '?');
    CHECK_CONTAINS(stage_text(stage), "dT/dt = 3*T*F - 0.5*(T - ambient)");
    CHECK_CONTAINS(stage_text(stage), "- (1 + load)*T^2/10");
    stage_key(stage, INPUT_ESCAPE);
    stage_resize(stage, 160, 45);
    CHECK_CONTAINS(stage_text(stage), equation_shown(game_engine(stage->game)).text);
    CHECK_CONTAINS(stage_text(stage), "The ball is the temperature");
}

TEST(lighting_engine_four_as_the_screen_says_lands_in_the_well) {
    static const char *const settings[] = {"engine=4", "engine=4;fuel=0.9"};
    for (int i = 0; i < 2 * LENGTH(settings); i++) {
        Stage *stage = stage_set("engine", settings[i / 2]);
        stage_wait(stage, 3 * (i % 2)); /* a cold engine warms a little */
        for (int presses = 0; !strstr(stage_text(stage), "press i"); presses++) {
            CHECK(presses < 100);
            stage_key(stage, strstr(stage_text(stage), "hold Up") ? INPUT_UP : INPUT_DOWN);
        }
        stage_key(stage, 'i');
        stage_wait(stage, 5);
        CHECK_NEAR(game_engine(stage->game)->temperature, 10 * fuel(stage) + 2, 0.3);
    }
}

TEST(ignition_is_offered_only_while_the_fire_is_out) {
    static const char *const scenes[] = {"engine", "steam"};
    for (int i = 0; i < LENGTH(scenes); i++) {
        Stage *stage = stage_set(scenes[i], "count=5;temperature=0");
        CHECK_CONTAINS(stage_text(stage), "i ignite");
        stage_key(stage, 'i');
        CHECK_LACKS(stage_text(stage), "gnite");
    }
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
