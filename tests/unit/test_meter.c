#include "app/meter.h"
#include "support/check.h"

/* One frame in every `cycle` meets the fate; the others go whole. */
static LinkReport count_seconds(Meter *meter, int seconds, FrameFate fate, int cycle) {
    for (int frame = 0; frame < 64 * seconds; frame++)
        meter_count(meter, frame % cycle ? FRAME_WHOLE : fate, 1.0 / 64);
    return meter->report;
}

TEST(dropped_frames_lower_the_rate_and_cut_ones_do_not) {
    Meter meter = {0};
    CHECK_EQUAL(count_seconds(&meter, 2, FRAME_CUT, 2).fps, 64);
    CHECK_EQUAL(count_seconds(&meter, 2, FRAME_DROPPED, 2).fps, 32);
    CHECK_EQUAL(meter.report.mean_fps, 48);
}

TEST(the_link_is_blamed_without_flicker) {
    Meter meter = {0};
    CHECK(!count_seconds(&meter, 1, FRAME_DROPPED, 2).limited);
    CHECK(!count_seconds(&meter, 1, FRAME_DROPPED, 5).limited);
    CHECK(count_seconds(&meter, 1, FRAME_CUT, 2).limited);
    CHECK(count_seconds(&meter, 1, FRAME_DROPPED, 5).limited);
    CHECK(!count_seconds(&meter, 1, FRAME_WHOLE, 1).limited);
}
