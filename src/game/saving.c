#include "drover/game/saving.h"

#include <errno.h>
#include <string.h>

#include "replace.h"

enum { MOST_COPIES = 9999 };

static bool cannot_write(const char *name, Error *error) {
    return error_running(error, "cannot write %s: %s", name, strerror(errno));
}

/* Closes a file that we made, and removes it if any of it was lost. */
static bool finish(FILE *file, const char *path) {
    const bool written = !ferror(file);
    if (fclose(file) == 0 && written) return true;
    const int cause = errno;
    remove(path);
    errno = cause;
    return false;
}

bool save_frame_rate(double mean_fps, int count, Error *error) {
    char text[96];
    snprintf(text, sizeof text, "%f\n%d\n", mean_fps, count);
    return replace_file(FRAME_RATE_FILE, text, strlen(text)) ||
           cannot_write(FRAME_RATE_FILE, error);
}

bool save_scene(const Scene *scene, FileName *saved, Error *error) {
    for (int copy = 1; copy <= MOST_COPIES; copy++) {
        snprintf(saved->text, sizeof saved->text, "%s-%d.scene", scene->name, copy);
        FILE *file = fopen(saved->text, "wx");
        if (!file && errno == EEXIST) continue;
        if (!file) break;
        scene_print(scene, file);
        if (finish(file, saved->text)) return true;
        break;
    }
    return cannot_write(saved->text, error);
}
