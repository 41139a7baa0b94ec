/* The inside of a Ui, and the parts of this folder that work on the whole of it. */
#ifndef DROVER_UI_STATE_H
#define DROVER_UI_STATE_H

#include "arrow_keys.h"
#include "drover/canvas/strip.h"
#include "drover/game/game.h"
#include "drover/game/scores.h"
#include "drover/ui/ui.h"
#include "flock_layer.h"
#include "inspector.h"
#include "keys.h"
#include "monitor.h"
#include "tempo.h"
#include "trails.h"

enum { HOTSPOTS_MAX = 192, MENU_MAX = 64 };

typedef enum { PANEL_NONE, PANEL_HELP, PANEL_MENU, PANEL_TUNING } Panel;

typedef enum { HOT_NOTHING, HOT_KEY, HOT_ROW, HOT_SETTING, HOT_FUEL } HotKind;

/* Cells that answer the mouse. Drawing lays them down, so they are always where things appear. */
typedef struct {
    Box box;
    HotKind kind;
    int value; /* a key, or a row of the open panel */
} Hotspot;

typedef struct {
    Spot at;
    bool known;       /* it is over the field */
    bool adding;      /* the button went down on the field, and is still down */
    bool dragging;    /* likewise on a slider */
    double adds_from; /* when holding it begins to add agents, on Ui.awake */
    Hotspot slider;
    double visit_ends; /* a dog that came only because the pointer moved leaves then; or 0 */
    bool unwelcome;    /* the dog was sent away, so the pointer does not bring it back */
} Pointer;

/* A choice in a list that may be longer than its panel. */
typedef struct {
    int chosen, first;
} Cursor;

typedef struct {
    char name[SCENE_NAME_SIZE], about[SCENE_LINE_SIZE];
    bool herding;
    Best best;
} MenuEntry;

typedef struct {
    char text[sizeof(Error)];
    Ink ink;
    double until; /* on Ui.awake */
} Notice;

/* How a run on one screen has turned out. */
typedef struct {
    unsigned run;
    bool over, dismissed, slowed;
    bool is_best;
    Best best; /* before this run */
} Outcome;

struct Ui {
    Game *game;
    UiOptions options;
    bool quit;
    double now;   /* the caller's clock, when it last called */
    double awake; /* real seconds that the game has been running */
    LinkReport link;
    Tempo tempo;

    Panel panel;
    Cursor cursors[PANEL_TUNING + 1];
    MenuEntry menu[MENU_MAX];
    int menu_count;
    Notice notice;
    Outcome outcomes[2]; /* by Screen */
    Hotspot hotspots[HOTSPOTS_MAX];
    int hotspot_count;

    ArrowKeys arrows;
    Vec2 steered;   /* the direction that the dog was last given */
    bool has_moved; /* the player has found out how */
    Pointer pointer;

    GlyphSet glyphs;
    bool unicode; /* the terminal can show more than ASCII */
    Palette palette;
    bool trailing, plotting;
    View view;
    FlockLayer layer;
    Trails trails;
    Monitor monitor;
    Inspector inspector;
    History temperatures;
    int tour_stop;
};

/* ui.c */
bool ui_command(Ui *ui, Command command); /* a failure becomes a notice */
bool ui_set(Ui *ui, const char *name, double value);
bool ui_open(Ui *ui, const char *scene_name);
bool ui_is_watching(const Ui *ui); /* a field with nothing to win */
unsigned ui_key_places(const Ui *ui);

/* actions.c */
void actions_press(Ui *ui, int key);
void actions_steer(Ui *ui);
void actions_take_dog(Ui *ui); /* before the player moves it */
bool actions_add(Ui *ui, Vec2 near);

/* pointer.c */
void hotspot_add(Ui *ui, Box box, HotKind kind, int value);
void pointer_handle(Ui *ui, const Event *event);
void pointer_step(Ui *ui);
void pointer_let_go(Ui *ui);    /* as if the button had been released */
void pointer_end_visit(Ui *ui); /* a dog that came only for the pointer leaves after this step */

/* panel.c */
void panel_toggle(Ui *ui, Panel panel);
void panel_choose(Ui *ui, int key);
void cursor_settle(Cursor *cursor, int count, int visible);
void cursor_draw_more(const Cursor *cursor, Canvas *canvas, Box frame, int count, int visible);

/* help.c, menu.c and tuning.c */
void help_draw(Ui *ui, Canvas *canvas, Box within);
void menu_fill(Ui *ui);
void menu_draw(Ui *ui, Canvas *canvas, Box within);
void menu_open_chosen(Ui *ui);
const char *menu_next_level(const Ui *ui); /* after menu_fill; NULL after the last */
int tuning_count(const Ui *ui);
int tuning_width(int columns);
void tuning_draw(Ui *ui, Canvas *canvas, Box box);
void tuning_adjust(Ui *ui, int steps);
void tuning_slide(Ui *ui, double share);
void tuning_restore(Ui *ui);
void tuning_save(Ui *ui);

/* notice.c */
PRINTF_LIKE(3, 4) void notice_show(Ui *ui, Ink ink, const char *format, ...);
void notice_draw(const Ui *ui, Canvas *canvas, Box within);

/* outcome.c */
void outcome_start(Ui *ui, Screen screen);
void outcome_watch(Ui *ui, Screen screen);
bool outcome_is_shown(const Ui *ui);
void outcome_draw(Ui *ui, Canvas *canvas, Box within);
void outcome_go_on(Ui *ui);

/* status.c and key_bar.c */
void status_draw(Ui *ui, Canvas *canvas, Box row);
void key_bar_draw(Ui *ui, Canvas *canvas, Box row);
void key_bar_item(Strip *strip, int key, const char *name, const char *word, int rank);
void key_bar_show(Ui *ui, Strip *strip, Canvas *canvas, Box row); /* and makes it clickable */

/* field_screen.c */
GlyphSet field_glyphs(const Ui *ui); /* never GLYPHS_AUTO */
void field_start(Ui *ui);
void field_show_whole(Ui *ui);
void field_step(Ui *ui);
void field_draw(Ui *ui, Canvas *canvas, Box box);

/* engine_screen.c and engine_controls.c */
void engine_screen_draw(Ui *ui, Canvas *canvas, Box box);
void engine_controls_draw(Ui *ui, Canvas *canvas, Box rows);
void engine_controls_draw_small(Ui *ui, Canvas *canvas, Box row);
const char *engine_advice(const Engine *engine); /* what to press if it is not running; or "" */
void fuel_adjust(Ui *ui, int steps);
void fuel_slide(Ui *ui, double share);

/* tour.c */
void tour_step(Ui *ui);

#endif
