#include "output.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "drover/base/clock.h"
#include "drover/base/warning.h"

#define QUIET_SECONDS 1.0
#define UPDATE_SECONDS 0.25

enum { LINE_WIDTH = 72 };

bool output_check(Error *error) {
    return !ferror(stdout) || error_running(error, "cannot write the output: %s", strerror(errno));
}

bool output_flush(Error *error) {
    fflush(stdout);
    return output_check(error);
}

static void print_warnings_from(const char *first) {
    for (const char *text = first; text; text = warning_take())
        fprintf(stderr, "drover: warning: %s\n", text);
}

void output_warnings(void) {
    print_warnings_from(warning_take());
}

Progress progress_start(int64_t steps) {
    output_warnings();
    const double now = clock_seconds();
    return (Progress){steps, isatty(STDERR_FILENO), false, now, now + QUIET_SECONDS};
}

void progress_update(Progress *progress, int64_t step) {
    const char *warning = warning_take();
    if (warning) progress_hide(progress);
    print_warnings_from(warning);
    if (!progress->wanted || step == 0) return;
    const double now = clock_seconds();
    if (now < progress->due) return;
    const double share = (double)step / (double)progress->steps;
    char line[128];
    snprintf(line, sizeof line, "drover: step %" PRId64 " of %" PRId64 ", %.0f%%, %.0f s to go",
             step, progress->steps, 100 * share, (now - progress->started) * (1 - share) / share);
    fprintf(stderr, "%-*s\r", LINE_WIDTH, line);
    progress->visible = true;
    progress->due = now + UPDATE_SECONDS;
}

void progress_hide(Progress *progress) {
    if (progress->visible) fprintf(stderr, "%*s\r", LINE_WIDTH, "");
    progress->visible = false;
}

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

static bool takes_file(const Option *option) {
    return option->value && strcmp(option->value, "FILE") == 0;
}

static bool is_set(const Option *option) {
    return strcmp(option->name, "set") == 0;
}

static bool has_candidates(const Option *option) {
    return option->words || is_set(option);
}

static void print_scenes(void) {
    for (int i = 0; scene_builtin_name(i); i++) printf("%s%s", i ? " " : "", scene_builtin_name(i));
}

static void print_param_names(void) {
    for (int i = 0; scene_keyword(i); i++) printf("%s%s=", i ? " " : "", scene_keyword(i));
    for (int model = 0; model_at(model); model++) {
        const ParamTable table = model_at(model)->params;
        for (int i = 0; i < table.count; i++)
            if (model_with_param(table.rows[i].name) == model_at(model))
                printf(" %s=", table.rows[i].name);
    }
    const Scene any = scene_default(model_at(0), ENGINE_WORKHORSE);
    Setting settings[SCENE_SETTINGS_MAX];
    const int count = scene_settings(&any, settings);
    for (int i = 0; i < count; i++)
        if (settings[i].group != SETTING_FIELD) printf(" %s=", settings[i].param->name);
}

static void print_candidates(const Option *option) {
    if (option->words)
        fputs(option->words, stdout);
    else
        print_param_names();
}

static void print_bash_case(const Option *option) {
    printf("    --%s", option->name);
    if (option->letter) printf(" | -%c", option->letter);
    if (has_candidates(option)) {
        fputs(") words='", stdout);
        print_candidates(option);
        puts("' ;;");
    } else {
        puts(takes_file(option) ? ") files=yes ;;" : ") ;;");
    }
}

static void print_bash(void) {
    puts("_drover() {\n"
         "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}\n"
         "    local words= files=\n"
         "    [[ $current == = ]] && current=\n"
         "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}\n"
         "    case $previous in");
    for (int i = 0; i < option_count; i++)
        if (option_table[i].value) print_bash_case(&option_table[i]);
    fputs("    *) files=yes words='", stdout);
    print_scenes();
    fputs("'\n        [[ $current == -* ]] && words='", stdout);
    for (int i = 0; i < option_count; i++) printf("%s--%s", i ? " " : "", option_table[i].name);
    puts("' ;;\n"
         "    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" ${files:+-f} -- \"$current\")\n"
         "    [[ $files ]] && compopt -o filenames 2>/dev/null\n"
         "    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null\n"
         "    return 0\n"
         "}\n"
         "complete -F _drover drover");
}

static void print_zsh_option(const Option *option) {
    fputs(is_set(option) ? "  '*'" : "  ", stdout);
    if (option->letter) printf("{-%c%s,", option->letter, option->value ? "+" : "");
    printf("--%s%s%s'[%s]", option->name, option->value ? "=" : "", option->letter ? "}" : "",
           option->help);
    if (option->value) printf(":%s:%s", option->value, takes_file(option) ? "_files" : "");
    if (has_candidates(option)) {
        fputs(is_set(option) ? "{compadd -S \"\" " : "(", stdout);
        print_candidates(option);
        putchar(is_set(option) ? '}' : ')');
    }
    puts("' \\");
}

static void print_zsh(void) {
    puts("#compdef drover\n\n_arguments -s -S \\");
    for (int i = 0; i < option_count; i++) print_zsh_option(&option_table[i]);
    fputs("  ':scene:{_alternative \"scenes:scene:(", stdout);
    print_scenes();
    puts(")\" \"files:file:_files\"}'");
}

static void print_fish(void) {
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        printf("complete -c drover -l %s -d '%s'", option->name, option->help);
        if (option->letter) printf(" -s %c", option->letter);
        if (option->value) fputs(takes_file(option) ? " -r" : " -x", stdout);
        if (has_candidates(option)) {
            fputs(" -a '", stdout);
            print_candidates(option);
            putchar('\'');
        }
        putchar('\n');
    }
    fputs("complete -c drover -d scene -a '", stdout);
    print_scenes();
    puts("'");
}

void completions_print(Shell shell) {
    switch (shell) {
    case SHELL_BASH: print_bash(); break;
    case SHELL_ZSH: print_zsh(); break;
    case SHELL_FISH: print_fish(); break;
    }
}
