/* The box that tells how a game has ended. */
#include <limits.h>

#include "ui/view.h"

enum { BOX_WIDTH = 54, BOX_HEIGHT = 7 };

typedef struct {
    bool ended[SCREENS], dismissed[SCREENS];
    Box room;
} ResultBox;

static const Result *result_on_view(const Context *context) {
    return &context->state->results[game_screen(context->game)];
}

static bool is_shown(const void *self, const Context *context) {
    const ResultBox *box = self;
    return result_on_view(context)->over && !box->dismissed[game_screen(context->game)] &&
           !context->panel;
}

static void follow(void *self, Context *context, ViewEvent event) {
    (void)event;
    ResultBox *box = self;
    for (int screen = 0; screen < SCREENS; screen++) {
        const Result *result = &context->state->results[screen];
        box->dismissed[screen] &= result->over;
        if (result->over && !box->ended[screen] && result->save_error.kind != ERROR_NONE)
            context_notice(context, INK_DANGER, "Not saved: %s", result->save_error.text);
        box->ended[screen] = result->over;
    }
}

static void go_on(KeyPress press) {
    const char *next = result_on_view(press.context)->next_level;
    if (next)
        context_open(press.context, next);
    else
        context_apply(press.context, (Command){.kind = COMMAND_RESTART});
}

static void dismiss(KeyPress press) {
    ResultBox *box = press.self;
    box->dismissed[game_screen(press.context->game)] = true;
}

static Label score_label(const Game *game, double score) {
    return game_screen(game) == SCREEN_FIELD ? label_stopwatch(score) : label_grouped(score);
}

static bool is_fetching(const Game *game) {
    return game_screen(game) == SCREEN_FIELD && game_goal(game) == GOAL_CORNER;
}

static double par_of(const Game *game) {
    return game_screen(game) == SCREEN_FIELD ? game_scene(game)->par : 0;
}

static const char *title(const Game *game, const Result *result) {
    if (result->eligibility == INELIGIBLE_WRECKED) return "Wrecked";
    if (game_screen(game) == SCREEN_FIELD) return is_fetching(game) ? "Home" : "You win";
    return "Round over";
}

static Label headline(const Game *game, const Result *result) {
    const Label score = score_label(game, result->score);
    if (game_screen(game) == SCREEN_ENGINE) return label_of("%s energy", score.text);
    if (game_has_lost(game)) return label_of("The engine was wrecked after %s", score.text);
    if (is_fetching(game)) return label_of("The flock is home in %s", score.text);
    return label_of("All %d sheep penned in %s", dog_penned_count(game_dog(game)), score.text);
}

static Label comparison(const Game *game, const Result *result) {
    if (!result->has_record && par_of(game) == 0) return (Label){""};
    const Label best = result->is_best       ? score_label(game, result->score)
                       : result->best.exists ? score_label(game, result->best.value)
                                             : label_of("-");
    if (par_of(game) == 0) return label_of("best %s", best.text);
    return label_of("par %s    best %s", label_clock(par_of(game)).text, best.text);
}

static const char *verdict(const Game *game, const Result *result) {
    if (is_fetching(game)) return "";
    switch (result->eligibility) {
    case INELIGIBLE_WRECKED: return "No record: the engine must last the round";
    case INELIGIBLE_HELPED: return "No record: this run had help";
    case INELIGIBLE_TUNED: return "No record: the scene was changed";
    case INELIGIBLE_SLOWED: return "No record: this run was in slow motion";
    case ELIGIBLE: break;
    }
    const bool under_par = par_of(game) > 0 && result->score <= par_of(game);
    if (result->is_best) return under_par ? "Under par, and a new best!" : "A new best!";
    return under_par ? "Under par!" : "";
}

static void draw_buttons(const Result *result, Frame *frame, Box row) {
    Strip strip = {0};
    if (result->next_level)
        buttons_add(&strip, INPUT_ENTER, "enter", label_of("next: %s", result->next_level).text, 3);
    buttons_add(&strip, 'r', "r", "again", 2);
    buttons_add(&strip, 'm', "m", "scenes", 0);
    buttons_add(&strip, INPUT_ESCAPE, "esc", "close", 1);
    buttons_draw(&strip, frame, box_centered(row, strip_width(&strip), 1));
}

static void lay_out(void *self, Context *context, Box *room) {
    (void)context;
    ((ResultBox *)self)->room = *room;
}

/* Of nine places, the first that hides least of the subject. */
static Box place_box(Box room, Box subject) {
    const Box middle = box_centered(room, BOX_WIDTH, BOX_HEIGHT);
    const int lefts[] = {middle.left, room.left, room.left + room.width - middle.width};
    const int tops[] = {room.top + (middle.top - room.top) / 8, room.top,
                        room.top + room.height - middle.height};
    Box best = middle;
    int least = INT_MAX;
    for (int i = 0; i < 9; i++) {
        const Box box = {lefts[i / 3], tops[i % 3], middle.width, middle.height};
        const Box hidden = box_overlap(box, subject);
        if (hidden.width * hidden.height >= least) continue;
        least = hidden.width * hidden.height;
        best = box;
    }
    return best;
}

static void draw(const void *self, const Context *context, Frame *frame) {
    const Game *game = context->game;
    const Result *result = result_on_view(context);
    const Box outer = place_box(((const ResultBox *)self)->room, context->subject),
              inner = box_inset(outer, 1, 1);
    Canvas *canvas = frame->canvas;
    widget_frame(canvas, outer, title(game, result));
    frame_add_region(frame, outer, 0);
    widget_centered(canvas, inner, inner.top,
                    result->eligibility == INELIGIBLE_WRECKED ? INK_DANGER : INK_GOOD,
                    headline(game, result).text);
    widget_centered(canvas, inner, inner.top + 1, INK_PLAIN, comparison(game, result).text);
    widget_centered(canvas, inner, inner.top + 2, result->is_best ? INK_GOOD : INK_FAINT,
                    verdict(game, result));
    draw_buttons(result, frame, (Box){inner.left + 1, inner.top + 4, inner.width - 2, 1});
}

static const KeyRow KEYS[] = {{{INPUT_ENTER}, .handler = go_on},
                              {{INPUT_ESCAPE}, .handler = dismiss}};

const View RESULT_BOX = {.kind = VIEW_OVERLAY,
                         .size = sizeof(ResultBox),
                         .keys = KEY_TABLE(KEYS),
                         .is_shown = is_shown,
                         .follow = follow,
                         .lay_out = lay_out,
                         .draw = draw};
