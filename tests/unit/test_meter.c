#include "drover/link/meter.h"
#include "support/check.h"

/* One frame in every `cycle` is cut or dropped; the others go whole. */
static Meter count_seconds(Meter *meter, int seconds, int cycle) {
    for (int frame = 1; frame <= 64 * seconds; frame++)
        meter_count(meter, frame % cycle != 0, 1.0 / 64);
    return *meter;
}

enum { NEVER = 1000 };

TEST(the_rate_counts_whole_pictures_only) {
    Meter meter = {0};
    CHECK_EQUAL(count_seconds(&meter, 2, NEVER).fps, 64);
    CHECK_EQUAL(count_seconds(&meter, 2, 2).fps, 32);
    CHECK_EQUAL(meter.mean_fps, 48);
}

TEST(the_link_is_blamed_without_flicker) {
    Meter meter = {0};
    CHECK(!count_seconds(&meter, 1, 2).limited);
    CHECK(!count_seconds(&meter, 1, 5).limited);
    CHECK(count_seconds(&meter, 1, 2).limited);
    CHECK(count_seconds(&meter, 1, 5).limited);
    CHECK(!count_seconds(&meter, 1, NEVER).limited);
}
