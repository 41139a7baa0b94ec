#include <string.h>

#include "drover/scene/scene.h"
#include "scene_shapes.h"

enum { COMMENT_COLUMN = 32 };

static void print_text(const char *name, const char *text, FILE *out) {
    if (!*text) return;
    if (!strchr(text, '#') && *text != '"' && *text != '\'') {
        fprintf(out, "%s = %s\n", name, text);
        return;
    }
    fprintf(out, "%s = \"", name);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputs("\"\n", out);
}

static void print_setting(const Scene *scene, Setting setting, FILE *out) {
    const Param *param = setting.param;
    const int width =
        fprintf(out, "%s = %s", param->name, param_format(param, scene_get(scene, setting)).text);
    fprintf(out, "%*s # %s\n", max_int(COMMENT_COLUMN - width, 0), "", param->help);
}

/* Defaults are written too, so that the file keeps its meaning if a later version changes one. */
void scene_print(const Scene *scene, FILE *out) {
    print_text("about", scene->about, out);
    print_text("hint", scene->hint, out);
    fprintf(out, "model = %s\n", scene->model->name);

    Setting settings[SCENE_SETTINGS_MAX];
    const int count = scene_settings(scene, settings);
    for (int i = 0; i < count; i++) {
        if (i > 0 && settings[i].group != settings[i - 1].group) fputc('\n', out);
        print_setting(scene, settings[i], out);
    }
    fputc('\n', out);
    shapes_print(&scene->shapes, out);
}
