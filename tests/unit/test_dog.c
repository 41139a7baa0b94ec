#include "drover/base/random.h"
#include "support/check.h"
#include "support/drive.h"

#define EMPTY_PASTURE "pasture; count = 0"
#define DETOUR "count = 0; pointer = run; dog = 400 100; wall = 800 0 800 700"

static void check_dog_at(const Drive *drive, float x, float y, float tolerance) {
    const Vec2 dog = drive_dog(drive);
    CHECK_THAT(vec2_distance(dog, vec2(x, y)) <= tolerance, "the dog is at %g %g, not %g %g", dog.x,
               dog.y, x, y);
}

TEST(a_jumping_dog_is_at_the_pointer_or_on_the_nearest_free_ground) {
    Drive *drive = drive_start(EMPTY_PASTURE, 1);
    dog_point(drive->herd, vec2(1200, 60));
    check_dog_at(drive, 1200, 60, 0);
    CHECK_EQUAL(dog_facing(drive->herd).x, 1);
    dog_point(drive->herd, vec2(790, 590));
    check_dog_at(drive, 790, 610, 2);
    dog_point(drive->herd, vec2(240, 170));
    check_dog_at(drive, 240, 158, 2);
    dog_point(drive->herd, vec2(-30, 2000));
    drive_steps(drive, 5);
    check_dog_at(drive, 0, 900, 0);
    drive_end(drive);
}

TEST(a_running_dog_goes_round_a_wall_by_nearly_the_shortest_way_at_any_scale) {
    const char *const scenes[] = {
        DETOUR,
        "count = 0; pointer = run; width = 1.6; height = 0.9; dog-speed = 0.01; dog = 0.4 0.1;"
        "wall = 0.8 0 0.8 0.7",
        "count = 0; pointer = run; width = 160000; height = 90000; dog-speed = 1000;"
        "dog = 40000 10000; wall = 80000 0 80000 70000"};
    for (int i = 0; i < LENGTH(scenes); i++) {
        Drive *drive = drive_start(scenes[i], 1);
        const float scale = drive->scene.rules.width / 1600;
        const Vec2 place = vec2_scale(vec2(1200, 100), scale);
        dog_point(drive->herd, place);
        int steps = 0;
        for (; steps < 500 && vec2_distance(drive_dog(drive), place) > 0.01f * scale; steps++)
            drive_steps(drive, 1);
        CHECK_BETWEEN(steps, 145, 153); /* two legs of 721, at 10 a step */
        drive_end(drive);
    }
}

TEST(a_running_dog_waits_outside_a_place_that_it_cannot_reach) {
    Drive *drive = drive_start(DETOUR "; wall = 800 700 1600 700", 1);
    dog_point(drive->herd, vec2(1400, 600));
    drive_steps(drive, 300);
    check_dog_at(drive, 1400, 700, 30);
    CHECK(drive_dog(drive).y > 700);
    CHECK_EQUAL(vec2_length(dog_body(drive->herd)->velocity), 0);
    drive_end(drive);
}

TEST(keys_and_power_set_the_speed_and_the_dog_slides_along_walls) {
    Drive *drive = drive_start(DETOUR, 1);
    dog_steer(drive->herd, vec2(0.5f, 0));
    dog_step(drive->herd, 1);
    check_dog_at(drive, 405, 100, 0);
    dog_steer(drive->herd, vec2(7, 0));
    dog_step(drive->herd, 0.5f);
    dog_step(drive->herd, 0);
    check_dog_at(drive, 410, 100, 0);
    dog_steer(drive->herd, vec2(0.8f, 0.6f));
    drive_steps(drive, 80);
    check_dog_at(drive, 799, 580, 1);
    drive_end(drive);
}

TEST(the_edges_stop_the_dog_or_wrap_it_or_let_it_by) {
    const char *const scenes[] = {DETOUR, DETOUR "; edges = wrap", DETOUR "; edges = open"};
    const float ends[] = {0, 1500, -100};
    for (int i = 0; i < LENGTH(scenes); i++) {
        Drive *drive = drive_start(scenes[i], 1);
        dog_steer(drive->herd, vec2(-1, 0));
        drive_steps(drive, 50);
        check_dog_at(drive, ends[i], 100, 0.01f);
        dog_point(drive->herd, vec2(-500, 300));
        drive_steps(drive, 300);
        check_dog_at(drive, i == 2 ? -500 : 0, 300, 0.01f);
        drive_end(drive);
    }
}

static void prod(Drive *drive, Random *random) {
    const Vec2 way = random_in_disc(random);
    if (random_below(random, 2))
        dog_point(drive->herd, vec2_add_scaled(vec2(800, 550), way, 300));
    else
        dog_steer(drive->herd, vec2_scale(way, 2));
}

TEST(nothing_gets_the_dog_into_the_pen) {
    const char *const scenes[] = {EMPTY_PASTURE, EMPTY_PASTURE "; pointer = run; dog-speed = 1000",
                                  EMPTY_PASTURE "; edges = open", EMPTY_PASTURE "; edges = wrap"};
    Random random = {1};
    for (int i = 0; i < LENGTH(scenes); i++) {
        Drive *drive = drive_start(scenes[i], 1);
        for (int step = 0; step < 3000; step++) {
            if (step % 15 == 0) prod(drive, &random);
            CHECK(!pen_contains(&drive->scene.shapes.pen, drive_dog(drive)));
            drive_steps(drive, 1);
        }
        drive_end(drive);
    }
}

TEST(with_nothing_to_win_the_dog_is_away_until_called) {
    Drive *drive = drive_start("count = 20", 1);
    CHECK_EQUAL(goal_of(drive->flock).kind, GOAL_NONE);
    CHECK(!dog_body(drive->herd));
    dog_point(drive->herd, vec2(300, 200));
    check_dog_at(drive, 300, 200, 0);
    dog_dismiss(drive->herd);
    CHECK(!dog_body(drive->herd));
    dog_set_automatic(drive->herd, true);
    drive_steps(drive, 200);
    float nearest = INFINITY;
    for (int i = 0; i < 20; i++)
        nearest = fminf(nearest, vec2_distance(drive_sheep(drive, i), drive_dog(drive)));
    CHECK(nearest < 20);
    CHECK(!goal_is_reached(drive->flock));
    drive_end(drive);
}

TEST(with_a_pen_the_dog_stays_and_an_empty_field_is_no_win) {
    Drive *drive = drive_start(EMPTY_PASTURE, 1);
    CHECK_EQUAL(goal_of(drive->flock).kind, GOAL_PEN);
    dog_dismiss(drive->herd);
    dog_set_automatic(drive->herd, true);
    drive_steps(drive, 30);
    check_dog_at(drive, 60, 60, 20);
    CHECK(!goal_is_reached(drive->flock));
    drive_end(drive);
}

TEST(any_move_by_the_player_takes_over_from_the_automatic_dog) {
    Drive *drive = drive_start("level-1", 1);
    for (int by_keys = 0; by_keys < 2; by_keys++) {
        dog_set_automatic(drive->herd, true);
        drive_steps(drive, 10);
        CHECK(dog_is_automatic(drive->herd));
        const Vec2 here = drive_dog(drive);
        (by_keys ? dog_steer : dog_point)(drive->herd, by_keys ? vec2(0, 0) : here);
        CHECK(!dog_is_automatic(drive->herd));
        drive_steps(drive, 10);
        check_dog_at(drive, here.x, here.y, 0);
    }
    drive_end(drive);
}

#define ONE_SHEEP                                                                                  \
    "count = 1; grazing = 1; start-radius = 1; start-y = 450; dog = 400 450; start-x = "

static float fright_after(Drive *drive, int steps) {
    drive_steps(drive, steps);
    return flock_attribute(drive->flock, ATTRIBUTE_FRIGHT)[0];
}

TEST(a_bark_scares_a_sheep_beyond_the_usual_reach_and_not_again_at_once) {
    Drive *drive = drive_start(ONE_SHEEP "700; calming = 0.2", 1);
    CHECK_EQUAL(fright_after(drive, 10), 0);
    dog_bark(drive->herd);
    CHECK(dog_reach(drive->herd) > 2 * drive->scene.rules.dog_radius);
    CHECK(fright_after(drive, 15) > 0.5f);
    CHECK_EQUAL(fright_after(drive, 45), 0);
    CHECK(drive_sheep(drive, 0).x > 720);
    dog_bark(drive->herd);
    CHECK_EQUAL(fright_after(drive, 91), 0);
    CHECK_EQUAL(dog_breath(drive->herd), 1);
    dog_bark(drive->herd);
    CHECK_EQUAL(dog_stance(drive->herd), STANCE_BARKING);
    drive_end(drive);
}

TEST(a_dog_that_lies_down_stops_and_calms_the_sheep_beside_it) {
    Drive *drive = drive_start(ONE_SHEEP "480; calming = 0.001; flee-speed = 1", 1);
    CHECK(fright_after(drive, 10) > 0.9f);
    dog_steer(drive->herd, vec2(1, 0));
    dog_lie(drive->herd, true);
    CHECK(fright_after(drive, 60) < 0.1f);
    check_dog_at(drive, 400, 450, 0);
    dog_steer(drive->herd, vec2(0, 0));
    CHECK_EQUAL(dog_stance(drive->herd), STANCE_LYING);
    dog_steer(drive->herd, vec2(0.1f, 0));
    CHECK(fright_after(drive, 10) > 0.3f);
    drive_end(drive);
}

TEST(the_flock_of_level_9_gets_past_only_a_dog_that_is_lying_down) {
    for (int lying = 0; lying < 2; lying++) {
        Drive *drive = drive_start("level-9", 1);
        dog_lie(drive->herd, lying);
        drive_steps(drive, 25 * 60);
        CHECK_BETWEEN(goal_penned_count(drive->flock), lying ? 120 : 0, lying ? 200 : 20);
        drive_end(drive);
    }
}
