#include "support/check.h"
#include "ui/field/arrow_keys.h"

static const Vec2 right = {1, 0}, left = {-1, 0}, up = {0, -1};

typedef struct {
    ArrowKeys arrows;
    Keyboard keyboard;
    double now;
    Vec2 travelled; /* in seconds at top speed */
} Hand;

static Vec2 direction(const Hand *hand) {
    return arrow_keys_direction(&hand->arrows, &hand->keyboard, hand->now);
}

static void wait_for(Hand *hand, double seconds) {
    for (long ticks = lround(seconds * 1000); ticks > 0; ticks--) {
        hand->travelled = vec2_add_scaled(hand->travelled, direction(hand), 0.001f);
        hand->now += 0.001;
    }
}

static void press(Hand *hand, Vec2 key, double then_wait) {
    arrow_keys_press(&hand->arrows, &hand->keyboard, key, hand->now);
    wait_for(hand, then_wait);
}

static void hold(Hand *hand, Vec2 key, double delay) {
    press(hand, key, delay);
    for (int repeat = 0; repeat < 20; repeat++) press(hand, key, 0.035);
}

static void go_down(Hand *hand, int key, Vec2 way, double then_wait) {
    keyboard_follow(&hand->keyboard, &(Event){EVENT_KEY, key, .held = true});
    press(hand, way, then_wait);
}

static void come_up(Hand *hand, int key) {
    keyboard_follow(&hand->keyboard, &(Event){EVENT_KEY_UP, .key = key});
}

TEST(a_repeating_key_runs_at_full_speed_at_any_usual_rate) {
    static const double gaps[] = {0.02, 0.033, 0.04, 0.083};
    for (int i = 0; i < LENGTH(gaps); i++) {
        Hand hand = {.now = 100};
        press(&hand, right, 0.5);
        for (int repeat = 0; repeat < 5; repeat++) press(&hand, right, gaps[i]);
        hand.travelled.x = 0;
        for (int repeat = 0; repeat < 20; repeat++) press(&hand, right, gaps[i]);
        CHECK_NEAR(hand.travelled.x, 20 * gaps[i], 0.02);
        wait_for(&hand, 0.05);
        CHECK_EQUAL(direction(&hand).x, 0);
    }
}

TEST(two_keys_held_make_a_diagonal_although_only_one_repeats) {
    Hand together = {.now = 100}, in_turn = {.now = 100};
    press(&together, right, 0.02);
    hold(&together, up, 0.5);
    hold(&in_turn, right, 0.5);
    hold(&in_turn, up, 0.5);
    press(&together, up, 0);
    press(&in_turn, up, 0);
    CHECK_NEAR(direction(&together).x, 0.707, 0.001);
    CHECK_NEAR(direction(&together).y, -0.707, 0.001);
    CHECK_NEAR(direction(&in_turn).x, 0.707, 0.001);

    wait_for(&in_turn, 0.2);
    hold(&in_turn, up, 0.5);
    CHECK_EQUAL(direction(&in_turn).x, 0);
}

TEST(a_key_after_a_pause_turns_the_dog_square) {
    Hand hand = {.now = 100};
    hold(&hand, right, 0.5);
    wait_for(&hand, 0.1);
    hold(&hand, up, 0.5);
    press(&hand, up, 0);
    CHECK_EQUAL(direction(&hand).x, 0);
    CHECK_EQUAL(direction(&hand).y, -1);
}

TEST(reported_keys_run_without_repeats_and_each_counts_until_it_comes_up) {
    Hand hand = {.now = 100};
    go_down(&hand, 'l', right, 0.2);
    CHECK_EQUAL(direction(&hand).x, 1);
    go_down(&hand, 'k', up, 0);
    CHECK_NEAR(direction(&hand).x, 0.707, 0.001);
    CHECK_NEAR(direction(&hand).y, -0.707, 0.001);
    wait_for(&hand, 5);
    come_up(&hand, 'k');
    CHECK_EQUAL(direction(&hand).x, 1);
    go_down(&hand, 'h', left, 0.2);
    CHECK_EQUAL(direction(&hand).x, -1);
    come_up(&hand, 'h');
    CHECK_EQUAL(direction(&hand).x, 1);
    come_up(&hand, 'l');
    CHECK_EQUAL(vec2_length(direction(&hand)), 0);
}
