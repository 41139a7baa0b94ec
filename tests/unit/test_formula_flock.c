/* The model that follows a formula, and the scenes that are written with it. */
#include <string.h>

#include "drover/base/trig.h"
#include "drover/base/warning.h"
#include "flock_rig.h"

enum { FIRST_SEED = 1001 };

#define EXACT "noise=0;turn=180;speed=1;radius=10;spacing=2;dog-radius=9;waypoint=50 80;"

/* Agent 0 heads east. One mate is close behind it, one is far below it, and a dog is above. */
static const Pose POSES[] = {{{50, 50}, {1, 0}}, {{49, 50}, {0, 1}}, {{50, 58}, {0, 1}}};
static const Hunter DOG = {.position = {50, 45}};

static Vec2 heading_under(const char *settings) {
    char text[256];
    snprintf(text, sizeof text, EXACT "%s", settings);
    Rig *rig = rig_posed("formula", text, POSES, LENGTH(POSES));
    flock_step(rig->flock, &DOG);
    const Pose pose = rig_pose(rig, 0);
    CHECK_VEC2(vec2_sub(pose.position, POSES[0].position), pose.velocity.x, pose.velocity.y);
    rig_destroy(rig);
    return pose.velocity;
}

TEST(each_name_of_a_steering_rule_means_what_the_manual_says) {
    static const struct {
        const char *settings;
        Vec2 way;
    } cases[] = {{"steer=-heading", {-1, 0}},
                 {"steer=separation + vec(0, 1)", {1, 1}},
                 {"steer=alignment", {1, 2}},
                 {"steer=cohesion", {-1, 8}},
                 {"steer=dog + heading", {1, 1}},
                 {"steer=goal - heading", {-1, 1}},
                 {"steer=vec(mates, crowded + id)", {2, 1}},
                 {"steer=vec(mates, -1);view=200", {1, -1}},
                 {"steer=vec(mates, -1);neighbors=1", {1, -1}},
                 {"steer=vec(crowded, 1);spacing=0.5", {0, 1}},
                 {"steer=vec(length(random), 1)", {1, 1}},
                 {"steer=1e300*dog", {0, 1}},
                 {"steer=0*dog", {1, 0}},
                 {"steer=dog;turn=45", {1, 1}}};
    for (int i = 0; i < LENGTH(cases); i++) {
        const Vec2 got = heading_under(cases[i].settings);
        CHECK_THAT(vec2_distance(got, vec2_unit(cases[i].way)) < 1e-4f, "%s gives %g %g",
                   cases[i].settings, got.x, got.y);
    }
}

TEST(a_rule_that_is_not_finite_goes_straight_on_and_is_reported_once) {
    CHECK_VEC2(heading_under("steer=dog/0"), 1, 0);
    CHECK_VEC2(heading_under("steer=log(-1)*dog;turn=5"), 1, 0);
    int reports = 0;
    for (const char *text; (text = warning_take());) reports += strstr(text, "not finite") != NULL;
    CHECK_EQUAL(reports, 1);
}

TEST(the_inspector_shows_each_term_of_the_rule) {
    Rig *rig = rig_posed("formula", EXACT "steer=3*heading + if(crowded, 4*dog, cohesion)", POSES,
                         LENGTH(POSES));
    CHECK_VEC2(rig_pull(rig, 0, &DOG, "heading"), 0.6, 0);
    CHECK_VEC2(rig_pull(rig, 0, &DOG, "dog"), 0, 0.8);
    CHECK_VEC2(rig_pull(rig, 0, &DOG, "cohesion"), 0, 0);
    rig_destroy(rig);
}

static double vicsek_polarization(const char *noise) {
    enum { SEEDS = 5, FROM = 1000, TO = 3000, EVERY = 10 };
    char settings[128];
    snprintf(settings, sizeof settings,
             "steer=alignment;turn=180;count=400;width=10;height=10;radius=1;speed=0.03;%s", noise);
    double sum = 0;
    for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
        Rig *rig = rig_create("formula", settings, (uint64_t)seed);
        rig_run(rig, FROM);
        for (int step = FROM; step < TO; step += EVERY) {
            rig_run(rig, EVERY);
            sum += measure_order(rig->flock).polarization;
        }
        rig_destroy(rig);
    }
    return sum * EVERY / (TO - FROM) / SEEDS;
}

/* Moving along the old heading, as the built-in model does, would give 0.35. */
TEST(vicseks_rule_as_a_formula_matches_its_reference_at_high_noise) {
    CHECK_NEAR(vicsek_polarization("noise=3.77"), 0.28, 0.03);
}

SLOW_TEST(vicseks_rule_as_a_formula_matches_its_reference_at_middling_noise) {
    CHECK_NEAR(vicsek_polarization("noise=2.513"), 0.67, 0.02);
}

/* How many waypoints the group comes to, one after another, in a minute. It must stay whole. */
static int waypoints_passed(const char *settings, int seed) {
    Rig *rig = rig_create("leaders", settings, (uint64_t)seed);
    const Shapes *shapes = &rig->scene.shapes;
    int passed = 0;
    for (int step = 0; step < 3600; step += 5) {
        rig_run(rig, 5);
        const Vec2 waypoint = shapes->waypoints[passed % shapes->waypoint_count];
        passed += vec2_length(flock_offset(rig->flock, measure_center(rig->flock), waypoint)) < 13;
    }
    CHECK_EQUAL(rig_grouping(rig).groups, 1);
    rig_destroy(rig);
    return passed;
}

/* A group that flies straight across a wrapping field passes a few by chance. */
static void check_leaders(int first, int seeds) {
    int led = 0, unled = 0;
    for (int seed = first; seed < first + seeds; seed++) {
        led += waypoints_passed("", seed);
        unled += waypoints_passed("informed=0", seed);
    }
    CHECK_BETWEEN((double)led / seeds, 12, 25);
    CHECK_BETWEEN((double)unled / seeds, 0, 4);
}

TEST(a_few_informed_agents_steer_the_group_and_none_do_not) {
    check_leaders(FIRST_SEED, 3);
}

SLOW_TEST(the_informed_steer_the_group_on_many_seeds) {
    check_leaders(FIRST_SEED + 3, 12);
}

/* The strongest of the field's longest waves of density: 0 if it is even, 1 for one thin band. */
static float band_strength(const char *settings, int seed) {
    Rig *rig = rig_create("bands", settings, (uint64_t)seed);
    rig_run(rig, 900);
    const Agents *agents = flock_agents(rig->flock);
    const Rules *rules = &rig->scene.rules;
    float strongest = 0;
    for (int across = -2; across <= 2; across++)
        for (int down = across > 0 ? 0 : 1; down <= 1; down++) {
            Vec2 sum = {0, 0};
            for (int i = 0; i < agents->count; i++) {
                const float turns = (float)across * agents->x[i] / rules->width +
                                    (float)down * agents->y[i] / rules->height;
                sum = vec2_add(sum, trig_direction(2 * PI * turns));
            }
            strongest = fmaxf(strongest, vec2_length(sum) / (float)agents->count);
        }
    rig_destroy(rig);
    return strongest;
}

TEST(bands_form_within_ten_seconds) {
    CHECK_BETWEEN(band_strength("", FIRST_SEED), 0.15, 1);
}

SLOW_TEST(bands_form_on_many_seeds_but_not_in_too_much_noise) {
    for (int seed = FIRST_SEED + 1; seed < FIRST_SEED + 5; seed++)
        CHECK_BETWEEN(band_strength("", seed), 0.15, 1);
    CHECK_BETWEEN(band_strength("noise=4", FIRST_SEED), 0, 0.08);
}
