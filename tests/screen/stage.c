#include "stage.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/drive.h"

static Stage the_stage;
static char top[1024];

static void strike(void) {
    ui_destroy(the_stage.ui);
    session_destroy(the_stage.session);
    game_destroy(the_stage.game);
    canvas_free(&the_stage.canvas);
    free(the_stage.text);
    the_stage = (Stage){.canvas.unicode = true, .link = {.fps = 60, .mean_fps = 59.5}};
}

Stage *stage_set_with(const char *name, const char *settings, UiOptions options) {
    if (!*top) CHECK(getcwd(top, sizeof top) && chdir(check_scratch()) == 0 && atexit(strike) == 0);
    strike();
    Stage *stage = &the_stage;
    Scene scene;
    Error error;
    char description[512];
    snprintf(description, sizeof description, "%s;%s", name, settings);
    drive_load(&scene, description);
    stage->game = game_create(
        &scene, &(GamePlan){.seed = 1, .has_reader = !options.screensaver, .keep_seed = true},
        &error);
    scene_free(&scene);
    CHECK_THAT(stage->game, "%s", error.text);
    const SessionOptions playing = {options.live && !options.screensaver, options.screensaver};
    stage->session = session_create(stage->game, playing, &error);
    CHECK(stage->session);
    stage->ui = ui_create(stage->session, &options, &error);
    CHECK(stage->ui);
    ui_advance(stage->ui, stage->now);
    stage_resize(stage, 80, 24);
    return stage;
}

Stage *stage_set(const char *name, const char *settings) {
    return stage_set_with(name, settings, (UiOptions){.mouse = true, .live = true});
}

static void draw(Stage *stage) {
    ui_draw(stage->ui, &stage->canvas, &stage->link);
}

void stage_resize(Stage *stage, int columns, int rows) {
    Error error;
    CHECK(canvas_resize(&stage->canvas, columns, rows, &error));
    draw(stage);
}

void stage_wait(Stage *stage, double seconds) {
    for (long frames = lround(seconds * 60); frames > 0; frames--)
        ui_advance(stage->ui, stage->now += 1.0 / 60);
    draw(stage);
}

void stage_key(Stage *stage, int key) {
    const uint32_t character = key >= ' ' && key <= '~' ? (uint32_t)key : 0;
    ui_handle(stage->ui, &(Event){EVENT_KEY, .key = key, .character = character}, stage->now);
    draw(stage);
}

void stage_type(Stage *stage, const char *keys) {
    for (; *keys; keys++) stage_key(stage, *keys);
}

void stage_mouse(Stage *stage, EventKind kind, Spot spot, bool held) {
    ui_handle(stage->ui, &(Event){kind, .column = spot.column, .row = spot.row, .held = held},
              stage->now);
    draw(stage);
}

void stage_click(Stage *stage, const char *text) {
    const Spot spot = stage_find(stage, text);
    stage_mouse(stage, EVENT_PRESS, spot, true);
    stage_mouse(stage, EVENT_RELEASE, spot, false);
}

const char *stage_text(Stage *stage) {
    draw(stage);
    free(stage->text);
    stage->text = canvas_to_text(&stage->canvas);
    CHECK(stage->text);
    return stage->text;
}

Spot stage_find(Stage *stage, const char *text) {
    const char *screen = stage_text(stage), *found = strstr(screen, text);
    CHECK_CONTAINS(screen, text);
    Spot spot = {0, 0};
    for (const char *at = screen; at < found; at++) {
        spot.column += (*at & 0xc0) != 0x80;
        if (*at == '\n') spot = (Spot){0, spot.row + 1};
    }
    return spot;
}

double stage_setting(const Stage *stage, const char *name) {
    Setting setting;
    Error error;
    CHECK_THAT(scene_find_setting(game_scene(stage->game), name, &setting, &error), "%s",
               error.text);
    return game_setting(stage->game, setting);
}

int stage_count_ink(Stage *stage, Ink ink) {
    const Canvas *canvas = &stage->canvas;
    int count = 0;
    for (int i = canvas->width; i < canvas->width * (canvas->height - 1); i++)
        count += canvas->cells[i].ink == ink && canvas->cells[i].glyph != ' ';
    return count;
}

void stage_paint(Stage *stage) {
    stage->canvas.paintable = true;
    draw(stage);
}

/* A letter for each cell's pair of roles, and then what the letters stand for. */
static void print_roles(const Canvas *canvas, FILE *out) {
    static const char letters[] = ".abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    Cell pairs[sizeof letters] = {{0}};
    int count = 1;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        Cell cell = canvas->cells[i];
        if (cell.glyph == ' ' && cell.ink != INK_CHOSEN) cell.ink = INK_PLAIN;
        int found = 0;
        while (found < count && (pairs[found].ink != cell.ink || pairs[found].paper != cell.paper))
            found++;
        CHECK(letters[found]);
        pairs[found] = cell;
        count += found == count;
        fprintf(out, "%s%c", i % canvas->width ? "" : "\n", letters[found]);
    }
    fputs("\n\n", out);
    for (int i = 0; i < count; i++) {
        const Style style = canvas_style(canvas, pairs[i], COLORS_256);
        fprintf(out, "%c: role %d on %d, colour %d on %d\n", letters[i], pairs[i].ink,
                pairs[i].paper, style.color, style.background);
    }
}

void stage_check_dump(Stage *stage, const char *name) {
    static char shown[1 << 16];
    FILE *out = fmemopen(shown, sizeof shown, "w");
    CHECK(out && fputs(stage_text(stage), out) >= 0);
    print_roles(&stage->canvas, out);
    CHECK(fclose(out) == 0);

    char path[sizeof top + 128];
    snprintf(path, sizeof path, "%s/tests/screen/dumps/%s.txt", top, name);
    if (getenv("UPDATE_DUMPS")) {
        FILE *file = fopen(path, "w");
        CHECK(file && fputs(shown, file) >= 0 && fclose(file) == 0);
    }
    const char *dump = file_text(path);
    CHECK_THAT(dump, "cannot read %s", path);
    CHECK_TEXT(shown, dump);
}
