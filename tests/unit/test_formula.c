#include <math.h>
#include <stdio.h>
#include <string.h>

#include "drover/base/random.h"
#include "drover/formula/formula.h"
#include "formula/elementary.h"
#include "support/check.h"

static const FormulaInput INPUTS[] = {{"T", FORMULA_NUMBER, ""},
                                      {"fuel", FORMULA_NUMBER, ""},
                                      {"east", FORMULA_VECTOR, ""},
                                      {"south", FORMULA_VECTOR, ""}};
static const FormulaLanguage NUMBERS = {INPUTS, 2, FORMULA_NUMBER};
static const FormulaLanguage VECTORS = {INPUTS, 4, FORMULA_VECTOR};
static const FormulaValue GIVEN[] = {{3, 0}, {0.5, 0}, {1, 0}, {0, 1}};

static Formula compiled(const char *text, const FormulaLanguage *language, const Knobs *knobs) {
    Formula formula;
    Error error;
    int column = 0;
    CHECK_THAT(formula_compile(&formula, text, language, knobs, &column, &error), "%s: %d: %s",
               text, column, error.text);
    return formula;
}

static FormulaValue at(const char *text, double temperature, double slope) {
    const Formula formula = compiled(text, &NUMBERS, NULL);
    bool not_finite = false;
    const FormulaValue value =
        formula_evaluate(&formula, (FormulaValue[]){{temperature, slope}, {0.5, 0}}, &not_finite);
    CHECK_THAT(!not_finite, "%s is not finite", text);
    return value;
}

TEST(numbers_follow_the_usual_precedence) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"-T^2", -9},
                 {"2^3^2", 512},
                 {"2^-1", 0.5},
                 {"(-2)^3", -8},
                 {"1 - 2 - 3", -4},
                 {"8/2/2", 2},
                 {"1 + 2*3", 7},
                 {"2*-t", -6},
                 {"+.5e1 + 1.", 6},
                 {"1 + 1 < 3", 1},
                 {"(T >= 3)*FUEL", 0.5},
                 {"T <= 2", 0},
                 {"T == 3", 1},
                 {"T != 3", 0},
                 {"T > 3", 0},
                 {"IF(T, 1, 2)", 1},
                 {"if(0, 1, 2)", 2},
                 {"min(T, 2) + max(T, 2)", 5},
                 {"abs(-T)", 3},
                 {"\tsqrt (16) ", 4},
                 {"cos(Pi)", -1},
                 {"exp(-1/0)", 0},
                 {"1/(1 + exp(1000))", 0},
                 {"if(T > 0, 7, log(-T))", 7}};
    for (int i = 0; i < LENGTH(cases); i++) {
        const double value = at(cases[i].text, 3, 0).x;
        CHECK_THAT(value == cases[i].value, "%s gives %.17g", cases[i].text, value);
    }
}

TEST(a_slope_matches_a_central_difference) {
    static const char *const texts[] = {"-T^3/3 + fuel*T^2",
                                        "T^T - 2^T + T^1.7",
                                        "exp(-1/T)*log(T)",
                                        "sin(T)/(2 + cos(T))",
                                        "tanh(T - 2)*sqrt(T)",
                                        "abs(2 - T) + min(T, 2)*max(T^2, 5)",
                                        "if(T < 2, T^2, -T) + (T > 1)*T",
                                        "sqrt(fuel - 0.5) + (fuel - 0.5)^0.3 + T"};
    for (int i = 0; i < LENGTH(texts); i++)
        for (int tenths = 3; tenths < 40; tenths += 4) {
            const double t = tenths / 10.0, h = 1e-6;
            const double difference = (at(texts[i], t + h, 0).x - at(texts[i], t - h, 0).x) / 2 / h;
            CHECK_NEAR(at(texts[i], t, 1).y, difference, 1e-6);
        }
    CHECK_EQUAL(at("T^2 + T^1 + T^0", 0, 1).y, 1);
}

TEST(what_is_not_finite_counts_as_zero_and_says_so) {
    static const char *const texts[] = {"1/0",         "log(-T) + 1", "exp(1000)",  "sqrt(-1) > 0",
                                        "max(0/0, 1)", "min(1, 0/0)", "(-8)^(1/3)", "if(0/0, 1, 1)",
                                        "sin(1/0)",    "(0/0)^0",     "1e300*1e300"};
    for (int i = 0; i < LENGTH(texts); i++) {
        const Formula formula = compiled(texts[i], &NUMBERS, NULL);
        bool not_finite = false;
        CHECK_EQUAL(formula_evaluate(&formula, GIVEN, &not_finite).x, 0);
        CHECK_THAT(not_finite, "%s", texts[i]);
    }
    CHECK_EQUAL(formula_evaluate(&(Formula){0}, GIVEN, NULL).x, 0);
}

TEST(vectors_add_scale_and_turn_and_their_terms_sum_to_them) {
    static const struct {
        const char *text;
        double x, y;
        const char *terms;
    } cases[] = {{"2*east - south*T", 2, -3, " east south"},
                 {"-east/2 + vec(T, 1)", 2.5, 1, " east vec"},
                 {"unit(3*east + 4*south)", 0.6, 0.8, " east south"},
                 {"unit(east - east)", 0, 0, " east"},
                 {"unit(1e200*east)", 1, 0, " east"},
                 {"rotate(east, 90)", 0, 1, " east"},
                 {"length(vec(3, 4))*dot(east, east + south)*south", 0, 5, " south"},
                 {"if(T > 5, east, south)", 0, 1, " east south"},
                 {"south + east/0", 0, 0, " east south"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        const Formula formula = compiled(cases[i].text, &VECTORS, NULL);
        const FormulaValue value = formula_evaluate(&formula, GIVEN, NULL);
        CHECK_NEAR(hypot(value.x - cases[i].x, value.y - cases[i].y), 0, 1e-15);

        FormulaTerm terms[FORMULA_INPUTS_MAX + 1];
        FormulaValue sum = {0, 0};
        char names[64] = "";
        for (int t = 0; t < formula_terms(&formula, &VECTORS, GIVEN, terms); t++) {
            sum = (FormulaValue){sum.x + terms[t].value.x, sum.y + terms[t].value.y};
            snprintf(names + strlen(names), sizeof names - strlen(names), " %s", terms[t].name);
        }
        CHECK_NEAR(hypot(value.x - sum.x, value.y - sum.y), 0, 1e-15);
        CHECK_TEXT(names, cases[i].terms);
    }
}

static void check_refused(const char *text, const FormulaLanguage *language, int column,
                          const char *message) {
    Formula formula = {.text = "as it was"};
    Error error;
    int found = 0;
    CHECK_THAT(!formula_compile(&formula, text, language, NULL, &found, &error), "%.40s", text);
    CHECK_CONTAINS(error.text, message);
    CHECK_THAT(found == column, "%.40s: column %d: %s", text, found, error.text);
    CHECK_TEXT(formula.text, "as it was");
}

TEST(a_mistake_is_refused_with_its_column_and_advice) {
    check_refused("", &NUMBERS, 1, "empty");
    check_refused("T*feul", &NUMBERS, 3, "unknown name 'feul'; did you mean 'fuel'?");
    check_refused("T + zebra", &NUMBERS, 5, "try T, fuel");
    check_refused("sqr(T)", &NUMBERS, 1, "unknown function 'sqr'; did you mean 'sqrt'?");
    check_refused("ln(T)", &NUMBERS, 1, "did you mean 'log'?");
    check_refused("length(vec(1, T))", &NUMBERS, 1, "unknown function 'length'");
    check_refused("2*(T + (1)", &NUMBERS, 3, "never closed");
    check_refused("exp(T", &NUMBERS, 4, "never closed");
    check_refused("T + 1)", &NUMBERS, 6, "closes nothing");
    check_refused("T +", &NUMBERS, 4, "after '+'");
    check_refused("T + *2", &NUMBERS, 5, "before '*'");
    check_refused("2T", &NUMBERS, 2, "write * to multiply");
    check_refused("T(1 - T)", &NUMBERS, 2, "write * to multiply");
    check_refused("0x10", &NUMBERS, 2, "before 'x10'");
    check_refused("0,5*T", &NUMBERS, 2, "with a point");
    check_refused("T**2", &NUMBERS, 2, "write ^");
    check_refused("T² + 1", &NUMBERS, 2, "write ^2");
    check_refused("T = 2", &NUMBERS, 3, "write ==");
    check_refused("T\033[2J", &NUMBERS, 2, "'?' is not part");
    check_refused("1 < T < 2", &NUMBERS, 7, "cannot be chained");
    check_refused("1e999", &NUMBERS, 1, "too large");
    check_refused("sin T", &NUMBERS, 1, "write sin(radians)");
    check_refused("min(T)", &NUMBERS, 6, "takes 2 values");
    check_refused("exp(T, 2)", &NUMBERS, 6, "takes 1 value;");
}

TEST(a_wrong_type_is_refused_where_it_stands) {
    check_refused("T", &VECTORS, 1, "a direction is needed");
    check_refused("east + 2*T", &VECTORS, 8, "'+' needs a vector");
    check_refused("(1) - east", &VECTORS, 1, "'-' needs a vector");
    check_refused("east*south", &VECTORS, 6, "dot(a, b)");
    check_refused("1/east", &VECTORS, 3, "'/' needs a number");
    check_refused("east^2", &VECTORS, 1, "'^' needs a number");
    check_refused("(T < east)*east", &VECTORS, 6, "'<' needs a number");
    check_refused("if(east, east, east)", &VECTORS, 4, "'if' needs a number");
    check_refused("if(T, east, 0)", &VECTORS, 13, "'if' needs a vector");
    check_refused("rotate(90, east)", &VECTORS, 8, "'rotate' needs a vector");
}

static const char *nested(const char *before, const char *after, int times) {
    static char text[4096];
    char *end = text;
    for (int i = 0; i < times; i++) end = stpcpy(end, before);
    end = stpcpy(end, "1");
    for (int i = 0; i < times; i++) end = stpcpy(end, after);
    return text;
}

TEST(length_and_nesting_are_taken_up_to_their_limits) {
    CHECK_EQUAL(at(nested("1+", "", 127), 0, 0).x, 128);
    check_refused(nested("1+", "", 128), &NUMBERS, 256, "the limit is 255 characters");
    CHECK_EQUAL(at(nested("(", ")", 32), 0, 0).x, 1);
    check_refused(nested("(", ")", 33), &NUMBERS, 33, "the limit is 32 levels");
    check_refused(nested("-", "", 200), &NUMBERS, 33, "the limit is 32 levels");
    check_refused(nested("1^", "", 100), &NUMBERS, 66, "the limit is 32 levels");
}

TEST(a_copied_formula_keeps_its_knobs_until_it_is_given_others) {
    Knobs knobs = {0};
    Error error;
    CHECK(knobs_declare(&knobs, "spare", 0, 1, 0, &error));
    CHECK(knobs_declare(&knobs, "gain_2", -5, 5, 2, &error));
    CHECK_EQUAL(knobs.rows[0].step, 0.01);
    CHECK_EQUAL(knobs.rows[1].step, 0.1);
    const Formula first = compiled("Gain_2*T", &NUMBERS, &knobs);
    Formula second = first;
    param_put(param_find(knobs_params(&knobs), "gain_2"), &knobs, 9);
    formula_set_knobs(&second, &knobs);
    CHECK_EQUAL(formula_evaluate(&first, GIVEN, NULL).x, 6);
    CHECK_EQUAL(formula_evaluate(&second, GIVEN, NULL).x, 15);
}

static void check_close(double got, double want, double share) {
    CHECK_NEAR(got, want, fabs(want) * share);
}

/* The hash holds the results to the same bits under every compiler and C library. */
TEST(our_functions_agree_with_the_library_and_never_change) {
    Random random = {1};
    uint64_t hash = 0;
    for (int i = 0; i < 20000; i++) {
        const double unit = (double)(random_bits(&random) >> 11) * 0x1p-52 - 1;
        const double x = ldexp(unit, random_below(&random, 30) - 20);
        const CosineSine of = elementary_cosine_sine(x * 1000);
        const double results[] = {elementary_exp(x),  elementary_log(fabs(x)),
                                  elementary_tanh(x), elementary_pow(fabs(x), 3 * unit),
                                  of.cosine,          of.sine};
        check_close(results[0], exp(x), 1e-15);
        check_close(results[1], log(fabs(x)), 1e-15);
        check_close(results[2], tanh(x), 2e-15);
        check_close(results[3], pow(fabs(x), 3 * unit), 3e-14);
        CHECK_NEAR(results[4], cos(x * 1000), 1e-15);
        CHECK_NEAR(results[5], sin(x * 1000), 1e-15);
        for (int r = 0; r < LENGTH(results); r++) {
            uint64_t bits;
            memcpy(&bits, &results[r], sizeof bits);
            hash = random_mix(hash ^ bits);
        }
    }
    CHECK_THAT(hash == 0x54858675922176bcu, "the hash is %#llx", (unsigned long long)hash);
    CHECK_EQUAL(elementary_pow(-1, 101), -1);
    CHECK_EQUAL(elementary_pow(0, 1.5), 0);
}
