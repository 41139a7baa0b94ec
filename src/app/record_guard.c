#include "record_guard.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "drover/game/saving.h"
#include "drover/game/scores.h"

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_open_as(const struct stat *file, int descriptor) {
    struct stat other;
    return fstat(descriptor, &other) == 0 && is_same(file, &other);
}

static bool is_read_as(const struct stat *file, const char *path) {
    struct stat other;
    if (path && strcmp(path, "-") == 0) return is_open_as(file, STDIN_FILENO);
    return path && stat(path, &other) == 0 && is_same(file, &other);
}

/* What this run has that file for; NULL if nothing. */
static const char *use_of(const struct stat *file, const Options *options, const Scene *scene) {
    Path scores;
    Error unused;
    if (!options_name_built_in(options) && is_read_as(file, options->scene)) return "the scene";
    if (is_read_as(file, options->script)) return "the script";
    if (*scene->script == '/' && is_read_as(file, scene->script)) return "the scene's script";
    if (state_path(&scores, SCORES_FILE, &unused) && is_read_as(file, scores.text))
        return "the score file";
    return is_open_as(file, STDOUT_FILENO) ? "standard output" : NULL;
}

/* An asciicast of version 2 or 3 has a JSON header on its first line. */
static bool is_recording(const char *path) {
    char line[1024] = "";
    FILE *file = fopen(path, "r");
    if (!file) return false;
    const bool read = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    const bool has_size = (strstr(line, "\"width\"") && strstr(line, "\"height\"")) ||
                          (strstr(line, "\"cols\"") && strstr(line, "\"rows\""));
    return read && line[0] == '{' && strstr(line, "\"version\"") && has_size;
}

bool record_guard(const Options *options, const Scene *scene, Error *error) {
    const char *path = options->play.record;
    struct stat file;
    if (!path || stat(path, &file) != 0 || !S_ISREG(file.st_mode)) return true;
    const char *use = use_of(&file, options, scene);
    if (use)
        return error_input(error, "--record: %.300s is %s: give the recording another name", path,
                           use);
    return options->overwrite || file.st_size == 0 || is_recording(path) ||
           error_input(error,
                       "--record: %.300s exists and is not a recording: give the recording "
                       "another name, or add --overwrite",
                       path);
}
