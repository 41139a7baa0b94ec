#include "drover/game/saving.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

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
    /* By way of a draft, so that a full disk does not cost the earlier file. */
    char draft[64];
    snprintf(draft, sizeof draft, ".drover-%ld.tmp", (long)getpid());
    FILE *file = fopen(draft, "wx");
    if (!file) return cannot_write(FRAME_RATE_FILE, error);
    fprintf(file, "%f\n%d\n", mean_fps, count);
    if (finish(file, draft) && rename(draft, FRAME_RATE_FILE) == 0) return true;
    cannot_write(FRAME_RATE_FILE, error);
    remove(draft);
    return false;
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
