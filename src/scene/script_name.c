#include "drover/scene/script_name.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "drover/base/embedded.h"

bool file_name_resolve(const char *what, const char *written, const char *beside,
                       char name[SCENE_PATH_SIZE], Error *error) {
    if (!*written) return error_input(error, "%s has no value; it must be a file, or none", what);
    const char *slash = *written == '/' ? NULL : strrchr(beside, '/');
    char joined[SCENE_PATH_SIZE];
    bool fits = snprintf(joined, sizeof joined, "%.*s%s", slash ? (int)(slash + 1 - beside) : 0,
                         beside, written) < SCENE_PATH_SIZE;
    char *full = fits ? realpath(joined, NULL) : NULL;
    if (fits && !full)
        return error_input(error, "cannot find the %s %.300s: %s", what, joined, strerror(errno));
    fits = fits && snprintf(name, SCENE_PATH_SIZE, "%s", full) < SCENE_PATH_SIZE;
    free(full);
    return fits || error_input(error, "the %s's path is too long: the limit is %d bytes", what,
                               SCENE_PATH_SIZE - 1);
}

bool script_name_resolve(const char *written, const char *beside, char name[SCENE_PATH_SIZE],
                         Error *error) {
    if (!embedded_text(written, "script"))
        return file_name_resolve("script", written, beside, name, error);
    snprintf(name, SCENE_PATH_SIZE, "%s", written);
    return true;
}

bool script_name_open(const char *name, Source *source, Error *error) {
    const char *text = embedded_text(name, "script");
    return text ? source_from_bytes(source, name, text, strlen(text), error)
                : source_read(source, name, error);
}
