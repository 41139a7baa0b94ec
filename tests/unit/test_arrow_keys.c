#include "support/check.h"
#include "ui/field/arrow_keys.h"

static const Vec2 right = {1, 0}, up = {0, -1};

typedef struct {
    ArrowKeys arrows;
    double now;
    Vec2 travelled; /* in seconds at top speed */
    float slowest;
} Hand;

static void wait_for(Hand *hand, double seconds) {
    for (long ticks = lround(seconds * 1000); ticks > 0; ticks--) {
        const Vec2 direction = arrow_keys_direction(&hand->arrows, hand->now);
        hand->travelled = vec2_add_scaled(hand->travelled, direction, 0.001f);
        hand->slowest = fminf(hand->slowest, vec2_length(direction));
        hand->now += 0.001;
    }
}

static void press(Hand *hand, Vec2 key, double then_wait) {
    arrow_keys_press(&hand->arrows, key, hand->now);
    wait_for(hand, then_wait);
}

static void hold(Hand *hand, Vec2 key, double delay) {
    press(hand, key, delay);
    for (int repeat = 0; repeat < 20; repeat++) press(hand, key, 0.04);
}

static Vec2 direction(const Hand *hand) {
    return arrow_keys_direction(&hand->arrows, hand->now);
}

TEST(a_tap_is_a_nudge) {
    Hand hand = {.now = 100};
    press(&hand, right, 2);
    CHECK_BETWEEN(hand.travelled.x, 0.05, 0.17);
    CHECK_EQUAL(hand.travelled.y, 0);
}

TEST(a_held_key_never_stalls_and_stops_soon_after_it_is_let_go) {
    static const double delays[] = {0.2, 0.25, 0.5, 0.66};
    for (int i = 0; i < LENGTH(delays); i++) {
        Hand hand = {.now = 100, .slowest = 1};
        for (int again = 0; again < 2; again++) {
            hold(&hand, right, delays[i]);
            CHECK(hand.slowest > 0.15f);
            CHECK_EQUAL(direction(&hand).x, 1);
            wait_for(&hand, 0.12);
            CHECK_EQUAL(direction(&hand).x, 0);
            wait_for(&hand, 1);
            hand.slowest = 1;
        }
    }
}

TEST(two_keys_held_make_a_diagonal_although_only_one_repeats) {
    Hand together = {.now = 100}, in_turn = {.now = 100};
    press(&together, right, 0.02);
    hold(&together, up, 0.5);
    hold(&in_turn, right, 0.5);
    hold(&in_turn, up, 0.5);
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
    CHECK_EQUAL(direction(&hand).x, 0);
    CHECK_EQUAL(direction(&hand).y, -1);
}
