#include "transcript.h"

#include <stdlib.h>

Transcript *transcript_start(const Scene *scene, uint64_t seed, double seconds) {
    Transcript *transcript = calloc(1, sizeof *transcript);
    if (!transcript || !scene_copy(&transcript->scene, scene, &(Error){0})) {
        free(transcript);
        return NULL;
    }
    Scene *own = &transcript->scene;
    if (!own->steam) own->screen = SCREEN_FIELD;
    own->seeded = (Seeded){0};
    own->has_seed = true;
    own->seed = seed;
    *own->script = '\0';
    transcript->started = seconds;
    transcript->out = open_memstream(&transcript->text, &transcript->size);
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
    if (transcript && transcript->out && !is_elsewhere &&
        ftell(transcript->out) < TRANSCRIPT_BYTES_MAX)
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
