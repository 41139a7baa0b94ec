/* Many commands at one time: what they cost, and that they do what they would one by one. */
#include <stdlib.h>

#include "drover/game/game.h"
#include "flock/model.h"
#include "flock_rig.h"
#include "support/drive.h"

enum { CUES = 5000, PADDING = 5000 /* idle cues, to make the rest go in bulk */ };

/* The work done on a flock: agents placed, and agents passed over after a sort or other change. */
static long placed, passed;

static void count_placing(const World *world, Agent *agent) {
    (void)world, (void)agent;
    placed++;
}

static void count_pass(const World *world, void *state) {
    (void)state;
    passed += world->agents->count;
}

static Command spawn(int i) {
    return (Command){.kind = COMMAND_SPAWN, .vector = {(float)(1 + i % 8), 5}};
}

static Command shrink(int i) {
    return (Command){.kind = COMMAND_SET, .name = "count", .value = CUES - i};
}

static Command change_radius(int i) {
    return (Command){.kind = COMMAND_SET, .name = "radius", .value = 2 + i % 2};
}

static Command change_edges(int i) {
    return (Command){.kind = COMMAND_SET, .name = "edges", .value = i % 3};
}

static Command restart(int i) {
    (void)i;
    return (Command){.kind = COMMAND_RESTART};
}

static Command any(int i) {
    if (i < PADDING) return (Command){COMMAND_SET, .name = "pace", .value = 60};
    Random random = {(uint64_t)i};
    const int kind = random_below(&random, 20);
    if (kind < 4) return restart(i);
    return kind < 12 ? shrink(CUES - random_below(&random, 200)) : spawn(i);
}

/* With the first `count` commands as a script, all at the start. */
static Game *play(const Scene *scene, Command (*command_at)(int), int count, Script *script) {
    *script = (Script){.lines = calloc((size_t)count + 1, sizeof(ScriptLine)), .count = count};
    CHECK(script->lines);
    for (int i = 0; i < count; i++) script->lines[i].cue.command = command_at(i);
    Error error;
    Game *game = game_create(scene, &(GamePlan){.seed = 7, .script = script}, &error);
    CHECK_THAT(game, "%s", error.text);
    return game;
}

TEST(commands_at_one_time_cost_no_pass_over_the_flock_each) {
    Scene scene;
    drive_load(&scene, "vicsek;count=5000");
    Behavior behavior = *scene.model->behavior;
    behavior.start = count_placing;
    behavior.refresh_state = count_pass;
    Model model = *scene.model;
    model.behavior = &behavior;
    scene.model = &model;
    Command (*const kinds[])(int) = {spawn, shrink, change_radius, change_edges, restart};
    for (int k = 0; k < LENGTH(kinds); k++) {
        placed = passed = 0;
        Script script;
        game_destroy(play(&scene, kinds[k], CUES, &script));
        script_free(&script);
        CHECK_BETWEEN(placed, CUES, 2 * CUES);
        CHECK_BETWEEN(passed, CUES, 3 * CUES);
    }
    scene_free(&scene);
}

TEST(commands_at_one_time_make_the_flock_that_they_would_one_by_one) {
    Scene scene;
    drive_load(&scene, "vicsek;count=5000");
    for (int count = PADDING + 1; count < PADDING + 100; count += 7) {
        Script script, empty;
        Game *together = play(&scene, any, count, &script), *apart = play(&scene, any, 0, &empty);
        for (int i = 0; i < count; i++)
            CHECK(game_apply(apart, &script.lines[i].cue.command, &(Error){0}));
        const Agents *got = flock_agents(game_flock(together)),
                     *want = flock_agents(game_flock(apart));
        CHECK_EQUAL(game_seed(together), game_seed(apart));
        CHECK_EQUAL(got->count, want->count);
        for (int i = 0; i < want->count; i++)
            CHECK(got->id[i] == want->id[i] && got->x[i] == want->x[i] &&
                  got->vy[i] == want->vy[i]);
        game_destroy(together);
        game_destroy(apart);
        script_free(&script);
        script_free(&empty);
    }
    scene_free(&scene);
}
