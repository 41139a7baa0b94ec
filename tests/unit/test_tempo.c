#include "drover/game/tempo.h"
#include "support/check.h"

/* Ten seconds of frames on a machine that manages `most` steps in each. */
static int run_frames(Tempo *tempo, int fps, int most) {
    int steps = 0;
    for (int frame = 0; frame <= 10 * fps; frame++) {
        tempo_tick(tempo, (double)frame / fps, true);
        for (int taken = 1; tempo_owes(tempo, 1.0 / 60); taken++) {
            tempo_pay(tempo, 1.0 / 60);
            steps++;
            if (taken < most) continue;
            tempo_give_up(tempo);
            break;
        }
    }
    return steps;
}

TEST(rare_frames_drop_no_steps) {
    Tempo tempo = {0};
    CHECK_EQUAL(run_frames(&tempo, 3, 1000), 600);
    CHECK_EQUAL(tempo.shortfall, 0);
}

TEST(a_machine_that_cannot_keep_up_slows_the_run_and_builds_no_backlog) {
    Tempo tempo = {0};
    CHECK_EQUAL(run_frames(&tempo, 15, 1), 150);
    CHECK_NEAR(tempo.shortfall, 0.75, 0.02);
    CHECK_BETWEEN(tempo.owed, 0, 0.25);
}
