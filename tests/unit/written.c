#include "written.h"

#include <string.h>

#include "support/check.h"
#include "support/shell.h"

static const char *write_copies(const char *name, const void *bytes, size_t size, int times) {
    static char path[256];
    snprintf(path, sizeof path, "%s/%s", check_scratch(), name);
    remove(path); /* some file systems flush to disk when a file is truncated */
    FILE *file = fopen(path, "wb");
    CHECK(file);
    for (int i = 0; i < times; i++) fwrite(bytes, 1, size, file);
    CHECK(!ferror(file) && fclose(file) == 0);
    return path;
}

const char *write_bytes(const char *name, const void *bytes, size_t size) {
    return write_copies(name, bytes, size, 1);
}

const char *write_text(const char *name, const char *text) {
    return write_repeated(name, text, 1);
}

const char *write_repeated(const char *name, const char *text, int times) {
    return write_copies(name, text, strlen(text), times);
}

const char *read_text(const char *path) {
    const char *text = file_text(path);
    CHECK_THAT(text, "cannot read %s", path);
    return text;
}

static bool load(Scene *scene, const char *name, const char *const *settings, Error *error) {
    SceneRequest request = {.name = name, .settings = settings};
    while (settings && settings[request.setting_count]) request.setting_count++;
    return scene_load(scene, &request, error);
}

const Scene *loaded(const char *name, const char *const *settings) {
    static Scene scene;
    scene_free(&scene);
    Error error;
    CHECK_THAT(load(&scene, name, settings, &error), "%s", error.text);
    return &scene;
}

const char *refusal(const char *name, const char *const *settings) {
    static Error error;
    Scene scene;
    CHECK_THAT(!load(&scene, name, settings, &error), "%s was not refused", name);
    return input_fault(&error);
}

const char *input_fault(const Error *error) {
    CHECK_EQUAL(error->kind, ERROR_INPUT);
    const size_t length = strlen(check_scratch());
    return error->text + (strncmp(error->text, check_scratch(), length) == 0 ? length + 1 : 0);
}
