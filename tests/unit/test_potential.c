#include <math.h>

#include "drover/engine/potential.h"
#include "engines.h"
#include "support/check.h"

enum { SAMPLES = 151 };

TEST(the_potential_is_the_integral_worked_by_hand) {
    Engine engine = unwearing_engine(1, 0.8, 0, 0);
    engine.rules.ignition_threshold = 2.03; /* a jump between two samples */
    double heights[SAMPLES];
    potential_sample(&engine, 0.8, heights, SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
        const double t = i / 10.0, burnt = fmax(t * t - 2.03 * 2.03, 0);
        CHECK_NEAR(heights[i], 0.25 * t * t - 0.4 * burnt, 1e-9);
    }
}

TEST(the_potential_is_finite_and_the_same_however_it_is_sampled) {
    for (int number = 1; number <= ENGINE_KINDS; number++) {
        const Engine engine = unwearing_engine(number, 0, 0, 0);
        for (int percent = -5; percent <= 105; percent += 5) {
            double fine[SAMPLES], coarse[4];
            potential_sample(&engine, percent / 100.0, fine, LENGTH(fine));
            potential_sample(&engine, percent / 100.0, coarse, LENGTH(coarse));
            CHECK(fine[0] == 0 && isfinite(fine[SAMPLES - 1]));
            CHECK_NEAR(coarse[1], fine[50], 1e-5);
        }
    }
}

TEST(valleys_and_peaks_are_where_the_equations_put_them) {
    static const struct {
        int number, count;
        double fuel;
        Balance last;
    } cases[] = {
        {1, 2, 0.8, {2, false, false}},      {1, 1, 0.5, {0, true, false}},
        {2, 2, 0.1, {5, false, true}},       {3, 2, 0.3, {5, false, true}},
        {5, 3, 0.5, {10 / 1.4, true, true}}, {5, 1, 0.1, {0, true, false}},
        {2, 2, 0.25, {2, false, true}},      {5, 3, 0.2601, {2.803 / 1.4, true, true}},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const Engine engine = unwearing_engine(cases[i].number, cases[i].fuel, 0, 0);
        Balance balances[BALANCES_MAX];
        CHECK_EQUAL(potential_balances(&engine, cases[i].fuel, balances), cases[i].count);
        CHECK_NEAR(balances[cases[i].count - 1].temperature, cases[i].last.temperature, 1e-6);
        CHECK_EQUAL(balances[cases[i].count - 1].stable, cases[i].last.stable);
        CHECK_EQUAL(balances[cases[i].count - 1].is_resting_point, cases[i].last.is_resting_point);
    }
}

TEST(the_well_lies_between_two_peaks) {
    const Engine engine = unwearing_engine(4, 0.8, 0, 0);
    Balance balances[BALANCES_MAX];
    CHECK(potential_balances(&engine, 0.8, balances) >= 4);
    CHECK(!balances[1].stable && balances[2].stable && !balances[3].stable);
    CHECK_NEAR(balances[2].temperature, 9.92121029, 1e-6);
}

static int resting_points(const char *rate, double fuel, Balance points[BALANCES_MAX]) {
    const EngineRules rules = own_rules(rate, false);
    const Engine engine = engine_start(&rules, 0);
    const int found = potential_balances(&engine, fuel, points);
    int count = 0;
    for (int i = 0; i < found; i++)
        if (points[i].is_resting_point) points[count++] = points[i];
    return count;
}

TEST(the_budworm_rests_where_the_algebra_says) {
    Balance points[BALANCES_MAX];
    CHECK_EQUAL(resting_points("F*T*(1 - T/10) - T^2/(1 + T^2)", 0.5, points), 3);
    CHECK_NEAR(points[0].temperature, 4 - sqrt(11), 1e-9);
    CHECK_NEAR(points[1].temperature, 2, 1e-9);
    CHECK_NEAR(points[2].temperature, 4 + sqrt(11), 1e-9);
    CHECK(points[0].stable && !points[1].stable && points[2].stable);
    CHECK_EQUAL(resting_points("F*T*(1 - T/10) - T^2/(1 + T^2)", 0.01, points), 1);
    CHECK_NEAR(points[0].temperature, 0.01, 1e-4);
}

TEST(two_resting_points_are_found_however_close_they_lie) {
    Balance points[BALANCES_MAX];
    CHECK_EQUAL(resting_points("(T - 7.011)*(T - 7.012)", 0, points), 2);
    CHECK_NEAR(points[0].temperature, 7.011, 1e-9);
    CHECK_NEAR(points[1].temperature, 7.012, 1e-9);
    CHECK(points[0].stable && !points[1].stable);
    CHECK_EQUAL(resting_points("(T - 7.011)^2 + 1e-6", 0, points), 0);
    CHECK_EQUAL(resting_points("sin(10*T)", 0, points), 47);
}

static double settle(Engine *engine, double fuel) {
    engine->rules.fuel = fuel;
    run_engine(engine, 3000);
    return engine->temperature;
}

TEST(the_example_engine_comes_back_by_another_way) {
    Engine engine = unwearing_engine(ENGINE_OWN, 0, 0.5, 0);
    CHECK_NEAR(settle(&engine, 0.5), 4 - sqrt(11), 1e-4);
    settle(&engine, 0.7);
    CHECK_NEAR(settle(&engine, 0.5), 4 + sqrt(11), 1e-4);
    settle(&engine, 0.3);
    CHECK_NEAR(settle(&engine, 0.5), 4 - sqrt(11), 1e-4);
}

TEST(a_huge_rate_leaves_the_potential_finite) {
    const EngineRules rules = own_rules("1e308", false);
    const Engine engine = engine_start(&rules, 0);
    double heights[SAMPLES];
    potential_sample(&engine, 0.5, heights, SAMPLES);
    CHECK(isfinite(heights[SAMPLES - 1]));
}

TEST(a_pole_is_no_resting_point_but_a_steep_root_and_a_thermostat_are) {
    static const char *const poles[] = {"T/(5 - T)",
                                        "1/(T - 2)",
                                        "1/(7.77 - T)^3",
                                        "1/(T - 5)^2",
                                        "1e-9/(3.21 - T)",
                                        "1/cos(T)",
                                        "if(T < 5, 1, 1/(4.99999999999 - T))"};
    Balance points[BALANCES_MAX];
    for (int i = 0; i < LENGTH(poles); i++)
        CHECK_THAT(resting_points(poles[i], 0, points) == 0, "%s", poles[i]);
    CHECK_EQUAL(resting_points("(T - 8)/(5 - T)", 0, points), 1);
    CHECK(fabs(points[0].temperature - 8) < 1e-9 && points[0].stable);
    CHECK(resting_points("1e9*(T - 5.01)", 0, points) == 1 && !points[0].stable);
    CHECK(resting_points("if(T < 5, 1, -1)", 0, points) == 1 && points[0].stable);
}

TEST(a_rate_that_touches_zero_rests_there_unstably) {
    static const struct {
        const char *rate;
        double at;
    } cases[] = {{"(T - 5)^2", 5},       {"-(T - 5.013)^2", 5.013},
                 {"T^2 - 10*T + 25", 5}, {"-T^2 + 6.2*T - 9.61", 3.1},
                 {"(T - 2)^2", 2},       {"abs(T - 7.77)", 7.77},
                 {"(T - 9.12)^4", 9.12}, {"1e6*T*(T - 0.3)^2", 0.3},
                 {"(T - 15)^2", 15}};
    Balance points[BALANCES_MAX];
    for (int i = 0; i < LENGTH(cases); i++) {
        CHECK_THAT(resting_points(cases[i].rate, 0, points) == 1, "%s", cases[i].rate);
        CHECK_NEAR(points[0].temperature, cases[i].at, 1e-9);
        CHECK(!points[0].stable);
    }
    CHECK_EQUAL(resting_points("(T - 5)^2*(9 - T)", 0, points), 2);
    CHECK(!points[0].stable && points[1].stable);
    CHECK_EQUAL(resting_points("1 - cos(T)", 0, points), 2);
    CHECK_EQUAL(resting_points("(T - 5)^2 + 1e-9", 0, points), 0);
    CHECK_EQUAL(resting_points("max(0, abs(T - 5) - 1)", 0, points), 0);
}
