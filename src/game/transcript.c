#include "transcript.h"

#include <stdlib.h>
#include <string.h>

#include "drover/game/replay.h"
#include "drover/scene/source.h"
#include "state.h"

enum { MOST_BYTES = (SOURCE_MEBIBYTES_MAX - 1) << 20 }; /* so that a file of it can be read */

struct Transcript {
    Scene scene;
    double started; /* on the game's clock */
    FILE *out;      /* NULL once the run has ended */
    char *text;
    size_t size;
    Script script; /* of the last replay */
};

Transcript *transcript_start(const Game *game) {
    Transcript *transcript = calloc(1, sizeof *transcript);
    if (!transcript || !scene_copy(&transcript->scene, game->now, &(Error){0})) {
        free(transcript);
        return NULL;
    }
    Scene *scene = &transcript->scene;
    scene->seeded = (Seeded){0};
    if (!scene->steam) scene->screen = SCREEN_FIELD;
    scene->has_seed = true;
    scene->seed = flock_seed(game->field.flock);
    *scene->script = '\0';
    transcript->started = game->seconds;
    transcript->out = open_memstream(&transcript->text, &transcript->size);
    if (game_is_automatic(game))
        transcript_add(transcript, game->seconds, &(Command){COMMAND_AUTO, .value = 1}, scene);
    if (game->tended)
        transcript_add(transcript, game->seconds, &(Command){COMMAND_TEND, .value = 1}, scene);
    return transcript;
}

void transcript_free(Transcript *transcript) {
    if (!transcript) return;
    if (transcript->out) fclose(transcript->out);
    free(transcript->text);
    script_free(&transcript->script);
    scene_free(&transcript->scene);
    free(transcript);
}

void transcript_add(Transcript *transcript, double seconds, const Command *command,
                    const Scene *scene) {
    const bool is_elsewhere =
        !scene->steam && (command->kind == COMMAND_SCREEN || scene->screen == SCREEN_ENGINE);
    if (transcript && transcript->out && !is_elsewhere && ftell(transcript->out) < MOST_BYTES)
        cue_print(&(Cue){seconds - transcript->started, *command}, scene, transcript->out);
}

void transcript_skip(Transcript *transcript, double seconds) {
    if (transcript) transcript->started += seconds;
}

void transcript_end(Transcript *transcript, double field_seconds) {
    if (!transcript || !transcript->out) return;
    const Command expect = {COMMAND_EXPECT, .value = round(field_seconds * 1000) / 1000,
                            .text = DROVER_VERSION};
    transcript_add(transcript, transcript->started, &expect, &transcript->scene);
    fclose(transcript->out);
    transcript->out = NULL;
    snprintf(transcript->scene.about, SCENE_LINE_SIZE, "A run of %s in %.2f s, saved by drover %s",
             transcript->scene.name, field_seconds, DROVER_VERSION);
}

bool replay_is_ready(const Game *game) {
    const Transcript *transcript = game->transcript;
    return transcript && !transcript->out && transcript->text && transcript->size < MOST_BYTES;
}

Game *replay_create(Game *game, ReplayKind kind, Error *error) {
    Transcript *transcript = game->transcript;
    script_free(&transcript->script);
    if (kind == REPLAY_PLAYER &&
        !script_from_text(&transcript->script, transcript->text, &transcript->scene, error))
        return NULL;
    const GamePlan plan = {.cpu = game->plan.cpu,
                           .automatic = kind == REPLAY_AUTOMATIC,
                           .script = &transcript->script};
    const GamePlan seeded = plan_for_scene(plan, &transcript->scene);
    return game_create(&transcript->scene, &seeded, error);
}

bool replay_save(const Game *game, Path *saved, Error *error) {
    Scene scene = game->transcript->scene;
    snprintf(scene.name, sizeof scene.name, "%.50s-run", game->transcript->scene.name);
    return save_scene(&scene, game->transcript->text, "", saved, error);
}
