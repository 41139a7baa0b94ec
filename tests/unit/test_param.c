#include "drover/base/param.h"
#include "support/check.h"

typedef struct {
    float angle;
    double share;
    int count, side;
} Owner;

static const char *const sides[] = {"left", "middle", "right"};

/* As floats, both ends of the first range fall just outside it. */
static const Param rows[] = {
    REAL_PARAM("angle", Owner, angle, 0.69999999999, 6.283185307179586, 1, 0.1, "", ""),
    REAL_PARAM("share", Owner, share, 0, 1, 0.5, 0.1, "", ""),
    WHOLE_PARAM("count", Owner, count, 0, 2000, 1100, 100, "", ""),
    CHOICE_PARAM("side", Owner, side, sides, 1, 1, ""),
};

TEST(values_are_stored_whole_and_in_range) {
    Owner owner = {0};
    param_put_defaults((ParamTable)PARAM_TABLE(rows), &owner);
    CHECK(owner.angle == 1 && owner.share == 0.5 && owner.count == 1100 && owner.side == 1);
    param_put(&rows[1], &owner, 7);
    param_put(&rows[2], &owner, 6.6);
    CHECK(owner.share == 1 && owner.count == 7);
}

TEST(the_ends_of_a_range_read_back_once_printed) {
    for (int i = 0; i < 2 * LENGTH(rows); i++) {
        const Param *param = &rows[i / 2];
        Owner owner = {0};
        param_put(param, &owner, i % 2 ? param->max : param->min);
        const double stored = param_get(param, &owner);
        double value = 0;
        Error error;
        CHECK_THAT(param_parse(param, param_format(param, stored).text, &value, &error), "%s",
                   error.text);
        param_put(param, &owner, value);
        CHECK_EQUAL(param_get(param, &owner), stored);
    }
}

TEST(steps_land_on_round_numbers_and_choices_go_round) {
    CHECK_EQUAL(param_stepped(&rows[1], 0.1, 2), 0.3);
    CHECK_EQUAL(param_stepped(&rows[1], 0.3, -3), 0);
    CHECK_EQUAL(param_stepped(&rows[2], 1950, 1), 2000);
    CHECK_EQUAL(param_stepped(&rows[3], 0, -1), 2);
}

static const char *shortest(double value, bool as_float) {
    static ParamText out;
    out = param_format(&(Param){.storage = as_float ? STORED_FLOAT : STORED_DOUBLE}, value);
    return out.text;
}

TEST(numbers_print_as_briefly_as_they_can) {
    CHECK_TEXT(shortest(1100, false), "1100");
    CHECK_TEXT(shortest(0.1f, true), "0.1");
    CHECK_TEXT(shortest(0.1 + 0.2, false), "0.30000000000000004");
}
