/* Ordinary input, however it is typed. */
#include "stage.h"

static void send(Stage *stage, Event event) {
    ui_handle(stage->ui, &event, stage->now);
}

static void type_letter(Stage *stage, uint32_t letter) {
    send(stage, (Event){EVENT_KEY, INPUT_OTHER, .character = letter});
}

static int dog_column(Stage *stage) {
    return stage_find(stage, "@").column;
}

static const char *const HERDING[] = {"pasture", "level-1", "level-3", "level-7"};

TEST(a_tap_moves_the_dog_one_or_two_columns) {
    static const double finger_seconds[] = {-1, 0, 0.05, 0.12}; /* -1 if there are no releases */
    for (int i = 0; i < LENGTH(HERDING) * LENGTH(finger_seconds); i++) {
        const double down = finger_seconds[i / LENGTH(HERDING)];
        Stage *stage = stage_set(HERDING[i % LENGTH(HERDING)], "count=1");
        const int start = dog_column(stage);
        for (int tap = 0; tap < 8; tap++) {
            const int before = dog_column(stage);
            send(stage, (Event){EVENT_KEY, INPUT_RIGHT, .held = down >= 0});
            stage_wait(stage, down);
            if (down >= 0) send(stage, (Event){EVENT_KEY_UP, .key = INPUT_RIGHT});
            stage_wait(stage, tap % 2 ? 0.2 : 1);
            CHECK_BETWEEN(dog_column(stage) - before, 0, 2);
        }
        CHECK(dog_column(stage) - start >= 3);
    }
}

TEST(the_dog_stops_within_two_columns_of_letting_go) {
    for (int i = 0; i < LENGTH(HERDING); i++) {
        Stage *stage = stage_set(HERDING[i], "count=1");
        const int start = dog_column(stage);
        for (int repeat = 0; repeat < 16; repeat++) {
            stage_wait(stage, repeat == 1 ? 0.5 : 1.0 / 30);
            stage_key(stage, INPUT_RIGHT);
        }
        const int let_go = dog_column(stage);
        stage_wait(stage, 1);
        CHECK(let_go - start >= 5);
        CHECK_BETWEEN(dog_column(stage) - let_go, 0, 2);
    }
}

TEST(a_key_that_comes_up_under_a_panel_is_not_left_down) {
    Stage *stage = stage_set("pasture", "count=0");
    send(stage, (Event){EVENT_KEY, 'l', .held = true});
    stage_wait(stage, 0.5);
    const int column = dog_column(stage);
    CHECK(column > 12);
    stage_key(stage, '?');
    send(stage, (Event){EVENT_KEY_UP, .key = 'l'});
    stage_key(stage, INPUT_ESCAPE);
    stage_wait(stage, 1);
    CHECK_EQUAL(dog_column(stage), column);
}

TEST(keys_work_under_caps_lock_or_say_why_not) {
    Stage *stage = stage_set("pasture", "count=0");
    stage_key(stage, 'L');
    CHECK_CONTAINS(stage_text(stage), "Caps Lock");
    stage_key(stage, 'M');
    CHECK_CONTAINS(stage_text(stage), "First lesson");
    stage_key(stage, 'Q');
    CHECK(ui_has_quit(stage->ui));
}

TEST(keys_work_on_other_layouts_or_say_why_not) {
    Stage *stage = stage_set("pasture", "count=0");
    type_letter(stage, u'ض');
    CHECK_CONTAINS(stage_text(stage), "keyboard layout");
    type_letter(stage, u'μ');
    CHECK_CONTAINS(stage_text(stage), "First lesson");
    type_letter(stage, u'Ь');
    CHECK_LACKS(stage_text(stage), "First lesson");
    type_letter(stage, u'й');
    CHECK(ui_has_quit(stage->ui));
}

TEST(a_paste_is_no_command_and_says_so) {
    Stage *stage = stage_set("pasture", "count=0");
    send(stage, (Event){EVENT_PASTE, .character = 'q'});
    CHECK(!ui_has_quit(stage->ui));
    CHECK_CONTAINS(stage_text(stage), "Pasted text");
}

static void turn_wheel(Stage *stage, EventKind way, int reports, double seconds) {
    for (int i = 0; i < reports; i++) {
        stage_mouse(stage, way, (Spot){40, 10}, false);
        stage->now += seconds / reports;
    }
}

TEST(a_swipe_on_a_touchpad_is_a_few_notches) {
    Stage *stage = stage_set("pasture", "count=0");
    turn_wheel(stage, EVENT_WHEEL_UP, 12, 0.12);
    CHECK_CONTAINS(stage_text(stage), "zoom ×4 ");
    stage = stage_set("pasture", "count=0");
    turn_wheel(stage, EVENT_WHEEL_UP, 12, 0);
    CHECK_CONTAINS(stage_text(stage), "zoom ×2 ");
}

TEST(every_notch_of_a_wheel_counts_but_not_every_report_of_a_swipe) {
    Stage *stage = stage_set("engine", "fuel=0.5");
    turn_wheel(stage, EVENT_WHEEL_UP, 1, 1);
    const double notch = stage_setting(stage, "fuel") - 0.5;
    turn_wheel(stage, EVENT_WHEEL_UP, 9, 0.6);
    CHECK_NEAR((stage_setting(stage, "fuel") - 0.5) / notch, 10, 0.01);
    turn_wheel(stage, EVENT_WHEEL_DOWN, 12, 0.12);
    CHECK_BETWEEN((stage_setting(stage, "fuel") - 0.5) / notch, 5.99, 8.01);
}
