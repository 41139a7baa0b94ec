#include "drover/game/scores.h"
#include "stage.h"

static Best best_of(ScoreKind kind, const char *name) {
    Best best;
    Error error;
    CHECK_THAT(scores_best(kind, name, &best, &error), "%s", error.text);
    return best;
}

/* Plays as a person would, by copying every move of an automatic dog in a game alongside. */
static void win_by_hand(Stage *stage) {
    Error error;
    const GamePlan plan = {.seed = 1, .automatic = true};
    const Scene scene = game_current_scene(stage->game);
    Game *teacher = game_create(&scene, &plan, &error);
    CHECK(teacher);
    const float speed = game_scene(teacher)->rules.dog_speed;
    for (int step = 0; step < 20000 && !game_has_won(stage->game); step++) {
        CHECK(game_step(teacher, SCREEN_FIELD, &error));
        const Vec2 way = vec2_sub(dog_body(game_dog(teacher))->position,
                                  dog_body(game_dog(stage->game))->position);
        CHECK(game_apply(stage->game,
                         &(Command){COMMAND_STEER, .vector = vec2_scale(way, 1 / speed)}, &error));
        CHECK(ui_step(stage->ui, &error));
    }
    game_destroy(teacher);
    CHECK(game_has_won(stage->game));
}

TEST(a_fair_win_shows_time_par_and_best_and_offers_the_next_level) {
    Stage *stage = stage_set("level-1", "");
    win_by_hand(stage);
    CHECK_CONTAINS(stage_text(stage), "sheep penned in 0:");
    CHECK_CONTAINS(stage_text(stage), "new best!");
    CHECK_EQUAL(count_of(stage_text(stage), " par 0:"), 2);
    const double time = game_field_seconds(stage->game);
    CHECK_NEAR(best_of(SCORE_TIME, "level-1").value, time, 0.01);
    stage_wait(stage, 1);
    CHECK_EQUAL(game_field_seconds(stage->game), time);
    stage_key(stage, INPUT_ENTER);
    CHECK_TEXT(game_scene(stage->game)->name, "level-2");
}

TEST(help_tuning_and_slow_motion_set_no_record) {
    static const struct {
        const char *settings, *keys, *reason;
    } cases[] = {{"", "aa", "had help"},
                 {"", "tlht", "was changed"},
                 {"par=999", "", "was changed"},
                 {"", "<", "slow motion"},
                 {"", " ", "slow motion"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        Stage *stage = stage_set("level-1", cases[i].settings);
        stage_type(stage, cases[i].keys);
        win_by_hand(stage);
        CHECK_CONTAINS(stage_text(stage), cases[i].reason);
        CHECK(!best_of(SCORE_TIME, "level-1").exists);
    }
}

TEST(a_restart_wipes_the_slate_unless_the_rules_are_still_changed) {
    Stage *stage = stage_set("level-1", "");
    stage_type(stage, "oaar");
    CHECK_EQUAL(game_eligibility(stage->game, SCREEN_FIELD), ELIGIBLE);
    stage_type(stage, "tltr");
    CHECK_EQUAL(game_eligibility(stage->game, SCREEN_FIELD), INELIGIBLE_TUNED);
    stage_type(stage, "tdtr");
    CHECK_EQUAL(game_eligibility(stage->game, SCREEN_FIELD), ELIGIBLE);
}

TEST(a_damaged_score_file_is_reported_and_kept) {
    shell_output("mkdir drover && echo rubbish >drover/scores");
    Stage *stage = stage_set("level-1", "");
    win_by_hand(stage);
    CHECK_CONTAINS(stage_text(stage), "Not saved:");
    CHECK_CONTAINS(stage_text(stage), "You win");
    CHECK_TEXT(scratch_text("drover/scores"), "rubbish\n");
}

TEST(an_engine_round_ends_with_a_record_and_a_wreck_with_none) {
    Stage *stage = stage_set("engine", "");
    stage_type(stage, "2iiiiiiii");
    stage_wait(stage, 1);
    CHECK_CONTAINS(stage_text(stage), "Wrecked");
    CHECK(!best_of(SCORE_ENERGY, "engine-2").exists);

    stage_type(stage, "ri"); /* engine 2 balances at 5 degrees on its default fuel */
    stage_wait(stage, ENGINE_ROUND_SECONDS + 1);
    CHECK_CONTAINS(stage_text(stage), "Round over");
    CHECK_NEAR(best_of(SCORE_ENERGY, "engine-2").value, game_engine(stage->game)->energy, 0.5);
    CHECK(game_engine(stage->game)->energy > 100);
}
