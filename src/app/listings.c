#include "listings.h"

#include "options.h"

static void list_option(const Option *option) {
    char usage[64];
    snprintf(usage, sizeof usage, "--%s %s", option->name, option->value ? option->value : "");
    if (option->letter)
        printf("  -%c, %-22s%s", option->letter, usage, option->help);
    else
        printf("      %-22s%s", usage, option->help);
    if (option->words) fputs(": ", stdout);
    for (const char *at = option->words; at && *at; at++) putchar(*at == ' ' ? '|' : *at);
    putchar('\n');
}

void list_options(void) {
    puts("Usage: drover [OPTION]... [SCENE]\n"
         "Watch flocking emerge, herd sheep and tend an engine. Press ? for the keys.\n"
         "SCENE is a built-in name, a file, or - for standard input; pasture by default.\n");
    for (int i = 0; i < option_count; i++) list_option(&option_table[i]);
    puts("\nThe manual is drover(6), drover-scene(5) and drover-models(7).\n"
         "\nExamples:\n"
         "  drover level-1                 learn to herd\n"
         "  drover murmuration -n 100000   watch a great many starlings\n"
         "  drover vicsek --set noise=3 --csv flock --every 100");
}

bool list_scenes(Error *error) {
    for (int i = 0; scene_builtin_name(i); i++) {
        Scene scene;
        if (!scene_load(&scene, &(SceneRequest){.name = scene_builtin_name(i)}, error))
            return false;
        printf("%-13s%s\n", scene.name, scene.about);
        scene_free(&scene);
    }
    return true;
}

static void list_param(const Param *param, double value) {
    printf("  %-19s%-9s %s%s%s\n", param->name, param_format(param, value).text,
           param_range(param).text, *param->unit ? " " : "", param->unit);
    printf("%31s%s\n", "", param->help);
}

void list_params(const Scene *scene) {
    Setting settings[SCENE_SETTINGS_MAX];
    const int count = scene_settings(scene, settings);
    for (int i = 0; i < count; i++) {
        const SettingGroup group = settings[i].group;
        if (i == 0 || group != settings[i - 1].group) {
            if (i > 0) putchar('\n');
            if (group == SETTING_FIELD)
                printf("The field (model = %s):\n", scene->model->name);
            else
                puts(group == SETTING_ENGINE ? "The engine:" : "The scene:");
        }
        list_param(settings[i].param, scene_get(scene, settings[i]));
    }
}
